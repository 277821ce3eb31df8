#include "visibility/oracle.h"

#include <algorithm>
#include <cstdlib>

namespace diorama::test {
namespace {

using Hull = std::array<dvec3, 8>;

constexpr std::array<std::array<std::size_t, 4>, 6> hull_faces{
    {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}};

template <typename Corner>
Hull hull_of(const Pose& pose, Corner&& corner_at) {
    Hull hull{};
    for (unsigned i = 0; i < hull.size(); ++i) {
        const dvec3 sign((i & 1U) ? 1 : -1, (i & 2U) ? 1 : -1, (i & 4U) ? 1 : -1);
        hull[i] = dvec3(pose.position) + glm::normalize(glm::dquat(pose.rotation)) * corner_at(sign);
    }
    return hull;
}

Hull hull_of(const Camera& camera) {
    return hull_of(camera.pose, [&lens = camera.lens](dvec3 sign) {
        const double depth = sign.z > 0 ? lens.far_distance : lens.near_distance;
        const double half = lens.orthographic()
                                ? lens.ortho_half_height
                                : depth * std::tan(glm::radians(static_cast<double>(lens.fov_degrees)) / 2);
        return dvec3(sign.x * half * lens.aspect, sign.y * half, -depth);
    });
}

/// The normal, facing in, and the offset.
std::array<glm::dvec4, 6> planes_of(const Hull& hull, double slack) {
    dvec3 middle(0);
    for (const dvec3 corner : hull) middle += corner / 8.0;
    std::array<glm::dvec4, 6> planes{};
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const auto [a, b, c, d] = hull_faces[i];
        dvec3 normal = glm::normalize(glm::cross(hull[c] - hull[a], hull[d] - hull[b]));
        if (glm::dot(normal, middle - hull[a]) < 0) normal = -normal;
        planes[i] = {normal, slack - glm::dot(normal, hull[a])};
    }
    return planes;
}

bool survives_clipping(std::vector<dvec3> polygon, const std::array<glm::dvec4, 6>& planes) {
    std::vector<dvec3> kept;
    for (const glm::dvec4 plane : planes) {
        kept.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const dvec3 next = polygon[(i + 1) % polygon.size()];
            const double here = glm::dot(plane, {polygon[i], 1});
            const double there = glm::dot(plane, {next, 1});
            if (here >= 0) kept.push_back(polygon[i]);
            if ((here >= 0) != (there >= 0))
                kept.push_back(glm::mix(polygon[i], next, here / (here - there)));
        }
        polygon.swap(kept);
    }
    return !polygon.empty();
}

}  // namespace

bool holds_by_clipping(const Camera& camera, const Obb& box, Fit fit, double slack) {
    const Hull frustum = hull_of(camera);
    const auto planes = planes_of(frustum, slack);
    const Hull corners = hull_of(box.pose, [&](dvec3 sign) { return sign * dvec3(box.half_size); });
    const auto inside = [&](dvec3 point) { return survives_clipping({point}, planes); };
    if (fit == Fit::center) return inside(box.pose.position);
    if (fit == Fit::total) return std::all_of(corners.begin(), corners.end(), inside);
    for (const auto& [a, b, c, d] : hull_faces) {
        if (survives_clipping({corners[a], corners[b], corners[c], corners[d]}, planes)) return true;
    }
    // No face meets the frustum, so the box holds all of it or none.
    const vec3 within = box.pose.local_point(glm::mix(frustum[0], frustum[7], 0.5));
    return Aabb::around(vec3(0), box.half_size).contains(within);
}

std::optional<bool> clear_answer(const Camera& camera, const Obb& box, Fit fit) {
    constexpr double hair = 1e-9;
    const bool answer = holds_by_clipping(camera, box, fit, hair);
    return !answer || holds_by_clipping(camera, box, fit, -hair) ? std::optional(answer) : std::nullopt;
}

Camera random_camera(Random& random) {
    Camera camera{random.pose(50)};
    Lens& lens = camera.lens;
    lens.fov_degrees = random.between(10, 150);
    if (random.between(0, 1) < 0.3F) lens.ortho_half_height = random.between(0.5F, 8);
    lens.near_distance = random.between(0.01F, 2);
    lens.far_distance = lens.near_distance + random.between(0.5F, 20);
    lens.aspect = random.between(0.4F, 3);
    return camera;
}

Obb random_box(Random& random, const Camera& camera) {
    const float depth = random.between(-0.3F, 1.3F) * camera.lens.far_distance;
    const vec2 aside = vec2(random.point(1.8F)) * camera.lens.half_size_at(std::abs(depth));
    const float scale = std::exp(random.between(-4, 4));
    Obb box{{camera.pose.point(vec3(aside, -depth)), random.rotation()},
            scale * random.between(vec3(0.02F), vec3(1))};
    const float kind = random.between(0, 1);
    if (kind < 0.15F) box.half_size.y = 0;
    if (kind < 0.03F) box.half_size.x = 0;
    if (kind > 0.9F) box.pose.rotation = camera.pose.rotation;
    return box;
}

int case_count(int usual, int thorough) {
    return std::getenv("DIORAMA_THOROUGH") ? thorough : usual;
}

}  // namespace diorama::test
