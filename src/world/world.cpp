// Building, changing and asking the scene. Its motion is in world_motion.cpp, what is seen of it
// in world_views.cpp.
#include <algorithm>
#include <cassert>

#include "core/platform_path.h"
#include "core/words.h"
#include "techniques/geometry/detail/bvh.h"
#include "world/box_walls.h"
#include "world/built/built_model.h"
#include "world/fixed_portals.h"
#include "world/world_state.h"

namespace diorama {
namespace {

ObjectSpec ground_under(const Aabb& room, float height) {
    constexpr float margin = 40;
    constexpr float thickness = 1;
    // Just under the room's own floor, so that where there is one the two do not flicker.
    constexpr float clearance = 0.002F;
    return {.name = std::string(ground_name),
            .kind = Kind::box,
            .pose = {{room.center().x, height - clearance - thickness / 2, room.center().z}},
            .size = {room.size().x + 2 * margin, thickness, room.size().z + 2 * margin},
            .color = vec3(0.62F, 0.63F, 0.6F),
            .generated = true};
}

/// A part's name as an object's, which has to be shorter and free of control characters.
std::string name_for(const Part& part) {
    std::size_t length = std::min<std::size_t>(part.name.size(), 512);
    while (length > 0 && length < part.name.size() && (part.name[length] & 0xC0) == 0x80) --length;
    std::string name = "room/" + part.name.substr(0, length);
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    return name;
}

QueryOptions options_of(const Filter& filter) {
    return {.fixed_only = filter.fixed_only, .through_gates = filter.through_gates, .pass = filter.pass};
}

}  // namespace

World::World(const PhysicsSettings& settings, std::shared_ptr<const Room> room)
    : state_(std::make_unique<State>(settings, std::move(room))) {
    const Room* source = state_->room.get();
    if (!source) return;
    state_->spawn = source->survey.spawn;
    const ObjectId root = state_->graph.add({.name = std::string(room_name)}, {}).id;
    for (std::uint32_t part = 0; part < source->model->parts.size(); ++part) {
        std::string name = name_for(source->model->parts[part]);
        if (find(name)) name = unused_name(name);
        const std::shared_ptr<const Bvh> tree(source->trees, &(*source->trees)[part]);
        state_->track(state_->graph.add(
            {.name = name, .kind = Kind::part, .model = source->model, .part = part, .tree = tree}, root));
    }
    if (const auto height = source->survey.ground_y) {
        state_->track(state_->graph.add(ground_under(source->model->bounds, *height), {}));
    }
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Room* World::room() const {
    return state_->room.get();
}

const std::shared_ptr<const Room>& World::shared_room() const {
    return state_->room;
}

std::shared_ptr<const RoomSurvey> World::survey() const {
    return state_->survey.get(state_->room, state_->graph);
}

float World::wall_yaw() const {
    if (const auto chosen = chosen_wall_yaw()) return *chosen;
    if (room()) return room()->survey.wall_yaw;
    std::optional<float>& found = state_->box_wall_yaw;
    if (!found) found = yaw_of_box_walls(state_->graph.objects_with(Trait::enclosing));
    return *found;
}

std::optional<float> World::chosen_wall_yaw() const {
    return state_->chosen_wall_yaw;
}

void World::choose_wall_yaw(std::optional<float> yaw) {
    state_->chosen_wall_yaw = yaw;
}

const Spawn& World::spawn() const {
    return state_->spawn;
}

void World::set_spawn(const Spawn& spawn) {
    state_->spawn = spawn;
}

const Object* World::find(ObjectId id) const {
    return state_->graph.find(id);
}

const Object* World::find(std::string_view name) const {
    return state_->graph.find(name);
}

Result<const Object*> World::named(std::string_view name) const {
    if (const Object* object = find(name)) return object;
    std::vector<std::string_view> names;
    for (const Object* object : objects()) names.emplace_back(object->name);
    return fail("there is no object named '{}'{}", name, suggestion(name, names));
}

const Object& World::operator[](ObjectId id) const {
    return state_->graph[id];
}

const std::vector<const Object*>& World::objects() const {
    return state_->graph.objects();
}

std::span<const ObjectId> World::ids_with(Trait trait) const {
    return state_->graph.lists().with(trait);
}

std::size_t World::rank_of(ObjectId id) const {
    return state_->graph.rank_of(id);
}

const ChangeJournal& World::journal() const {
    return state_->graph.journal();
}

const Object* World::in_slot(std::uint32_t slot) const {
    return state_->graph.in_slot(slot);
}

SmallVector<ObjectId, 16> World::family(ObjectId id) const {
    SmallVector<ObjectId, 16> ids;
    state_->graph.visit_family(id, [&](const Object& object) { ids.push_back(object.id); });
    return ids;
}

bool World::is_within(ObjectId id, ObjectId ancestor) const {
    return state_->graph.is_within(id, ancestor);
}

Aabb World::bounds(ObjectId id) const {
    Aabb all;
    state_->graph.visit_family(id, [&](const Object& object) { all.add(object.own_bounds()); });
    return all.empty() ? Aabb::around((*this)[id].pose.position, vec3(0)) : all;
}

std::string World::unused_name(std::string_view stem) const {
    return state_->graph.unused_name(stem);
}

Status World::check_name(std::string_view name) const {
    if (Status allowed = check_object_name(name); !allowed) return allowed;
    return state_->graph.check_name(name);
}

Result<ObjectId> World::add(ObjectSpec spec, ObjectId parent) {
    SceneGraph& graph = state_->graph;
    const Status name = spec.kind == Kind::character ? graph.check_name(spec.name) : check_name(spec.name);
    if (!name) return name.error();
    if (const Status nesting = graph.check_parent({}, parent); !nesting) return nesting.error();
    if (spec.kind == Kind::portal && ids_with(Trait::portal).size() >= most_fixed_portals)
        return fail("a level can have at most {} fixed portals", most_fixed_portals);
    give_built_mesh(spec);
    const Object& object = graph.add(std::move(spec), parent);
    state_->forget_places(object.id);
    state_->form_bodies(object.id);
    state_->track(object);
    state_->settle_portals();
    state_->notify(object.id, Change::added);
    return object.id;
}

Result<ObjectId> World::add_group(std::string name, const Pose& pose, std::span<const ObjectId> members) {
    assert(!members.empty());
    ObjectId parent = (*this)[members.front()].parent;
    for (const ObjectId member : members) {
        if ((*this)[member].parent != parent) parent = {};
        // All that is under it goes one level down.
        for (const ObjectId below : family(member)) {
            if (const Status room = state_->graph.check_parent({}, below); !room) return room.error();
        }
    }
    auto group = add({.name = std::move(name), .pose = pose}, parent);
    if (!group) return group;
    for (const ObjectId member : members) (void)set_parent(member, *group);
    return group;
}

void World::remove(ObjectId id) {
    state_->notify(id, Change::removing);
    state_->restructure(id, [&] {
        state_->graph.visit_family(id, [&](const Object& object) {
            state_->note_change(object);
            state_->index.remove(object);
            state_->dynamics.remove(object.id);
            state_->homes.erase(object.id);
            state_->seats.erase(object.id);
        });
        state_->graph.remove_family(id);
    });
}

void World::rename(ObjectId id, std::string name) {
    assert(name == (*this)[id].name || !find(name));
    state_->notify(id, Change::altering);
    if (const Object* partner = partner_of(*this, (*this)[id])) {
        state_->notify(partner->id, Change::altering);
        state_->graph[partner->id].linked = name;
    }
    state_->graph.rename(id, std::move(name));
}

void World::set_rank(ObjectId id, std::size_t rank) {
    state_->graph.set_rank(id, rank);
}

Status World::set_parent(ObjectId id, ObjectId parent) {
    if (Status nesting = state_->graph.check_parent(id, parent); !nesting) return nesting;
    state_->restructure(id, [&] {
        // What was carried along by its parent is not left to sail on as a platform.
        Object& object = state_->graph[id];
        if (object.parent && !object.flags.loose && (*this)[object.parent].moving())
            set_velocity(id, vec3(0), vec3(0));
        state_->graph.set_parent(id, parent);
    });
    return {};
}

void World::set_flag(ObjectId id, bool Flags::*flag, bool on) {
    Object& object = state_->graph[id];
    const auto set_on_family = [&] {
        state_->graph.visit_family(id, [&](Object& member) {
            member.flags.*flag = on;
            state_->note_change(member);
        });
    };
    if (flag == &Flags::loose) {
        if (object.flags.loose == on) return;
        // Moving things that are welded together keep their momentum.
        const bool welds = on && !object.body && !object.moving();
        const auto motion =
            welds ? welded_motion(state_->graph, id) : std::pair(object.velocity, object.spin);
        state_->restructure(id, [&] {
            object.flags.loose = on;
            std::tie(object.velocity, object.spin) = motion;
            if (!on) set_velocity(id, vec3(0), vec3(0));
        });
    } else if (flag == &Flags::solid || flag == &Flags::passes_portals) {
        state_->restructure(id, set_on_family);
    } else {
        state_->notify(id, Change::altering);
        set_on_family();
    }
}

void World::set_own_flags(ObjectId id, const Flags& flags) {
    set_flag(id, &Flags::loose, flags.loose);
    if ((*this)[id].flags != flags) state_->restructure(id, [&] { state_->graph[id].flags = flags; });
}

void World::set_boxes(ObjectId id, std::vector<Obb> boxes) {
    state_->restructure(id, [&] {
        state_->graph[id].boxes = std::move(boxes);
        state_->track(state_->graph[id]);
    });
}

void World::remake(ObjectId id, ObjectSpec spec) {
    give_built_mesh(spec);
    if (!same_value(spec.path, (*this)[id].path)) {
        if ((*this)[id].path) place(id, (*this)[id].path_start);
        set_path(id, spec.path);
    }
    state_->restructure(id, [&] {
        Object& object = state_->graph[id];
        state_->index.remove(object);
        spec.path_seconds = object.path_seconds;
        spec.name = object.name;
        spec.pose = object.pose;
        spec.velocity = object.velocity;
        spec.spin = object.spin;
        spec.flags = object.flags;
        static_cast<ObjectSpec&>(object) = std::move(spec);
        state_->track(object);
    });
}

void World::set_carried(ObjectId id, bool carried) {
    Object& object = state_->graph[id];
    object.carried = carried;
    if (object.body == id) state_->dynamics.set_carried(id, carried);
}

void World::observe(std::function<void(ObjectId, Change)> observer) {
    state_->observer = std::move(observer);
}

void World::place(ObjectId id, const Pose& pose) {
    state_->restructure(id, [&] {
        state_->move_family(id, pose);
        state_->forget_places(id);
    });
}

void World::set_path(ObjectId id, std::shared_ptr<const PlatformPath> path, float seconds) {
    set_velocity(id, vec3(0), vec3(0));
    state_->restructure(id, [&] {
        Object& object = state_->graph[id];
        object.path = std::move(path);
        object.path_seconds = object.path ? seconds : 0;
        state_->forget_places(id);
    });
}

void World::set_behind(ObjectId character, PortalId portal) {
    state_->graph[character].behind = portal;
}

std::span<const Gate> World::gates() const {
    return state_->space.gates();
}

Trace World::ray(const Ray& ray, float max_distance, const Filter& filter) const {
    return state_->space.raycast(state_->colliders(filter), ray, max_distance, options_of(filter));
}

Trace World::sweep(const Capsule& shape, vec3 displacement, const Filter& filter) const {
    return state_->space.shape_cast(state_->colliders(filter), shape, displacement, options_of(filter));
}

void World::gather(const Capsule& shape, float reach, const Filter& filter, Surroundings& out) const {
    state_->space.find_triangles(state_->colliders(filter), {shape, reach}, options_of(filter), out);
}

void World::gather(const Obb& shape, float reach, const Filter& filter, Surroundings& out) const {
    state_->space.find_triangles(state_->colliders(filter), {shape, reach}, options_of(filter), out);
}

void World::gather(const Capsule& shape, float reach, const Reach& wanted, const Filter& filter,
                   Surroundings& out) const {
    state_->space.find_triangles(state_->colliders(filter), {shape, reach, wanted}, options_of(filter), out);
}

std::vector<const Object*> World::objects_near(const Aabb& box, const Filter& filter) const {
    const auto found = state_->index.find(box, filter.fixed_only);
    std::vector<const Object*> nearby(found.begin(), found.end());
    std::erase_if(nearby, [&](const Object* object) {
        return object->kind == Kind::portal || !accepts(filter, *object);
    });
    return nearby;
}

void World::hash(Hasher& hasher) const {
    for (const Object* object : objects()) {
        hasher.add(std::string_view(object->name), object->pose, object->velocity, object->spin, object->size,
                   object->mass, object->teleports);
        hasher.add(object->parent ? std::string_view((*this)[object->parent].name) : std::string_view(""));
        for (const FlagName& flag : flag_names) hasher.add(object->flags.*flag.member);
        if (object->structure) add_to_hash(hasher, *object->structure);
        if (object->path) hasher.add(object->path_seconds, object->path->period());
        if (object->kind == Kind::portal) hasher.add(std::string_view(object->linked));
    }
    for (const Gate& gate : gates()) hasher.add(gate.entry.pose, gate.entry.half_size, gate.map);
    hasher.add(spawn().feet, spawn().yaw);
    if (const auto yaw = chosen_wall_yaw()) hasher.add(*yaw);
}

}  // namespace diorama
