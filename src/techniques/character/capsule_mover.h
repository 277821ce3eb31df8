// Collide-and-slide for an upright capsule among two-sided triangles: walls, slopes, steps and ledges.
//
// A position is that of the feet, the capsule's lowest point. Sweeps use a capsule that is thinner by
// a small skin and stop that skin short, so the full capsule rests exactly on what it touches.
//
// Lengths are metres, and +Y is up. A step is a displacement, not a velocity.
//
//     const CapsuleMover mover(MoverShape{}, {triangles});
//     const auto footing = mover.footing(feet, {});
//     feet = (footing ? mover.walk(feet, step, *footing) : mover.fly(feet, step)).feet;
#pragma once

#include <functional>
#include <vector>

#include "techniques/geometry/detail/small_vector.h"
#include "techniques/geometry/sweep.h"

namespace diorama {

struct MoverShape {
    float height = 1.75F;
    float radius = 0.3F;
    float step_height = 0.3F;
    float max_slope_degrees = 45;  ///< Steps are exempt.

    Capsule at(vec3 feet) const;
    vec3 center(vec3 feet) const { return feet + world_up * (height / 2); }
    /// How far it reaches from its centre along a unit direction.
    float extent_along(vec3 direction) const;
};

/// What a triangle belongs to.
struct Obstacle {
    vec3 velocity{0};       ///< At the point that was asked about.
    float yaw_rate = 0;     ///< Radians a second.
    bool pushable = false;  ///< It gives way, so it is not stepped onto and cannot shove the capsule.
    bool driven = false;    ///< A moving platform, which shoves the capsule: see `make_way`.
};

/// Triangles that are numbered from `first` on.
struct TriangleRun {
    std::span<const Triangle> triangles;
    std::size_t first = 0;
};

struct Obstacles {
    std::span<const Triangle> triangles;
    std::function<Obstacle(std::size_t triangle, vec3 point)> owner;  ///< Unset: all are fixed.
    /// For dense meshes, instead of `triangles`: gives those of one test, which last until the next.
    std::function<TriangleRun(const Reach&)> fetch;
    bool may_move = true;  ///< False saves some work where no platform is near.

    TriangleRun within(const Reach& reach) const { return fetch ? fetch(reach) : TriangleRun{triangles}; }
    Obstacle at(std::size_t triangle, vec3 point) const {
        return owner ? owner(triangle, point) : Obstacle{};
    }
};

struct MoverContact {
    vec3 point{0};
    vec3 normal = world_up;  ///< Toward the capsule.
    std::size_t triangle = 0;
};
using MoverContacts = SmallVector<MoverContact, 12>;

struct MoverResult {
    vec3 feet{0};
    std::optional<MoverContact> footing;  ///< What it stands on. On a step, at the height of the tread.
    MoverContacts contacts;               ///< What it ran into.
    float fraction_left = 0;              ///< The part of the step that was left when a flight landed.
};

/// The capsule's round end meets the edge of a step at more than the steepest slope.
/// This says when such an edge counts as ground.
struct EdgeGrip {
    bool over_ground = false;  ///< Where there is ground within a step below: a stair, not a ledge.
    vec3 toward{0};            ///< Where it lies in this direction: the character is climbing onto it.
};

class CapsuleMover {
public:
    CapsuleMover(const MoverShape& shape, Obstacles obstacles);

    /// Depenetration. On foot, the capsule is pushed straight up out of ground and sideways out of walls.
    vec3 push_out(vec3 feet, bool on_foot) const;
    std::optional<MoverContact> footing(vec3 feet, const EdgeGrip& grip) const;
    /// A horizontal move that follows the ground, up and down slopes and steps.
    MoverResult walk(vec3 feet, vec3 step, const MoverContact& from) const;
    /// A move through the air, as far as the first landing. It catches ledges that lie toward `grab`.
    MoverResult fly(vec3 feet, vec3 step, vec3 grab = vec3(0)) const;
    /// What is left of a velocity after these contacts. A steep slope never turns it upward.
    vec3 deflect(vec3 velocity, std::span<const MoverContact> contacts) const;

    bool walkable(vec3 normal) const { return normal.y >= min_ground_normal_y_; }

private:
    /// Also gives the triangle that the capsule stands on.
    std::optional<MoverContact> footing(vec3 feet, const EdgeGrip& grip, Triangle& ground) const;
    std::optional<MoverContact> steep_footing(vec3 feet, const EdgeGrip& grip, Triangle& ground) const;
    std::optional<SweepHit> advance(vec3& feet, vec3 step) const;
    std::optional<float> tread_height(vec3 feet, const MoverContact& edge) const;
    MoverResult slide_on_foot(vec3 feet, vec3 step) const;
    void settle(MoverResult& moved, float depth, const EdgeGrip& grip) const;

    MoverShape shape_;
    Obstacles obstacles_;
    float min_ground_normal_y_;
};

/// Without its vertical part.
inline vec3 level_part(vec3 vector) {
    return {vector.x, 0, vector.z};
}

}  // namespace diorama
