#include "physics/detail/contacts/box_contacts.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/separation.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// `other` presses on a face of `box`, and the two are `gap` apart along `normal`.
void add_pressed_face(const Obb& box, const Obb& other, vec3 normal, float gap,
                      std::vector<Contact>& contacts) {
    constexpr float widest_gap = 0.02F;
    // The axis across two nearly parallel edges wobbles, so the face's own is taken if it is about as good.
    const vec3 axis = glm::mat3_cast(box.pose.rotation)[nearest_axis(box, normal).first];
    const vec3 face = glm::dot(axis, normal) < 0 ? -axis : axis;
    const float face_gap = glm::dot(face, box.pose.position - other.pose.position) - box.extent_along(face) -
                           other.extent_along(face);
    if (face_gap > gap - box_bevel) normal = face;
    add_pressing_points(box, face_toward(other, normal), normal, widest_gap, contacts);
}

}  // namespace

std::pair<int, float> nearest_axis(const Obb& box, vec3 direction) {
    const vec3 size = glm::abs(box.pose.local_direction(direction));
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    return {axis, size[axis]};
}

Polygon face_toward(const Obb& box, vec3 direction) {
    const int axis = nearest_axis(box, direction).first;
    const mat3 axes = glm::mat3_cast(box.pose.rotation);
    const auto half_edge = [&](int i) {
        return axes[i] * std::max(box.half_size[i] - box_bevel, box.half_size[i] / 2);
    };
    const vec3 middle =
        box.pose.position + axes[axis] * std::copysign(box.half_size[axis], glm::dot(axes[axis], direction));
    const vec3 u = half_edge((axis + 1) % 3);
    const vec3 v = half_edge((axis + 2) % 3);
    return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

std::pair<vec3, vec3> edge_toward(const Obb& box, int axis, vec3 direction) {
    vec3 from = glm::sign(box.pose.local_direction(direction)) * box.half_size;
    vec3 to = from;
    from[axis] = -box.half_size[axis];
    to[axis] = box.half_size[axis];
    return {box.pose.point(from), box.pose.point(to)};
}

void add_pressing_points(const Obb& box, Polygon part, vec3 normal, float margin,
                         std::vector<Contact>& contacts) {
    const mat3 axes = glm::mat3_cast(box.pose.rotation);
    const int axis = nearest_axis(box, normal).first;
    for (const int side : {(axis + 1) % 3, (axis + 2) % 3}) {
        const vec3 offset = axes[side] * box.half_size[side];
        part = part.clipped(Plane::through(box.pose.position - offset, axes[side]))
                   .clipped(Plane::through(box.pose.position + offset, -axes[side]));
    }
    const float slant = glm::dot(axes[axis], normal);
    for (const vec3 point : part) {
        const float height = glm::dot(axes[axis], box.pose.position - point);
        const float gap = (height - std::copysign(box.half_size[axis], slant)) / slant;
        if (gap <= margin) contacts.push_back({point, normal, gap});
    }
}

void add_contacts(const Obb& box, const Obb& other, std::vector<Contact>& contacts) {
    const Separation least = separation(box, other, touching_gap);
    if (least.gap > touching_gap) return;
    const float own_cosine = nearest_axis(box, least.axis).second;
    const float other_cosine = nearest_axis(other, least.axis).second;

    const std::size_t first = contacts.size();
    if (std::max(own_cosine, other_cosine) > flat_edge_cosine) {
        // Between flush faces the choice stays with one box, so that the points stay where they are.
        if (own_cosine > other_cosine - 1e-4F) {
            add_pressed_face(box, other, least.axis, least.gap, contacts);
        } else {
            add_pressed_face(other, box, -least.axis, least.gap, contacts);
            for (Contact& contact : std::span(contacts).subspan(first)) contact = reversed(contact);
        }
    }
    const bool on_edges = least.feature == Separation::Feature::edges;
    const auto as_deep = [&](const Contact& contact) { return contact.gap < least.gap + box_bevel; };
    if (!on_edges || std::ranges::any_of(std::span(contacts).subspan(first), as_deep)) return;
    const auto [from, to] = edge_toward(box, least.own_axis, -least.axis);
    const auto [other_from, other_to] = edge_toward(other, least.other_axis, least.axis);
    contacts.push_back(
        {closest_between_segments(from, to, other_from, other_to).second, least.axis, least.gap});
}

}  // namespace diorama
