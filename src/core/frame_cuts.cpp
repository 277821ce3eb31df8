#include "core/frame_cuts.h"

#include <algorithm>

#include "techniques/drawing/hole_cone.h"

namespace diorama {
namespace {

bool is_in_cutaway(const Storey& storey, const DrawItem& item, const Ray& sight, vec3 point, vec3 normal) {
    if (point.y > storey.ceiling_y - cut_height::under_ceiling) return true;
    if (!item.fixed) return false;
    // A roof: what faces upward above head height, such as the slope over an attic.
    if (point.y > roof_height(storey, sight.origin) && normal.y > 0.25F) return true;
    // A near wall has no floor for some way toward the viewer; an inner wall has some.
    const vec3 back(-sight.direction.x, 0, -sight.direction.z);
    if (point.y < storey.floor_y + cut_height::stub || glm::length(back) < 0.1F) return false;
    const auto has_floor = [&](float distance) {
        return is_indoors(storey.plan, point + glm::normalize(back) * distance);
    };
    return !has_floor(0.25F) && !has_floor(0.5F) && !has_floor(0.8F);
}

}  // namespace

float roof_height(const Storey& storey, vec3 eye) {
    // From under the ceiling of a hall, what faces upward is the top of an arch or a ledge, and no roof.
    return eye.y < storey.ceiling_y ? storey.ceiling_y : storey.floor_y + cut_height::head;
}

bool is_indoors(const FloorPlan& plan, vec3 point) {
    const vec2 cell = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
    if (cell.x < 0 || cell.y < 0 || cell.x >= static_cast<float>(plan.columns) ||
        cell.y >= static_cast<float>(plan.rows))
        return false;
    return plan.indoors[static_cast<std::size_t>(cell.y) * plan.columns + static_cast<std::size_t>(cell.x)] !=
           0;
}

bool is_cut_away(const Frame& frame, const DrawItem& item, const Ray& sight, vec3 point, vec3 normal) {
    if (frame.cutaway && item.cut_by_cutaway &&
        is_in_cutaway(*frame.cutaway->storey, item, sight, point, normal))
        return true;
    if (!frame.hole || point.y <= frame.hole->floor_y) return false;
    const auto takes_it = [&](const FadingWall& each) {
        return each.strength() > 0.5F && lies_before(each.wall, sight.origin, point);
    };
    return (item.cut_by_fourth_walls && std::ranges::any_of(frame.fourth_walls, takes_it)) ||
           (item.cut_by_hole > 0.5F && is_in_hole(*frame.hole, sight.origin, point, normal));
}

}  // namespace diorama
