// What a world is made of, shared by the files that implement it.
#pragma once

#include "world/physics/dynamics.h"
#include "world/world.h"

namespace diorama {

struct World::State {
    State(const PhysicsSettings& physics, std::shared_ptr<const Room> shared_room)
        : settings(physics), room(std::move(shared_room)) {}

    /// Runs a change to a family, with the bodies that it touches taken apart before and made anew after.
    template <typename Change>
    void restructure(ObjectId id, Change&& change) {
        const ObjectId top = graph[id].body ? graph[id].body : id;
        dissolve_bodies(top);
        change();
        if (graph.find(top)) form_bodies(top);
        if (graph.find(id)) form_bodies(id);
    }
    void dissolve_bodies(ObjectId top);
    void form_bodies(ObjectId top);
    /// After any change of its pose.
    void track(const Object& object);
    void wake_near(const Aabb& box);
    /// Applies a rigid move to an object and all that is under it.
    void move_family(ObjectId id, const Pose& pose);
    /// Gives all that is under an object the motion of their places on it.
    void spread_velocity(ObjectId id, vec3 center);
    void copy_to_members(const Body& body);
    void note_teleport(ObjectId id, const Pose& map);

    const PhysicsSettings& settings;
    std::shared_ptr<const Room> room;
    Spawn spawn;
    std::optional<float> chosen_wall_yaw;
    SceneGraph graph;
    SolidIndex index{room.get()};
    Bodies bodies;
    Space space{index, bodies, settings};
    Dynamics dynamics{graph, space, settings};

    std::map<ObjectId, Pose> homes;     ///< Where a command last put each loose object.
    std::optional<float> lowest_fixed;  ///< Unset after a change,
    std::optional<float> box_wall_yaw;  ///< as is this.
    bool wake_all = false;              ///< Something that a sleeper rests on may have gone.
    std::vector<WorldEvent> events;
    std::vector<Dynamics::Crossing> crossings;
    std::vector<const Object*> found;
};

}  // namespace diorama
