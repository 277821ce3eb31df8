#include "techniques/character/detail/depenetration.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

/// The move must go at least `depth` along `normal`.
struct Constraint {
    dvec3 normal{0};
    double depth = 0;
};

/// The shortest move that meets all the constraints, given that it meets the last one exactly. It lies in
/// that plane, on its line with another, or at its point with two others.
std::optional<dvec3> least_move_for(std::span<const Constraint> constraints) {
    std::optional<dvec3> best;
    const auto consider = [&](dvec3 move) {
        const auto met = [&](const Constraint& constraint) {
            return glm::dot(move, constraint.normal) > constraint.depth - 1e-6;
        };
        if ((!best || glm::length(move) < glm::length(*best)) && std::ranges::all_of(constraints, met))
            best = move;
    };
    const auto consider_corner = [&](const Constraint& a, const Constraint& b, const Constraint& c) {
        const double volume = glm::dot(a.normal, glm::cross(b.normal, c.normal));
        if (std::abs(volume) < 1e-9) return;
        consider((a.depth * glm::cross(b.normal, c.normal) + b.depth * glm::cross(c.normal, a.normal) +
                  c.depth * glm::cross(a.normal, b.normal)) /
                 volume);
    };
    const Constraint& last = constraints.back();
    consider(last.normal * last.depth);
    for (std::size_t i = 0; i + 1 < constraints.size(); ++i) {
        consider_corner(last, constraints[i], {glm::cross(last.normal, constraints[i].normal), 0});
        for (std::size_t j = 0; j < i; ++j) consider_corner(last, constraints[i], constraints[j]);
    }
    return best;
}

/// `visit` takes a contact and its depth.
template <typename Visit>
void for_each_overlap(const Capsule& capsule, const Obstacles& obstacles, Visit visit) {
    const TriangleRun nearby = obstacles.within({.shape = capsule});
    const Aabb bounds = capsule.bounds();
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        if (!bounds.overlaps(nearby.triangles[i].bounds())) continue;
        const Proximity found = proximity(capsule, nearby.triangles[i]);
        if (found.gap < -touch_depth)
            visit(MoverContact{found.point, found.normal, nearby.first + i}, -found.gap);
    }
}

}  // namespace

// A cutting-plane method: the deepest overlap that is left adds its tangent plane, and the move is solved
// anew. Unlike pushing out of one thing at a time, that ends in a wedge too, and tells a squeeze from a tight
// fit.
Depenetration depenetrate(const MoverShape& shape, vec3 feet, const Obstacles& obstacles, float limit,
                          float give) {
    constexpr std::size_t most_planes = 12;
    Depenetration result;
    SmallVector<Constraint, most_planes> constraints;
    vec3 move(0);
    while (true) {
        std::optional<MoverContact> deepest;
        float most = touch_depth;
        for_each_overlap(shape.at(feet + move), obstacles, [&](const MoverContact& contact, float depth) {
            if (depth <= most) return;
            if (contact.normal.y < 0.7F && obstacles.at(contact.triangle, contact.point).pushable)
                depth -= give;
            if (depth <= most) return;
            most = depth;
            deepest = contact;
        });
        if (!deepest) result.move = move;
        if (!deepest || constraints.size() == most_planes) return result;

        result.contacts.push_back(*deepest);
        constraints.push_back({deepest->normal, glm::dot(move, deepest->normal) + most});
        const auto solved = least_move_for(constraints);
        if (!solved || glm::length(*solved) > limit) return result;
        move = *solved;
    }
}

WayMade make_way(const CharacterSettings& settings, CharacterState& state, const Obstacles& obstacles,
                 float seconds) {
    assert(seconds > 0);
    const MoverShape& shape = settings.shape;
    const auto owner = [&](const MoverContact& contact) {
        return obstacles.at(contact.triangle, contact.point);
    };
    float travel = 0;
    for_each_overlap(shape.at(state.feet), obstacles, [&](const MoverContact& contact, float depth) {
        const Obstacle platform = owner(contact);
        if (platform.driven) travel = std::max({travel, depth, glm::length(platform.velocity) * seconds});
    });
    WayMade way;
    if (travel == 0) return way;

    // A wedge that is sharper than about 15 degrees grips it, and does not shoot it out.
    constexpr float most_leverage = 4;
    const float limit = std::min(most_leverage * travel, 0.95F * shape.radius);
    const Depenetration freed = depenetrate(shape, state.feet, obstacles, limit, shape.radius / 6);
    if (!freed.move) {
        for (const MoverContact& contact : freed.contacts) {
            const Obstacle platform = owner(contact);
            const float closing = glm::dot(platform.velocity, contact.normal);
            if (platform.driven && closing > 0.01F * glm::length(platform.velocity))
                way.blocked_by.push_back(contact);
        }
        return way;
    }
    way.pushed = *freed.move;
    state.feet += way.pushed;
    for_each_overlap(shape.at(state.feet), obstacles, [&](const MoverContact& contact, float /*depth*/) {
        if (owner(contact).pushable) way.props.push_back(contact);
    });

    const CapsuleMover mover(shape, obstacles);
    for (const MoverContact& contact : freed.contacts) {
        const Obstacle platform = owner(contact);
        const float lacking = glm::dot(platform.velocity - state.drive, contact.normal);
        if (state.grounded || !platform.driven || lacking <= 0) continue;
        if (mover.walkable(contact.normal)) {
            way.landing_speed = touch_down(settings, state, platform.velocity);
            state.ground_velocity = platform.velocity;
            state.velocity += platform.velocity;
        } else {
            state.velocity = state.drive += contact.normal * lacking;
        }
    }
    return way;
}

}  // namespace diorama
