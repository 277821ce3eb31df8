#include "modes/stage.h"

namespace diorama {

Stage::Stage(std::filesystem::path assets, Sources& files) : asset_folder(std::move(assets)), sources(files) {
    set_world(World(physics));
}

void Stage::set_world(World new_world) {
    world = std::move(new_world);
    world.observe([this](ObjectId id, World::Change change) { history.changes.note(world, id, change); });
}

Event Stage::log(std::string_view type, std::string_view name) {
    constexpr std::size_t most_events = 100'000;
    if (events.size() == most_events) events.erase(events.begin(), events.begin() + most_events / 10);
    events.reserve(most_events);
    auto kept = event_names->find(name);
    if (kept == event_names->end()) kept = event_names->emplace(name).first;
    ++events_logged;
    return events.emplace_back(Event{tick, type, *kept});
}

std::span<const Event> Stage::take_events() {
    const std::uint64_t count = events_logged - std::exchange(events_taken, events_logged);
    return std::span(events).last(static_cast<std::size_t>(std::min<std::uint64_t>(count, events.size())));
}

void GameCamera::follow(const Pose& pose, const SpaceMap& map, const SpaceMap& passage, bool cut,
                        std::int64_t tick) {
    // While the camera stays on its side of a gate, the hero's crossing and the change of map cancel.
    const bool between_ticks = std::exchange(followed_tick, tick) == tick;
    const SpaceMap jump =
        map * passage * inverse(advanced(std::exchange(hero_map, map), between_ticks ? 0 : tick_seconds));
    if (cut) return cut_to(pose);
    const vec3 before = now.pose.position;
    if (glm::distance(jump.point(before), before) > 0.01F || std::abs(jump.rotation.w) < 0.9999F) {
        previous = jump * previous;
        now.pose = jump * now.pose;
        ++teleports;
    }
    // A move between two ticks, such as the mouse's, shows whole in the very next picture.
    if (between_ticks && pose != now.pose) {
        previous.position += pose.position - now.pose.position;
        previous.rotation =
            glm::normalize(pose.rotation * glm::conjugate(now.pose.rotation) * previous.rotation);
    }
    now.pose = pose;
}

Camera GameCamera::at(float blend, const World& world) const {
    const Pose between = interpolate(previous, now.pose, blend);
    const SpaceMap map =
        pass_through(world.gates_at(blend), now.pose.position, between.position, {}, world.gates()).map;
    Camera camera{map * between, now.lens};
    camera.lens.near_distance *= map.scale;
    return camera;
}

}  // namespace diorama
