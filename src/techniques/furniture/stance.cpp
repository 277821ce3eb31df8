// Which way a piece of furniture faces, and what holds it.
#include <algorithm>

#include "techniques/furniture/detail/connect.h"
#include "techniques/furniture/pieces.h"

namespace diorama {
namespace {

/// From a side of the box to the building, by the nearest of three rays.
std::optional<float> gap_to_building(const RoomShells& room, const Obb& box, vec3 direction, float reach) {
    const vec3 across = glm::abs(direction.y) > 0.5F ? vec3(1, 0, 0) : vec3(direction.z, 0, direction.x);
    const float half = glm::dot(glm::abs(direction), box.half_size);
    std::optional<float> gap;
    for (const float offset : {-0.6F, 0.0F, 0.6F}) {
        const Ray ray{box.pose.point(across * box.half_size * offset), box.pose.direction(direction)};
        if (const auto distance = room.to_building(ray, half + reach))
            gap = std::min(gap.value_or(reach), *distance - half);
    }
    return gap;
}

/// Where the top fifth of it is, from -1 to 1 along each axis: a headboard or a backrest is to one side.
vec3 lean_of_top(const RoomShells& room, std::span<const std::uint32_t> shells, const Obb& box) {
    Aabb top;
    for (const std::uint32_t shell : shells) {
        for (const std::uint32_t index : room.shells()[shell].triangles) {
            const Triangle triangle = inverse(box.pose) * room.mesh().triangle(index);
            for (const vec3 corner : {triangle.a, triangle.b, triangle.c}) {
                if (corner.y >= 0.75F * box.half_size.y) top.add(corner);
            }
        }
    }
    return top.empty() ? vec3(0) : top.center() / glm::max(box.half_size, 0.01F);
}

}  // namespace

PieceStance stance_of(const RoomShells& room, std::span<const std::uint32_t> shells, bool is_borne) {
    constexpr float held_gap = 0.04F;
    constexpr float by_a_wall = 0.3F;
    const float yaw = room.yaw_of_sides(shells);
    const Obb box = Pose{vec3(0), yaw_pitch_roll(yaw)} * Obb::of(room.bounds_of(shells, yaw));
    const vec3 underside = box.pose.point({0, -box.half_size.y, 0});
    const bool stands = is_borne || room.is_on_floor(underside, held_gap);
    const vec3 lean = stands ? lean_of_top(room, shells, box) : vec3(0);

    int back = 0;
    float best = -1e9F;
    bool touches_wall = false;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const vec3 backward =
            std::array{vec3(0, 0, 1), vec3(1, 0, 0), vec3(0, 0, -1), vec3(-1, 0, 0)}[quarter];
        const auto gap = gap_to_building(room, box, backward, by_a_wall);
        const float depth = glm::dot(glm::abs(backward), box.half_size);
        const float width = box.half_size.x + box.half_size.z - depth;
        const float score = (gap ? 1.2F - std::max(*gap, 0.0F) : 0) + 0.9F * glm::dot(lean, backward) +
                            0.5F * (width - depth) / std::max(width + depth, 0.01F);
        touches_wall = touches_wall || (gap && *gap < held_gap);
        if (score > best + 0.001F) std::tie(best, back) = std::pair(score, quarter);
    }

    PieceStance stance{
        {room.frame() * underside,
         room.frame() * yaw_pitch_roll(yaw + static_cast<float>(back) * glm::half_pi<float>())}};
    if (stands) return stance;
    if (touches_wall) {
        stance.mounting = Mounting::wall;
    } else if (gap_to_building(room, box, world_up, held_gap)) {
        stance.mounting = Mounting::ceiling;
    }
    return stance;
}

}  // namespace diorama
