// The character and camera using only the `Casts` interface. The player turns around and runs up to a wall.
#include "techniques/camera/third_person.h"

#include <cstdio>

#include "plane_room.h"
#include "techniques/character/cast_controller.h"

using namespace diorama;

int main() {
    const PlaneRoom room;
    const ControllerSettings hero_settings;
    const CameraSettings camera_settings;
    ControllerState hero;
    CameraState camera;
    teleport_controller(hero_settings, hero, {}, {.feet = vec3(0)}, room);

    constexpr float seconds = 1.0F / 60;
    for (int tick = 0; tick < 240; ++tick) {
        const ControllerInput turn{.look = {glm::pi<float>(), 0}};
        const ControllerInput run{.move = {0, 1}, .run = true, .jump = tick == 80};
        step_controller(hero_settings, hero, tick < 61 ? turn : run, seconds, room);
        step_camera(camera_settings, camera, hero_settings, hero, {}, seconds, room);
        if (tick % 30 == 0)
            std::printf("feet at z %.2f, eye at z %.2f\n", hero.character.feet.z,
                        camera.camera().pose.position.z);
    }
    const vec3 at_the_wall(0, 0, PlaneRoom::wall_z - hero_settings.character.shape.radius);
    return glm::distance(hero.character.feet, at_the_wall) < 0.05F && camera.camera().pose.position.z < 2 ? 0
                                                                                                          : 1;
}
