#include "editor/stacking/rugs.h"

#include <algorithm>

#include "editor/items/item.h"

namespace diorama {

float rug_area(std::span<const Object> objects, quat turn) {
    Aabb bounds;
    float area = 0;
    for (const Object& object : objects) {
        if (object.kind != Kind::model && object.kind != Kind::group) return 0;
        for (const Obb& own : occupied_boxes(object)) {
            const Obb box = Pose{vec3(0), turn} * own;
            const vec3 size = 2.0F * box.half_size;
            bounds.add(box.bounds());
            area += std::max({size.x * size.y, size.y * size.z, size.z * size.x});
        }
    }
    if (bounds.empty() || bounds.size().y > thickest_rug + touching_depth) return 0;
    return std::min(area, bounds.size().x * bounds.size().z);
}

bool is_rug(std::span<const Object> objects, quat turn) {
    // In square metres. What is smaller, such as a book or a place mat, goes on tables.
    constexpr float smallest_rug = 0.2F;
    return rug_area(objects, turn) >= smallest_rug;
}

bool yields_to_rugs(const World& world, const Object& object) {
    if (object.body) return true;
    const ObjectId whole = whole_item(world, object.id);
    return holds_furniture(world, world[whole]) && !is_rug(family_of(world, whole));
}

Filter rug_filter(const World& world, std::vector<ObjectId> ignored) {
    Filter filter = filter_ignoring(world, std::move(ignored), true);
    filter.accept = [&world, others = filter.accept](const Object& object) {
        return others(object) && !yields_to_rugs(world, object);
    };
    return filter;
}

bool is_on_a_table(const World& world, std::span<const Object> rug, std::vector<ObjectId> ignored) {
    constexpr float lowest_table = 0.35F;
    constexpr float highest_table = 1.3F;
    constexpr float widest_table = 1.4F;
    constexpr float step = 0.1F;
    Filter filter = rug_filter(world, std::move(ignored));
    filter.through_gates = false;
    const vec3 over = bounds_of(pieces_of(rug, {})).center() + world_up * thickest_rug;
    // How far the surface reaches, and whether it ends in a table's edge rather than at a wall.
    const auto reach = [&](vec3 way) -> std::pair<float, bool> {
        const float clear = world.ray({over, way}, widest_table, filter).distance;
        for (int i = 1; static_cast<float>(i) * step < clear; ++i) {
            const float along = static_cast<float>(i) * step;
            const Trace down = world.ray({over + way * along, -world_up}, highest_table, filter);
            if (down.distance > 2 * longest_settling)
                return {along, down.hit && down.distance > lowest_table};
        }
        return {clear, false};
    };
    return std::ranges::any_of(std::array{vec3(1, 0, 0), vec3(0, 0, 1)}, [&](vec3 axis) {
        const vec3 way = yaw_pitch_roll(world.wall_yaw()) * axis;
        const auto [ahead, drops_ahead] = reach(way);
        const auto [behind, drops_behind] = reach(-way);
        return ahead + behind <= widest_table && (drops_ahead || drops_behind);
    });
}

}  // namespace diorama
