// A camera's view frustum, and boxes in view space, in double precision.
//
// The planes are built from the lens, because planes extracted from a float projection matrix are imprecise
// enough to reject a visible box. View space has X right and Y up, and depth runs along -Z.
//
// Lengths are metres, and the planes face inward.
//
//     const Frustum frustum(camera);
//     const bool on_screen = frustum.contains(frustum.to_view(point));
#pragma once

#include "techniques/geometry/camera.h"

namespace diorama {

using glm::dvec2;

/// In the order of `Frustum::planes`.
enum class FrustumPlane { left, right, bottom, top, near_clip, far_clip };

/// An oriented box in view space.
struct ViewBox {
    dvec3 center{0};
    glm::dmat3 axes{1};
    dvec3 half_size{0};

    /// Bits 0, 1 and 2 of the index choose the positive end of each axis.
    std::array<dvec3, 8> corners() const;
    /// The box's half extent along `direction`, multiplied by the length of `direction`.
    double extent_along(dvec3 direction) const { return glm::dot(glm::abs(direction * axes), half_size); }
};

class Frustum {
public:
    /// The points where `distance` is not negative. The normal need not have unit length.
    struct HalfSpace {
        dvec3 normal{0};
        double offset = 0;

        double distance(dvec3 point) const { return glm::dot(normal, point) + offset; }
        bool operator==(const HalfSpace&) const = default;
    };

    /// `margin` narrows the frustum on every side, as a fraction of half the picture.
    explicit Frustum(const Camera& camera, double margin = 0);

    dvec3 to_view(vec3 point) const { return (dvec3(point) - eye_) * axes_; }
    ViewBox to_view(const Obb& box) const;
    dvec3 direction_to_view(vec3 direction) const { return dvec3(direction) * axes_; }
    /// From view space to OpenGL's clip space.
    glm::dvec4 to_clip(dvec3 point) const;
    dvec3 eye() const { return eye_; }
    dvec3 direction_to_world(dvec3 direction) const { return axes_ * direction; }

    double near_depth() const { return near_depth_; }
    double far_depth() const { return far_depth_; }
    /// Half the picture's width and height at a depth.
    dvec2 half_size_at(double depth) const { return half_size_at_eye_ + spread_ * depth; }
    /// How much `half_size_at` grows per metre of depth. 0 for an orthographic lens.
    dvec2 spread() const { return spread_; }

    // Planes and points are in view space. The boundary counts as inside.

    const std::array<HalfSpace, 6>& planes() const { return planes_; }
    bool contains(dvec3 point) const;

    bool operator==(const Frustum&) const = default;

private:
    dvec3 eye_;
    glm::dmat3 axes_;
    double near_depth_;
    double far_depth_;
    dvec2 half_size_at_eye_{0};
    dvec2 spread_{0};
    std::array<HalfSpace, 6> planes_;
};

}  // namespace diorama
