// The sun's shadow map. What is fixed is drawn into it once; what moves, and open portals, over a copy of
// that.
#pragma once

#include "render/light/shadow_map.h"

namespace diorama {

class SunShadow {
public:
    /// Brings the map up to date and binds it. `size` is in texels; with no `items` nothing is in shadow.
    void update(std::span<const SceneItem> items, std::span<const Opening> openings, const Aabb& region,
                vec3 toward_sun, int size, const std::optional<CutawayCut>& cutaway, CasterPainter& painter);
    void set_uniforms(Program& program, float blur_texels) const;

    const Camera& camera() const { return camera_; }
    int size() const { return size_; }
    /// Differs whenever the map of what is fixed has been drawn again.
    std::uint64_t revision() const { return revision_; }

private:
    /// Takes the new openings. Returns where their shadows differ from the last.
    ScreenRect replace_openings(std::span<const Opening> openings, const ViewSetup& view);
    void restore(const ScreenRect& rect, const ViewSetup& view) const;

    ShadowMap fixed_;
    ShadowMap all_;
    std::vector<CasterKey> fixed_casters_;
    std::vector<CasterKey> moving_casters_;
    std::vector<Slices> slices_;
    std::vector<Opening> openings_;
    int size_ = 0;
    Camera camera_;
    std::optional<CutawayCut> cutaway_;
    std::uint64_t revision_ = 0;
    ScreenRect stale_rect_;  ///< What `all_` has to take from `fixed_` before it is drawn into again.
};

/// The space that needs shadows: the fixed items, and what moves or is open near the camera.
Aabb shadow_region(std::span<const SceneItem> items, std::span<const Opening> openings, Aabb fixed, vec3 eye);

}  // namespace diorama
