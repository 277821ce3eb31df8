#include "techniques/portal/surface.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

struct Samples {
    std::vector<vec3> points;  ///< In the frame that they were taken in.
    std::size_t parallel = 0;  ///< How many lie on triangles that face exactly along its Z.
};

Samples sample_surface(const Pose& frame, float radius, float band, const SurfaceProbe& probe) {
    constexpr int steps = 3;
    const vec3 normal = frame.direction({0, 0, 1});
    Samples samples;
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            const vec3 start(vec2(column, row) * (radius / steps), band);
            const auto hit = probe({frame.point(start), -normal}, 2 * band);
            if (!hit) continue;
            samples.points.push_back(frame.local_point(hit->point));
            if (glm::distance(hit->normal, normal) < 2e-4F) ++samples.parallel;
        }
    }
    return samples;
}

/// The normal of the plane z = ax + by + c that fits the points by least squares.
std::optional<vec3> fitted_normal(const std::vector<vec3>& points) {
    vec3 mean(0);
    for (const vec3 point : points) mean += point / static_cast<float>(points.size());
    glm::mat2 spread(0);
    vec2 rise(0);
    for (const vec3 point : points) {
        const vec2 across(point - mean);
        spread += glm::outerProduct(across, across);
        rise += across * (point.z - mean.z);
    }
    const float trace = spread[0][0] + spread[1][1];
    if (glm::determinant(spread) <= 1e-3F * trace * trace) return std::nullopt;
    return glm::normalize(vec3(-(glm::inverse(spread) * rise), 1));
}

vec3 along_surface(vec3 direction, vec3 normal) {
    return direction - normal * glm::dot(direction, normal);
}

}  // namespace

SurfacePlane surface_plane(const SurfacePoint& hit, float trim, const SurfaceProbe& probe) {
    assert(is_unit(hit.normal) && trim >= 0 && probe);
    const float band = trim + 0.015F;
    Pose frame{hit.point, looking_along(-hit.normal)};
    vec3 normal = hit.normal;
    Samples samples;
    // Each circle corrects the tilt enough for the next, wider one to stay within the band.
    for (const float radius : {0.05F, 0.17F, 0.5F, 0.5F}) {
        samples = sample_surface(frame, radius, band, probe);
        if (2 * samples.parallel > samples.points.size()) continue;
        if (const auto fitted = fitted_normal(samples.points)) normal = frame.direction(*fitted);
        frame.rotation = looking_along(-normal);
    }

    std::vector<float> heights{0};
    for (const vec3 point : samples.points) {
        if (point.z > -trim - 0.001F) heights.push_back(point.z);
    }
    std::ranges::sort(heights);
    float base = std::min(0.0F, heights[heights.size() / 2]);
    if (base > -1e-4F) base = 0;
    const float roughness = base - heights.front();
    return {{hit.point + normal * base, normal}, roughness > 2e-4F ? roughness : 0};
}

bool is_wall(vec3 normal) {
    return std::abs(normal.y) < 0.17F;  // within 10° of plumb
}

std::vector<vec3> up_axes(vec3 normal, vec3 shot_direction, std::optional<vec3> asked, float wall_yaw) {
    assert(is_unit(normal));
    if (asked && !is_wall(normal) && glm::length(along_surface(*asked, normal)) > 1e-3F)
        return {glm::normalize(along_surface(*asked, normal))};
    if (std::abs(normal.y) < 0.985F) return {glm::normalize(along_surface(world_up, normal))};

    const quat room_frame = yaw_pitch_roll(wall_yaw);
    std::vector<vec3> axes{room_frame * vec3(0, 0, -1), room_frame * vec3(1, 0, 0)};
    if (std::abs(glm::dot(axes[1], shot_direction)) > std::abs(glm::dot(axes[0], shot_direction)) + 1e-4F)
        std::swap(axes[0], axes[1]);
    for (vec3& axis : axes)
        axis = glm::normalize(along_surface(glm::dot(axis, shot_direction) < -1e-4F ? -axis : axis, normal));
    return axes;
}

}  // namespace diorama
