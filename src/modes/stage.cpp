#include "modes/stage.h"

namespace diorama {

void Stage::log(std::string_view type, std::string name) {
    constexpr std::size_t most_events = 100'000;
    if (events.size() == most_events) events.pop_front();
    events.push_back({tick, type, std::move(name)});
}

Camera GameCamera::at(float blend, const World& world) const {
    const Pose between = interpolate(previous, now.pose, blend);
    return {pass_through(world.gates(), now.pose.position, between.position).map * between, now.lens};
}

}  // namespace diorama
