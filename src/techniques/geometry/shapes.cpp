#include "techniques/geometry/shapes.h"

namespace diorama {

std::array<vec3, 8> Obb::corners() const {
    const mat3 axes = glm::mat3_cast(pose.rotation);
    std::array<vec3, 8> result{};
    for (unsigned i = 0; i < result.size(); ++i) {
        const vec3 sign((i & 1U) ? 1 : -1, (i & 2U) ? 1 : -1, (i & 4U) ? 1 : -1);
        result[i] = pose.position + axes * (sign * half_size);
    }
    return result;
}

Aabb Obb::bounds() const {
    const mat3 axes = glm::mat3_cast(pose.rotation);
    return Aabb::around(pose.position, glm::abs(axes[0]) * half_size.x + glm::abs(axes[1]) * half_size.y +
                                           glm::abs(axes[2]) * half_size.z);
}

std::array<Triangle, 12> triangles_of(const Obb& box) {
    constexpr std::array<std::array<int, 4>, 6> faces{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    const auto corners = box.corners();
    std::array<Triangle, 12> result{};
    std::size_t count = 0;
    for (const auto& [a, b, c, d] : faces) {
        result[count++] = {corners[a], corners[b], corners[c]};
        result[count++] = {corners[a], corners[c], corners[d]};
    }
    return result;
}

}  // namespace diorama
