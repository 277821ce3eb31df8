#include "techniques/character/steering.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {

vec2 without_dead_zone(vec2 stick, float dead_zone) {
    assert(dead_zone >= 0 && dead_zone < 1);
    const float length = glm::length(stick);
    if (length <= dead_zone) return vec2(0);
    return stick / length * std::min(1.0F, (length - dead_zone) / (1 - dead_zone));
}

vec2 stick_toward_pointer(const Camera& camera, vec3 feet, vec2 pointer, vec2 size, float dead_zone) {
    const vec2 screen = (pointer / size - 0.5F) * vec2(2, -2);
    const vec3 seen = camera.pose.local_point(feet);
    if (seen.z < 0) {
        const vec2 apart = screen - vec2(seen) / camera.lens.half_size_at(-seen.z);
        if (glm::length(apart * size / 2.0F) <= dead_zone) return vec2(0);
    }
    // The way to where the ray meets that level, times its slope, which leaves a direction above the horizon.
    const Ray ray = ray_through(camera, screen);
    const vec3 from = ray.origin - feet;
    const vec3 way = from * std::max(0.0F, -ray.direction.y) + ray.direction * std::max(from.y, 0.01F);

    const vec3 right = camera.pose.right();
    const vec2 stick(way.x * right.x + way.z * right.z, way.x * right.z - way.z * right.x);
    return glm::length(stick) > 1e-6F ? glm::normalize(stick) : vec2(0);
}

}  // namespace diorama
