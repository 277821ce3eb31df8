// Collide-and-slide for an upright capsule among two-sided triangles: walls, slopes, steps and ledges.
//
// Positions are those of the feet: the capsule's lowest point. Sweeps shrink the capsule by a small skin
// width and stop short by the same amount, so the full capsule rests exactly on what it touches.
//
// Lengths are in metres, and +Y is up. The `step` arguments are displacements, not velocities.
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
    float max_slope_degrees = 45;  ///< The steepest walkable slope. Does not apply to the edges of steps.

    Capsule at(vec3 feet) const;
    vec3 center(vec3 feet) const { return feet + world_up * (height / 2); }
    /// The capsule's half extent along a unit direction.
    float extent_along(vec3 direction) const;
};

/// Properties of the object that a triangle belongs to.
struct Obstacle {
    vec3 velocity{0};    ///< At the queried point.
    float yaw_rate = 0;  ///< Radians a second.
    /// A pushable prop. The capsule does not step up onto it and is not shoved by it.
    bool pushable = false;
    bool driven = false;  ///< A kinematic platform, which shoves the capsule: see `make_way`.
};

/// A batch of triangles. `first` is the index that identifies the first of them.
struct TriangleRun {
    std::span<const Triangle> triangles;
    std::size_t first = 0;
};

struct Obstacles {
    std::span<const Triangle> triangles;
    /// Describes a triangle's object. If unset, all triangles are static.
    std::function<Obstacle(std::size_t triangle, vec3 point)> owner;
    /// An alternative to `triangles` for dense meshes: returns the triangles for a single test. They must
    /// stay valid until the next call.
    std::function<TriangleRun(const Reach&)> fetch;
    bool may_move = true;  ///< Set to false if no moving platform is near, to save some work.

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
    /// The ground contact. On a step, it is at the height of the tread.
    std::optional<MoverContact> footing;
    MoverContacts contacts;   ///< The obstacles that the capsule hit.
    float fraction_left = 0;  ///< The fraction of the move that remained when `fly` landed.
};

/// When the edge of a step counts as ground. The round end of a capsule touches such an edge with a normal
/// that is too steep to walk on.
struct EdgeGrip {
    /// The edge counts if there is ground within a step below (a stair, not a ledge).
    bool over_ground = false;
    vec3 toward{0};  ///< The edge counts if it lies in this direction (the character is climbing onto it).
};

class CapsuleMover {
public:
    CapsuleMover(const MoverShape& shape, Obstacles obstacles);

    /// Depenetration. On foot, the capsule is pushed straight up out of ground and sideways out of walls.
    vec3 push_out(vec3 feet, bool on_foot) const;
    /// The ground check: the contact that the capsule stands on, if any.
    std::optional<MoverContact> footing(vec3 feet, const EdgeGrip& grip) const;
    /// A horizontal move that follows the ground, up and down slopes and steps.
    MoverResult walk(vec3 feet, vec3 step, const MoverContact& from) const;
    /// Moves through the air and stops on landing. Ledges in the direction of `grab` count as ground.
    MoverResult fly(vec3 feet, vec3 step, vec3 grab = vec3(0)) const;
    /// Clips a velocity against the contacts. A steep slope never deflects it upward.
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

/// The horizontal part of a vector.
inline vec3 level_part(vec3 vector) {
    return {vector.x, 0, vector.z};
}

}  // namespace diorama
