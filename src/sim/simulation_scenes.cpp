// Replacing the world. The new one is built whole before the old one is touched, so a failure loses nothing.
#include "core/json.h"
#include "editor/building/start.h"
#include "editor/level/follow_room.h"
#include "formats/text_file.h"
#include "sim/saved_modes.h"
#include "sim/simulation.h"

namespace diorama {
namespace {

Camera standing_at(const Spawn& spawn) {
    constexpr float eye_height = 1.6F;
    return {{spawn.feet + world_up * eye_height, yaw_pitch_roll(spawn.yaw, glm::radians(-8.0F))}};
}

}  // namespace

void Simulation::follow_start(const Spawn& old) {
    const Spawn start = stage_->world.spawn();
    // A view that followed the middle of a room would move under the pointer that drags its wall.
    if (start == old || is_in_room_of_start(stage_->world, old.feet)) return;
    if (hero_->present() && glm::distance(hero_->character().feet, old.feet) < 0.5F)
        hero_->relocate(start.feet, yaw_pitch_roll(start.yaw), vec3(0));
    if (!hero_->present() && stage_->camera.now.pose == standing_at(old).pose)
        stage_->camera.cut_to(standing_at(start).pose);
}

Status Simulation::rebuild(const Scene& scene, bool is_new_level) {
    auto world = build_world(scene, stage_->physics);
    if (!world) return world.error();
    const auto values = parameter_values(scene, parameters_);
    if (!values) return values.error();
    std::vector<std::function<void()>> restorers;
    const Json saved = Json::parse(scene.content.modes);
    for (const auto& mode : modes_) {
        const std::string name(mode->info().name);
        if (!saved.contains(name)) continue;
        auto restore = read_saved_mode(*mode, saved[name], scene);
        if (!restore) return restore.error();
        if (*restore) restorers.push_back(std::move(*restore));
    }

    History& history = stage_->history;
    history.changes.end();
    for_each_active_mode([](Mode& mode) { mode.stop(); });
    if (hero_->present()) hero_->leave();
    stage_->set_world(std::move(*world));
    stage_->character = scene.content.character;
    if (is_new_level) history = History(Level(stage_->world, scene.content));
    for (const auto& mode : modes_) mode->forget_world();
    if (const auto& setup = scene.content.setup) {
        for (std::size_t i = 0; i < values->size(); ++i) parameters_.all()[i].set((*values)[i]);
        for (Section& section : sections_) {
            if (section.mode)
                section.on = std::ranges::find(setup->modes, section.mode->info().name) != setup->modes.end();
        }
    }

    Camera camera = stage_->camera.now;
    if (scene.room || scene.content.spawn) camera = standing_at(stage_->world.spawn());
    camera = scene.content.camera.value_or(camera);
    if (scene.room || scene.content.spawn || scene.content.camera) camera_held_ = false;
    camera.lens.aspect = stage_->camera.now.lens.aspect;
    stage_->camera = {camera, camera.pose};

    update_hero_presence();
    for_each_active_mode([](Mode& mode) { mode.start(); });
    for (const auto& restore : restorers) restore();
    after_change();
    // In the modes' own spelling, so that an edit is told from none by comparing text.
    if (is_new_level) history.level.settings.modes = split_modes(saved_by(modes_));
    return {};
}

Status Simulation::begin_play(const Scene& scene, bool is_new_level) {
    // What the modes log as they start belongs to the new world.
    const std::int64_t old_tick = std::exchange(stage_->tick, 0);
    std::vector<Event> old_events = std::exchange(stage_->events, {});
    Status status = rebuild(scene, is_new_level);
    if (!status) {
        stage_->tick = old_tick;
        stage_->events = std::move(old_events);
    }
    return status;
}

Status Simulation::open(Scene scene) {
    if (Status begun = begin_play(scene, true); !begun) return begun;
    scene_ = std::move(scene);
    opened_.reset();
    warn_of_unknown_names(scene_, mode_names(), parameters_);
    if (const std::string& fault = hero_->look().fault();
        !fault.empty() && std::ranges::find(scene_.warnings, fault) == scene_.warnings.end())
        scene_.warnings.push_back(fault);
    absent_parts_ = {};
    const std::optional<RoomFit>& fit = scene_.content.fit;
    if (!fit || !scene_.room || is_same_room(*fit, *scene_.room)) return {};
    Status fitted = fit_to_room(*fit, false);
    const std::string warning =
        path_text(scene_.file) +
        ": its room has changed, and the furniture has followed; undo takes that back";
    if (!stage_->history.done().empty() &&
        std::ranges::find(scene_.warnings, warning) == scene_.warnings.end())
        scene_.warnings.push_back(warning);
    return fitted;
}

Status Simulation::restart() {
    Status begun = begin_play({.room = scene_.room, .content = stage_->history.level.scene()}, false);
    if (begun) stage_->history.note_restart();
    return begun;
}

Level Simulation::present_as_level() const {
    SceneFile rest{.modes = saved_by(modes_),
                   .catalogue = *stage_->history.level.catalogue,
                   .character = stage_->character};
    if (stage_->camera.driver == GameCamera::Driver::command) rest.camera = stage_->camera.now;
    return {stage_->world, rest};
}

SceneSetup Simulation::setup() const {
    SceneSetup setup;
    for_each_active_mode([&](const Mode& mode) { setup.modes.emplace_back(mode.info().name); });
    for (const Parameter& parameter : parameters_.all()) {
        if (parameter.scope == Scope::simulation && parameter.changed())
            setup.parameters.emplace(parameter.key(), parameter.text_of(parameter.get()));
    }
    return setup;
}

}  // namespace diorama
