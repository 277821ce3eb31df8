// The private state of `World`, shared by the files that implement it.
#pragma once

#include "physics/dynamics.h"
#include "world/built/built_survey.h"
#include "world/world.h"
#include "world/world_colliders.h"

namespace diorama {

/// Attaches a portal to the object that it moves with.
struct PortalMount {
    PortalId portal;
    ObjectId carrier;
    Pose local;
    bool is_object = false;  ///< The carrier is a fixed-portal object, not a wall.
};

struct World::State {
    State(const PhysicsSettings& physics, std::shared_ptr<const Room> shared_room)
        : settings(physics), room(std::move(shared_room)) {}

    /// Runs a change to an object and its descendants. The affected rigid bodies are dissolved first and
    /// rebuilt afterwards.
    template <typename Run>
    void restructure(ObjectId id, Run&& change) {
        const ObjectId top = graph[id].body ? graph[id].body : id;
        notify(top, Change::altering);
        const auto in_gates = members_in_gates(top);
        dissolve_bodies(top);
        change();
        if (graph.find(top)) form_bodies(top);
        if (graph.find(id)) form_bodies(id);
        for (const MemberInGate& member : in_gates) bring_through(member);
        settle_portals();
    }
    void notify(ObjectId id, Change change) const {
        if (observer) observer(id, change);
    }
    struct MemberInGate {
        ObjectId id;
        Pose pose;
        const Gate* gate;
    };
    /// The members of a compound body, listed once for each gate that the body is partway through.
    std::vector<MemberInGate> members_in_gates(ObjectId root) const;
    /// Teleports a former member through the gate, if it is now a separate body and lies behind that gate.
    void bring_through(const MemberInGate& member);
    WorldColliders colliders(const Filter& filter) const { return {graph, index, bodies, filter}; }
    void dissolve_bodies(ObjectId top);
    void form_bodies(ObjectId top);
    /// Call after any change to an object, and before removing it.
    void note_change(const Object& object);
    /// Call after any change to an object's pose.
    void track(const Object& object);
    void wake_near(const Aabb& box);
    struct PlatformPart {
        ObjectId id;
        ObjectId platform;
        Pose start;  ///< The pose at the start of this tick.
        Pose seat;   ///< The pose relative to the platform.
    };
    /// Moves an object and its descendants rigidly. Any parts in `seated` are placed at their `seat` poses.
    void move_family(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated = {});
    void glide(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated = {});
    /// Transforms and scales an object and its descendants by a gate's map. The caller must rebuild their
    /// bodies.
    void map_family(ObjectId id, const SpaceMap& map);
    /// Resets the previous poses, path starts and respawn poses after an instant move.
    void forget_places(ObjectId id);
    /// Gives each descendant the velocity that the object has at the descendant's position.
    void spread_velocity(ObjectId id, vec3 center);
    void find_platform_parts();
    void show_platforms_at(float fraction);
    void copy_to_members(const WeldedBody& body);
    void note_teleport(ObjectId id, const SpaceMap& map);

    // In world_portals.cpp.

    const PortalMount* find_mount(PortalId id) const;
    PortalId portal_of(ObjectId object) const;
    /// Moves portals with their carriers. Call after smooth motion or a change of velocity.
    void carry_portals();
    /// Updates the portals and their mounts. Call after any change that `carry_portals` does not cover.
    void settle_portals();
    void reopen_fixed_portals();
    void close_portal(PortalId id);

    const PhysicsSettings& settings;
    std::shared_ptr<const Room> room;
    Spawn spawn;
    std::optional<float> chosen_wall_yaw;
    std::function<void(ObjectId, Change)> observer;
    SceneGraph graph;
    SolidIndex index;
    Bodies bodies;
    Space space{settings.remedies};
    const Filter all_solid{};
    const WorldColliders solids = colliders(all_solid);
    Dynamics dynamics{space, solids, settings};

    std::map<ObjectId, Pose> homes;     ///< Respawn poses: where a command last put each loose object.
    std::optional<float> lowest_fixed;  ///< Cached, and unset after a change.
    std::optional<float> box_wall_yaw;  ///< Cached, and unset after a change.
    BuildingSurvey survey;
    bool wake_all = false;                     ///< The support of a sleeping body may have been removed.
    std::vector<PlatformPart> platform_parts;  ///< By platform, in the world's order, and parents first.
    std::map<ObjectId, Pose> seats;  ///< Kept from tick to tick, or rounding would let parts drift apart.
    float platforms_shown_at = 0;
    std::vector<PortalMount> mounts;
    bool fixed_portals_open = false;
    bool fixed_portals_changed = false;
    bool settling_portals = false;
    std::vector<Gate> gates_between_ticks;
    std::vector<WorldEvent> events;
    std::vector<BodyCrossing> crossings;
};

}  // namespace diorama
