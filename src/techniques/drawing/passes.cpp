#include "techniques/drawing/passes.h"

#include <cassert>

namespace diorama {
namespace {

Pass depth_only(Pass pass) {
    pass.writes_color = false;
    return pass;
}

Pass blended(Pass pass, AlphaTest alpha_test = AlphaTest::all) {
    pass.blends = true;
    pass.writes_depth = false;
    pass.alpha_test = alpha_test;
    return pass;
}

}  // namespace

std::array<Pass, 7> view_passes(int depth, const ScreenRect& scissor) {
    assert(depth >= 0);
    const auto pass = [&](PassContent content) { return Pass{content, scissor, depth}; };
    return {
        depth_only(pass(PassContent::face)),  // First, so that the wall behind an opening is never shaded.
        pass(PassContent::solids),
        pass(PassContent::collar),
        pass(PassContent::outlined),
        {.content = PassContent::sky, .scissor = scissor, .stencil = depth, .writes_depth = false},
        pass(PassContent::openings),
        pass(PassContent::transparent)};
}

SmallVector<Pass, 5> opening_passes(int depth, const ScreenRect& scissor,
                                    const std::optional<ScreenRect>& inner) {
    const Pass rim = blended({PassContent::rim, scissor, depth});
    if (!inner) return {{PassContent::shut, scissor, depth}, rim};
    const Pass mark{.content = PassContent::face,
                    .scissor = scissor,
                    .stencil = depth,
                    .stencil_change = 1,
                    .writes_depth = false};
    const Pass wipe{
        .content = PassContent::wipe, .scissor = *inner, .stencil = depth + 1, .tests_depth = false};
    // It puts back the face's depth too, for whatever is drawn in front of it.
    const Pass unmark{.content = PassContent::face,
                      .scissor = *inner,
                      .stencil = depth + 1,
                      .stencil_change = -1,
                      .tests_depth = false};
    return {depth_only(mark),
            depth_only(wipe),
            {PassContent::inner_view, *inner, depth + 1},
            depth_only(unmark),
            rim};
}

std::array<Pass, 3> transparent_passes(int depth, const ScreenRect& scissor) {
    const Pass faded{.content = PassContent::faded,
                     .scissor = scissor,
                     .stencil = depth,
                     .alpha_test = AlphaTest::mostly_solid};
    return {blended({PassContent::fringes, scissor, depth}, AlphaTest::see_through), depth_only(faded),
            blended(faded)};
}

// The exit's wall lies in the clip plane, so the plane is moved a margin forward. That alone would open a
// crack in the floor; the camera moves forward by two margins, and the floors overlap instead.
View drawn_view(const View& child, const View& parent, const Camera& drawn_parent) {
    View moved = child;
    const Pose& own = parent.camera.pose;
    vec3& eye = moved.camera.pose.position;
    eye += child.camera.pose.direction(own.local_direction(drawn_parent.pose.position - own.position)) *
           (child.scale / parent.scale);
    if (moved.clip) {
        const float margin = plane_margin(eye);
        moved.clip->offset -= margin;
        eye += moved.clip->normal * (2 * margin);
    }
    return moved;
}

std::array<glm::ivec2, 2> pixels_of(const ScreenRect& area, glm::ivec2 picture_size) {
    // Keeps a rectangle that is on whole pixels already from growing.
    constexpr float slack = 0.01F;
    const vec2 half = vec2(picture_size) * 0.5F;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::floor((area.min + 1.0F) * half + slack)), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::ceil((area.max + 1.0F) * half - slack)), picture_size);
    return {low, glm::max(high - low, 0)};
}

ScreenRect on_whole_pixels(const ScreenRect& area, glm::ivec2 picture_size) {
    const auto pixels = pixels_of(area, picture_size);
    const vec2 pixel = 2.0F / vec2(picture_size);
    return {vec2(pixels[0]) * pixel - 1.0F, vec2(pixels[0] + pixels[1]) * pixel - 1.0F};
}

}  // namespace diorama
