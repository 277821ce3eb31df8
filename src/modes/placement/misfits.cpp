#include "modes/placement/misfits.h"

#include "modes/placement/item.h"
#include "modes/placement/walls.h"

namespace diorama {
namespace {

std::optional<Misfit> misfit_of(const World& world, const RulesOf& rules_of, const Object* item) {
    if (!item || !item->flags.solid || !is_fixed_item(world, *item)) return std::nullopt;
    const std::vector<Object> family = family_of(world, item->id);
    ItemObstacles obstacles(world, {item->id});
    if (const auto inside = obstacles.overlapping(family); !inside.empty())
        return Misfit{item->id, whole_item(world, inside.front())};
    const Walls walls(world, {item->id});
    for (const Object& member : family) {
        const std::vector<vec3> centers = box_centers(member);
        if (const ObjectId solid = centers.empty() ? ObjectId{} : walls.solid_around(centers.front()))
            return Misfit{item->id, solid, true};
    }
    const auto sides = rules_of(item->id).sides;
    for (const Side side : {Side::bottom, Side::top, Side::left, Side::right, Side::front, Side::back}) {
        const Pose nudge{yaw_pitch_roll(world.wall_yaw()) * away_from(side) * -feeling_gap};
        if (side != Side::bottom && !sides[index_of(side)]) continue;
        for (const ObjectId other : obstacles.overlapping(family, nudge)) {
            const bool rides_on_it = side == Side::top && sides[index_of(Side::bottom)] &&
                                     (world[other].kind == Kind::model || world[other].body);
            if (!rides_on_it) return std::nullopt;
        }
    }
    return Misfit{item->id};
}

}  // namespace

std::vector<Misfit> find_misfits(const World& world, const RulesOf& rules_of) {
    std::vector<Misfit> misfits;
    for (const Object* object : world.objects()) {
        if (const auto misfit = misfit_of(world, rules_of, object)) misfits.push_back(*misfit);
    }
    return misfits;
}

void recheck_misfits(const World& world, const RulesOf& rules_of, std::vector<Misfit>& misfits) {
    std::vector<Misfit> still;
    for (const Misfit& old : misfits) {
        if (const auto misfit = misfit_of(world, rules_of, world.find(old.item))) still.push_back(*misfit);
    }
    misfits = std::move(still);
}

std::string describe_misfit(const World& world, const Misfit& misfit) {
    const std::string& name = world[misfit.item].name;
    if (!misfit.overlapped) return name + " floats";
    return fmt::format("{} {} {}", name, misfit.is_inside ? "is inside" : "overlaps",
                       world[misfit.overlapped].name);
}

}  // namespace diorama
