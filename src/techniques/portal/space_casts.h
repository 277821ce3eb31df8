// Implements `Casts` on your `Colliders`, with queries that pass through the portals of a `Space`.
//
// Conventions are those of gate.h. An object's key is `key_of(id)`.
//
//     const SpaceCasts casts(space, level);
//     step_camera(settings, camera, hero_settings, hero, {.aspect = aspect}, seconds, casts);
#pragma once

#include "techniques/geometry/casts.h"
#include "techniques/portal/space.h"

namespace diorama {

/// Treats every collider as solid and as blocking sight, and every static collider as a possible wall.
class SpaceCasts : public Casts {
public:
    /// `space` and `colliders` must outlive this object.
    SpaceCasts(const Space& space, const Colliders& colliders) : space_(space), colliders_(colliders) {}

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override;
    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override;
    void overlap(const Capsule& shape, const CastFilter& filter,
                 std::vector<Penetration>& out) const override;
    /// Measures the object's triangles, and reports no mass. Override it if you have better data.
    ObjectInfo info(ObjectKey key) const override;
    std::span<const Gate> gates() const override { return space_.gates(); }

private:
    const Space& space_;
    const Colliders& colliders_;
    // Kept between queries so that they seldom allocate.
    mutable Surroundings nearby_;
    mutable std::vector<Collider> found_;
};

// Helpers for implementing your own `Casts` on a `Space`.

std::optional<CastHit> hit_of(const Trace& trace);
/// Appends a penetration for each triangle that the shape overlaps.
void add_penetrations(const Capsule& shape, const Surroundings& nearby, std::vector<Penetration>& out);

}  // namespace diorama
