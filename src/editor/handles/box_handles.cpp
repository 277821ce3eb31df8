#include "editor/handles/box_handles.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace diorama {

Ray face_axis(const Obb& box, Side face) {
    const vec3 outward = -away_from(face);
    return {box.pose.point(outward * box.half_size), box.pose.direction(outward)};
}

Obb with_face_moved(const Obb& box, Side face, float outward) {
    constexpr float thinnest_box = 0.002F;
    const int axis = axis_of(face);
    const float half_move = std::max(outward / 2, std::min(0.0F, thinnest_box / 2 - box.half_size[axis]));
    Obb moved = box;
    moved.half_size[axis] += half_move;
    moved.pose.position += face_axis(box, face).direction * half_move;
    return moved;
}

std::optional<float> point_on(const FaceHandles& handles, Side face, const Ray& ray) {
    const Ray axis = face_axis(handles.box, face);
    const float cosine = glm::dot(axis.direction, ray.direction);
    const float sine_squared = 1 - cosine * cosine;
    if (sine_squared < 0.002F) return std::nullopt;
    const vec3 apart = ray.origin - axis.origin;
    const float along =
        (glm::dot(apart, axis.direction) - cosine * glm::dot(apart, ray.direction)) / sine_squared;
    // Past the axis's vanishing point, the nearest place is behind the eye.
    if (glm::dot(axis.at(along) - ray.origin, ray.direction) <= 0) return std::nullopt;
    return along;
}

std::optional<Side> handle_at(const FaceHandles& handles, const Ray& ray) {
    constexpr float least_angle = 0.012F;
    std::optional<Side> nearest;
    float least_miss = 1;
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        const vec3 center = face_axis(handles.box, static_cast<Side>(i)).at(handles.size);
        const float distance = glm::dot(center - ray.origin, ray.direction);
        const float reach = std::max(handles.size, distance * least_angle);
        // Of two in line, the nearer one is meant.
        const float miss = glm::distance(center, ray.at(distance)) / reach + 0.001F * distance;
        if (!handles.faces[i] || distance <= 0 || miss >= least_miss) continue;
        least_miss = miss;
        nearest = static_cast<Side>(i);
    }
    return nearest;
}

std::optional<std::size_t> box_under(std::span<const Obb> boxes, const Ray& ray) {
    std::optional<std::size_t> first;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const vec3 origin = boxes[i].pose.local_point(ray.origin);
        const vec3 direction = boxes[i].pose.local_direction(ray.direction);
        const vec3 half = glm::max(boxes[i].half_size, 0.001F);
        float enters = 0;
        float leaves = nearest;
        for (int axis = 0; axis < 3; ++axis) {
            const float speed = std::abs(direction[axis]) < 1e-9F ? 1e-9F : direction[axis];
            const float middle = -origin[axis] / speed;
            enters = std::max(enters, middle - half[axis] / std::abs(speed));
            leaves = std::min(leaves, middle + half[axis] / std::abs(speed));
        }
        if (enters >= leaves) continue;
        nearest = enters;
        first = i;
    }
    return first;
}

Aabb OutlineHandles::dragged(Aabb box, Handle handle, vec3 shift) const {
    if (handle == Handle(0)) return {box.min + shift, box.max + shift};
    for (const int axis : {0, 2}) {
        if (handle[axis] < 0) box.min[axis] = std::min(box.min[axis] + shift[axis], box.max[axis] - grid);
        if (handle[axis] > 0) box.max[axis] = std::max(box.max[axis] + shift[axis], box.min[axis] + grid);
    }
    return box;
}

std::optional<OutlineHandles::Handle> handle_at(const OutlineHandles& handles, const Ray& ray) {
    constexpr OutlineHandles::Handle inside(0);
    const auto angle_to = [&](OutlineHandles::Handle handle) {
        const vec3 toward = handles.position(handle) - ray.origin;
        return std::atan2(glm::length(glm::cross(toward, ray.direction)), glm::dot(toward, ray.direction));
    };
    const auto nearest = *std::ranges::min_element(OutlineHandles::around, {}, angle_to);
    if (angle_to(nearest) < std::min(OutlineHandles::reach, angle_to(inside))) return nearest;
    const vec3 point = grid_point_at(ray, handles.outline.min.y, handles.grid);
    return handles.outline.grown(handles.grid / 2).contains(point) ? std::optional(inside) : std::nullopt;
}

std::optional<vec3> point_on(const OutlineHandles& handles, OutlineHandles::Handle /*handle*/,
                             const Ray& ray) {
    return grid_point_at(ray, handles.outline.min.y, handles.grid);
}

vec3 grid_point_at(const Ray& ray, float level, float grid) {
    assert(grid > 0);
    constexpr float furthest = 50;
    const float distance =
        std::clamp((ray.origin.y - level) / std::max(-ray.direction.y, 1e-4F), 0.0F, furthest);
    const vec3 point = glm::round(ray.at(distance) / grid) * grid;
    return {point.x, level, point.z};
}

}  // namespace diorama
