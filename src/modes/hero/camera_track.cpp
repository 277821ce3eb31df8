#include "modes/hero/camera_track.h"

namespace diorama {

void CameraTrack::move(GameCamera& camera, std::int64_t tick, const Pose& pose, const Pose& map,
                       const Pose& passage) {
    // While the camera stays on its side of a gate, the hero's crossing and the change of map cancel.
    const Pose jump = map * passage * inverse(map_);
    const vec3 before = camera.now.pose.position;
    if (glm::distance(jump.point(before), before) > 0.01F || std::abs(jump.rotation.w) < 0.9999F) {
        camera.previous = jump * camera.previous;
        camera.now.pose = jump * camera.now.pose;
        ++camera.teleports;
    }
    // A move between two ticks, such as the mouse's, shows whole in the very next picture.
    if (std::exchange(tick_, tick) == tick && pose != camera.now.pose) {
        camera.previous.position += pose.position - camera.now.pose.position;
        camera.previous.rotation = glm::normalize(pose.rotation * glm::conjugate(camera.now.pose.rotation) *
                                                  camera.previous.rotation);
    }
    camera.now.pose = pose;
    map_ = map;
}

void CameraTrack::cut(GameCamera& camera, std::int64_t tick, const Pose& pose, const Pose& map) {
    camera.cut_to(pose);
    tick_ = tick;
    map_ = map;
}

}  // namespace diorama
