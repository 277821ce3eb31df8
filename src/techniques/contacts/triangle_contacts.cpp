#include "techniques/contacts/triangle_contacts.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/polygon.h"
#include "techniques/geometry/separation.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

// A box's edges are treated as bevelled by this much, so that it slides over ledges that are lower.
constexpr float bevel = 0.002F;

bool is_touching(const Contact& contact) {
    return contact.gap <= touching_gap;
}

bool face_alike(const Contact& a, const Contact& b) {
    return glm::dot(a.normal, b.normal) > 0.995F;
}

/// The box's face that lies most against the triangle, cut to the triangle's outline.
void add_face_contacts(const Obb& box, const Triangle& triangle, const Plane& plane, float margin,
                       std::vector<Contact>& contacts) {
    const vec3 local = box.pose.local_direction(plane.normal);
    const vec3 size = glm::abs(local);
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    const mat3 axes = glm::mat3_cast(box.pose.rotation);
    const auto half_edge = [&](int i) {
        return axes[i] * std::max(box.half_size[i] - bevel, box.half_size[i] / 2);
    };
    const vec3 middle = box.pose.position - axes[axis] * std::copysign(box.half_size[axis], local[axis]);
    const vec3 u = half_edge((axis + 1) % 3);
    const vec3 v = half_edge((axis + 2) % 3);

    Polygon face{middle - u - v, middle + u - v, middle + u + v, middle - u + v};
    const std::array corners{triangle.a, triangle.b, triangle.c};
    const vec3 wound_normal = glm::normalize(triangle.area_normal());
    for (std::size_t i = 0; i < 3; ++i) {
        const vec3 inward = glm::normalize(glm::cross(wound_normal, corners[(i + 1) % 3] - corners[i]));
        face = face.clipped(Plane::through(corners[i], inward));
    }
    for (const vec3 point : face) {
        const float gap = plane.distance(point);
        if (gap <= margin) contacts.push_back({point - plane.normal * gap, plane.normal, gap, true});
    }
}

/// The triangle, cut to the outline of the box's face that it presses on.
void add_box_face_contacts(const Obb& box, const Triangle& triangle, const Separation& least, float margin,
                           std::vector<Contact>& contacts) {
    const mat3 axes = glm::mat3_cast(box.pose.rotation);
    Polygon polygon(triangle);
    for (const int side : {(least.own_axis + 1) % 3, (least.own_axis + 2) % 3}) {
        const vec3 offset = axes[side] * box.half_size[side];
        polygon = polygon.clipped(Plane::through(box.pose.position - offset, axes[side]))
                      .clipped(Plane::through(box.pose.position + offset, -axes[side]));
    }
    for (const vec3 point : polygon) {
        const float gap = glm::dot(least.axis, box.pose.position - point) - box.half_size[least.own_axis];
        if (gap <= margin) contacts.push_back({point, least.axis, gap});
    }
}

Contact edge_contact(const Obb& box, const Triangle& triangle, const Separation& least) {
    vec3 from = -glm::sign(box.pose.local_direction(least.axis)) * box.half_size;
    vec3 to = from;
    from[least.own_axis] = -box.half_size[least.own_axis];
    to[least.own_axis] = box.half_size[least.own_axis];
    const std::array corners{triangle.a, triangle.b, triangle.c, triangle.a};
    const auto nearest = closest_between_segments(box.pose.point(from), box.pose.point(to),
                                                  corners[least.other_axis], corners[least.other_axis + 1]);
    return {nearest.second, least.axis, least.gap};
}

using ContactIterator = std::vector<Contact>::iterator;

/// Moves the deepest contact, and up to three that span the most area with it, to the front.
ContactIterator pick_widest(ContactIterator first, ContactIterator last) {
    constexpr float least_spread = 1e-3F;
    const Contact deepest = *first;
    auto next = first + 1;
    const auto pick = [&](auto&& score) {
        const auto best = std::max_element(
            next, last, [&](const Contact& a, const Contact& b) { return score(a) < score(b); });
        if (best == last || score(*best) < least_spread) return false;
        std::iter_swap(next++, best);
        return true;
    };
    if (!pick([&](const Contact& contact) { return glm::distance(contact.point, deepest.point); }))
        return next;
    const vec3 along = glm::normalize((first + 1)->point - deepest.point);
    const vec3 across = glm::cross(deepest.normal, along);
    const bool left =
        pick([&](const Contact& contact) { return glm::dot(across, contact.point - deepest.point); });
    const bool right =
        pick([&](const Contact& contact) { return glm::dot(across, deepest.point - contact.point); });
    // The deepest may lie in the middle of a row, which then needs its other end.
    if (!left || !right)
        pick([&](const Contact& contact) { return glm::dot(along, deepest.point - contact.point); });
    return next;
}

}  // namespace

void add_contacts(const Obb& box, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts) {
    const vec3 area_normal = triangle.area_normal();
    if (glm::dot(area_normal, area_normal) < 1e-16F) return;
    Plane plane = Plane::through(triangle.a, glm::normalize(area_normal));
    if (plane.distance(box.pose.position) < 0) plane = plane.flipped();
    const float face_gap = plane.distance(box.pose.position) - box.extent_along(plane.normal);
    if (face_gap > tolerances.margin()) return;
    const Separation least = separation(box, triangle);
    if (least.gap > tolerances.margin()) return;

    const float preference =
        2 * bevel + std::max(0.0F, -glm::dot(tolerances.last_step, plane.normal)) + tolerances.last_turn;
    if (face_gap >= least.gap - preference || lies_over(triangle, box.pose.position)) {
        const std::size_t before = contacts.size();
        add_face_contacts(box, triangle, plane, tolerances.margin(), contacts);
        const auto added = std::span(contacts).subspan(before);
        if (least.gap > -bevel || std::any_of(added.begin(), added.end(), is_touching)) return;
    }
    if (least.feature == Separation::Feature::own_face) {
        add_box_face_contacts(box, triangle, least, tolerances.margin(), contacts);
    } else if (least.feature == Separation::Feature::edges) {
        contacts.push_back(edge_contact(box, triangle, least));
    }
}

void add_contacts(const Capsule& capsule, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts) {
    const Proximity nearest = proximity(capsule, triangle);
    if (nearest.gap > tolerances.margin()) return;
    const vec3 area_normal = triangle.area_normal();
    const bool on_face =
        std::abs(glm::dot(nearest.normal, area_normal)) > 0.99999F * glm::length(area_normal);
    contacts.push_back({nearest.point, nearest.normal, nearest.gap, on_face});
}

void reduce_contacts(std::vector<Contact>& contacts) {
    const auto apart = std::partition(contacts.begin(), contacts.end(), is_touching);
    const auto alone = [&](const Contact& contact) {
        return std::none_of(contacts.begin(), apart,
                            [&](const Contact& other) { return face_alike(contact, other); });
    };
    contacts.erase(std::remove_if(apart, contacts.end(), alone), contacts.end());

    const auto edges =
        std::partition(contacts.begin(), contacts.end(), [](const Contact& c) { return c.on_face; });
    const auto at_seam = [&](const Contact& edge) {
        return std::any_of(contacts.begin(), edges, [&](const Contact& face) {
            return std::abs(glm::dot(face.normal, edge.point - face.point)) < bevel;
        });
    };
    const auto last = std::remove_if(edges, contacts.end(), at_seam);

    auto kept = contacts.begin();
    for (auto first = contacts.begin(); first != last;) {
        std::iter_swap(first, std::min_element(first, last, [](const Contact& a, const Contact& b) {
                           return a.gap < b.gap;
                       }));
        const auto alike =
            std::partition(first + 1, last, [&](const Contact& other) { return face_alike(other, *first); });
        for (const auto picked = pick_widest(first, alike); first != picked; ++first) *kept++ = *first;
        first = alike;
    }
    contacts.erase(kept, contacts.end());
}

void even_out(std::span<const Contact, 4> legs, std::span<float, 4> loads) {
    // The one change of loads that has no force and no torque: the signed areas of the opposite triangles.
    vec4 free(0);
    for (int i = 0; i < 4; ++i) {
        if (glm::distance(legs[i].normal, legs[0].normal) > 1e-3F || !is_touching(legs[i])) return;
        const Triangle opposite{legs[(i + 1) % 4].point, legs[(i + 2) % 4].point, legs[(i + 3) % 4].point};
        free[i] = glm::dot(opposite.area_normal(), legs[0].normal) * (i % 2 == 0 ? 1.0F : -1.0F);
    }
    if (glm::dot(free, free) < 1e-12F) return;
    vec4 change =
        free * (-glm::dot(free, vec4(loads[0], loads[1], loads[2], loads[3])) / glm::dot(free, free));
    for (int i = 0; i < 4; ++i) {
        if (loads[i] + change[i] < 0) change *= loads[i] / -change[i];
    }
    for (int i = 0; i < 4; ++i) loads[i] = std::max(0.0F, loads[i] + change[i]);
}

}  // namespace diorama
