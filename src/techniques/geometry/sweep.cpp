#include "techniques/geometry/sweep.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace diorama {
namespace {

constexpr float contact_tolerance = 5e-5F;

vec3 closest_on_segment(vec3 from, vec3 to, vec3 point) {
    const vec3 along = to - from;
    const float length_squared = glm::dot(along, along);
    if (length_squared == 0) return from;
    return from + along * std::clamp(glm::dot(point - from, along) / length_squared, 0.0F, 1.0F);
}

/// The share of `limit` at which the capsule first touches. The gap is a convex function of the
/// distance moved, so Newton's method never steps past a contact, and a rising gap means a miss.
std::optional<SweepHit> advance_to_contact(const Capsule& capsule, vec3 displacement,
                                           const Triangle& triangle, float limit) {
    const float least_closing = 1e-4F * glm::length(displacement);
    float share = 0;
    for (int iteration = 0;; ++iteration) {
        const Proximity nearest = proximity(capsule.moved(displacement * share), triangle);
        const float closing = -glm::dot(displacement, nearest.normal);
        if (closing <= least_closing) return std::nullopt;
        if (nearest.gap <= contact_tolerance || iteration == 24)
            return SweepHit{share, nearest.point, nearest.normal};
        share += nearest.gap / closing;
        if (share > limit) return std::nullopt;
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
    if (distance < 0) return std::nullopt;
    return static_cast<float>(distance);
}

std::optional<float> intersect_sphere(const Ray& ray, vec3 center, float radius) {
    const dvec3 direction = glm::normalize(dvec3(ray.direction));
    const dvec3 to_center = dvec3(center) - dvec3(ray.origin);
    const double nearest = glm::dot(to_center, direction);
    const dvec3 miss = to_center - direction * nearest;
    const double half_chord_squared = static_cast<double>(radius) * radius - glm::dot(miss, miss);
    if (half_chord_squared < 0) return std::nullopt;
    const double half_chord = std::sqrt(half_chord_squared);
    if (nearest + half_chord < 0) return std::nullopt;
    return static_cast<float>(nearest >= half_chord ? nearest - half_chord : nearest + half_chord);
}

bool lies_over(const Triangle& triangle, vec3 point) {
    const vec3 normal = triangle.area_normal();
    const auto inside = [&](vec3 from, vec3 to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    return glm::dot(normal, normal) > 1e-24F && inside(triangle.a, triangle.b) &&
           inside(triangle.b, triangle.c) && inside(triangle.c, triangle.a);
}

vec3 closest_point(const Triangle& triangle, vec3 point) {
    if (lies_over(triangle, point)) {
        const vec3 normal = glm::normalize(triangle.area_normal());
        return point - normal * glm::dot(normal, point - triangle.a);
    }
    vec3 best = closest_on_segment(triangle.a, triangle.b, point);
    for (const vec3 other : {closest_on_segment(triangle.b, triangle.c, point),
                             closest_on_segment(triangle.c, triangle.a, point)}) {
        if (glm::dot(other - point, other - point) < glm::dot(best - point, best - point)) best = other;
    }
    return best;
}

std::pair<vec3, vec3> closest_between_segments(vec3 from, vec3 to, vec3 other_from, vec3 other_to) {
    const vec3 along = to - from;
    const vec3 other_along = other_to - other_from;
    const vec3 across = glm::cross(along, other_along);
    const float across_squared = glm::dot(across, across);
    const float share = across_squared > 1e-20F
                            ? glm::dot(glm::cross(other_from - from, other_along), across) / across_squared
                            : 0;
    const vec3 on_other =
        closest_on_segment(other_from, other_to, from + along * std::clamp(share, 0.0F, 1.0F));
    return {closest_on_segment(from, to, on_other), on_other};
}

Proximity proximity(const Capsule& capsule, const Triangle& triangle) {
    const vec3 area_normal = triangle.area_normal();
    vec3 face = glm::dot(area_normal, area_normal) > 1e-24F ? glm::normalize(area_normal) : world_up;
    if (glm::dot(face, capsule.center() - triangle.a) < 0) face = -face;
    const float height_a = glm::dot(face, capsule.a - triangle.a);
    const float height_b = glm::dot(face, capsule.b - triangle.a);
    const float lowest = std::min(height_a, height_b);

    // Where the axis comes nearest to the plane, or goes through it.
    vec3 on_axis = height_a <= height_b ? capsule.a : capsule.b;
    if (lowest < 0 && height_a != height_b)
        on_axis = glm::mix(capsule.a, capsule.b, height_a / (height_a - height_b));
    if (lies_over(triangle, on_axis))
        return {lowest - capsule.radius, on_axis - face * std::max(lowest, 0.0F), face};

    vec3 on_triangle = closest_point(triangle, on_axis);
    if (capsule.a != capsule.b) {
        const auto consider = [&](const std::pair<vec3, vec3>& pair) {
            if (glm::distance(pair.first, pair.second) < glm::distance(on_axis, on_triangle)) {
                std::tie(on_axis, on_triangle) = pair;
            }
        };
        consider({capsule.a, closest_point(triangle, capsule.a)});
        consider({capsule.b, closest_point(triangle, capsule.b)});
        consider(closest_between_segments(capsule.a, capsule.b, triangle.a, triangle.b));
        consider(closest_between_segments(capsule.a, capsule.b, triangle.b, triangle.c));
        consider(closest_between_segments(capsule.a, capsule.b, triangle.c, triangle.a));
    }
    const float distance = glm::distance(on_axis, on_triangle);
    return {distance - capsule.radius, on_triangle,
            distance > 1e-6F ? (on_axis - on_triangle) / distance : face};
}

std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement,
                              std::span<const Triangle> triangles) {
    Aabb path = capsule.bounds();
    path.add(capsule.moved(displacement).bounds());
    path = path.grown(contact_tolerance);
    const Capsule core{capsule.a, capsule.b,
                       std::max(capsule.radius - 4 * contact_tolerance, capsule.radius / 2)};
    std::optional<SweepHit> first;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (!path.overlaps(triangles[i].bounds())) continue;
        auto hit = advance_to_contact(capsule, displacement, triangles[i], first ? first->share : 1);
        if (!hit || (first && hit->share >= first->share)) continue;
        // A capsule that slides over a seam grazes the next triangle's edge without ever entering it.
        if (!advance_to_contact(core, displacement, triangles[i], std::numeric_limits<float>::max()))
            continue;
        hit->triangle = i;
        first = hit;
    }
    return first;
}

}  // namespace diorama
