#include "sim/paths/path_drawing.h"

#include <algorithm>

#include "core/platform_path.h"

namespace diorama {
namespace {

constexpr vec4 path_color{0.55F, 0.15F, 1, 1};

/// The head is two thirds of the way along, so that those of the way there and the way back stay apart.
void draw_leg(Frame& frame, vec3 from, vec3 to, bool on_top) {
    const float length = glm::distance(from, to);
    if (length < 0.01F) return;
    frame.lines.push_back({from, to, path_color, on_top});
    const Pose tip{glm::mix(from, to, 2.0F / 3), looking_along(to - from)};
    const float size = std::min(0.08F, length / 12);
    for (const vec2 side : {vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)})
        frame.lines.push_back({tip.position, tip.point(vec3(side, 2.5F) * size), path_color, on_top});
}

}  // namespace

void draw_path(Frame& frame, const World& world, const Object& platform, bool on_top) {
    if (!platform.path || platform.body) return;
    Aabb own;
    for (const ObjectId member : world.family(platform.id)) {
        if (const auto box = world[member].box()) own.add((inverse(platform.pose) * *box).bounds());
    }
    const Obb outline = own.empty() ? Obb{{}, vec3(0.05F)} : Obb::of(own);
    const std::vector<PlatformPath::Stop>& stops = platform.path->stops;
    const auto outline_at = [&](std::size_t stop) {
        return platform.path_start * stops[stop % stops.size()].pose * outline;
    };
    for (std::size_t i = 0; i < stops.size(); ++i) {
        draw_box(frame, outline_at(i), path_color, on_top);
        const vec3 here = outline_at(i).pose.position;
        const vec3 next = outline_at(i + 1).pose.position;
        if (i + 1 == stops.size() && !platform.path->loops) break;
        draw_leg(frame, here, next, on_top);
        if (!platform.path->loops) draw_leg(frame, next, here, on_top);
    }
}

}  // namespace diorama
