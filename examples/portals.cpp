// A ball rolls into one portal and out of another, and a camera finds what it must draw through them.
#include <cstdio>

#include "techniques/portal/views.h"

using namespace diorama;

int main() {
    // A stand-in world: two openings that face each other 6 m apart, and a ball.
    const vec2 half_size(0.6F, 1.05F);
    const Opening blue{{{0, 1.05F, -3}}, half_size};
    const Opening orange{{{0, 1.05F, 3}, yaw_pitch_roll(glm::pi<float>())}, half_size};
    const std::array gates{link(blue, orange), link(orange, blue)};
    Pose ball{{0.2F, 0.1F, 0}};
    vec3 velocity(0, 0, -4);

    for (int tick = 0; tick < 60; ++tick) {
        const vec3 from = ball.position;
        ball.position += velocity / 60.0F;
        const Passage passage = pass_through(gates, from, ball.position);
        ball = passage.map * ball;
        velocity = passage.map.direction(velocity);
    }
    std::printf("the ball is at %.2f, %.2f, %.2f\n", ball.position.x, ball.position.y, ball.position.z);

    // A renderer draws each view with its own camera, clip plane and scissor, inside its parent's opening.
    const std::vector<View> views = find_views({.pose = {{0, 1.5F, 0}}}, gates, 4);
    for (const View& view : views)
        std::printf("at depth %d the eye is at z %.0f\n", view.depth, view.camera.pose.position.z);

    // The ball travelled 3 m to the blue portal, then 1 m from the orange one.
    return glm::distance(ball.position, vec3(0.2F, 0.1F, 2)) < 1e-3F && views.size() == 5 ? 0 : 1;
}
