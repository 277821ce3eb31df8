// The world: a scene graph with its physics, portals and queries. A gate is one direction of a linked pair of
// portals.
#pragma once

#include "core/hasher.h"
#include "core/tick.h"
#include "physics/settings.h"
#include "techniques/drawing/slices.h"
#include "techniques/portal/views.h"
#include "world/change_journal.h"
#include "world/object_lists.h"
#include "world/query.h"
#include "world/room.h"

namespace diorama {

/// Something that happened during a step: "teleported" or "returned".
struct WorldEvent {
    std::string_view type;
    ObjectId object;
    SpaceMap map;  ///< For "teleported": the gate's transform.
};

struct WorldSnapshot;

/// Queries see every change immediately. Functions that take an id require its object to exist.
class World {
public:
    /// `settings` must outlive the world, and may change at any time. A room becomes the object `room`, with
    /// a child `room/NAME` for each part. If its survey calls for a ground plane, `room.ground` is added too.
    explicit World(const PhysicsSettings& settings, std::shared_ptr<const Room> room = nullptr);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    const Room* room() const;  ///< Null if the world has no room.
    const std::shared_ptr<const Room>& shared_room() const;
    /// The storeys of the room and of everything built. Null if there is neither.
    std::shared_ptr<const RoomSurvey> survey() const;
    /// The yaw from the world's axes to the room frame, which is aligned with the walls.
    float wall_yaw() const;
    /// The override for the detected wall yaw, if there is one.
    std::optional<float> chosen_wall_yaw() const;
    void choose_wall_yaw(std::optional<float> yaw);
    const Spawn& spawn() const;
    void set_spawn(const Spawn& spawn);

    // The scene graph. Pointers and references to objects last until the object is removed.

    const Object* find(ObjectId id) const;
    const Object* find(std::string_view name) const;
    /// Like `find`, but an unknown name gives an error for the user.
    Result<const Object*> named(std::string_view name) const;
    const Object& operator[](ObjectId id) const;
    /// All objects, in the order in which they were added.
    const std::vector<const Object*>& objects() const;
    /// The objects with this trait, in the order of `objects`. Valid until that list gains or loses one.
    std::span<const ObjectId> ids_with(Trait trait) const;
    /// The object's index in `objects`.
    std::size_t rank_of(ObjectId id) const;
    /// Records every change to an object, by editing or by play, except changes to rigid bodies' velocities.
    const ChangeJournal& journal() const;
    /// Null if the slot is free.
    const Object* in_slot(std::uint32_t slot) const;
    /// The object and its descendants, parents first.
    SmallVector<ObjectId, 16> family(ObjectId id) const;
    bool is_within(ObjectId id, ObjectId ancestor) const;
    /// The tight AABB of the object's meshes, including its children's.
    Aabb bounds(ObjectId id) const;
    /// The first of `stem_1`, `stem_2`, ... that is not in use.
    std::string unused_name(std::string_view stem) const;
    /// Checks that a new object can have this name.
    Status check_name(std::string_view name) const;

    /// Fails without changes if the name is not allowed or the hierarchy would be too deep.
    Result<ObjectId> add(ObjectSpec spec, ObjectId parent = {});
    /// Adds a group as the parent of one or more objects. If they share a parent, the group becomes its
    /// child.
    Result<ObjectId> add_group(std::string name, const Pose& pose, std::span<const ObjectId> members);
    /// Removes the object and its descendants.
    void remove(ObjectId id);
    /// `name` must be the object's current name, or pass `check_name`.
    void rename(ObjectId id, std::string name);
    /// Moves the object to this index in `objects`, clamped to the valid range.
    void set_rank(ObjectId id, std::size_t rank);
    /// Reparents the object, keeping its world pose. Fails on a cycle. An empty `parent` makes it a root.
    Status set_parent(ObjectId id, ObjectId parent);
    /// Sets a flag. Every flag except `loose` is also set on the descendants.
    void set_flag(ObjectId id, bool Flags::*flag, bool on);
    /// Sets the flags of this object only, not of its descendants.
    void set_own_flags(ObjectId id, const Flags& flags);
    /// Sets a model's collision boxes, in local space.
    void set_boxes(ObjectId id, std::vector<Obb> boxes);
    /// Replaces the object's shape and other properties with those of `spec`. Keeps its name, pose, motion
    /// and flags.
    void remake(ObjectId id, ObjectSpec spec);
    void set_carried(ObjectId id, bool carried);

    enum class Change { added, altering, placing, driving, removing };
    /// Sets a callback that runs after an object is added, and before an object and its descendants change.
    /// `altering` is a new name, parent, flag or shape, `placing` a new pose, and `driving` a new velocity.
    /// The motion of bodies in `step` is not reported.
    void observe(std::function<void(ObjectId, Change)> observer);

    /// Moves the object and its children instantly, with no render interpolation.
    void place(ObjectId id, const Pose& pose);
    /// Moves an object that is not loose as this tick's motion, with render interpolation.
    void glide(ObjectId id, const Pose& pose);
    /// Takes an object that is not loose through a gate: transforms its poses, scales it, and counts a
    /// teleport.
    void teleport(ObjectId id, const SpaceMap& map);
    /// Scales the object and its descendants about its origin, as a portal would.
    void rescale(ObjectId id, float factor);
    /// Records which portal a character is passing through from the back.
    void set_behind(ObjectId character, PortalId portal);
    /// Makes the object a platform on `path`, with its current pose as the path's pose at `seconds`. A null
    /// path stops it.
    void set_path(ObjectId id, std::shared_ptr<const PlatformPath> path, float seconds = 0);
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// Applies an impulse, in newton seconds. Does nothing to a fixed object.
    void push(ObjectId id, vec3 impulse, vec3 point);
    /// The mass of the whole rigid body that the object belongs to, or 0 if it is fixed.
    float body_mass(ObjectId id) const;
    /// The point that decides when the object crosses a gate: a body's centre of mass, or else its box's
    /// centre.
    vec3 center(ObjectId id) const;
    /// The object's velocity at a point in world space.
    vec3 velocity_at(ObjectId id, vec3 point) const;

    /// Begins a tick: saves the current poses as the previous ones, and sets platform velocities from their
    /// paths. Call it before `glide`.
    void begin_tick();
    /// Limits a platform and its descendants to this fraction of their move in this tick.
    void hold_platform(ObjectId id, float pace);
    /// Makes queries see platforms, and their portals, where they will be at this fraction of the tick. This
    /// is needed because platforms move last in a tick. Set it back to 0 before changing anything.
    void show_platforms_at(float fraction);
    /// Advances bodies and platforms by one tick. The returned events are valid until the next step.
    std::span<const WorldEvent> step();
    /// Whether a point is far below all fixed geometry. Loose bodies that fall that far are respawned.
    bool is_lost(vec3 point) const;

    // Portals. Linking two makes a gate in each direction.

    /// Adds a portal. If `wall` is a moving platform, the portal moves with it.
    PortalId add_portal(const Opening& opening, ObjectId wall = {});
    /// The portal's opening, or null if it has been removed.
    const Opening* portal(PortalId id) const;
    /// The opening, interpolated by `blend` from the last tick to this one.
    Opening portal_at(PortalId id, float blend) const;
    /// The wall that the portal is attached to, or the fixed-portal object that it belongs to. Empty if
    /// neither.
    ObjectId carrier_of(PortalId id) const;
    /// Opens or closes all fixed portals. Only those that are solid and not part of a loose body open. See
    /// fixed_portals.h.
    void open_fixed_portals(bool open);
    /// The portal that belongs to a fixed-portal object. Empty while it has none.
    PortalId portal_of(ObjectId object) const;
    /// Links two portals. Neither may be linked already.
    void link(PortalId first, PortalId second);
    /// Removes a portal. A loose body that is partway through is pushed out to the side that its centre is
    /// on.
    void remove_portal(PortalId id);
    std::span<const Gate> gates() const;
    /// The same gates in the same order, interpolated by `blend`. Valid until the next call.
    std::span<const Gate> gates_at(float blend) const;
    const GateRemedies& remedies() const;
    /// For a loose object or a character: the transform of each gate that it is partway through.
    SmallVector<SpaceMap, 2> clones(ObjectId id) const;

    // Queries. They pass through gates unless the filter says not to.

    Trace ray(const Ray& ray, float max_distance, const Filter& filter = {}) const;
    /// A shape cast. The capsule or sphere crosses a gate when its centre does.
    Trace sweep(const Capsule& shape, vec3 displacement, const Filter& filter = {}) const;
    /// Replaces `out` with everything that the shape could touch by moving up to `reach` in any direction.
    void gather(const Capsule& shape, float reach, const Filter& filter, Surroundings& out) const;
    void gather(const Obb& shape, float reach, const Filter& filter, Surroundings& out) const;
    /// Like `gather` above, but may skip triangles that `wanted` does not ask for.
    void gather(const Capsule& shape, float reach, const Reach& wanted, const Filter& filter,
                Surroundings& out) const;
    /// The objects whose bounds overlap the box. Does not look through gates.
    std::vector<const Object*> objects_near(const Aabb& box, const Filter& filter = {}) const;
    /// The camera's own view and its views through portals, up to the recursion depth in the settings. See
    /// `find_views` for `min_size`.
    std::vector<View> views(const Camera& camera, vec2 min_size = vec2(0), float blend = 1) const;
    void views(const Camera& camera, std::vector<View>& out, vec2 min_size = vec2(0), float blend = 1) const;

    using PoseVisitor = std::function<void(const Object&, const SpaceMap&, const EnteredGates&)>;
    /// Visits every object with its pose interpolated by `blend`. The pose includes a scale if the object was
    /// still on the other side of a scaling gate at that moment.
    void visit_poses(float blend, const PoseVisitor& visit) const;

    void hash(Hasher& hasher) const;

    /// Saves the world between ticks. The snapshot shares unchanged data with `before`, which may be null,
    /// and does not keep the room in memory.
    std::shared_ptr<const WorldSnapshot> snapshot(const WorldSnapshot* before) const;
    /// Restores a snapshot, after which the simulation repeats bit for bit. `room` must be the snapshot's
    /// room, or the same room reloaded. Ids are restored, but all pointers to objects become invalid.
    void restore(const WorldSnapshot& snapshot, std::shared_ptr<const Room> room);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace diorama
