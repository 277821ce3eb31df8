#include "techniques/geometry/sweep.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/detail/float4.h"

// MSVC warns of attributes that it does not know.
#ifdef __GNUC__
#define DIORAMA_FLATTEN [[gnu::flatten]]
#else
#define DIORAMA_FLATTEN
#endif

namespace diorama {
namespace {

constexpr float contact_tolerance = 5e-5F;

/// Up to four segments, one in each lane: as a rule, the edges of a triangle.
struct SegmentLanes {
    SegmentLanes(vec3 start, vec3 end) : from(Vec3x4::all(start)), along(Vec3x4::all(end - start)) {}
    explicit SegmentLanes(const Triangle& triangle)
        : from(Vec3x4::of(triangle.a, triangle.b, triangle.c, triangle.c)),
          along(Vec3x4::of(triangle.b, triangle.c, triangle.a, triangle.a) - from) {}

    /// At the fraction `part / whole`, but not past an end; at the start unless `whole` is over `least`.
    Vec3x4 at(Float4 part, Float4 whole, float least) const {
        return from + along * min(max(where_over(whole, least, part / whole), 0), 1);
    }
    Vec3x4 closest_to(const Vec3x4& points) const {
        return at(dot(points - from, along), dot(along, along), 0);
    }
    /// The points on these, and on the others.
    std::pair<Vec3x4, Vec3x4> closest_between(const SegmentLanes& other) const {
        const Vec3x4 across = cross(along, other.along);
        const Float4 part = dot(cross(other.from - from, other.along), across);
        const Vec3x4 on_other = other.closest_to(at(part, dot(across, across), 1e-20F));
        return {closest_to(on_other), on_other};
    }

    Vec3x4 from;
    Vec3x4 along;
};

/// The first of the three lanes that holds the least.
int least_of_three(Float4 lanes) {
    const std::array<float, 4> values = lanes.values();
    const int lesser = values[1] < values[0] ? 1 : 0;
    return values[2] < values[lesser] ? 2 : lesser;
}

/// A triangle, with what every test of it needs.
struct EdgedTriangle {
    explicit EdgedTriangle(const Triangle& triangle)
        : corner(triangle.a), area_normal(triangle.area_normal()), edges(triangle) {}

    bool has_area() const { return glm::dot(area_normal, area_normal) > 1e-24F; }
    bool is_under(vec3 point) const {
        const Vec3x4 turns = cross(edges.along, Vec3x4::all(point) - edges.from);
        return at_most(0, dot(turns, Vec3x4::all(area_normal))) == 0b1111 && has_area();
    }
    vec3 closest_on_edges(vec3 point) const {
        const Vec3x4 closest = edges.closest_to(Vec3x4::all(point));
        const Vec3x4 way = closest - Vec3x4::all(point);
        return closest[least_of_three(dot(way, way))];
    }
    vec3 closest_to(vec3 point) const {
        if (!is_under(point)) return closest_on_edges(point);
        const vec3 normal = glm::normalize(area_normal);
        return point - normal * glm::dot(normal, point - corner);
    }

    vec3 corner;
    vec3 area_normal;
    SegmentLanes edges;
};

Aabb swept_bounds(const Capsule& capsule, vec3 displacement) {
    Aabb path = capsule.bounds();
    path.add(capsule.moved(displacement).bounds());
    return path.grown(contact_tolerance);
}

/// The fraction of `limit` at which the capsule first touches. The gap is a convex function of the
/// distance moved, so Newton's method never steps past a contact, and a rising gap means a miss.
std::optional<SweepHit> advance_to_contact(const Capsule& capsule, vec3 displacement,
                                           const Triangle& triangle, float limit) {
    const float least_closing = 1e-4F * glm::length(displacement);
    float fraction = 0;
    for (int iteration = 0;; ++iteration) {
        const Proximity nearest = proximity(capsule.moved(displacement * fraction), triangle);
        const float closing = -glm::dot(displacement, nearest.normal);
        if (!(closing > least_closing)) return std::nullopt;
        if (nearest.gap <= contact_tolerance || iteration == 24)
            return SweepHit{fraction, nearest.point, nearest.normal};
        fraction += nearest.gap / closing;
        if (fraction > limit) return std::nullopt;
    }
}

}  // namespace

std::optional<float> intersect(const Ray& ray, const Triangle& triangle) {
    // An edge's sign depends on its two corners alone, so the triangles that share it agree on it.
    const dvec3 direction(ray.direction);
    const dvec3 a = dvec3(triangle.a) - dvec3(ray.origin);
    const dvec3 b = dvec3(triangle.b) - dvec3(ray.origin);
    const dvec3 c = dvec3(triangle.c) - dvec3(ray.origin);
    const double u = glm::dot(direction, glm::cross(b, c));
    const double v = glm::dot(direction, glm::cross(c, a));
    const double w = glm::dot(direction, glm::cross(a, b));
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return std::nullopt;
    const dvec3 normal = glm::cross(b - a, c - a);
    const double facing = glm::dot(normal, direction);
    if (facing * facing <= 1e-20 * glm::dot(normal, normal)) return std::nullopt;
    const double distance = glm::dot(normal, a) / facing;
    return distance >= 0 ? std::optional(static_cast<float>(distance)) : std::nullopt;
}

std::optional<float> intersect_sphere(const Ray& ray, vec3 center, float radius) {
    const dvec3 direction = glm::normalize(dvec3(ray.direction));
    const dvec3 to_center = dvec3(center) - dvec3(ray.origin);
    const double nearest = glm::dot(to_center, direction);
    const dvec3 miss = to_center - direction * nearest;
    const double half_chord_squared = static_cast<double>(radius) * radius - glm::dot(miss, miss);
    if (!(half_chord_squared >= 0)) return std::nullopt;
    const double half_chord = std::sqrt(half_chord_squared);
    if (nearest + half_chord < 0) return std::nullopt;
    return static_cast<float>(nearest >= half_chord ? nearest - half_chord : nearest + half_chord);
}

bool lies_over(const Triangle& triangle, vec3 point) {
    return EdgedTriangle(triangle).is_under(point);
}

vec3 closest_point(const Triangle& triangle, vec3 point) {
    return EdgedTriangle(triangle).closest_to(point);
}

std::pair<vec3, vec3> closest_between_segments(vec3 from, vec3 to, vec3 other_from, vec3 other_to) {
    const auto [on_first, on_other] = SegmentLanes(from, to).closest_between({other_from, other_to});
    return {on_first[0], on_other[0]};
}

// Flattened, the lanes stay in registers from one step to the next.
DIORAMA_FLATTEN Proximity proximity(const Capsule& capsule, const Triangle& triangle) {
    const EdgedTriangle edged(triangle);
    vec3 face = edged.has_area() ? glm::normalize(edged.area_normal) : world_up;
    if (glm::dot(face, capsule.center() - triangle.a) < 0) face = -face;
    const float height_a = glm::dot(face, capsule.a - triangle.a);
    const float height_b = glm::dot(face, capsule.b - triangle.a);
    const float lowest = std::min(height_a, height_b);

    // Where the axis comes nearest to the plane, or goes through it.
    vec3 on_axis = height_a <= height_b ? capsule.a : capsule.b;
    if (lowest < 0 && height_a != height_b)
        on_axis = glm::mix(capsule.a, capsule.b, height_a / (height_a - height_b));
    if (edged.is_under(on_axis))
        return {lowest - capsule.radius, on_axis - face * std::max(lowest, 0.0F), face};

    vec3 on_triangle = edged.closest_on_edges(on_axis);
    float distance = glm::distance(on_axis, on_triangle);
    if (capsule.a != capsule.b) {
        const auto consider = [&](vec3 of_axis, vec3 of_triangle) {
            const float apart = glm::distance(of_axis, of_triangle);
            if (apart >= distance) return;
            distance = apart;
            on_axis = of_axis;
            on_triangle = of_triangle;
        };
        for (const vec3 end : {capsule.a, capsule.b}) {
            if (end != on_axis) consider(end, edged.closest_to(end));
        }
        const auto [of_axis, of_edges] = SegmentLanes(capsule.a, capsule.b).closest_between(edged.edges);
        const int edge = least_of_three(sqrt(dot(of_axis - of_edges, of_axis - of_edges)));
        consider(of_axis[edge], of_edges[edge]);
    }
    return {distance - capsule.radius, on_triangle,
            distance > 1e-6F ? (on_axis - on_triangle) / distance : face};
}

std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, const Triangle& triangle,
                              float limit) {
    if (!swept_bounds(capsule, displacement).overlaps(triangle.bounds())) return std::nullopt;
    const auto hit = advance_to_contact(capsule, displacement, triangle, limit);
    if (!hit) return std::nullopt;
    // A capsule that slides over a seam grazes the next triangle's edge without ever entering it.
    const Capsule core{capsule.a, capsule.b,
                       std::max(capsule.radius - 4 * contact_tolerance, capsule.radius / 2)};
    const bool enters =
        advance_to_contact(core, displacement, triangle, std::numeric_limits<float>::max()).has_value();
    return enters ? hit : std::nullopt;
}

std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement,
                              std::span<const Triangle> triangles) {
    const Aabb path = swept_bounds(capsule, displacement);
    std::optional<SweepHit> first;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (!path.overlaps(triangles[i].bounds())) continue;
        const auto hit = sweep(capsule, displacement, triangles[i], first ? first->fraction : 1);
        if (hit && (!first || hit->fraction < first->fraction))
            first = {hit->fraction, hit->point, hit->normal, i};
    }
    return first;
}

float rounding_near(vec3 point) {
    return 4 * std::numeric_limits<float>::epsilon() * max_component(glm::abs(point));
}

float Reach::safe_radius() const {
    return shape.radius + margin + 2 * contact_tolerance +
           rounding_near(glm::abs(shape.a) + glm::abs(displacement));
}

Aabb Reach::bounds() const {
    return swept_bounds({shape.a, shape.b, safe_radius()}, displacement);
}

}  // namespace diorama
