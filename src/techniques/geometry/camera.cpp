#include "techniques/geometry/camera.h"

#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

vec2 Lens::half_size_at(float distance) const {
    const float half_height =
        orthographic() ? ortho_half_height : distance * std::tan(glm::radians(fov_degrees) / 2);
    return {half_height * aspect, half_height};
}

std::string_view fault_of(const Lens& lens) {
    if (!lens.orthographic() && lens.near_distance <= 0)
        return "near must be above 0 for a perspective camera";
    return lens.far_distance > lens.near_distance ? "" : "far must be beyond near";
}

// The plain `perspective` and `ortho` would follow the GLM_FORCE_ macros of whoever compiles this.
mat4 projection_matrix(const Lens& lens) {
    if (!lens.orthographic()) {
        return glm::perspectiveRH_NO(glm::radians(lens.fov_degrees), lens.aspect, lens.near_distance,
                                     lens.far_distance);
    }
    const vec2 half = lens.half_size_at(0);
    return glm::orthoRH_NO(-half.x, half.x, -half.y, half.y, lens.near_distance, lens.far_distance);
}

mat4 view_projection(const Camera& camera) {
    return projection_matrix(camera.lens) * to_matrix(inverse(camera.pose));
}

Ray ray_through(const Camera& camera, vec2 screen) {
    const vec2 across = screen * camera.lens.half_size_at(1);
    if (camera.lens.orthographic()) return {camera.pose.point(vec3(across, 0)), camera.pose.forward()};
    return {camera.pose.position, glm::normalize(camera.pose.direction(vec3(across, -1)))};
}

std::array<vec3, 8> frustum_corners(const Camera& camera, float distance) {
    std::array<vec3, 8> corners{};
    for (unsigned i = 0; i < corners.size(); ++i) {
        const float depth = (i & 4U) ? distance : camera.lens.near_distance;
        const vec2 sign((i & 1U) ? 1 : -1, (i & 2U) ? 1 : -1);
        corners[i] = camera.pose.point(vec3(sign * camera.lens.half_size_at(depth), -depth));
    }
    return corners;
}

}  // namespace diorama
