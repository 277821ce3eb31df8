#include "physics/detail/contacts/rolling.h"

#include <algorithm>

namespace diorama {

Capsule axis_of(const Convex& shape) {
    const vec3 axis = shape.box.pose.direction(shape.hull->axis);
    const vec3 half = axis * shape.box.extent_along(axis);
    return {shape.box.pose.position - half, shape.box.pose.position + half};
}

Convex rolled_toward(const Convex& shape, vec3 direction) {
    const Pose& pose = shape.box.pose;
    const vec3 axis = pose.direction(shape.hull->axis);
    const vec3 spoke = pose.direction(shape.hull->spoke);
    const vec2 across(glm::dot(direction, spoke), glm::dot(direction, glm::cross(axis, spoke)));
    if (glm::length(across) < 0.1F) return shape;
    const quat turn = glm::angleAxis(std::atan2(across.y, across.x), axis);
    return shape.in({{pose.position, turn * pose.rotation}, shape.box.half_size});
}

void drop_side_contacts(const Convex& shape, std::vector<Contact>& contacts, std::size_t first) {
    if (first == contacts.size()) return;
    const auto from = contacts.begin() + static_cast<std::ptrdiff_t>(first);
    const float deepest = std::ranges::min_element(from, contacts.end(), {}, &Contact::gap)->gap;
    const vec3 axis = shape.box.pose.direction(shape.hull->axis);
    const auto is_beside = [&](const Contact& contact) {
        const vec3 aside = glm::cross(axis, contact.normal);
        return glm::length(aside) > 0.1F && contact.gap > deepest + 1e-5F &&
               std::abs(glm::dot(contact.point - shape.box.pose.position, aside)) > touching_gap / 2;
    };
    contacts.erase(std::remove_if(from, contacts.end(), is_beside), contacts.end());
}

}  // namespace diorama
