// Draws the surfaces of items, each with the cheapest variant of shaders/surface.* that will do.
#pragma once

#include "render/coplanar.h"
#include "render/cutaway/cutaway_map.h"
#include "render/scene_items.h"
#include "render/shader_library.h"
#include "render/view_setup.h"

namespace diorama {

class Lighting;

/// The depth offset for each coplanar layer, as arguments to glPolygonOffset.
inline constexpr vec2 offset_per_layer{-0.016F, -3};

/// The shade around a box with rounded edges; see light/contact_shadows.h.
struct ContactShadow {
    Obb box;
    float rounding = 0;
    float reach = 0;
    Slices slices;
    bool on_walls = true;

    Obb region() const { return {box.pose, box.half_size + reach}; }
};

class SurfacePainter {
public:
    SurfacePainter(ShaderLibrary& shaders, RenderStats& stats, const ViewSetup& view,
                   const std::optional<CutawayCut>& cutaway, const std::optional<HoleCone>& hole = {})
        : shaders_(shaders), stats_(stats), view_(view), cutaway_(cutaway), hole_(hole) {}
    ~SurfacePainter() {
        enable_clipping(false);
        cull(GL_NONE);
    }
    SurfacePainter(const SurfacePainter&) = delete;
    SurfacePainter& operator=(const SurfacePainter&) = delete;

    /// Disables back-face culling, even for closed shells.
    void draw_all_backs() { draws_all_backs_ = true; }

    void draw_lit(const SurfaceRef& ref, AlphaTest keep, Lighting& lighting, BeamSet beams);
    /// Like `draw_lit` for one panel of a fixed item, but cheaper if the panel is aligned with the light
    /// grid.
    void draw_lit_panel(const SurfaceRef& ref, Lighting& lighting, BeamSet beams);
    /// Whether the surface is an opaque fixed caster, so that a sunbeam lights it only within the beam's
    /// `patch`.
    bool ends_beams(const SurfaceRef& ref) const;
    /// The view's sunbeams that may light the surface. For a `lone_panel`, beams from behind are excluded.
    BeamSet beams_on(const SurfaceRef& ref, const Lighting& lighting, bool lone_panel) const;
    /// Draws unlit. The alpha of `color` multiplies the alpha from the texture, the hole and the item's
    /// opacity.
    void draw_flat(const SurfaceRef& ref, AlphaTest keep, vec4 color);

    void draw_creases(const SceneItem& entry);
    void draw_shadow_on(const SurfaceRef& ref, const ContactShadow& shadow);

    /// Whether the surface is fully opaque, and clipped by nothing but the view's own planes.
    bool is_opaque(const SceneItem& entry, const GpuSurface& surface) const;
    bool may_see(const SceneItem& entry) const;
    bool cut_by_hole(const SceneItem& entry) const {
        return hole_ && ((entry.item->cut_by_hole > 0 && hole_->may_cut(entry.box)) ||
                         (entry.item->cut_by_fourth_walls && hole_->walls_may_cut(entry.box)));
    }

private:
    unsigned cut_features(const SceneItem& entry, const GpuSurface& surface) const;
    Program& prepare(const SurfaceRef& ref, unsigned features, AlphaTest keep,
                     const Lighting* lighting = nullptr);
    Program& prepare_lit(const SurfaceRef& ref, unsigned features, AlphaTest keep, Lighting& lighting,
                         BeamSet beams);
    /// Draws one panel, lit from a `LightSlice`. False if the panel is not aligned with the light grid.
    bool draw_from_slice(const SurfaceRef& ref, AlphaTest keep, Lighting& lighting, BeamSet beams);
    void set_view(Program& program) const;
    void set_item(Program& program, const SceneItem& entry);
    void enable_clipping(bool enabled);
    void cull(GLenum faces);
    bool hides_its_backs(const SceneItem& entry, const Chunk& chunk) const;
    void submit(const SurfaceRef& ref, const std::optional<Aabb>& within = {});

    ShaderLibrary& shaders_;
    RenderStats& stats_;
    const ViewSetup& view_;
    std::optional<CutawayCut> cutaway_;
    std::optional<HoleCone> hole_;

    Program* program_ = nullptr;
    unsigned features_ = 0;
    const SceneItem* item_ = nullptr;
    std::vector<const Program*> knows_view_;
    std::pair<const SceneItem*, const GpuSurface*> chosen_for_;
    LodChoice choice_;
    bool clipping_ = false;
    bool draws_all_backs_ = false;
    GLenum culled_ = GL_NONE;
};

inline bool has_alpha_texture(const GpuSurface& surface) {
    return surface.texture && surface.material->texture->has_alpha &&
           surface.material->alpha_mode != AlphaMode::opaque;
}

}  // namespace diorama
