// The open space around a point, seen from above: a visibility polygon from a ring of horizontal raycasts,
// ignoring pillars. Points are (X, Z) relative to the centre. An angle is a yaw, with direction (sin, cos).
//
//     const float room_behind = FreeSpace(cast, pivot, range, prop_size).reach(camera_yaw);
#pragma once

#include <array>

#include "techniques/camera/wall_cast.h"

namespace diorama {

inline vec2 along_angle(float angle) {
    return {std::sin(angle), std::cos(angle)};
}

/// Wraps an angle to ±π. Faster than `std::remainder`; the planner calls it a thousand times per step.
inline float wrapped_angle(float angle) {
    constexpr float turn = glm::two_pi<float>();
    if (std::abs(angle) <= turn / 2) return angle;
    return std::abs(angle) < 1.4F * turn ? angle - std::copysign(turn, angle) : std::remainder(angle, turn);
}

class FreeSpace {
public:
    /// The rays have fixed world directions, so that turning the view does not change the result.
    static constexpr int rays = 32;

    FreeSpace(const WallCast& cast, vec3 center, float range, float prop_size);

    const std::array<vec2, rays>& corners() const { return corners_; }
    bool is_open() const { return open_; }
    /// The distance from the centre to the edge.
    float reach(float angle) const;
    bool holds(vec2 point) const { return glm::length(point) <= reach(std::atan2(point.x, point.y)); }
    /// The distance to the nearest edge. Negative outside.
    float clearance(vec2 point) const;

    /// Precomputed data for casting rays at the space from one point outside it.
    class Outside {
    public:
        static constexpr float never = std::numeric_limits<float>::max();

        Outside(const FreeSpace& space, vec2 from);
        /// The distance at which a ray enters the space, or `never`.
        float entry(vec2 direction) const;

    private:
        std::array<float, rays + 1> xs_;
        std::array<float, rays + 1> ys_;
        std::array<float, rays> areas_;    ///< Twice the signed area between each edge and the point.
        std::uint32_t anticlockwise_ = 0;  ///< One bit for each area that is positive.
    };

private:
    std::array<vec2, rays> corners_{};
    /// `corners_` laid out for SIMD, with the first repeated at the end.
    std::array<float, rays + 1> xs_{};
    std::array<float, rays + 1> ys_{};
    bool open_ = true;
};

}  // namespace diorama
