// Implements `ControllerQueries` on a `CharacterScene`, with dynamic bodies, moving platforms and portals.
//
//     CharacterQueries queries(level);
//     step_controller(settings, state, input, seconds, queries.begin(settings, state, seconds));
//     queries.end();
#pragma once

#include "physics/character_scene.h"
#include "physics/query_cache.h"

namespace diorama {

/// Keeps no state between steps, except buffers for reuse.
class CharacterQueries {
public:
    explicit CharacterQueries(CharacterScene& scene) : scene_(scene) {}

    /// Returns the queries for one call to the controller, which must get this same `state` object. `seconds`
    /// is the scene's time step.
    ControllerQueries begin(const ControllerSettings& settings, const ControllerState& state, float seconds,
                            bool passes_gates = true);
    /// Call after each controller step of more than 0 seconds.
    void end() { scene_.show_platforms_at(0); }
    bool met_platforms() const { return platform_speed_ > 0; }

private:
    Obstacles obstacles(const Capsule& capsule, float reach, float fraction);
    Obstacle obstacle_at(std::size_t triangle, vec3 point) const;
    TriangleOwner owner_of(std::size_t triangle) const;

    float find_platforms(const MoverShape& shape, vec3 feet, float distance);
    /// The top speed of the platforms and gates that come within `reach` of a point in this step, on either
    /// side of a gate.
    float fastest_near(vec3 point, float reach);
    /// The platform that is shoving a dynamic body toward a point, if any.
    ObjectId platform_behind(ObjectId body, vec3 point);
    /// The platform that moves or shoves a solid in this step, if any does.
    ObjectId driver_of(const SolidMotion& solid) const;
    /// Like `driver_of`, for a triangle, which a gate on a platform may also move. Prefers a platform that
    /// has not been stopped.
    ObjectId driver_at(std::size_t triangle, const SolidMotion& solid) const;

    CharacterScene& scene_;
    bool through_gates_ = false;
    float push_mass_ = 0;
    float seconds_ = 0;
    const GatePass* pass_ = nullptr;
    QueryCache cache_;
    float platform_speed_ = 0;               ///< The speed of the fastest platform nearby.
    SmallVector<ObjectId, 4> gate_drivers_;  ///< The platforms that move the gates nearby.
    /// Pairs of a nearby dynamic body and the platform that shoves it toward the character.
    std::vector<std::pair<ObjectId, ObjectId>> shoved_;
    std::vector<std::pair<ObjectId, Aabb>> platform_parts_;
    std::vector<Obb> boxes_;
    Surroundings scratch_;
};

}  // namespace diorama
