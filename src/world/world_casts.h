// Implements the camera's raycasts, shape casts and overlap queries on a `World`.
#pragma once

#include "techniques/geometry/casts.h"
#include "world/world.h"

namespace diorama {

class WorldCasts final : public Casts {
public:
    /// `world` must outlive it.
    explicit WorldCasts(const World& world) : world_(world) {}

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override;
    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override;
    void overlap(const Capsule& shape, const CastFilter& filter,
                 std::vector<Penetration>& out) const override;
    ObjectInfo info(ObjectKey key) const override;
    std::span<const Gate> gates() const override { return world_.gates(); }

private:
    /// `filter` must outlive the result.
    Filter filter_for(const CastFilter& filter) const;

    const World& world_;
    mutable Surroundings nearby_;
};

}  // namespace diorama
