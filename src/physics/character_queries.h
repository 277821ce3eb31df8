// Answers the character controller's queries from a scene with loose bodies, moving platforms and portals.
//
//     CharacterQueries queries(level);
//     step_controller(settings, state, input, seconds, queries.begin(settings, state, seconds));
//     queries.end();
#pragma once

#include "physics/character_scene.h"
#include "physics/query_cache.h"

namespace diorama {

/// It keeps only buffers from one step to the next.
class CharacterQueries {
public:
    explicit CharacterQueries(CharacterScene& scene) : scene_(scene) {}

    /// For one call of the controller, with this very state, in a scene whose steps take `seconds`.
    ControllerQueries begin(const ControllerSettings& settings, const ControllerState& state, float seconds,
                            bool passes_gates = true);
    /// After a call that took time.
    void end() { scene_.show_platforms_at(0); }
    bool met_platforms() const { return platform_speed_ > 0; }

private:
    Obstacles obstacles(const Capsule& capsule, float reach, float fraction);
    Obstacle obstacle_at(std::size_t triangle, vec3 point) const;
    TriangleOwner owner_of(std::size_t triangle) const;

    float find_platforms(const MoverShape& shape, vec3 feet, float distance);
    /// Of all that comes within `reach` of a point in this step, on this side of a gate or beyond.
    float fastest_near(vec3 point, float reach);
    /// The platform that is shoving a loose body toward a point, if one is.
    ObjectId platform_behind(ObjectId body, vec3 point);
    /// The platform that moves or shoves a solid in this step, if any does.
    ObjectId driver_of(const SolidMotion& solid) const;
    /// The same for a triangle, which a gate on a platform may move too. One that has not stopped comes
    /// first.
    ObjectId driver_at(std::size_t triangle, const SolidMotion& solid) const;

    CharacterScene& scene_;
    bool through_gates_ = false;
    float push_mass_ = 0;
    float seconds_ = 0;
    const GatePass* pass_ = nullptr;
    QueryCache cache_;
    float platform_speed_ = 0;               ///< Of the fastest one nearby.
    SmallVector<ObjectId, 4> gate_drivers_;  ///< The platforms that move the gates nearby.
    /// Each loose body near the character that a platform shoves toward it, and that platform.
    std::vector<std::pair<ObjectId, ObjectId>> shoved_;
    std::vector<std::pair<ObjectId, Aabb>> platform_parts_;
    std::vector<Obb> boxes_;
    Surroundings scratch_;
};

}  // namespace diorama
