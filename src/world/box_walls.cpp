#include "world/box_walls.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama {

float yaw_of_box_walls(std::span<const Object* const> objects) {
    constexpr float least_edge = 1.5F;
    std::array<float, 900> areas{};  // By tenths of a degree, within a right angle.
    float best_area = 0;
    float best_yaw = 0;
    for (const Object* object : objects) {
        if (object->kind != Kind::box || object->body || object->moving()) continue;
        const vec3 size = object->size;
        const float length = std::max(size.x, size.z);
        if (std::abs(object->pose.up().y) < 0.9999F || std::min(length, size.y) < least_edge ||
            3 * std::min(size.x, size.z) > length)
            continue;
        const float yaw = std::remainder(yaw_of(object->pose.forward()), glm::half_pi<float>());
        const long tenths = std::lround(glm::degrees(yaw) * 10);
        const float area = areas[(tenths + 900) % 900] += length * size.y;
        if (area <= best_area) continue;
        best_area = area;
        best_yaw = std::abs(yaw) < 1e-6F ? 0 : yaw;
    }
    return best_yaw;
}

}  // namespace diorama
