// Moves the game camera along with the hero, which may be on the other side of a gate.
#pragma once

#include "modes/stage.h"

namespace diorama {

class CameraTrack {
public:
    /// `pose` is where the camera really is, and `map` leads there from the hero's frame. `passage` is
    /// through the gates that the hero has crossed since the last call.
    void move(GameCamera& camera, std::int64_t tick, const Pose& pose, const Pose& map, const Pose& passage);
    void cut(GameCamera& camera, std::int64_t tick, const Pose& pose, const Pose& map);

    /// From the hero's frame to the camera's.
    const Pose& map() const { return map_; }

private:
    Pose map_;
    std::int64_t tick_ = 0;
};

}  // namespace diorama
