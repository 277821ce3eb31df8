// The scene graph, the physics behind it, and the gates that fold its space.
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
    SpaceMap map;  ///< The gate's, for "teleported".
};

struct WorldSnapshot;

/// Every change shows in the next query. Functions that take an id require its object to exist.
class World {
public:
    /// `settings` must outlive it, and may change at any time. A room becomes the object `room`, with a
    /// child `room/NAME` for each part and, where it is open, the ground `room.ground` beside it.
    explicit World(const PhysicsSettings& settings, std::shared_ptr<const Room> room = nullptr);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    const Room* room() const;  ///< Null in a world with none.
    const std::shared_ptr<const Room>& shared_room() const;
    /// The storeys of the room and of all that is built. Null where there is neither.
    std::shared_ptr<const RoomSurvey> survey() const;
    /// The turn about +Y from the world's axes to the room frame.
    float wall_yaw() const;
    /// What stands in for the detected turn, if anything does.
    std::optional<float> chosen_wall_yaw() const;
    void choose_wall_yaw(std::optional<float> yaw);
    const Spawn& spawn() const;
    void set_spawn(const Spawn& spawn);

    // The scene graph. Pointers and references to objects last until the object is removed.

    const Object* find(ObjectId id) const;
    const Object* find(std::string_view name) const;
    /// As `find`, with an error for a reply.
    Result<const Object*> named(std::string_view name) const;
    const Object& operator[](ObjectId id) const;
    /// In the order in which they were added.
    const std::vector<const Object*>& objects() const;
    /// Those of one sort, in the same order. It lasts until one of them comes or goes.
    std::span<const ObjectId> ids_with(Trait trait) const;
    /// Its index in `objects`.
    std::size_t rank_of(ObjectId id) const;
    /// Has every change to an object, by an edit or by play, but for the velocities of bodies.
    const ChangeJournal& journal() const;
    /// Null if the slot is free.
    const Object* in_slot(std::uint32_t slot) const;
    /// The object and all that is under it, parents first.
    SmallVector<ObjectId, 16> family(ObjectId id) const;
    bool is_within(ObjectId id, ObjectId ancestor) const;
    /// Tight around the drawn meshes, children included.
    Aabb bounds(ObjectId id) const;
    /// The first of `stem_1`, `stem_2`, ... that is not in use.
    std::string unused_name(std::string_view stem) const;
    /// Why a new object cannot have this name, if it cannot.
    Status check_name(std::string_view name) const;

    /// Fails, and changes nothing, where the name is unfit or the tree would grow too deep.
    Result<ObjectId> add(ObjectSpec spec, ObjectId parent = {});
    /// Adds a group over one or more objects. It takes their place in the tree if they have one parent.
    Result<ObjectId> add_group(std::string name, const Pose& pose, std::span<const ObjectId> members);
    /// With all that is under it.
    void remove(ObjectId id);
    /// To its own name, or to one that passes `check_name`.
    void rename(ObjectId id, std::string name);
    /// Moves it to this place in `objects`, or as near as there is one.
    void set_rank(ObjectId id, std::size_t rank);
    /// It stays where it is in the world. Fails on a cycle. No parent makes it a root.
    Status set_parent(ObjectId id, ObjectId parent);
    /// Every flag but `loose` is also set on all that is under it.
    void set_flag(ObjectId id, bool Flags::*flag, bool on);
    /// Leaves the flags of what is under it alone.
    void set_own_flags(ObjectId id, const Flags& flags);
    /// What a model occupies, in its own frame.
    void set_boxes(ObjectId id, std::vector<Obb> boxes);
    /// Gives it what `spec` is made of. Its name, pose, motion and flags stay.
    void remake(ObjectId id, ObjectSpec spec);
    void set_carried(ObjectId id, bool carried);

    enum class Change { added, altering, placing, driving, removing };
    /// The observer is told of an object after it is added, and before it is changed with all that is under
    /// it: given another name, parent, flag or substance; put somewhere; given a velocity; or removed. The
    /// motion of bodies in `step` is not told.
    void observe(std::function<void(ObjectId, Change)> observer);

    /// Puts it there at once, children with it, and nothing is drawn in between.
    void place(ObjectId id, const Pose& pose);
    /// Moves something that is not loose as one tick's motion, which is drawn smoothly.
    void glide(ObjectId id, const Pose& pose);
    /// Takes something that is not loose through a gate: maps its poses, scales it, and counts a teleport.
    void teleport(ObjectId id, const SpaceMap& map);
    /// About its origin, as a portal would, with all that is under it.
    void rescale(ObjectId id, float factor);
    /// Says which portal a character is coming through from the back.
    void set_behind(ObjectId character, PortalId portal);
    /// Makes it a platform on a path, whose point at that time is where it is now. No path stops it.
    void set_path(ObjectId id, std::shared_ptr<const PlatformPath> path, float seconds = 0);
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// In newton seconds. Does nothing to what is fixed.
    void push(ObjectId id, vec3 impulse, vec3 point);
    /// Of the whole body that it is part of; 0 if it is fixed.
    float body_mass(ObjectId id) const;
    /// The point that decides when it crosses a gate: a body's centre of mass, else the middle of its box.
    vec3 center(ObjectId id) const;
    /// Of the point of the object that is now at `point`.
    vec3 velocity_at(ObjectId id, vec3 point) const;

    /// Begins a tick: the poses of now become the previous ones, and paths set their platforms' velocities.
    /// `glide` comes after it.
    void begin_tick();
    /// Lets a platform, with all that is under it, make only this fraction of its move in this tick.
    void hold_platform(ObjectId id, float pace);
    /// Platforms move last in a tick. This lets queries meet them, and their portals, where they will be
    /// partway through it. It has to be set back to 0 before anything is changed.
    void show_platforms_at(float fraction);
    /// Moves bodies and platforms on by one tick. The events last until the next step.
    std::span<const WorldEvent> step();
    /// Whether a point has fallen far below everything fixed. Loose bodies that have are brought back.
    bool is_lost(vec3 point) const;

    // Portals. Two that are linked make a gate each way.

    /// It rides on `wall` while that moves as a platform.
    PortalId add_portal(const Opening& opening, ObjectId wall = {});
    /// Null once it is removed.
    const Opening* portal(PortalId id) const;
    /// Where it is `blend` of the way from the last tick to this one.
    Opening portal_at(PortalId id, float blend) const;
    /// The object that it rides on, or is. None if it has neither.
    ObjectId carrier_of(PortalId id) const;
    /// Gives each fixed portal that is solid and not part of a loose body a portal, or takes those away. See
    /// fixed_portals.h.
    void open_fixed_portals(bool open);
    /// That of a fixed portal; none while it has none.
    PortalId portal_of(ObjectId object) const;
    /// Both must be shut.
    void link(PortalId first, PortalId second);
    /// Loose bodies that are partway through it are moved clear, to the side of their centre.
    void remove_portal(PortalId id);
    std::span<const Gate> gates() const;
    /// The same, in order, between the last tick and this one. They last until the next call.
    std::span<const Gate> gates_at(float blend) const;
    const GateRemedies& remedies() const;
    /// For a loose object or a character: the map of each gate that it is partway through.
    SmallVector<SpaceMap, 2> clones(ObjectId id) const;

    // Queries. They pass through gates unless the filter says not to.

    Trace ray(const Ray& ray, float max_distance, const Filter& filter = {}) const;
    /// A capsule, or a sphere, crosses a gate when its centre does.
    Trace sweep(const Capsule& shape, vec3 displacement, const Filter& filter = {}) const;
    /// Replaces `out` with all that the shape could touch in moving up to `reach` in any direction.
    void gather(const Capsule& shape, float reach, const Filter& filter, Surroundings& out) const;
    void gather(const Obb& shape, float reach, const Filter& filter, Surroundings& out) const;
    /// The part of that which `wanted` asks for, and perhaps some more.
    void gather(const Capsule& shape, float reach, const Reach& wanted, const Filter& filter,
                Surroundings& out) const;
    /// The objects whose bounds overlap the box, gates aside.
    std::vector<const Object*> objects_near(const Aabb& box, const Filter& filter = {}) const;
    /// What a camera sees, to the depth in the settings. See `find_views` for `min_size`.
    std::vector<View> views(const Camera& camera, vec2 min_size = vec2(0), float blend = 1) const;
    void views(const Camera& camera, std::vector<View>& out, vec2 min_size = vec2(0), float blend = 1) const;

    using PoseVisitor = std::function<void(const Object&, const SpaceMap&, const EnteredGates&)>;
    /// Visits every object, with its pose `blend` of the way from the last tick to this one. That has a scale
    /// where it was still on the other side of a gate.
    void visit_poses(float blend, const PoseVisitor& visit) const;

    void hash(Hasher& hasher) const;

    /// Between ticks. It shares what has not changed with `before`, which may be null, and does not keep the
    /// room in memory.
    std::shared_ptr<const WorldSnapshot> snapshot(const WorldSnapshot* before) const;
    /// It goes on from there bit for bit. `room` is the snapshot's own, or the same one read again. Ids are
    /// as they were then, but no pointer to an object lasts.
    void restore(const WorldSnapshot& snapshot, std::shared_ptr<const Room> room);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace diorama
