// The mirror's record of one object in a game's Bullet world.
#pragma once

#include <memory>

#include <btBulletDynamicsCommon.h>

#include "physics/body.h"
#include "physics/detail/bullet/shape_parts.h"

namespace diorama {

/// A shape's fingerprint. It detects an edited shape, or a new shape at a reused address.
struct ShapeMark {
    const btCollisionShape* address = nullptr;
    int type = 0;
    int revision = 0;  ///< The update revision of a compound shape.
    vec3 scaling{1};
    vec3 low{0};
    vec3 high{0};

    static ShapeMark of(const btCollisionShape& shape);
    bool operator==(const ShapeMark&) const = default;
};

/// The properties that a mirrored object is built from. If any of them changes, the object is rebuilt.
struct Makeup {
    enum class Kind { fixed, kinematic, loose };

    Kind kind = Kind::fixed;
    bool solid = true;
    ShapeMark shape;
    int proxy = 0;  ///< Bullet's id for this stay in the world, since addresses can be reused.
    float friction = 0;
    float restitution = 0;
    float inverse_mass = 0;
    vec3 inverse_inertia{0};
    vec3 angular_factor{1};
    bool jointed = false;

    static Makeup of(const btCollisionObject& object);
    bool operator==(const Makeup&) const = default;
};

struct Mirrored {
    ObjectId id;
    btCollisionObject* object = nullptr;  ///< Null for a character, and for the rim of a portal.
    Makeup makeup;
    std::shared_ptr<const ShapeParts> parts;
    btTransform known;  ///< The transform when it was last read or written.
    Aabb bounds;        ///< The bounds stored in the broadphase.
    unsigned seen = 0;  ///< The last `Mirror::read` that found the object in the world.

    // For static and kinematic objects.

    Pose pose;   ///< The pose that queries currently see.
    Pose start;  ///< The pose at the start of the step.
    vec3 velocity{0};
    vec3 spin{0};
    float pace = 1;  ///< The fraction of its move that a platform makes in this step.
    bool was_held = false;
    /// The platform's maximum speed while it catches up with the game's pose after being held.
    std::optional<float> catch_up_speed;
    bool falls_short = false;  ///< True if `catch_up_speed` limits the platform in this step.

    // For dynamic bodies. Their `velocity` and `spin` hold the values last read or written.

    Body body;
    vec3 center{0};  ///< The centre of mass, in the object's frame.
    vec3 force{0};
    vec3 torque{0};

    bool is_loose() const { return makeup.kind == Makeup::Kind::loose; }
    bool is_platform() const { return !is_loose() && (velocity != vec3(0) || spin != vec3(0)); }
    btRigidBody& rigid() const { return *btRigidBody::upcast(object); }
    /// Calls `visit` for each convex piece, in world space.
    template <typename Visit>
    void for_each_piece(Visit&& visit) const {
        if (is_loose()) {
            for (const Convex& piece : body.pieces) visit(body.frame * piece);
        } else if (parts) {
            for (const Convex& piece : parts->pieces) visit(pose * piece);
        }
    }
    /// Builds `body` and `center` from the other fields.
    void make_loose_body();
    /// The bounds of a static or kinematic object at a given pose.
    Aabb bounds_at(const Pose& at) const;
};

}  // namespace diorama
