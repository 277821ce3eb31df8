// Exact frustum tests. A wall fills the screen although all its corners are outside, and a marker is moved
// back into view.
#include <cstdio>

#include "techniques/visibility/on_screen.h"
#include "techniques/visibility/screen_offset.h"

using namespace diorama;

int main() {
    const Camera camera{.pose = {{0, 1.5F, 0}}, .lens = {.fov_degrees = 90, .aspect = 1}};
    const Frustum frustum(camera);

    // A stand-in world: two oriented boxes.
    const Obb wall{{{0, 1.5F, -2}}, {20, 20, 0.1F}};
    Obb marker{{{9, 1.5F, -5}}, vec3(0.5F)};

    const Visibility of_wall = visibility_of(frustum, wall);
    std::printf("the wall is %s\n", of_wall.partial ? "on screen" : "off screen");

    const vec3 move =
        screen_offset(frustum, {&marker, 1}, marker.pose.position, Fit::total).value_or(vec3(0));
    marker.pose.position += move;
    std::printf("the marker moves %.2f m to the left\n", -move.x);

    // The marker's nearest face is 4.5 m away. At that depth, the edge of the screen is 4.5 m to the right.
    const bool is_at_the_edge = std::abs(marker.pose.position.x + 0.5F - 4.5F) < 1e-3F;
    return of_wall.partial && !of_wall.total && is_at_the_edge ? 0 : 1;
}
