// The interface through which portal queries read your world: a broadphase and each object's triangles. Your
// implementation needs no knowledge of portals.
//
// Use one instance per collision filter, and leave out the objects that its queries should not hit.
//
//     struct Level : Colliders { /* find, triangles_in */ };
//     const Trace trace = space.raycast(Level{}, ray, 100);
#pragma once

#include <vector>

#include "techniques/geometry/object_id.h"
#include "techniques/geometry/sweep.h"

namespace diorama {

struct Gate;

struct Collider {
    ObjectId id;
    bool loose = false;  ///< True for a dynamic rigid body, which can be partway through a gate.
};

/// Every query appends to `out`, in world space, and may return more than was asked for.
class Colliders {
public:
    virtual ~Colliders() = default;

    /// Finds the colliders whose bounds overlap `box`. The order must be deterministic.
    virtual void find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const = 0;
    virtual void triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const = 0;

    // Optional overrides. A world with a BVH can answer these queries faster than the defaults do.

    virtual void find_along(vec3 from, vec3 to, bool fixed_only, std::vector<Collider>& out) const {
        find({glm::min(from, to), glm::max(from, to)}, fixed_only, out);
    }
    virtual void triangles_near(ObjectId id, const Reach& reach, std::vector<Triangle>& out) const {
        triangles_in(id, reach.bounds(), out);
    }
    virtual void triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const {
        triangles_in(id, {glm::min(from, to), glm::max(from, to)}, out);
    }
    /// The object's shape if it is an exact sphere. Raycasts then use the sphere instead of the triangles.
    virtual std::optional<Capsule> sphere(ObjectId /*id*/) const { return std::nullopt; }
    /// Whether a dynamic body is partway through the gate. Queries then hit it on both sides.
    virtual bool is_in(ObjectId /*id*/, const Gate& /*gate*/) const { return false; }
};

}  // namespace diorama
