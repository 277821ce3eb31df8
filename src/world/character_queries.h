// Answers the character controller's queries from a world.
#pragma once

#include "techniques/character/controller.h"
#include "world/query_cache.h"

namespace diorama {

/// Whether it is part of a body in the character's hands, which stops neither it, its shots nor its camera.
inline bool is_carried(const World& world, const Object& object) {
    return object.body && world[object.body].carried;
}

/// It keeps only buffers from one step to the next.
class CharacterQueries {
public:
    explicit CharacterQueries(World& world) : world_(world) {}

    /// For one call of the controller, of a tick or of no time. `pass` is the controller's own, which changes
    /// as it crosses gates, and `push_mass` is that of its first size.
    ControllerQueries begin(const Object& character, const GatePass& pass, float push_mass);
    /// After a call that took time.
    void end() { world_.show_platforms_at(0); }
    bool met_platforms() const { return platform_speed_ > 0; }

private:
    Obstacles obstacles(const Capsule& capsule, float reach, float fraction);
    Obstacle obstacle_at(std::size_t triangle, vec3 point) const;
    TriangleOwner owner_of(std::size_t triangle) const;
    float find_platforms(const MoverShape& shape, vec3 feet, float distance);
    /// The platform that moves or shoves an object in this tick, if any does.
    const Object* driver_of(const Object& object) const;
    /// The same for a triangle, which a gate on a platform may move too. One that has not stopped comes
    /// first.
    const Object* driver_at(std::size_t triangle) const;

    World& world_;
    bool through_gates_ = false;
    float push_mass_ = 0;
    QueryCache cache_;
    const GatePass* pass_ = nullptr;
    float platform_speed_ = 0;                    ///< Of the fastest one nearby.
    SmallVector<const Object*, 4> gate_drivers_;  ///< The platforms that move the gates nearby.
    /// Each loose body near the character that a platform shoves toward it, and that platform.
    std::vector<std::pair<ObjectId, const Object*>> shoved_;
    Surroundings scratch_;
};

}  // namespace diorama
