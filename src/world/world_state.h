// What a world is made of, shared by the files that implement it.
#pragma once

#include "physics/dynamics.h"
#include "world/built/built_survey.h"
#include "world/world.h"
#include "world/world_colliders.h"

namespace diorama {

/// A portal of the space, and the object that it moves with.
struct PortalMount {
    PortalId portal;
    ObjectId carrier;
    Pose local;
    bool is_object = false;  ///< The carrier is a fixed portal, and no wall.
};

struct World::State {
    State(const PhysicsSettings& physics, std::shared_ptr<const Room> shared_room)
        : settings(physics), room(std::move(shared_room)) {}

    /// Runs a change to a family, with the bodies that it touches taken apart before and made anew after.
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
    /// Of a compound body that is partway through gates.
    std::vector<MemberInGate> members_in_gates(ObjectId root) const;
    /// If it is now a body of its own, behind the gate, it belongs at the other end.
    void bring_through(const MemberInGate& member);
    WorldColliders colliders(const Filter& filter) const { return {graph, index, bodies, filter}; }
    void dissolve_bodies(ObjectId top);
    void form_bodies(ObjectId top);
    /// After any change to it, and before its removal.
    void note_change(const Object& object);
    /// After any change of its pose.
    void track(const Object& object);
    void wake_near(const Aabb& box);
    struct PlatformPart {
        ObjectId id;
        ObjectId platform;
        Pose start;  ///< Of this tick.
        Pose seat;   ///< In the platform's frame.
    };
    /// Applies a rigid move to an object and all that is under it. A platform's parts, if they are given, go
    /// to their seats.
    void move_family(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated = {});
    void glide(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated = {});
    /// The same for a gate's map, which scales them too. Their bodies have to be made anew.
    void map_family(ObjectId id, const SpaceMap& map);
    /// After a jump, which is not drawn as motion.
    void forget_places(ObjectId id);
    /// Gives all that is under an object the motion of their places on it.
    void spread_velocity(ObjectId id, vec3 center);
    void find_platform_parts();
    void show_platforms_at(float fraction);
    void copy_to_members(const WeldedBody& body);
    void note_teleport(ObjectId id, const SpaceMap& map);

    // In world_portals.cpp.

    const PortalMount* find_mount(PortalId id) const;
    PortalId portal_of(ObjectId object) const;
    /// After smooth motion, or a change of velocity.
    void carry_portals();
    /// After any other change.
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

    std::map<ObjectId, Pose> homes;     ///< Where a command last put each loose object.
    std::optional<float> lowest_fixed;  ///< Unset after a change,
    std::optional<float> box_wall_yaw;  ///< as is this.
    BuildingSurvey survey;
    bool wake_all = false;                     ///< Something that a sleeper rests on may have gone.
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
