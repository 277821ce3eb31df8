// Answers the character controller's queries from a world.
#pragma once

#include "techniques/character/controller.h"
#include "world/query_cache.h"

namespace diorama {

/// Whether it is part of a body in the character's hands, which stops neither it, its shots nor its camera.
inline bool is_carried(const World& world, const Object& object) {
    return object.body && world[object.body].carried;
}

/// The number by which the techniques know an object.
inline std::uint64_t key_of(ObjectId id) {
    return (static_cast<std::uint64_t>(id.generation) << 32U) | id.slot;
}
inline ObjectId id_of(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U)};
}

/// It keeps only buffers from one step to the next.
class CharacterQueries {
public:
    explicit CharacterQueries(World& world) : world_(world) {}

    /// For one call of the controller, of a tick or of no time.
    ControllerQueries begin(const Object& character, float push_mass);
    bool met_platforms() const { return lead_.speed > 0; }

private:
    Obstacles obstacles(const Capsule& capsule, float reach, float fraction);
    Obstacle obstacle_at(std::size_t triangle, vec3 point) const;
    TriangleOwner owner_of(std::size_t triangle) const;
    float find_platforms(const MoverShape& shape, vec3 feet, float distance);
    /// The platform that moves or shoves an object in this tick, if any does.
    const Object* driver_of(const Object& object) const;

    World& world_;
    bool through_gates_ = false;
    float push_mass_ = 0;
    QueryCache cache_;
    PlatformLead lead_;
    /// Each loose body near the character that a platform shoves toward it, and that platform.
    std::vector<std::pair<ObjectId, const Object*>> shoved_;
    Surroundings scratch_;
};

}  // namespace diorama
