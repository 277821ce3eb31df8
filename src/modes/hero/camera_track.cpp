#include "modes/hero/camera_track.h"

namespace diorama {

void CameraTrack::move(GameCamera& camera, const Pose& pose, const Pose& map, const Pose& passage) {
    // While the camera stays on its side of a gate, the hero's crossing and the change of map cancel.
    const Pose jump = map * passage * inverse(map_);
    const vec3 before = camera.now.pose.position;
    if (glm::distance(jump.point(before), before) > 0.01F || std::abs(jump.rotation.w) < 0.9999F) {
        camera.previous = jump * camera.previous;
        ++camera.teleports;
    }
    camera.now.pose = pose;
    map_ = map;
}

void CameraTrack::cut(GameCamera& camera, const Pose& pose, const Pose& map) {
    camera.cut_to(pose);
    map_ = map;
}

}  // namespace diorama
