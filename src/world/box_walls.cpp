#include "world/box_walls.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/structure.h"

namespace diorama {

namespace {

constexpr float least_edge = 1.5F;

bool is_shaped_like_wall(const Object& object, vec3 size) {
    const float length = std::max(size.x, size.z);
    return !object.body && !object.moving() && std::abs(object.pose.up().y) >= 0.9999F &&
           std::min(length, size.y) >= least_edge && 3 * std::min(size.x, size.z) <= length;
}

}  // namespace

bool is_large_panel(const Object& object) {
    const glm::ivec3 long_edges(glm::greaterThanEqual(object.size, vec3(least_edge)));
    return object.kind == Kind::box && long_edges.x + long_edges.y + long_edges.z >= 2;
}

bool is_box_wall(const Object& object) {
    return object.kind == Kind::box && is_shaped_like_wall(object, object.size);
}

float yaw_of_box_walls(std::span<const Object* const> objects) {
    std::array<float, 900> areas{};  // By tenths of a degree, within a right angle.
    float best_area = 0;
    float best_yaw = 0;
    for (const Object* object : objects) {
        const bool is_built = has_form(*object, Structure::Form::wall);
        const vec3 size = is_built ? object->structure->size : object->size;
        if ((object->kind != Kind::box && !is_built) || !is_shaped_like_wall(*object, size)) continue;
        const float length = std::max(size.x, size.z);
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
