#include "modes/visibility/diagrams.h"

#include <algorithm>

#include "techniques/visibility/edge_arrow.h"

namespace diorama {
namespace {

void draw_loop(Frame& frame, std::span<const vec3> corners, vec4 color, bool on_top) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        frame.lines.push_back({corners[i], corners[(i + 1) % corners.size()], color, on_top});
}

/// A quad's outline, ruled across.
void draw_hatched(Frame& frame, const std::array<vec3, 4>& quad, int rules, vec4 color, bool on_top) {
    draw_loop(frame, quad, color, on_top);
    for (int i = 1; i < rules; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(rules);
        frame.lines.push_back({glm::mix(quad[0], quad[1], share), glm::mix(quad[3], quad[2], share),
                               color * vec4(1, 1, 1, 0.5F), on_top});
    }
}

vec3 furthest_along(const std::array<vec3, 8>& corners, vec3 direction) {
    return *std::max_element(corners.begin(), corners.end(),
                             [&](vec3 a, vec3 b) { return glm::dot(a - b, direction) < 0; });
}

/// A point between the near and far planes that shows at a screen position.
vec3 point_on_screen(const Camera& camera, vec2 screen) {
    const Lens& lens = camera.lens;
    const float depth = std::min(lens.near_distance + 2, (lens.near_distance + lens.far_distance) / 2);
    return camera.pose.point(vec3(screen * lens.half_size_at(depth), -depth));
}

}  // namespace

void draw_rejection(Frame& frame, const Camera& camera, const Obb& box, vec3 color, bool in_full) {
    const Visibility seen = visibility_of(Frustum(camera), box);
    if (!seen.separating_axis) return;
    const vec3 axis = *seen.separating_axis;
    const auto frustum = frustum_corners(camera, camera.lens.far_distance);
    const vec3 from = box.pose.position;
    const Pose foot{from - axis * glm::dot(from - furthest_along(frustum, axis), axis), looking_along(axis)};
    const vec4 shade(color, in_full ? 1 : 0.55F);
    const float half = in_full ? std::max(glm::length(box.half_size), 0.3F) : 0.08F;
    frame.lines.push_back({from, foot.position, shade, in_full});
    if (!in_full || !seen.rejected_by) {
        draw_hatched(frame,
                     {foot.point({-half, -half, 0}), foot.point({half, -half, 0}),
                      foot.point({half, half, 0}), foot.point({-half, half, 0})},
                     in_full ? 12 : 1, shade, in_full);
        return;
    }
    constexpr std::array<std::array<std::size_t, 4>, 6> faces{
        {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}};
    const auto [a, b, c, d] = faces[static_cast<std::size_t>(*seen.rejected_by)];
    draw_hatched(frame, {frustum[a], frustum[b], frustum[c], frustum[d]}, 12, shade, true);
}

void draw_move(Frame& frame, const Outline& outline, vec3 move, vec3 color) {
    if (move == vec3(0)) return;
    for (const Obb& box : outline.boxes) draw_box(frame, Pose{move} * box, vec4(color, 0.9F), true);
    const Pose tip{outline.center + move, looking_along(glm::normalize(move))};
    frame.lines.push_back({outline.center, tip.position, vec4(color, 1), true});
    const float head = std::min(glm::length(move) * 0.3F, 0.3F);
    for (const vec2 aside : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)})
        frame.lines.push_back({tip.position, tip.point(vec3(aside * 0.4F, 1) * head), vec4(color, 1), true});
}

void draw_edge_arrow(Frame& frame, const Camera& camera, vec3 target, vec3 color) {
    constexpr float inset = 0.03F;
    constexpr float length = 0.11F;
    constexpr int fill_lines = 96;
    const auto arrow = edge_arrow(camera, target, inset);
    if (!arrow) return;
    const vec2 across(-arrow->direction.y, arrow->direction.x);
    const auto at = [&](float back, float aside) {
        const vec2 from_tip = (across * aside - arrow->direction * back) * length;
        return point_on_screen(camera, arrow->tip + from_tip / vec2(camera.lens.aspect, 1));
    };
    for (int i = -fill_lines / 2; i <= fill_lines / 2; ++i) {
        const float share = 2 * static_cast<float>(i) / fill_lines;
        const vec3 tail = at(0.7F + 0.3F * std::abs(share), 0.45F * share);
        const vec3 head = arrow->behind ? at(std::abs(share), 0.45F * share) : at(0, 0);
        frame.lines.push_back(
            {head, arrow->behind ? glm::mix(head, tail, 0.45F) : tail, vec4(color, 1), true});
    }
    draw_loop(frame, std::array{at(0, 0), at(1, 0.45F), at(0.7F, 0), at(1, -0.45F)}, {0.05F, 0.06F, 0.08F, 1},
              true);
}

void draw_margin(Frame& frame, const Camera& camera, float margin, vec3 color) {
    const auto at = [&](float x, float y) { return point_on_screen(camera, vec2(x, y) * (1 - margin)); };
    draw_loop(frame, std::array{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, vec4(color, 0.8F), true);
}

}  // namespace diorama
