#include "physics/detail/contacts/convex_geometry.h"

#include <algorithm>

#include "physics/detail/contacts/box_contacts.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

Contact nearest_contact(const Capsule& capsule, const Capsule& other) {
    const auto [own, theirs] = closest_between_segments(capsule.a, capsule.b, other.a, other.b);
    const float distance = glm::distance(own, theirs);
    const vec3 normal = distance > 1e-9F ? (own - theirs) / distance : world_up;
    return {theirs + normal * other.radius, normal, distance - capsule.radius - other.radius};
}

Contact sphere_contact(vec3 center, float radius, const Obb& box) {
    const vec3 local = box.pose.local_point(center);
    const vec3 outside = local - glm::clamp(local, -box.half_size, box.half_size);
    float distance = glm::length(outside);
    vec3 normal(0);
    if (distance > 1e-9F) {
        normal = outside / distance;
    } else {
        const vec3 depth = box.half_size - glm::abs(local);
        const int axis = depth.x < depth.y && depth.x < depth.z ? 0 : (depth.y < depth.z ? 1 : 2);
        normal[axis] = std::copysign(1.0F, local[axis]);
        distance = -depth[axis];
    }
    normal = box.pose.direction(normal);
    return {center - normal * distance, normal, distance - radius};
}

Contact nearest_contact(const Capsule& capsule, const Obb& box) {
    // The distance is convex along the axis, so its slope says which half holds the least.
    vec3 low = capsule.a;
    vec3 high = capsule.b;
    for (int i = 0; i < 16 && low != high; ++i) {
        const vec3 middle = (low + high) * 0.5F;
        (glm::dot(sphere_contact(middle, 0, box).normal, high - low) > 0 ? high : low) = middle;
    }
    return sphere_contact((low + high) * 0.5F, capsule.radius, box);
}

Contact nearest_contact(const Convex& round, const Convex& other) {
    return other.round ? nearest_contact(round.capsule(), other.capsule())
                       : nearest_contact(round.capsule(), other.box);
}

/// A face that lies along a capsule has to be held at both ends, or the box rocks on it.
void add_ends_of_face(const Capsule& capsule, const Obb& box, vec3 normal, std::vector<Contact>& contacts) {
    const float length = glm::distance(capsule.a, capsule.b);
    const vec3 along = (capsule.b - capsule.a) / length;
    if (std::abs(glm::dot(along, normal)) > 0.1F) return;
    for (const float side : {-1.0F, 1.0F}) {
        const float reach = glm::dot(box.pose.position - capsule.a, along) + side * box.extent_along(along);
        const Contact end =
            sphere_contact(capsule.a + along * std::clamp(reach, 0.0F, length), capsule.radius, box);
        if (glm::dot(end.normal, normal) > 0.995F) contacts.push_back(end);
    }
}

}  // namespace

Separation separation(const Convex& shape, const Convex& other) {
    if (!shape.round && !other.round) return separation(shape.box, other.box);
    const Contact nearest =
        shape.round ? nearest_contact(shape, other) : reversed(nearest_contact(other, shape));
    return {nearest.gap, nearest.normal};
}

Separation separation(const Convex& shape, const Triangle& triangle) {
    if (!shape.round) return separation(shape.box, triangle);
    const Proximity nearest = proximity(shape.capsule(), triangle);
    return {nearest.gap, nearest.normal};
}

void add_contacts(const Convex& shape, const Convex& other, std::vector<Contact>& contacts) {
    if (!shape.round && !other.round) return add_contacts(shape.box, other.box, contacts);
    if (!shape.round) {
        const std::size_t first = contacts.size();
        add_contacts(other, shape, contacts);
        for (Contact& contact : std::span(contacts).subspan(first)) contact = reversed(contact);
        return;
    }
    const Contact nearest = nearest_contact(shape, other);
    if (!is_touching(nearest)) return;
    contacts.push_back(nearest);
    if (const Capsule capsule = shape.capsule(); !other.round && capsule.a != capsule.b)
        add_ends_of_face(capsule, other.box, nearest.normal, contacts);
}

}  // namespace diorama
