#include "physics/detail/contacts/triangle_contacts.h"

#include <cmath>

#include "physics/detail/contacts/box_contacts.h"
#include "physics/detail/contacts/polyhedron.h"
#include "physics/detail/contacts/rolling.h"
#include "techniques/geometry/separation.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// The box's face that lies most against the triangle, cut to the triangle's outline.
void add_face_contacts(const Obb& box, const Triangle& triangle, const Plane& plane, float margin,
                       std::vector<Contact>& contacts) {
    Polygon face = face_toward(box, -plane.normal);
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

void add_edge_contacts(const Obb& box, const Triangle& triangle, const Separation& least, float margin,
                       std::vector<Contact>& contacts) {
    const auto [from, to] = edge_toward(box, least.own_axis, -least.axis);
    const std::array corners{triangle.a, triangle.b, triangle.c, triangle.a};
    const Polygon edge{corners[least.other_axis], corners[least.other_axis + 1]};
    contacts.push_back({closest_between_segments(from, to, edge[0], edge[1]).second, least.axis, least.gap});
    if (nearest_axis(box, least.axis).second > flat_edge_cosine)
        add_pressing_points(box, edge, least.axis, margin, contacts);
}

/// A gap along the triangle's own normal is taken if it is no more than this much narrower than the widest.
float face_preference(const ContactTolerances& tolerances, vec3 normal) {
    const float sunk = std::max(0.0F, -glm::dot(tolerances.last_step, normal)) + tolerances.last_turn;
    return 2 * box_bevel + (tolerances.stopped_at_touch ? 0 : sunk);
}

/// For a capsule or a hull, by the same rules as for a box.
void add_other_contacts(const Convex& shape, const Triangle& triangle, const ContactTolerances& tolerances,
                        std::vector<Contact>& contacts) {
    const vec3 area_normal = triangle.area_normal();
    if (glm::dot(area_normal, area_normal) < 1e-16F) return;
    const Polyhedron flat(triangle);
    const std::size_t side = flat.farthest_face(shape.box.pose.position).first;
    const std::size_t first = contacts.size();
    const auto mark_as_on_face = [&] {
        for (Contact& contact : std::span(contacts).subspan(first)) contact.on_face = true;
    };
    if (shape.round) {
        const Capsule capsule = shape.capsule();
        const float gap = proximity(capsule, triangle).gap;
        if (gap > tolerances.margin()) return;
        flat.add_points_over(side, std::array{capsule.a, capsule.b}, capsule.radius, tolerances.margin(),
                             contacts);
        // A tall capsule that leans over an edge reaches far behind the plane without touching there.
        contacts.erase(
            std::remove_if(contacts.begin() + static_cast<std::ptrdiff_t>(first), contacts.end(),
                           [&](const Contact& contact) { return contact.gap < gap - touching_gap; }),
            contacts.end());
        mark_as_on_face();
        return add_contacts(capsule, triangle, tolerances, contacts);
    }
    const Polyhedron solid(shape);
    const Separation least = separation(solid, flat, tolerances.margin());
    if (least.gap > tolerances.margin()) return;
    const Plane plane = flat.plane(side);
    if (solid.gap_from(plane) >= least.gap - face_preference(tolerances, plane.normal) ||
        lies_over(triangle, shape.box.pose.position)) {
        flat.add_points_over(side, solid, tolerances.margin(), contacts);
        mark_as_on_face();
        const auto as_deep = [&](const Contact& contact) { return contact.gap < least.gap + box_bevel; };
        if (least.gap > -box_bevel || std::ranges::any_of(std::span(contacts).subspan(first), as_deep))
            return;
    }
    if (least.feature != Separation::Feature::other_face)
        add_contacts(solid, flat, least, tolerances.margin(), contacts);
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
    const Separation least = separation(box, triangle, tolerances.margin());
    if (least.gap > tolerances.margin()) return;

    if (face_gap >= least.gap - face_preference(tolerances, plane.normal) ||
        lies_over(triangle, box.pose.position)) {
        const std::size_t before = contacts.size();
        add_face_contacts(box, triangle, plane, tolerances.margin(), contacts);
        // At the triangle's edge, another face of the box may be in deeper than that one.
        const auto as_deep = [&](const Contact& contact) { return contact.gap < least.gap + box_bevel; };
        if (least.gap > -box_bevel || std::ranges::any_of(std::span(contacts).subspan(before), as_deep))
            return;
    }
    if (least.feature == Separation::Feature::own_face) {
        add_pressing_points(box, Polygon(triangle), least.axis, tolerances.margin(), contacts);
    } else if (least.feature == Separation::Feature::edges) {
        add_edge_contacts(box, triangle, least, tolerances.margin(), contacts);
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

void add_contacts(const Convex& shape, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts) {
    if (shape.is_sphere()) return add_contacts(shape.capsule(), triangle, tolerances, contacts);
    if (rolls(shape)) {
        const std::size_t first = contacts.size();
        add_other_contacts(rolled_toward(shape, -proximity(axis_of(shape), triangle).normal), triangle,
                           tolerances, contacts);
        return drop_side_contacts(shape, contacts, first);
    }
    if (shape.round || shape.hull) return add_other_contacts(shape, triangle, tolerances, contacts);
    add_contacts(shape.box, triangle, tolerances, contacts);
}

}  // namespace diorama
