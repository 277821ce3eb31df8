#include "editor/warnings/misfits.h"

#include <algorithm>
#include <set>

#include "editor/collision/walls.h"
#include "editor/doors/doors.h"
#include "editor/items/item.h"
#include "editor/wording/in_words.h"
#include "techniques/geometry/separation.h"
#include "world/fixed_portals.h"

namespace diorama {
namespace {

std::optional<Misfit> misfit_of(const World& world, const RulesOf& rules_of, const Object* item) {
    if (!item || !item->flags.solid || !is_fixed_item(world, *item)) return std::nullopt;
    const std::vector<Object> family = family_of(world, item->id);
    ItemObstacles obstacles(world, {item->id});
    if (const auto inside = obstacles.overlapping(family); !inside.empty())
        return Misfit{item->id, Misfit::Fault::overlaps, whole_item(world, inside.front())};
    const Walls walls(world, {item->id});
    for (const Object& member : family) {
        const std::vector<vec3> centers = box_centers(member);
        if (const ObjectId solid = centers.empty() ? ObjectId{} : walls.solid_around(centers.front()))
            return Misfit{item->id, Misfit::Fault::is_inside, solid};
    }
    const auto sides = rules_of(item->id).sides;
    for (const Side side : {Side::bottom, Side::top, Side::left, Side::right, Side::front, Side::back}) {
        const Pose nudge{yaw_pitch_roll(world.wall_yaw()) * away_from(side) * -contact_gap};
        if (side != Side::bottom && !sides[index_of(side)]) continue;
        for (const ObjectId other : obstacles.overlapping(family, nudge)) {
            const bool rides_on_it = side == Side::top && sides[index_of(Side::bottom)] &&
                                     (world[other].kind == Kind::model || world[other].body);
            if (!rides_on_it) return std::nullopt;
        }
    }
    return Misfit{item->id};
}

/// As deep as a character that fits through is wide. It is a little narrower than the opening, so that a
/// thing can stand flush with the rim, and a rug can lie before it.
Obb way_through(const Opening& opening) {
    const float depth = 0.6F * std::min(1.0F, 2 * std::max(opening.half_size.x, opening.half_size.y));
    const vec2 margin = glm::min(opening.half_size / 2.0F, 0.04F);
    const float half_depth = (depth + opening.lift) / 2;
    return {opening.pose * Pose{{0, 0, depth - half_depth}}, vec3(opening.half_size - margin, half_depth)};
}

/// A linked fixed portal is part of the level, so it counts while portals are off too.
std::vector<Obb> ways_through_portals(const World& world) {
    std::vector<Obb> ways;
    for (const Gate& gate : world.gates()) ways.push_back(way_through(gate.entry));
    for (const Object* object : world.objects()) {
        if (object->kind == Kind::portal && !object->body && world.portal_of(object->id) == PortalId{} &&
            partner_of(world, *object))
            ways.push_back(way_through(opening_of(*object)));
    }
    return ways;
}

bool is_in_way(const Object& object, const Pose& move, const Obb& way) {
    return object.flags.solid && std::ranges::any_of(occupied_boxes(object), [&](const Obb& box) {
               return separation(move * box, way).gap < -touching_depth;
           });
}

const char* verb_of(Misfit::Fault fault) {
    return std::array{" floats", " overlaps ", " is inside ", " blocks a portal"}.at(
        static_cast<std::size_t>(fault));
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

bool blocks_a_portal(const World& world, std::span<const Object> objects, const Pose& move) {
    return std::ranges::any_of(ways_through_portals(world), [&](const Obb& way) {
        return std::ranges::any_of(objects,
                                   [&](const Object& object) { return is_in_way(object, move, way); });
    });
}

std::vector<Misfit> with_portal_blockers(const World& world, std::vector<Misfit> misfits) {
    std::set<ObjectId> found;
    for (const Obb& way : ways_through_portals(world)) {
        for (const Object* near : world.objects_near(way.bounds(), {.fixed_only = true})) {
            const ObjectId item = whole_item(world, near->id);
            if (is_fixed_item(world, world[item]) && !hinged_object(world, *near) &&
                is_in_way(*near, {}, way) && found.insert(item).second)
                misfits.push_back({item, Misfit::Fault::blocks_portal});
        }
    }
    return misfits;
}

std::string Misfit::text(const World& world) const {
    return world[item].name + verb_of(fault) + (other ? world[other].name : "");
}

std::string Misfit::warning(const World& world) const {
    return as_subject(in_words(world, item)) + verb_of(fault) +
           (other ? in_words(world, other, world.bounds(item)) : "");
}

}  // namespace diorama
