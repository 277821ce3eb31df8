// The complete camera, following a character that the game moves itself. As the character backs up to a wall,
// the camera moves in early. When no room is left, the camera goes behind the wall and the wall fades.
#include <cstdio>

#include "plane_room.h"
#include "techniques/camera/third_person.h"

using namespace diorama;

int main() {
    const PlaneRoom room;
    const CameraSettings settings;
    CameraState camera;
    CameraTarget target{.velocity = {0, 0, 1}};

    constexpr float seconds = 1.0F / 60;
    for (int tick = 0; tick < 280; ++tick) {
        target.feet += target.velocity * seconds;
        step_camera(settings, camera, {target}, {.aspect = 16.0F / 9}, seconds, room);
        const float hole = camera.hole_strength(PlaneRoom::back_wall);
        if (tick % 40 == 39) std::printf("boom %.2f m, hole %.2f\n", camera.shot.boom.length, hole);
    }
    const CameraCuts cuts = camera_cuts(camera);
    return camera.shot.boom.length < 1.5F && cuts.hole && cuts.fourth_walls.size() == 1 ? 0 : 1;
}
