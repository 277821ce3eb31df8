// Apart from third_person.cpp, so that a game with a character of its own needs nothing of character/.
#include "techniques/camera/third_person.h"
#include "techniques/character/controller.h"

namespace diorama {

void step_camera(const CameraSettings& settings, CameraState& state,
                 const ControllerSettings& controller_settings, ControllerState& controller,
                 const CameraInput& input, float seconds, const Casts& casts) {
    const CameraSubject subject{camera_target(controller_settings, controller), take_changes(controller),
                                controller.stick};
    step_camera(settings, state, subject, input, seconds, casts);
    set_view(controller, state.rig.follow.yaw, state.rig.follow.pitch);
}

}  // namespace diorama
