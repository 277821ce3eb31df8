#include "modes/stage.h"

namespace diorama {

void Stage::log(std::string_view type, std::string name) {
    constexpr std::size_t most_events = 100'000;
    if (events.size() == most_events) events.pop_front();
    events.push_back({tick, type, std::move(name)});
}

Camera Stage::camera_at(float blend) const {
    const Pose between = interpolate(camera.previous, camera.now.pose, blend);
    return {pass_through(world.gates(), camera.now.pose.position, between.position).map * between,
            camera.now.lens};
}

}  // namespace diorama
