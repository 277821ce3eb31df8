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
    /// How far a ray from outside goes until it is inside; unset if it never is.
    std::optional<float> entry(vec2 from, vec2 direction) const;

private:
    std::array<vec2, rays> corners_{};
    bool open_ = true;
};

}  // namespace diorama
