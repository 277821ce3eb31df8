// The solvers' form of one contact: three Jacobian rows, for the normal and two tangents.
//
//     const Float4 lacking = rows.target - rows.relative_velocity();
//     rows.set_impulse({rows.impulse.x + lacking[0] * rows.normal_mass, 0, 0});
#pragma once

#include "techniques/geometry/detail/float4.h"

namespace diorama {

inline Float4 lanes_of(vec3 vector) {
    return {vector.x, vector.y, vector.z, 0};
}

inline vec3 vector_of(Float4 lanes) {
    const std::array<float, 4> values = lanes.values();
    return {values[0], values[1], values[2]};
}

struct Twist {
    Float4 linear = 0;
    Float4 angular = 0;
};

/// A body's velocity, including all impulses applied so far.
struct RowBody {
    Twist velocity;
    float inverse_mass = 0;
    const mat3* inverse_inertia = nullptr;
    int index = 0;  ///< Scratch. Each solver stage uses it differently.
};

struct ContactRows {
    struct Side {
        RowBody* body = nullptr;  ///< Null if the second side is immovable.
        std::array<Twist, 3> rows;
        std::array<Float4, 3> spin_response;  ///< Change of spin per unit impulse along each row.
    };

    std::array<Side, 2> sides;
    Float4 target = 0;  ///< The target relative velocity along each row.
    vec3 impulse{0};
    float friction = 0;
    float greatest_load = 0;
    vec3 normal_response{0};  ///< Change of velocity along each row per unit of normal impulse.
    float normal_mass = 0;
    glm::mat2 tangent_mass{0};
    float slide_mass = 0;  ///< The smallest effective mass along any tangent.

    Float4 relative_velocity() const {
        const auto products = [](const Side& side, int row) {
            const Twist& velocity = side.body->velocity;
            return side.rows[row].linear * velocity.linear + side.rows[row].angular * velocity.angular;
        };
        const auto& [a, b] = sides;
        if (!b.body) return sums_of_three(products(a, 0), products(a, 1), products(a, 2), 0);
        return sums_of_three(products(a, 0) + products(b, 0), products(a, 1) + products(b, 1),
                             products(a, 2) + products(b, 2), 0);
    }

    /// Sets the accumulated impulse, and updates the bodies' velocities to match.
    void set_impulse(vec3 wanted) {
        const Vec3x4 by = Vec3x4::all(wanted - impulse);
        impulse = wanted;
        for (const Side& side : sides) {
            if (!side.body) break;
            const Float4 push =
                side.rows[0].linear * by.x + side.rows[1].linear * by.y + side.rows[2].linear * by.z;
            const Float4 twist =
                side.spin_response[0] * by.x + side.spin_response[1] * by.y + side.spin_response[2] * by.z;
            Twist& velocity = side.body->velocity;
            velocity = {velocity.linear + push * side.body->inverse_mass, velocity.angular + twist};
        }
    }
};

}  // namespace diorama
