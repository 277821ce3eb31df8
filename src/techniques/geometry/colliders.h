// What the queries ask of your world. It need know nothing of portals.
//
// One instance stands for one kind of query, so it leaves out whatever that should not meet.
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
    bool loose = false;  ///< A rigid body, which can be partway through a gate.
};

/// All of these append, and may give more than is asked for.
class Colliders {
public:
    virtual ~Colliders() = default;

    /// Those whose bounds overlap the box, in an order that is the same from run to run.
    virtual void find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const = 0;
    virtual void triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const = 0;

    // These have defaults, which a world with a BVH can override for speed.

    virtual void find_along(vec3 from, vec3 to, bool fixed_only, std::vector<Collider>& out) const {
        find({glm::min(from, to), glm::max(from, to)}, fixed_only, out);
    }
    virtual void triangles_near(ObjectId id, const Reach& reach, std::vector<Triangle>& out) const {
        triangles_in(id, reach.bounds(), out);
    }
    virtual void triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const {
        triangles_in(id, {glm::min(from, to), glm::max(from, to)}, out);
    }
    /// For a true sphere, which a ray then meets instead of its triangles.
    virtual std::optional<Capsule> sphere(ObjectId /*id*/) const { return std::nullopt; }
    /// Whether a loose one is partway through the gate, and so is met on both sides.
    virtual bool is_in(ObjectId /*id*/, const Gate& /*gate*/) const { return false; }
};

}  // namespace diorama
