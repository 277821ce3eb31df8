// `Casts` for a world that has `Colliders`. They pass through the portals of a `Space`.
//
// Conventions are those of gate.h. An object's key is `key_of` its id.
//
//     const SpaceCasts casts(space, level);
//     step_camera(settings, camera, hero_settings, hero, {.aspect = aspect}, seconds, casts);
#pragma once

#include "techniques/geometry/casts.h"
#include "techniques/portal/space.h"

namespace diorama {

/// Every collider is solid and blocks sight, and every fixed one may be a wall.
class SpaceCasts : public Casts {
public:
    /// Both must outlive it.
    SpaceCasts(const Space& space, const Colliders& colliders) : space_(space), colliders_(colliders) {}

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override;
    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override;
    void overlap(const Capsule& shape, const CastFilter& filter,
                 std::vector<Penetration>& out) const override;
    /// Measures all the object's triangles, and knows no mass. Override it where you know better.
    ObjectInfo info(ObjectKey key) const override;
    std::span<const Gate> gates() const override { return space_.gates(); }

private:
    const Space& space_;
    const Colliders& colliders_;
    // Kept between queries so that they seldom allocate.
    mutable Surroundings nearby_;
    mutable std::vector<Collider> found_;
};

// For `Casts` of your own over a `Space`.

std::optional<CastHit> hit_of(const Trace& trace);
/// Appends one for each triangle that the shape overlaps.
void add_penetrations(const Capsule& shape, const Surroundings& nearby, std::vector<Penetration>& out);

}  // namespace diorama
