// The whole simulation as a value, and back.
//
// Each function that takes a snapshot, here and in the parts, names every member of its class in a structured
// binding. So a new member does not compile until it is saved, or passed over as a cache or a buffer.
#include <cassert>

#include "core/paged_copy.h"
#include "editor/undo/history_snapshot.h"
#include "sim/simulation.h"
#include "world/world_snapshot.h"

namespace diorama {

struct SimulationSnapshot {
    std::shared_ptr<const OpenedScene> opened;
    PagedCopy<vec3> parameters;
    std::vector<bool> sections_on;
    bool camera_held = false;
    Hero::Snapshot hero;
    std::vector<std::shared_ptr<const ModeSnapshot>> modes;

    // Of the stage.
    std::shared_ptr<const WorldSnapshot> world;
    HistorySnapshot history;
    GameCamera camera;
    CharacterChoice character;
    std::int64_t tick = 0;
    PagedCopy<Event> events;
    std::uint64_t events_logged = 0;
    std::shared_ptr<EventNames> event_names;
};

std::size_t bytes_beyond(const SimulationSnapshot& snapshot, const SimulationSnapshot* before) {
    using Self = SimulationSnapshot;
    const HeroState& hero = snapshot.hero.state;
    std::size_t bytes = sizeof(snapshot) + 2 * block_overhead +
                        heap_bytes_of_all(snapshot.modes, hero.known_gates, hero.gates_before, hero.waiting) +
                        2 * heap_bytes(snapshot.character.file) +
                        snapshot.parameters.bytes_beyond(member_of(before, &Self::parameters)) +
                        snapshot.events.bytes_beyond(member_of(before, &Self::events)) +
                        snapshot.history.bytes_beyond(member_of(before, &Self::history)) +
                        bytes_beyond(*snapshot.world, before ? before->world.get() : nullptr);
    for (std::size_t i = 0; i < snapshot.modes.size(); ++i)
        bytes += block_overhead + snapshot.modes[i]->bytes_beyond(before ? before->modes[i].get() : nullptr);
    if (before && before->opened == snapshot.opened) return bytes;
    for (const SceneFile* file : {&snapshot.opened->scene.content, &snapshot.opened->absent_parts}) {
        bytes += sizeof(Scene) + heap_bytes_of_all(file->objects, file->removed, file->modes);
        for (const SceneObject& object : file->objects)
            bytes += heap_bytes_of_all(object.spec, object.parent);
    }
    return bytes;
}

std::shared_ptr<const SimulationSnapshot> Simulation::snapshot(const SimulationSnapshot* before) {
    using Self = SimulationSnapshot;
    auto& [asset_folder, sources, stage, hero, modes, pictures, picture_size, scene, absent_parts, opened,
           camera_held, edited_modes, parameters, sections, time, view, render, quality] = *this;
    const auto& [same_assets, same_sources, physics, world, history, camera, character, tick, events,
                 events_logged, events_taken, event_names] = *stage;
    if (!opened) {
        OpenedScene kept{scene, absent_parts};
        kept.scene.room.reset();
        opened = std::make_shared<const OpenedScene>(std::move(kept));
    }
    // An event's name lasts only as long as its own set.
    const bool same_names = before && before->event_names == event_names;
    Self snapshot{.opened = opened,
                  .parameters = {parameters.values(), member_of(before, &Self::parameters)},
                  .camera_held = camera_held,
                  .hero = hero->snapshot(),
                  .world = world.snapshot(before ? before->world.get() : nullptr),
                  .history = {history, member_of(before, &Self::history)},
                  .camera = camera,
                  .character = character,
                  .tick = tick,
                  .events = {events, same_names ? &before->events : nullptr},
                  .events_logged = events_logged,
                  .event_names = event_names};
    for (const Section& section : sections) snapshot.sections_on.push_back(section.on);
    for (std::size_t i = 0; i < modes.size(); ++i)
        snapshot.modes.push_back(modes[i]->snapshot(before ? before->modes[i].get() : nullptr));
    return std::make_shared<const Self>(std::move(snapshot));
}

void Simulation::restore(const SimulationSnapshot& snapshot, std::shared_ptr<const Room> room) {
    assert(snapshot.parameters.size() == parameters_.all().size());
    if (std::exchange(opened_, snapshot.opened) != snapshot.opened) {
        scene_ = opened_->scene;
        absent_parts_ = opened_->absent_parts;
    }
    scene_.room = room;
    for (std::size_t i = 0; i < snapshot.parameters.size(); ++i) {
        const Parameter& parameter = parameters_.all()[i];
        if (parameter.scope == Scope::simulation) parameter.set(snapshot.parameters[i]);
    }
    for (std::size_t i = 0; i < sections_.size(); ++i) sections_[i].on = snapshot.sections_on[i];
    camera_held_ = snapshot.camera_held;

    stage_->world.restore(*snapshot.world, std::move(room));
    snapshot.history.copy_to(stage_->history);
    stage_->camera = snapshot.camera;
    stage_->character = snapshot.character;
    stage_->tick = snapshot.tick;
    snapshot.events.copy_to(stage_->events);
    stage_->events_logged = snapshot.events_logged;
    stage_->event_names = snapshot.event_names;
    hero_->restore(snapshot.hero);
    for (std::size_t i = 0; i < modes_.size(); ++i) modes_[i]->restore(*snapshot.modes[i]);
}

}  // namespace diorama
