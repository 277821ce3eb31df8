#include "editor/stacking/holds.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "editor/stacking/rugs.h"

namespace diorama {

Hold hold_of(ItemObstacles& obstacles, std::span<const Object> objects, std::bitset<6> sides,
             std::span<const Object> also, float bottom_gap) {
    // A hole in a scan or a step may take this much of the floor from under a rug.
    constexpr float least_cover = 0.75F;
    Hold hold;
    float widest = 0;
    for (const Side side : {Side::bottom, Side::top, Side::front, Side::back, Side::left, Side::right}) {
        if (!sides[index_of(side)]) continue;
        const bool stands = side == Side::bottom;
        Footing footing = obstacles.footing_of(objects, side, stands ? bottom_gap : flush_gap, also);
        if (stands && is_rug(objects) && footing.area < least_cover * rug_area(objects, no_rotation))
            footing.grip = std::min(footing.grip, Grip::edge);
        if (std::pair(footing.grip, footing.area) <= std::pair(hold.grip, widest)) continue;
        hold = {footing.grip, side, obstacles.objects_of(footing.owners)};
        widest = footing.area;
        if (stands && hold.grip == Grip::firm) break;
    }
    return hold;
}

std::string sides_reason(const PlacementRules& rules) {
    const auto allows = [&](Side side) { return rules.sides[index_of(side)]; };
    std::vector<std::string> surfaces;
    if (allows(Side::bottom)) surfaces.emplace_back("a floor");
    if (allows(Side::top)) surfaces.emplace_back("a ceiling");
    constexpr std::array walls{Side::left, Side::right, Side::front, Side::back};
    const bool any_wall = std::ranges::all_of(walls, allows);
    if (any_wall) surfaces.emplace_back("a wall");
    for (const Side side : walls) {
        if (allows(side) && !any_wall)
            surfaces.push_back(fmt::format("a {} wall", side_names[index_of(side)]));
    }
    return fmt::format("It goes only on {}.", fmt::join(surfaces, " or "));
}

}  // namespace diorama
