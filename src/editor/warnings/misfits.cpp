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
    for (const ObjectId id : world.ids_with(Trait::portal)) {
        if (!world[id].body && world.portal_of(id) == PortalId{} && partner_of(world, world[id]))
            ways.push_back(way_through(opening_of(world[id])));
    }
    return ways;
}

bool is_in_way(const Object& object, const Pose& move, const Obb& way) {
    return object.flags.solid && std::ranges::any_of(occupied_boxes(object), [&](const Obb& box) {
               return separation(move * box, way).gap < -touching_depth;
           });
}

/// Stands for the slots of all that is no furniture. Any of that may be what shuts an item in.
constexpr std::uint32_t any_wall_slot = UINT32_MAX;

std::array<std::uint32_t, 3> causes_of(const Misfit& misfit) {
    const std::uint32_t other = misfit.other ? misfit.other.slot : misfit.item.slot;
    return {misfit.item.slot, other, misfit.fault == Misfit::Fault::is_inside ? any_wall_slot : other};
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

void MisfitWatch::look_at(const World& world, const RulesOf& rules_of, ObjectId item) {
    if (const auto old = by_item_.extract(item)) {
        for (const std::uint32_t slot : causes_of(old.mapped())) causes_.erase({slot, item});
    }
    const auto misfit = misfit_of(world, rules_of, world.find(item));
    if (!misfit) return;
    by_item_.emplace(item, *misfit);
    for (const std::uint32_t slot : causes_of(*misfit)) causes_.emplace(slot, item);
}

void MisfitWatch::look_at_all(const World& world, const RulesOf& rules_of) {
    *this = {};
    seen_ = world.journal().now();
    start_ = world.spawn();
    for (const Object* object : world.objects()) look_at(world, rules_of, object->id);
}

void MisfitWatch::look_around(const World& world, const RulesOf& rules_of, std::span<const Aabb> places) {
    // One wall may close a small space, with all that is in it.
    constexpr vec3 reach(2, 0.1F, 2);
    std::set<ObjectId> near;
    for (const Aabb& place : places) {
        for (const Object* object :
             world.objects_near({place.min - reach, place.max + reach}, {.fixed_only = true})) {
            while (near.insert(object->id).second && object->parent) object = &world[object->parent];
        }
    }
    for (const ObjectId id : near) look_at(world, rules_of, id);
}

void MisfitWatch::recheck(const World& world, const RulesOf& rules_of) {
    const ChangeJournal::Moment seen = std::exchange(seen_, world.journal().now());
    bool walls_changed = std::exchange(start_, world.spawn()) != world.spawn();
    if (by_item_.empty()) return;
    std::set<ObjectId> doubtful;
    const auto doubt = [&](std::uint32_t slot) {
        for (auto cause = causes_.lower_bound({slot, {}}); cause != causes_.end() && cause->first == slot;
             ++cause)
            doubtful.insert(cause->second);
    };
    const auto doubt_with_parents = [&](const Object& object) {
        for (ObjectId id = object.id; id; id = world[id].parent) doubt(id.slot);
    };
    std::size_t changes = 0;
    world.journal().since(seen, [&](std::uint32_t slot) {
        if (++changes > by_item_.size()) return;
        doubt(slot);
        const Object* object = world.in_slot(slot);
        walls_changed =
            walls_changed || !object || (object->kind != Kind::model && object->kind != Kind::character);
        if (!object) return;
        doubt_with_parents(*object);
        for (const Object* neighbour : fixed_neighbours(world, *object)) {
            for (ObjectId id = neighbour->id; id; id = world[id].parent) {
                if (by_item_.contains(id)) doubtful.insert(id);
            }
        }
    });
    if (walls_changed) doubt(any_wall_slot);
    // Then it is quicker to look at them all.
    if (changes > by_item_.size()) {
        for (const auto& [item, misfit] : by_item_) doubtful.insert(item);
    }
    for (const ObjectId item : doubtful) look_at(world, rules_of, item);
}

std::vector<Misfit> MisfitWatch::list(const World& world) const {
    std::map<std::size_t, Misfit> by_rank;
    for (const auto& [item, misfit] : by_item_) {
        if (world.find(item)) by_rank.emplace(world.rank_of(item), misfit);
    }
    std::vector<Misfit> misfits;
    misfits.reserve(by_rank.size());
    for (const auto& [rank, misfit] : by_rank) misfits.push_back(misfit);
    return misfits;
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
