#include "editor/handles/gizmo.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

/// In radii. The arrows leave the middle free, so that the thing itself can be taken hold of.
constexpr float arrow_tail = 0.6F;
constexpr float arrow_tip = 1.4F;

}  // namespace

std::vector<GizmoHandle> usable_handles(const Gizmo& gizmo, vec3 sight) {
    const vec3 along = glm::abs(gizmo.pose.local_direction(sight));
    std::vector<GizmoHandle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        if (along[axis] < 0.97F) handles.push_back({GizmoHandle::Shape::arrow, axis});
        if (gizmo.rings[axis] && along[axis] > 0.12F) handles.push_back({GizmoHandle::Shape::ring, axis});
    }
    return handles;
}

std::vector<vec3> outline_of(const Gizmo& gizmo, GizmoHandle handle, int segments) {
    assert(segments > 0 && handle.shape != GizmoHandle::Shape::sheet);
    std::vector<vec3> points;
    for (int i = 0; i <= segments; ++i) {
        const float fraction = static_cast<float>(i) / static_cast<float>(segments);
        vec3 point(0);
        if (handle.shape == GizmoHandle::Shape::arrow) {
            point[handle.axis] = glm::mix(arrow_tail, arrow_tip, fraction);
        } else {
            point[(handle.axis + 1) % 3] = std::cos(glm::radians(360 * fraction));
            point[(handle.axis + 2) % 3] = std::sin(glm::radians(360 * fraction));
        }
        points.push_back(gizmo.pose.point(point * gizmo.radius));
    }
    return points;
}

std::optional<GizmoHandle> handle_at(const Gizmo& gizmo, const Ray& ray) {
    constexpr int samples = 128;
    const float distance = glm::distance(ray.origin, gizmo.pose.position);
    float least = std::clamp(0.015F * distance, 0.08F * gizmo.radius, 0.16F * gizmo.radius);
    std::optional<GizmoHandle> nearest;
    for (const GizmoHandle handle : usable_handles(gizmo, ray.direction)) {
        // Where an arrow crosses a ring, the arrow is meant: a ring can be taken anywhere else.
        const float weight = handle.shape == GizmoHandle::Shape::arrow ? 0.7F : 1;
        for (const vec3 point : outline_of(gizmo, handle, samples)) {
            const float along = std::max(glm::dot(point - ray.origin, ray.direction), 0.0F);
            const float miss = weight * glm::distance(point, ray.at(along));
            if (miss >= least) continue;
            least = miss;
            nearest = handle;
        }
    }
    return nearest;
}

std::optional<vec3> point_on(const Gizmo& gizmo, GizmoHandle handle, const Ray& ray) {
    assert(handle.axis >= 0 && handle.axis < 3);
    constexpr float furthest = 200;
    const vec3 origin = gizmo.pose.local_point(ray.origin);
    const vec3 direction = gizmo.pose.local_direction(ray.direction);
    const vec3 axis = mat3(1)[handle.axis];
    const bool arrow = handle.shape == GizmoHandle::Shape::arrow;
    // For an arrow, the plane is the one through its line that faces the ray best.
    const vec3 normal = arrow ? direction - axis * direction[handle.axis] : axis;
    const float approach = glm::dot(direction, normal);
    if (std::abs(approach) < 1e-3F) return std::nullopt;
    const float distance = -glm::dot(origin, normal) / approach;
    if (distance < 0 || distance > furthest) return std::nullopt;
    return (origin + direction * distance) * (arrow ? axis : 1.0F - axis);
}

float angle_between(vec3 from, vec3 to, int axis) {
    return std::atan2(glm::cross(from, to)[axis], glm::dot(from, to));
}

}  // namespace diorama
