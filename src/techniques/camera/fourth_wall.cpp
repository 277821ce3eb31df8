#include "techniques/camera/fourth_wall.h"

#include <algorithm>
#include <cassert>

#include "techniques/camera/damping.h"

namespace diorama {
namespace {

/// Skirting, frames and pictures stand this far into the room, and go with their wall.
constexpr float wall_trim = 0.12F;
constexpr float widest_room = 30;

bool is_behind(const FourthWall& wall, vec3 eye) {
    return wall.pose.local_point(eye).z < 0;
}

class WallFinder {
public:
    WallFinder(const FourthWallInput& input, float prop_size, const WallCast& cast)
        : input_(input), prop_size_(prop_size), cast_(cast) {}

    /// The wall that a ray from the pivot has hit, and those beside it that the eye is behind too.
    void add(const Ray& ray, const FeelerHit& hit) {
        const vec3 point = ray.at(hit.distance);
        // A scan's triangles lean, so what is nearly upright or nearly level is taken to be so.
        vec3 normal = hit.normal;
        if (std::abs(normal.y) < 0.3F) normal = glm::normalize(normal * vec3(1, 0, 1));
        if (normal.y < -0.95F) normal = -world_up;
        const auto is_known = [&](const FourthWall& wall) {
            return glm::dot(wall.pose.direction({0, 0, 1}), normal) > 0.9F;
        };
        if (normal.y > 0.5F || found.size() == most_fourth_walls || std::ranges::any_of(found, is_known))
            return;

        const vec3 up = normal == -world_up ? yaw_pitch_roll(input_.level_yaw) * vec3(0, 0, -1) : world_up;
        const float gap = glm::dot(input_.pivot - point, normal);
        const Pose pose{input_.pivot - normal * std::max(gap - wall_trim, 0.05F), looking_along(-normal, up)};
        FourthWall wall{pose, vec2(-widest_room), vec2(widest_room)};
        if (!is_behind(wall, input_.eye)) return;

        SmallVector<std::pair<Ray, FeelerHit>, 4> sides;
        for (const vec2 way : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)}) {
            const Ray along{input_.pivot, pose.direction(vec3(way, 0))};
            if (along.direction.y < -0.9F) continue;
            const auto side = cast_for_wall(cast_, along, widest_room, prop_size_);
            if (!side) continue;
            const int axis = way.x != 0 ? 0 : 1;
            (way[axis] > 0 ? wall.high : wall.low)[axis] = way[axis] * (side->distance - 0.005F);
            sides.push_back({along, *side});
        }
        found.push_back(wall);
        for (const auto& [along, side] : sides) add(along, side);
    }

    SmallVector<FourthWall, most_fourth_walls> found;

private:
    const FourthWallInput& input_;
    float prop_size_;
    const WallCast& cast_;
};

bool is_same_wall(const FourthWall& a, const FourthWall& b) {
    return glm::dot(a.pose.forward(), b.pose.forward()) > 0.9F &&
           std::abs(a.pose.local_point(b.pose.position).z) < 0.3F;
}

}  // namespace

bool lies_before(const FourthWall& wall, vec3 eye, vec3 point) {
    const vec3 from = wall.pose.local_point(eye);
    const vec3 at = wall.pose.local_point(point);
    if (at.z >= 0 || at.z <= from.z) return false;
    const vec2 met(glm::mix(from, at, from.z / (from.z - at.z)));
    return glm::all(glm::greaterThan(met, wall.low)) && glm::all(glm::lessThan(met, wall.high));
}

void step_fourth_walls(const OcclusionSettings& settings, FourthWallState& state,
                       const FourthWallInput& input, float seconds, const WallCast& cast) {
    assert(seconds >= 0 && cast);
    WallFinder finder(input, settings.prop_size, cast);
    const float length = glm::distance(input.pivot, input.eye);
    if (input.hidden > 0 && length > 1e-3F) {
        const Ray boom{input.pivot, (input.eye - input.pivot) / length};
        if (const auto hit = cast_for_wall(cast, boom, length, settings.prop_size)) finder.add(boom, *hit);
    }

    FourthWallState next;
    const auto keep = [&](FadingWall each, bool hides) {
        step_yielding(each, hides, 2 * settings.linger_seconds, settings.hole_open_seconds,
                      settings.fade_seconds, seconds);
        // A lens that backs through a wall loses the character in one frame, so the fade cannot wait.
        if (hides) each.progress = std::max(each.progress, glm::smoothstep(0.5F, 0.95F, input.hidden));
        if (each.progress > 0 && next.walls.size() < most_fourth_walls) next.walls.push_back(each);
    };
    for (FadingWall& old : state.walls) old.wall = input.passage * old.wall;
    for (const FourthWall& wall : finder.found) {
        const auto old = std::ranges::find_if(
            state.walls, [&](const FadingWall& each) { return is_same_wall(each.wall, wall); });
        keep({old == state.walls.end() ? Yielding() : *old, wall}, true);
    }
    for (const FadingWall& old : state.walls) {
        const auto is_it = [&](const FourthWall& wall) { return is_same_wall(old.wall, wall); };
        if (std::ranges::any_of(finder.found, is_it) || !is_behind(old.wall, input.eye)) continue;
        // The boom passes a doorway or a window, while the wall beside it still hides some of the character.
        keep(old, input.hidden > 0 && finder.found.empty() && old.wall.pose.local_point(input.pivot).z > 0);
    }
    state = next;
}

}  // namespace diorama
