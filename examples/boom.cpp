// A follow camera whose target backs toward a wall. The boom (spring arm) shortens to stay out of the wall.
#include "techniques/camera/boom.h"

#include <cstdio>

using namespace diorama;

int main() {
    // A stand-in world: one infinite wall, 5 m behind the start. In a game, query your physics engine here.
    const Plane wall = Plane::through({0, 0, 5}, {0, 0, -1});
    const BoomQueries queries{
        .sweep =
            [&](const Ray& ray, float radius, float length) {
                const float approach = -glm::dot(ray.direction, wall.normal);
                const float gap = wall.distance(ray.origin) - radius;
                return approach > 0 ? glm::clamp(gap / approach, 0.0F, length) : length;
            },
        .clearance = [&](vec3 point, float limit) { return glm::min(wall.distance(point), limit); }};

    const Framing framing;
    FollowTarget target{.velocity = {0, 0, 1}};
    FollowState follow = follow_from_behind(framing, target);
    BoomState boom_state;
    BoomResult boom;
    float least_gap = wall.distance(target.feet);

    constexpr float seconds = 1.0F / 60;
    for (int tick = 0; tick < 240; ++tick) {
        target.feet += target.velocity * seconds;
        step_follow({}, framing, follow, target, seconds);
        boom = step_boom({}, boom_state, {.shot = follow_shot(follow, target), .pull = true}, {}, queries,
                         seconds);
        least_gap = glm::min(least_gap, wall.distance(boom.camera.pose.position));
        if (tick % 60 == 0) std::printf("the boom is %.2f m long\n", boom.length);
    }
    return least_gap >= lens_radius(boom.camera.lens) && boom.length < 1 ? 0 : 1;
}
