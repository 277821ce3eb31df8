// Implements `FixedWorld` on a game's Bullet world, using that world's own broadphase.
#pragma once

#include <functional>

#include "physics/fixed_world.h"

class btCollisionObject;

namespace diorama {

class Mirror;
struct Mirrored;

bool stops_characters(const btCollisionObject& object);

class MirrorColliders : public FixedWorld {
public:
    using Accept = std::function<bool(const btCollisionObject&)>;

    /// Without an `accept` filter, every solid object is included.
    explicit MirrorColliders(const Mirror& mirror, Accept accept = {})
        : mirror_(mirror), accept_(std::move(accept)) {}

    void find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const override;
    void triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const override;
    void triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const override;
    std::optional<Capsule> sphere(ObjectId id) const override;
    bool is_in(ObjectId id, const Gate& gate) const override;

    float friction(ObjectId id) const override;
    float bounce(ObjectId id, float own) const override;
    bool is_moving(ObjectId id) const override;
    vec3 velocity_at(ObjectId id, vec3 point) const override;

    /// The object itself if it is a platform. For a portal's rim, the platform that carries the portal.
    const Mirrored* platform_of(ObjectId id) const;

private:
    const Mirror& mirror_;
    Accept accept_;
};

}  // namespace diorama
