#include "modes/placement/box_handles.h"

#include <algorithm>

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

std::optional<float> nearest_along(const Ray& axis, const Ray& ray) {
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

std::optional<Side> handle_under(const Obb& box, const Ray& ray, float handle_size) {
    constexpr float least_angle = 0.012F;
    std::optional<Side> nearest;
    float least_miss = 1;
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        const vec3 center = face_axis(box, static_cast<Side>(i)).at(handle_size);
        const float distance = glm::dot(center - ray.origin, ray.direction);
        const float reach = std::max(handle_size, distance * least_angle);
        // Of two in line, the nearer one is meant.
        const float miss = glm::distance(center, ray.at(distance)) / reach + 0.001F * distance;
        if (distance <= 0 || miss >= least_miss) continue;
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

void draw_handles(Frame& frame, const Obb& box, std::optional<Side> lit, const HandleStyle& style) {
    // Lines show through the item where a mesh would not, so a knob is a ball of rings.
    constexpr int segments = 16;
    constexpr int rings = 8;
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        const auto face = static_cast<Side>(i);
        const Ray axis = face_axis(box, face);
        const vec4 color(face == lit ? vec3(1) : style.color, 1);
        const Pose knob{axis.at(style.size), looking_along(axis.direction)};
        const auto point_at = [&](int ring, int segment) {
            const float around = glm::pi<float>() * static_cast<float>(ring) / rings;
            const float along = glm::two_pi<float>() * static_cast<float>(segment) / segments;
            const vec2 across = vec2(std::cos(around), std::sin(around)) * std::sin(along);
            return knob.point(vec3(across, std::cos(along)) * (style.size / 2));
        };
        frame.lines.push_back({axis.origin, knob.position, color, true});
        for (int ring = 0; ring < rings; ++ring) {
            for (int segment = 0; segment < segments; ++segment)
                frame.lines.push_back({point_at(ring, segment), point_at(ring, segment + 1), color, true});
        }
    }
}

}  // namespace diorama
