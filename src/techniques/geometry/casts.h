// The three questions that the camera and the character ask of a physics engine. It answers with hits, and
// need hand over no triangles. portal/space_casts.h answers them from `Colliders`, through portals.
//
// Conventions are those of pose.h. Directions and normals have unit length. No cast meets the character.
//
//     struct EngineCasts : Casts { /* raycast, capsule_cast, overlap */ };
//     step_controller(settings, hero, input, seconds, casts);
//     step_camera(camera_settings, camera, settings, hero, {.aspect = aspect}, seconds, casts);
#pragma once

#include <vector>

#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// What a cast meets. In an engine, each is a mask of collision layers.
enum class CastLayer {
    solids,        ///< All that stops the character.
    fixed_solids,  ///< Those, but for loose bodies.
    sight,         ///< All that hides the character and stops a camera. Not what the character carries.
    walls,         ///< Those of `sight` that may be a wall, a floor or a ceiling. No loose body is.
};

struct CastFilter {
    CastLayer layer = CastLayer::solids;
    std::span<const ObjectKey> ignored{};
    // Only a world with portals has to heed these two.
    bool through_gates = true;
    std::optional<GatePass> pass{};  ///< Unset: every gate is open.
};

/// Beyond a gate, it is given as if the cast had gone straight on.
struct CastHit {
    float distance = 0;
    vec3 normal{0};  ///< Toward what was cast. For a capsule on an edge, from that edge to its axis.
    ObjectKey key = 0;
};

struct Penetration {
    float depth = 0;
    vec3 normal{0};  ///< The way out.
    ObjectKey key = 0;
};

struct ObjectInfo {
    bool loose = false;  ///< A rigid body.
    bool may_be_wall = true;
    /// Its longer side, seen from above. The camera fades a narrow thing whole, and cuts a hole in a wide
    /// wall.
    float width = std::numeric_limits<float>::max();
    float mass = 0;  ///< Of a loose one. At 0 the character does not push it.
    vec3 center{0};  ///< Of that mass.
};

class Casts {
public:
    virtual ~Casts() = default;

    /// The first hit within `length`.
    virtual std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const = 0;
    /// The same for a capsule or a sphere. It may leave out what the shape overlaps as it starts.
    virtual std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                                const CastFilter& filter) const = 0;
    /// Appends at least the deepest contact with each object that the shape overlaps.
    virtual void overlap(const Capsule& shape, const CastFilter& filter,
                         std::vector<Penetration>& out) const = 0;

    // These have defaults, for a world in which all is fixed.

    /// Asked only about an object that has just been hit.
    virtual ObjectInfo info(ObjectKey /*key*/) const { return {}; }
    /// Of a loose body or a moving platform.
    virtual vec3 velocity_at(ObjectKey /*key*/, vec3 /*point*/) const { return vec3(0); }
    /// The character has walked into a loose body.
    virtual void push(ObjectKey /*key*/, vec3 /*impulse*/, vec3 /*point*/) const {}
    /// Those that the three queries pass through.
    virtual std::span<const Gate> gates() const { return {}; }
};

}  // namespace diorama
