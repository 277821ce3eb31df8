// The physics interface of the camera and the character: raycast, shape cast and overlap. Implement it on
// your engine's scene queries. portal/space_casts.h implements it on `Colliders`, through portals.
//
// Conventions are those of pose.h. Directions and normals have unit length. A query must never hit the
// character itself. A gate is one direction of a portal pair (see portal/gate.h).
//
//     struct EngineCasts : Casts { /* raycast, capsule_cast, overlap */ };
//     step_controller(settings, hero, input, seconds, casts);
//     step_camera(camera_settings, camera, settings, hero, {.aspect = aspect}, seconds, casts);
#pragma once

#include <vector>

#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Which objects a query can hit. In an engine, map each value to a mask of collision layers.
enum class CastLayer {
    solids,        ///< Everything that blocks the character.
    fixed_solids,  ///< `solids` without the dynamic rigid bodies.
    sight,  ///< Everything that hides the character or blocks the camera, except what the character carries.
    walls,  ///< The objects in `sight` that may be a wall, floor or ceiling. No dynamic bodies.
};

struct CastFilter {
    CastLayer layer = CastLayer::solids;
    std::span<const ObjectKey> ignored{};
    // A world without portals can ignore the next two fields.
    bool through_gates = true;
    std::optional<GatePass> pass{};  ///< Which gates are open to the query. If unset, all are.
};

/// A hit beyond a gate is reported in the frame of the query, as if the cast had gone straight on.
struct CastHit {
    float distance = 0;
    vec3 normal{0};  ///< Faces the ray or shape. If a capsule hits an edge, points from the edge to its axis.
    ObjectKey key = 0;
};

struct Penetration {
    float depth = 0;
    vec3 normal{0};  ///< The direction that moves the query shape out of the object.
    ObjectKey key = 0;
};

struct ObjectInfo {
    bool loose = false;  ///< True for a dynamic rigid body.
    bool may_be_wall = true;
    /// The object's longer side, seen from above. The camera fades narrow objects and cuts a hole in wide
    /// ones.
    float width = std::numeric_limits<float>::max();
    float mass = 0;  ///< In kilograms, if `loose`. The character does not push a body of mass 0.
    vec3 center{0};  ///< Centre of mass, in world space.
};

class Casts {
public:
    virtual ~Casts() = default;

    /// The first hit within `length`.
    virtual std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const = 0;
    /// Shape cast: the first hit of a capsule or sphere within `length`. Initial overlaps may be ignored.
    virtual std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                                const CastFilter& filter) const = 0;
    /// Appends at least the deepest contact with each object that the shape overlaps.
    virtual void overlap(const Capsule& shape, const CastFilter& filter,
                         std::vector<Penetration>& out) const = 0;

    // The defaults of the remaining functions suit a static world without portals.

    /// Describes an object. Called only for an object that a query has just hit.
    virtual ObjectInfo info(ObjectKey /*key*/) const { return {}; }
    /// The velocity of a dynamic body or moving platform at a world-space point.
    virtual vec3 velocity_at(ObjectKey /*key*/, vec3 /*point*/) const { return vec3(0); }
    /// Applies an impulse to a dynamic body that the character has walked into.
    virtual void push(ObjectKey /*key*/, vec3 /*impulse*/, vec3 /*point*/) const {}
    /// The gates that `raycast`, `capsule_cast` and `overlap` pass through.
    virtual std::span<const Gate> gates() const { return {}; }
};

}  // namespace diorama
