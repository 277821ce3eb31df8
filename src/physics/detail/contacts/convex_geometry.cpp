#include "physics/detail/contacts/convex_geometry.h"

#include <algorithm>

#include "physics/detail/contacts/box_contacts.h"
#include "physics/detail/contacts/polyhedron.h"
#include "physics/detail/contacts/rolling.h"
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

/// `to_sphere` gives the contact of a convex shape with a sphere.
template <typename ToSphere>
Contact nearest_along(const Capsule& capsule, const ToSphere& to_sphere) {
    // The distance is convex along the axis, so its slope says which half holds the least.
    vec3 low = capsule.a;
    vec3 high = capsule.b;
    for (int i = 0; i < 16 && low != high; ++i) {
        const vec3 middle = (low + high) * 0.5F;
        (glm::dot(to_sphere(middle, 0.0F).normal, high - low) > 0 ? high : low) = middle;
    }
    return to_sphere((low + high) * 0.5F, capsule.radius);
}

Contact nearest_contact(const Convex& round, const Convex& other) {
    if (other.round) return nearest_contact(round.capsule(), other.capsule());
    if (!other.hull)
        return nearest_along(round.capsule(), [&](vec3 center, float radius) {
            return sphere_contact(center, radius, other.box);
        });
    const Polyhedron solid(other);
    return nearest_along(round.capsule(),
                         [&](vec3 center, float radius) { return solid.nearest_to(center, radius); });
}

/// The widest gap of a point that is kept beside one which touches.
constexpr float widest_side_gap = 0.02F;

/// What lies along a capsule has to be held at both ends, or it rocks.
void add_ends(const Capsule& capsule, const Convex& other, vec3 normal, std::vector<Contact>& contacts) {
    if (std::abs(glm::dot(glm::normalize(capsule.b - capsule.a), normal)) > 0.1F) return;
    if (!other.round) {
        const Polyhedron solid(other);
        const std::size_t face = solid.face_toward(normal);
        if (glm::dot(solid.plane(face).normal, normal) > 0.995F)
            solid.add_points_over(face, std::array{capsule.a, capsule.b}, capsule.radius, widest_side_gap,
                                  contacts);
        return;
    }
    if (other.is_sphere()) return;
    const Capsule beside = other.capsule();
    for (const vec3 end : {capsule.a, capsule.b}) {
        const vec3 across = closest_between_segments(end, end, beside.a, beside.b).second;
        const Contact there = nearest_contact(capsule, Capsule::sphere(across, beside.radius));
        if (glm::dot(there.normal, normal) > 0.995F && there.gap < widest_side_gap) contacts.push_back(there);
    }
}

/// Rolled toward the other, if it rolls.
Convex as_met_by(const Convex& shape, const Convex& other) {
    if (!rolls(shape)) return shape;
    const Capsule axis = axis_of(shape);
    if (rolls(other)) return rolled_toward(shape, -nearest_contact(axis, axis_of(other)).normal);
    if (other.round) return rolled_toward(shape, -nearest_contact(axis, other.capsule()).normal);
    if (!other.hull) {
        const auto to_box = [&](vec3 center, float radius) {
            return sphere_contact(center, radius, other.box);
        };
        return rolled_toward(shape, -nearest_along(axis, to_box).normal);
    }
    return rolled_toward(shape, -Polyhedron(other).nearest_to(shape.box.pose.position, 0).normal);
}

void add_hull_contacts(const Convex& shape, const Convex& other, std::vector<Contact>& contacts) {
    if (separation(shape.box, other.box, widest_side_gap).gap > widest_side_gap) return;
    const Polyhedron own(as_met_by(shape, other));
    const Polyhedron theirs(as_met_by(other, shape));
    const Separation apart = separation(own, theirs, touching_gap);
    if (apart.gap > touching_gap) return;
    // Two round ends give dozens of points.
    thread_local std::vector<Contact> found;
    found.clear();
    add_contacts(own, theirs, apart, widest_side_gap, found);
    for (const Convex* each : {&shape, &other}) {
        if (rolls(*each)) drop_side_contacts(*each, found, 0);
    }
    reduce_contacts(found);
    contacts.insert(contacts.end(), found.begin(), found.end());
}

/// A hull lies within its box, so a wide gap between boxes will do.
template <typename Other, typename OtherBounds>
Separation hull_separation(const Convex& shape, const Other& other, const OtherBounds& bounds) {
    const Separation rough = separation(shape.box, bounds);
    if (rough.gap > widest_side_gap) return rough;
    return separation(Polyhedron(shape), Polyhedron(other), widest_side_gap);
}

}  // namespace

Separation separation(const Convex& shape, const Convex& other) {
    if (!shape.round && !other.round) {
        if (!shape.hull && !other.hull) return separation(shape.box, other.box);
        return hull_separation(shape, other, other.box);
    }
    const Contact nearest =
        shape.round ? nearest_contact(shape, other) : reversed(nearest_contact(other, shape));
    return {nearest.gap, nearest.normal};
}

Separation separation(const Convex& shape, const Triangle& triangle) {
    if (shape.hull) return hull_separation(shape, triangle, triangle);
    if (!shape.round) return separation(shape.box, triangle);
    const Proximity nearest = proximity(shape.capsule(), triangle);
    return {nearest.gap, nearest.normal};
}

void add_contacts(const Convex& shape, const Convex& other, std::vector<Contact>& contacts) {
    if (!shape.round && !other.round) {
        return shape.hull || other.hull ? add_hull_contacts(shape, other, contacts)
                                        : add_contacts(shape.box, other.box, contacts);
    }
    if (!shape.round) {
        const std::size_t first = contacts.size();
        add_contacts(other, shape, contacts);
        for (Contact& contact : std::span(contacts).subspan(first)) contact = reversed(contact);
        return;
    }
    if (other.hull && separation(shape.box, other.box, widest_side_gap).gap > widest_side_gap) return;
    const Convex met = as_met_by(other, shape);
    const Contact nearest = nearest_contact(shape, met);
    if (!is_touching(nearest)) return;
    contacts.push_back(nearest);
    if (!shape.is_sphere()) add_ends(shape.capsule(), met, nearest.normal, contacts);
}

}  // namespace diorama
