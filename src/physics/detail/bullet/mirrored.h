// What is known of one object of a game's Bullet world.
#pragma once

#include <memory>

#include <btBulletDynamicsCommon.h>

#include "physics/body.h"
#include "physics/detail/bullet/shape_parts.h"

namespace diorama {

/// Tells one shape from another that the game has made at the same address, or from itself before an edit.
struct ShapeMark {
    const btCollisionShape* address = nullptr;
    int type = 0;
    int revision = 0;  ///< Of a compound shape.
    vec3 scaling{1};
    vec3 low{0};
    vec3 high{0};

    static ShapeMark of(const btCollisionShape& shape);
    bool operator==(const ShapeMark&) const = default;
};

/// All that an object's counterpart is made from. When any of it changes, that is made anew.
struct Makeup {
    enum class Kind { fixed, kinematic, loose };

    Kind kind = Kind::fixed;
    bool solid = true;
    ShapeMark shape;
    int proxy = 0;  ///< Bullet's number for its time in the world, since addresses are used again.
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
    btTransform known;  ///< Its transform as it was last read or written.
    Aabb bounds;        ///< As the broadphase has them.
    unsigned seen = 0;  ///< The last reading that found it in the world.

    // Of what is not loose.

    Pose pose;   ///< As queries meet it now.
    Pose start;  ///< As the step begins.
    vec3 velocity{0};
    vec3 spin{0};
    float pace = 1;  ///< The fraction of its move that a platform makes in this step.
    bool was_held = false;
    /// While it is behind where the game wants it, having been held: the most that it moves in a second.
    std::optional<float> catch_up_speed;
    bool falls_short = false;  ///< That limits it in this step.

    // Of what is loose. `velocity` and `spin` are then as they were last read or written.

    Body body;
    vec3 center{0};  ///< Of mass, in the object's frame.
    vec3 force{0};
    vec3 torque{0};

    bool is_loose() const { return makeup.kind == Makeup::Kind::loose; }
    bool is_platform() const { return !is_loose() && (velocity != vec3(0) || spin != vec3(0)); }
    btRigidBody& rigid() const { return *btRigidBody::upcast(object); }
    /// Visits its convex pieces, in the world.
    template <typename Visit>
    void for_each_piece(Visit&& visit) const {
        if (is_loose()) {
            for (const Convex& piece : body.pieces) visit(body.frame * piece);
        } else if (parts) {
            for (const Convex& piece : parts->pieces) visit(pose * piece);
        }
    }
    /// Makes `body` and `center` from the rest.
    void make_loose_body();
    /// Of an object that is not loose, at a pose.
    Aabb bounds_at(const Pose& at) const;
};

}  // namespace diorama
