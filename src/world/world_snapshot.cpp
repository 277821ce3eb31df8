#include "world/world_snapshot.h"

#include <cassert>
#include <cstring>

#include "core/paged_copy.h"
#include "techniques/geometry/detail/bvh.h"
#include "world/world_state.h"

namespace diorama {

struct WorldSnapshot {
    using KeptObject = std::shared_ptr<const Object>;
    using Poses = PagedCopy<std::pair<const ObjectId, Pose>>;

    std::weak_ptr<const Room> room;
    /// By slot; null for a free one. They do not own the room's model or trees.
    PagedCopy<KeptObject> objects;
    PagedCopy<ObjectId> order;
    PagedCopy<std::uint32_t> generations;
    PagedCopy<std::uint32_t> free_slots;
    PagedCopy<ChangeJournal::Moment> changed_at;
    Bodies bodies;
    std::shared_ptr<const DynamicsSnapshot> dynamics;
    Space::Snapshot space;
    std::vector<PortalMount> mounts;
    Poses homes;
    Poses seats;
    Spawn spawn;
    std::optional<float> chosen_wall_yaw;
    std::optional<float> lowest_fixed;
    std::optional<float> box_wall_yaw;
    bool wake_all = false;
    bool fixed_portals_open = false;
    bool fixed_portals_changed = false;
};

namespace {

/// `==` takes -0 for 0, which `atan2` does not.
bool is_identical(const Object& a, const Object& b) {
    const auto same_bits = [](const auto& one, const auto& other) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
        return std::memcmp(&one, &other, sizeof(one)) == 0;
    };
    return same_bits(a.pose, b.pose) && same_bits(a.previous_pose, b.previous_pose) &&
           same_bits(a.velocity, b.velocity) && same_bits(a.spin, b.spin) && a == b;
}

template <typename Value>
std::shared_ptr<const Value> borrowed(const std::shared_ptr<const Value>& owner) {
    return {std::shared_ptr<const Value>(), owner.get()};
}

template <typename Value>
bool is_borrowed(const std::shared_ptr<const Value>& pointer) {
    return pointer && pointer.use_count() == 0;
}

Object detached_from(const Room* room, Object object) {
    if (!room) return object;
    if (object.model == room->model) object.model = borrowed(object.model);
    if (object.part < room->trees->size() && object.tree.get() == &(*room->trees)[object.part])
        object.tree = borrowed(object.tree);
    return object;
}

Object attached_to(const Room* room, Object object) {
    if (is_borrowed(object.model)) object.model = room->model;
    if (is_borrowed(object.tree)) object.tree = {room->trees, &(*room->trees)[object.part]};
    return object;
}

std::size_t bytes_of_object(const WorldSnapshot::KeptObject& object,
                            const WorldSnapshot::KeptObject* before) {
    const Object* old = before ? before->get() : nullptr;
    if (!object || object.get() == old) return 0;
    std::size_t bytes = sizeof(Object) + block_overhead + heap_bytes(*object) + heap_bytes(object->children);
    // What is built or carved has a mesh of its own, which the next edit replaces.
    const Model* mesh = object->kind == Kind::built || object->carving ? object->model.get() : nullptr;
    if (!mesh || is_borrowed(object->model) || (old && old->model.get() == mesh)) return bytes;
    constexpr std::size_t tree_bytes_per_index = 24;
    bytes += heap_bytes_of_all(mesh->positions, mesh->normals, mesh->uvs, mesh->colors, mesh->indices,
                               mesh->materials, mesh->parts);
    return bytes + (object->tree ? mesh->indices.size() * tree_bytes_per_index : 0);
}

}  // namespace

std::size_t heap_bytes(const ObjectSpec& spec) {
    return heap_bytes_of_all(spec.name, spec.model_file, spec.boxes, spec.item, spec.linked);
}

std::size_t bytes_beyond(const WorldSnapshot& snapshot, const WorldSnapshot* before) {
    const auto beyond = [&](auto member) {
        return (snapshot.*member).bytes_beyond(member_of(before, member));
    };
    std::size_t bytes =
        sizeof(snapshot) + bytes_of(*snapshot.dynamics) +
        snapshot.objects.bytes_beyond(member_of(before, &WorldSnapshot::objects), bytes_of_object) +
        beyond(&WorldSnapshot::changed_at) + beyond(&WorldSnapshot::order) +
        beyond(&WorldSnapshot::generations) + beyond(&WorldSnapshot::free_slots) +
        beyond(&WorldSnapshot::homes) + beyond(&WorldSnapshot::seats) +
        heap_bytes_of_all(snapshot.bodies, snapshot.mounts, snapshot.space.portals, snapshot.space.gates,
                          snapshot.space.carriers);
    for (const auto& [root, body] : snapshot.bodies) bytes += heap_bytes_of_all(body.pieces, body.members);
    return bytes;
}

std::shared_ptr<const WorldSnapshot> World::snapshot(const WorldSnapshot* before) const {
    // Every member is named, so that a new one does not compile until it is saved or passed over here.
    const auto& [settings, room, spawn, chosen_wall_yaw, observer, graph, index, bodies, space, all_solid,
                 solids, dynamics, homes, lowest_fixed, box_wall_yaw, survey, wake_all, platform_parts, seats,
                 platforms_shown_at, mounts, fixed_portals_open, fixed_portals_changed, settling_portals,
                 gates_between_ticks, events, crossings] = *state_;
    assert(platforms_shown_at == 0 && !settling_portals);
    // A borrowed address means nothing in another room.
    if (before && (before->room.owner_before(room) || room.owner_before(before->room))) before = nullptr;

    const SceneGraph::Slots slots = graph.slots();
    std::vector<WorldSnapshot::KeptObject> by_slot(slots.generations.size());
    std::vector<ObjectId> order;
    order.reserve(objects().size());
    for (const Object* object : objects()) {
        const std::size_t slot = object->id.slot;
        const Object* old = before && slot < before->objects.size() ? before->objects[slot].get() : nullptr;
        by_slot[slot] = old && is_identical(*old, *object)
                            ? before->objects[slot]
                            : std::make_shared<const Object>(detached_from(room.get(), *object));
        order.push_back(object->id);
    }
    return std::make_shared<const WorldSnapshot>(WorldSnapshot{
        .room = room,
        .objects = {by_slot, member_of(before, &WorldSnapshot::objects)},
        .order = {order, member_of(before, &WorldSnapshot::order)},
        .generations = {slots.generations, member_of(before, &WorldSnapshot::generations)},
        .free_slots = {slots.free, member_of(before, &WorldSnapshot::free_slots)},
        .changed_at = {graph.journal().moments(), member_of(before, &WorldSnapshot::changed_at)},
        .bodies = bodies,
        .dynamics = dynamics.save(),
        .space = space.snapshot(),
        .mounts = mounts,
        .homes = {homes, member_of(before, &WorldSnapshot::homes)},
        .seats = {seats, member_of(before, &WorldSnapshot::seats)},
        .spawn = spawn,
        .chosen_wall_yaw = chosen_wall_yaw,
        .lowest_fixed = lowest_fixed,
        .box_wall_yaw = box_wall_yaw,
        .wake_all = wake_all,
        .fixed_portals_open = fixed_portals_open,
        .fixed_portals_changed = fixed_portals_changed});
}

void World::restore(const WorldSnapshot& snapshot, std::shared_ptr<const Room> room) {
    auto state = std::make_unique<State>(state_->settings, std::move(room));
    state->observer = std::move(state_->observer);
    // Surveying is slow, and the survey tells by itself whether the objects that count have changed.
    if (state->room == state_->room) state->survey = std::move(state_->survey);
    state_ = std::move(state);

    SceneGraph::Slots slots;
    snapshot.generations.copy_to(slots.generations);
    snapshot.free_slots.copy_to(slots.free);
    state_->graph = SceneGraph(std::move(slots));
    for (std::size_t rank = 0; rank < snapshot.order.size(); ++rank)
        state_->graph.put_back(attached_to(state_->room.get(), *snapshot.objects[snapshot.order[rank].slot]));
    state_->space.restore(snapshot.space);
    state_->bodies = snapshot.bodies;
    for (auto& [root, body] : state_->bodies) state_->dynamics.add(root, body);
    for (const Object* object : objects()) state_->track(*object);
    state_->dynamics.restore(*snapshot.dynamics);
    // Last, since putting the objects back is no change to them.
    std::vector<ChangeJournal::Moment> moments;
    snapshot.changed_at.copy_to(moments);
    state_->graph.journal() = ChangeJournal(moments);

    state_->survey.note_change();
    state_->mounts = snapshot.mounts;
    snapshot.homes.copy_to(state_->homes);
    snapshot.seats.copy_to(state_->seats);
    state_->spawn = snapshot.spawn;
    state_->chosen_wall_yaw = snapshot.chosen_wall_yaw;
    state_->lowest_fixed = snapshot.lowest_fixed;
    state_->box_wall_yaw = snapshot.box_wall_yaw;
    state_->wake_all = snapshot.wake_all;
    state_->fixed_portals_open = snapshot.fixed_portals_open;
    state_->fixed_portals_changed = snapshot.fixed_portals_changed;
}

}  // namespace diorama
