// The sun's shadow map. Fixed casters are drawn once and cached. Moving casters and open portals are drawn
// over a copy of that cache.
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
    /// Changes whenever the fixed casters have been redrawn.
    std::uint64_t revision() const { return revision_; }

private:
    /// Stores the new openings, and returns the area where their shadows have changed.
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
    ScreenRect stale_rect_;  ///< The area of `all_` to restore from `fixed_` before drawing into it again.
};

/// The region that needs shadows: the fixed items, plus moving items and open portals near the camera.
Aabb shadow_region(std::span<const SceneItem> items, std::span<const Opening> openings, Aabb fixed, vec3 eye);

}  // namespace diorama
