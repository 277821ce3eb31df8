#include "editor/undo/change_log.h"

#include <algorithm>

#include "core/platform_path.h"
#include "core/structure.h"
#include "editor/building/wall_lines.h"

namespace diorama {
namespace {

/// The size that portals have given it, and its progress along a path.
void take_back_play(ObjectSpec& now, const ObjectSpec& start) {
    // A size that an edit has given it is meant as it is seen.
    const vec3 played_size = start.size * (now.scale / start.scale);
    if (now.scale != start.scale && glm::distance(now.size, played_size) < 1e-4F * glm::length(now.size)) {
        scale_by(now, start.scale / now.scale);
        now.size = start.size;
        now.scale = start.scale;
    }
    if (same_value(now.path, start.path)) now.path_seconds = start.path_seconds;
}

}  // namespace

void ChangeLog::begin() {
    *this = {};
    begun_ = logging_ = true;
}

void ChangeLog::note(const World& world, ObjectId id, World::Change change) {
    using Change = World::Change;
    if (!begun_ || !logging_ || !can_be_in_level(world, world[id])) return;
    for (const ObjectId member : world.family(id)) {
        built_ = built_ || world[member].structure;
        // A loose wall may be about to be fixed again.
        const bool may_move = change != Change::altering || world[member].body;
        wall_ = wall_ || (may_move && has_form(world[member], Structure::Form::wall));
    }
    if (change == Change::added) {
        added_.push_back(id);
        touched_[id] = {.placed = true, .driven = true};
        return;
    }
    for (const ObjectId member : world.family(id)) {
        const Object& object = world[member];
        const auto [entry, is_first] = touched_.try_emplace(member);
        Touched& touched = entry->second;
        if (is_first && object.structure) old_built_places_.push_back(built_bounds(object));
        if (is_first)
            touched = {object.name,
                       {object.pose, object.velocity, object.spin, object.scale},
                       static_cast<bool>(object.body)};
        touched.placed |= change == Change::placing;
        touched.driven |= change == Change::driving;
    }
    if (change == Change::removing) note_removal(world, id);
}

/// Each removal lowers the ranks after it, and an undo needs those from before the command.
void ChangeLog::note_removal(const World& world, ObjectId id) {
    std::vector<std::size_t> ranks;
    for (const ObjectId member : world.family(id)) {
        const std::size_t now = world.rank_of(member);
        const auto is_before = [&](const std::size_t& removed) {
            return removed - static_cast<std::size_t>(&removed - removed_ranks_.data()) <= now;
        };
        ranks.push_back(now +
                        (std::ranges::partition_point(removed_ranks_, is_before) - removed_ranks_.begin()));
        if (Touched& touched = touched_.at(member); !touched.name.empty()) touched.played.rank = ranks.back();
    }
    for (const std::size_t rank : ranks)
        removed_ranks_.insert(std::ranges::upper_bound(removed_ranks_, rank), rank);
}

std::optional<Pose> ChangeLog::pose_before(ObjectId id) const {
    const auto found = touched_.find(id);
    if (found == touched_.end() || found->second.name.empty()) return std::nullopt;
    return found->second.played.pose;
}

std::vector<Aabb> ChangeLog::built_places(const World& world) const {
    std::vector<Aabb> places = old_built_places_;
    for (const auto& [id, touched] : touched_) {
        if (const Object* object = world.find(id); object && object->structure)
            places.push_back(built_bounds(*object));
    }
    return places;
}

/// Where the objects of a world that has been played start, after a command's changes.
class ChangeLog::StartFinder {
public:
    StartFinder(const World& world, const Level& level, std::map<ObjectId, Touched> changes)
        : touched(std::move(changes)), world_(world), level_(level) {
        std::vector<ObjectId> bodies;
        for (auto& [id, each] : touched) {
            const Object* object = world.find(id);
            // What is no longer loose is fixed where it lies.
            each.placed = object && (each.placed || (each.was_in_body && !object->body));
            if (each.placed && object->body && object->body != id) bodies.push_back(object->body);
        }
        // A body that gains a piece starts where that was seen to fit.
        for (const ObjectId body : bodies) {
            for (const ObjectId id : world.family(body)) {
                const Object& member = world[id];
                touched
                    .try_emplace(
                        id, Touched{member.name, {member.pose, member.velocity, member.spin, member.scale}})
                    .first->second.placed = true;
            }
        }
    }

    Pose start_of(const Object& object, int depth = 0) const {
        const auto change = touched.find(object.id);
        const Level::Entry* was = level_.find(change == touched.end() ? object.name : change->second.name);
        if (change == touched.end() || !change->second.placed)
            return was ? was->object.spec.pose : object.pose;

        // What is put on a lift that has risen starts where the lift starts.
        if (const Object* carrier = depth < 2 * deepest_nesting ? carrier_of(object) : nullptr) {
            const Pose start = start_of(*carrier, depth + 1);
            if (start != carrier->pose) return start * inverse(carrier->pose) * object.pose;
        }
        // Only what the command has changed is taken. One that changes nothing asks for the present place.
        const Pose& before = change->second.played.pose;
        if (!was || before == object.pose) return object.pose;
        Pose start = object.pose;
        glm::bvec3 kept = glm::lessThan(glm::abs(before.position - object.pose.position), vec3(1e-4F));
        if (object.body) kept = glm::bvec3(glm::all(kept));
        if (before.position != was->object.spec.pose.position)
            start.position = glm::mix(start.position, was->object.spec.pose.position, kept);
        if (!object.body && before.rotation == object.pose.rotation)
            start.rotation = was->object.spec.pose.rotation;
        return start;
    }

    /// A command that puts an object where it is asks for it as it is, with all that is under it.
    bool is_adopted(const Object& object) const {
        const auto change = touched.find(object.id);
        if (change == touched.end() || !change->second.placed) return false;
        return change->second.played.pose == object.pose ||
               (object.parent && is_adopted(world_[object.parent]));
    }

    std::map<ObjectId, Touched> touched;

private:
    /// Its parent, or else the fixed object that it stands on.
    const Object* carrier_of(const Object& object) const {
        if (object.parent) return &world_[object.parent];
        constexpr float touching = 0.01F;
        const Aabb bounds = world_.bounds(object.id);
        if (bounds.empty()) return nullptr;
        const auto is_other = [&](const Object& other) {
            return other.kind != Kind::character && !world_.is_within(other.id, object.id);
        };
        const Trace down =
            world_.ray({{bounds.center().x, bounds.min.y + touching, bounds.center().z}, -world_up},
                       2 * touching, {.fixed_only = true, .through_gates = false, .accept = is_other});
        return down.hit ? &world_[down.hit->object] : nullptr;
    }

    const World& world_;
    const Level& level_;
};

std::map<std::string, ObjectEdit> ChangeLog::edits(const World& world, Level& level) const {
    std::map<std::string, ObjectEdit> edits;
    std::map<ObjectId, std::uint64_t> orders;
    for (const ObjectId id : added_) orders[id] = level.next_order();
    const StartFinder starts(world, level, touched_);
    for (const auto& [id, touched] : starts.touched) {
        const Level::Entry* was = level.find(touched.name);
        if (was) {
            edits[touched.name].before = *was;
            edits[touched.name].played = touched.played;
        }
        const Object* object = world.find(id);
        if (!object) continue;
        SceneObject now = record_of(world, *object);
        now.spec.pose = starts.start_of(*object);
        if (was && !touched.driven) {
            now.spec.velocity = was->object.spec.velocity;
            now.spec.spin = was->object.spec.spin;
        }
        if (was && !starts.is_adopted(*object)) take_back_play(now.spec, was->object.spec);
        const std::uint64_t order = was ? was->order : orders.contains(id) ? orders[id] : level.next_order();
        edits[object->name].after = Level::Entry{std::move(now), order};
        // A prop that play has made joins the level when it is edited, or when something is put under it.
        for (ObjectId above = object->parent; above; above = world[above].parent) {
            const Object& parent = world[above];
            if (starts.touched.contains(above) || level.find(parent.name) || edits.contains(parent.name))
                continue;
            edits[parent.name].after = Level::Entry{record_of(world, parent), level.next_order()};
        }
    }
    return edits;
}

}  // namespace diorama
