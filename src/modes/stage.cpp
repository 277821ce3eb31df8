#include "modes/stage.h"

namespace diorama {

Event Stage::log(std::string_view type, std::string_view name) {
    constexpr std::size_t most_events = 100'000;
    if (events.size() == most_events) events.erase(events.begin(), events.begin() + most_events / 10);
    auto kept = event_names.find(name);
    if (kept == event_names.end()) kept = event_names.emplace(name).first;
    events.push_back({tick, type, *kept});
    return events.back();
}

Camera GameCamera::at(float blend, const World& world) const {
    const Pose between = interpolate(previous, now.pose, blend);
    return {pass_through(world.gates(), now.pose.position, between.position).map * between, now.lens};
}

}  // namespace diorama
