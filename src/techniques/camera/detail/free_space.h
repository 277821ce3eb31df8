// The open space around a point, in plan, from a ring of level raycasts: a visibility polygon without its
// pillars. Points are X and Z from that centre. An angle is a yaw, and leads along (sin, cos).
//
//     const float room_behind = FreeSpace(cast, pivot, range, prop_size).reach(camera_yaw);
#pragma once

#include <array>

#include "techniques/camera/wall_cast.h"

namespace diorama {

inline vec2 along_angle(float angle) {
    return {std::sin(angle), std::cos(angle)};
}

/// Within ±π. The same as `std::remainder`, which is slow, and the planner asks a thousand times a step.
inline float wrapped_angle(float angle) {
    constexpr float turn = glm::two_pi<float>();
    if (std::abs(angle) <= turn / 2) return angle;
    return std::abs(angle) < 1.4F * turn ? angle - std::copysign(turn, angle) : std::remainder(angle, turn);
}

class FreeSpace {
public:
    /// The rays keep their directions in the world, so that turning the view changes nothing.
    static constexpr int rays = 32;

    FreeSpace(const WallCast& cast, vec3 center, float range, float prop_size);

    const std::array<vec2, rays>& corners() const { return corners_; }
    bool is_open() const { return open_; }
    /// From the centre to the edge.
    float reach(float angle) const;
    bool holds(vec2 point) const { return glm::length(point) <= reach(std::atan2(point.x, point.y)); }
    /// To the nearest edge; below 0 outside.
    float clearance(vec2 point) const;

    /// The space as it lies around one point outside it.
    class Outside {
    public:
        static constexpr float never = std::numeric_limits<float>::max();

        Outside(const FreeSpace& space, vec2 from);
        /// How far a ray goes until it is inside, or `never`.
        float entry(vec2 direction) const;

    private:
        std::array<float, rays + 1> xs_;
        std::array<float, rays + 1> ys_;
        std::array<float, rays> areas_;    ///< Twice that of each edge's triangle with the point.
        std::uint32_t anticlockwise_ = 0;  ///< A bit for each that is above 0.
    };

private:
    std::array<vec2, rays> corners_{};
    /// The same, with the first once more at the end, to be taken four at a time.
    std::array<float, rays + 1> xs_{};
    std::array<float, rays + 1> ys_{};
    bool open_ = true;
};

}  // namespace diorama
