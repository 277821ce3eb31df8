// Edits: taking a command's changes into the level, undoing them, and putting another room under the level.
#include <cassert>

#include "core/json.h"
#include "editor/building/settle.h"
#include "editor/carving/carved_room.h"
#include "editor/level/follow_room.h"
#include "editor/undo/mode_data.h"
#include "formats/text_file.h"
#include "sim/saved_modes.h"
#include "sim/simulation.h"

namespace diorama {

Mode* Simulation::find_mode(std::string_view name) const {
    const auto found = std::ranges::find(modes_, name, [](const auto& mode) { return mode->info().name; });
    return found == modes_.end() ? nullptr : found->get();
}

void Simulation::settle_what_is_built() {
    const Spawn start = stage_->world.spawn();
    const ChangeLog& changes = stage_->history.changes;
    settle_building(stage_->world, stage_->history.level, changes.any_wall(),
                    changes.built_places(stage_->world));
    follow_start(start);
}

void Simulation::record_edit() {
    History& history = stage_->history;
    LevelSettings settings = history.level.settings;
    settings.spawn = chosen_spawn(stage_->world);
    settings.character = stage_->character;
    for (const Mode* mode : std::exchange(edited_modes_, {})) {
        const std::string name(mode->info().name);
        const Json saved = saved_by(*mode);
        settings.modes.erase(name);
        if (!saved.empty()) settings.modes.emplace(name, to_line(saved));
    }
    history.record(stage_->world, settings, stage_->tick);
}

void Simulation::change_modes_by(const Step& step) {
    if (step.settings_before.character != step.settings_after.character)
        stage_->character = step.settings_after.character;
    for (const std::string& name : step.changed_modes()) {
        Mode* mode = find_mode(name);
        if (!mode) continue;
        const auto restore =
            read_saved_mode(*mode,
                            with_change(saved_by(*mode), mode_data(step.settings_before, name),
                                        mode_data(step.settings_after, name)),
                            {});
        if (restore && *restore) (*restore)();
    }
}

void Simulation::make(const Step& step) {
    stage_->history.make(step, stage_->world);
    change_modes_by(step);
    for (const std::string& name : step.changed_modes()) {
        if (const Mode* mode = find_mode(name)) edited_modes_.push_back(mode);
    }
}

Result<Step> Simulation::step_history(History::Way way) {
    History& history = stage_->history;
    std::optional<Step> step = history.next(way);
    const bool was_left_behind = !step && way == History::Way::redo && !history.left_behind().empty();
    if (was_left_behind) step = *history.left_behind().front();
    if (!step) return fail("there is nothing to {}", way == History::Way::undo ? "undo" : "redo");

    Result<std::shared_ptr<const Room>> room = std::shared_ptr<const Room>();
    if (step->rescales_room() && scene_.room)
        room = load_room(scene_.room->file, step->settings_after.room_units);
    if (!room) return room.error();
    Status status;
    if (was_left_behind) {
        step = history.take_left_behind(stage_->world);
        if (*room) status = replace_room(*room);
        if (!*room) make(*step);
    } else if (*room) {
        history.level.take_room_of(World(stage_->physics, *room));
        history.take(way, stage_->world);
        take_room(*room);
        status = restart();
    } else {
        const Spawn start = stage_->world.spawn();
        history.take(way, stage_->world);
        change_modes_by(*step);
        const auto is_built = [](const auto& named) {
            return (named.second.after ? named.second.after : named.second.before)->object.spec.structure !=
                   nullptr;
        };
        if (std::ranges::any_of(step->edits, is_built)) follow_start(start);
    }
    if (!status) return status.error();
    return std::move(*step);
}

void Simulation::adopt_moment() {
    History& history = stage_->history;
    Step step = difference(history.level, present_as_level());
    for (auto& [name, edit] : step.edits) {
        if (const Object* now = stage_->world.find(name))
            edit.played = {now->pose, now->velocity, now->spin, now->scale};
    }
    step.name = "the present moment";
    step.label = "adopt the present moment";
    apply_to_level(step, history.level);
    history.push(std::move(step), stage_->tick);
}

std::vector<std::string_view> Simulation::modes_changed_by_play() const {
    std::vector<std::string_view> titles;
    for (const auto& mode : modes_) {
        if (saved_by(*mode) != mode_data(stage_->history.level.settings, std::string(mode->info().name)))
            titles.push_back(mode->info().title);
    }
    return titles;
}

void Simulation::take_room(std::shared_ptr<const Room> room) {
    // A reset cannot take these to another scale without knowing the old one.
    if (!scene_.content.fit && scene_.room &&
        (scene_.room->guess.unit != room->guess.unit || scene_.room->guess.up != room->guess.up)) {
        scene_.content.spawn.reset();
        scene_.content.camera.reset();
    }
    scene_.warnings = room->warnings;
    scene_.room = std::move(room);
    opened_.reset();
}

Status Simulation::replace_room(const std::shared_ptr<const Room>& room) {
    assert(room);
    Level& level = stage_->history.level;
    SceneFile content = level.scene();
    const auto before =
        build_world({scene_.file, scene_.room ? scene_.room : room, content}, stage_->physics);
    if (!before) return before.error();
    const auto with_absent_parts = [this](SceneFile scene) {
        scene.objects.insert(scene.objects.end(), absent_parts_.objects.begin(), absent_parts_.objects.end());
        scene.removed.insert(scene.removed.end(), absent_parts_.removed.begin(), absent_parts_.removed.end());
        return scene;
    };
    content = with_absent_parts(std::move(content));
    const auto after = build_world({scene_.file, room, content}, stage_->physics);
    if (!after) return after.error();

    const auto hero_pose = hero_->present() ? std::optional(stage_->world[hero_->id()].pose) : std::nullopt;
    if (Status rebuilt = rebuild({scene_.file, room, with_absent_parts(capture())}, false); !rebuilt)
        return rebuilt;
    take_room(room);
    level = Level(*after, content);
    const World bare(stage_->physics, room);
    std::erase_if(content.objects, [&](const SceneObject& object) {
        return object.spec.kind != Kind::part || bare.find(object.spec.name);
    });
    std::erase_if(content.removed, [&](const std::string& name) { return bare.find(name) != nullptr; });
    absent_parts_ = std::move(content);
    for (const SceneObject& part : absent_parts_.objects)
        scene_.warnings.push_back(
            fmt::format("{}: the room no longer has the part '{}'", path_text(room->file), part.spec.name));
    if (hero_pose) hero_->relocate(hero_pose->position, hero_pose->rotation, std::nullopt);
    return fit_to_room(fit_of(*before), true);
}

Status Simulation::fit_to_room(const RoomFit& fit, bool may_play_on) {
    History& history = stage_->history;
    SceneFile content = history.level.scene();
    auto world = build_world({scene_.file, scene_.room, content}, stage_->physics);
    if (!world) return world.error();
    follow_room(fit, *world);
    settle_building(*world, history.level, false, {everywhere});
    for (const std::string& name : lost_pieces(*world))
        scene_.warnings.push_back(
            fmt::format("{}: the room no longer has the piece '{}'; a box stands in for it",
                        path_text(scene_.room->file), name));
    const bool same_units = has_same_units(fit, *scene_.room);
    const mat4 map = room_map(fit, *scene_.room);
    const bool same_places = same_units && glm::length(vec3(map[3])) < 0.001F;
    if (!same_places) {
        if (content.camera) content.camera->pose.position = map * vec4(content.camera->pose.position, 1);
        Json modes = Json::parse(content.modes);
        for (const auto& saved : modes.items()) find_mode(saved.key())->map_saved(saved.value(), map);
        content.modes = to_line(modes);
    }
    Level followed(*world, content);
    history.level.settings.room_units = {fit.unit, fit.up};
    Step step = difference(history.level, followed);
    step.name = room_name;
    step.label = same_units ? "follow the changed room" : "rescale the room";
    step.tidy();

    if (!same_places || !may_play_on) {
        history.level = std::move(followed);
        history.push(std::move(step), stage_->tick);
        return restart();
    }
    history.begin_command();
    make(step);
    record_edit();
    history.changes.end();
    after_change();
    return {};
}

}  // namespace diorama
