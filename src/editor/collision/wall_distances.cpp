#include "editor/collision/wall_distances.h"

#include "editor/collision/obstacles.h"

namespace diorama {

std::vector<WallDistance> nearest_walls(const World& world, const Aabb& bounds,
                                        std::vector<ObjectId> ignored) {
    constexpr float furthest_wall = 30;
    const Pose room{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    Filter filter = room_filter(world, std::move(ignored));
    filter.through_gates = false;
    std::vector<WallDistance> walls;
    for (const auto& pair : {std::array{Side::left, Side::right}, std::array{Side::front, Side::back}}) {
        std::optional<WallDistance> nearest;
        float least = furthest_wall;
        for (const Side side : pair) {
            // From a little way in, or a wall that it is flush with could be missed.
            const vec3 from = room.point(snap_point(bounds, side));
            const vec3 outward = room.direction(-away_from(side));
            const Trace trace = world.ray({from - outward * contact_gap, outward}, least, filter);
            if (!trace.hit) continue;
            least = trace.distance;
            nearest = {side, from, trace.end()};
        }
        if (nearest) walls.push_back(*nearest);
    }
    return walls;
}

void draw_wall_distances(Frame& frame, std::span<const WallDistance> walls, vec3 line_color) {
    const vec4 color(line_color, 0.9F);
    constexpr vec3 tick(0, 0.04F, 0);
    for (const WallDistance& wall : walls) {
        if (glm::distance(wall.from, wall.to) < 0.005F) continue;
        frame.lines.push_back({wall.from, wall.to, color});
        for (const vec3 end : {wall.from, wall.to}) frame.lines.push_back({end - tick, end + tick, color});
    }
}

std::string walls_text(std::span<const WallDistance> walls) {
    std::string text;
    for (const WallDistance& wall : walls) {
        text += fmt::format("{} {:.2f} m {}", text.empty() ? "To the room:" : ",",
                            glm::distance(wall.from, wall.to), side_names[index_of(wall.side)]);
    }
    return text;
}

}  // namespace diorama
