// A character walks over a floor, climbs a step, and stops at a wall.
#include "techniques/character/character.h"

#include <cstdio>

using namespace diorama;

int main() {
    // A stand-in world: the triangles of three boxes.
    const Aabb floor{{-5, -1, -10}, {5, 0, 5}};
    const Aabb step{{-5, 0, -10}, {5, 0.2F, -2}};
    const Aabb wall{{-5, 0, -5}, {5, 3, -4}};
    std::vector<Triangle> triangles;
    for (const Aabb& box : {floor, step, wall}) {
        for (const Triangle& triangle : triangles_of(Obb::of(box))) triangles.push_back(triangle);
    }
    // A real game would return only the triangles within `reach` of the capsule.
    const ObstacleQuery query = [&](const Capsule& /*capsule*/, float /*reach*/) {
        return Obstacles{triangles};
    };

    const CharacterSettings settings;
    CharacterState state;
    for (int tick = 0; tick < 180; ++tick) {
        step_character(settings, state, {.move = {0, 0, -1}}, 1.0F / 60, query);
        if (tick % 30 == 0) std::printf("its feet are at height %.2f, z %.2f\n", state.feet.y, state.feet.z);
    }
    const vec3 at_the_wall(0, step.max.y, wall.max.z + settings.shape.radius);
    return state.grounded && glm::distance(state.feet, at_the_wall) < 0.005F ? 0 : 1;
}
