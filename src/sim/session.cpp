#include "sim/session.h"

#include "core/json.h"
#include "sim/commands.h"

namespace diorama {

Session::Session(const std::filesystem::path& asset_folder, Pictures& pictures, glm::ivec2 picture_size)
    : timeline_(simulation_, asset_folder), simulation_(asset_folder, timeline_.sources(), pictures) {
    std::vector<Command> commands;
    for (const auto add : {add_file_commands, add_level_commands, add_character_commands, add_object_commands,
                           add_path_commands, add_query_commands, add_control_commands, add_picture_commands,
                           add_timeline_commands, add_camera_trial_commands}) {
        add(*this, commands);
    }
    simulation_.set_world_commands(std::move(commands));
    set_picture_size(picture_size);
}

Session::~Session() {
    (void)timeline_.stop_recording();
}

Reply Session::execute(std::string_view line) {
    const std::uint64_t restarts = timeline_.restarts();
    auto call = simulation_.parse(line);
    if (call && call->command && call->command->effect == Effect::views) return simulation_.run(*call);
    const Effect effect = call && call->command ? call->command->effect : Effect::asks;
    timeline_.continue_seek();
    if (effect == Effect::seeks) timeline_.take_back_glances();
    if (effect == Effect::restarts && timeline_.has_future()) {
        if (const Status possible = timeline_.check_seek(timeline_.length()); !possible)
            return possible.error();
        timeline_.seek(timeline_.length());
    }
    timeline_.continue_seek();
    if (timeline_.restarts() != restarts) {
        call = simulation_.parse(line);
    }
    if (!call) return call.error();
    if (!call->command) return Json();
    Reply reply = is_recorded(call->command->effect) ? run_and_record(*call, line) : simulation_.run(*call);
    if (!timeline_.seeking()) return reply;
    // The command has asked for a seek, which cannot run inside a command.
    timeline_.continue_seek();
    return timeline_state(timeline_);
}

void Session::tick() {
    timeline_.take_back_glances();
    timeline_.continue_seek();
    timeline_.tick();
}

Reply Session::run_and_record(const Call& call, std::string_view line) {
    const ParameterTable& parameters = simulation_.parameters();
    const std::vector<vec3> before =
        call.command->effect == Effect::tunes ? parameters.values() : std::vector<vec3>();
    const Effect effect = call.command->effect;
    if (drops_future(effect)) prepare_branch();
    const bool may_glance = timeline_.has_future() && (effect == Effect::looks || effect == Effect::edits);
    const auto mark = [&] {
        Hasher hasher;
        if (may_glance && effect == Effect::edits) simulation_.stage().world.hash(hasher);
        return std::pair(hasher.value(), simulation_.stage().history.revision());
    };
    const auto mark_before = mark();
    Reply reply = simulation_.run(call);
    if (!reply) return reply;
    if (may_glance && mark() == mark_before && timeline_.note_glance(line)) return reply;
    std::vector<const Parameter*> tuned;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Parameter& parameter = parameters.all()[i];
        if (&parameter == call.parameter || parameter.get() != before[i]) tuned.push_back(&parameter);
    }
    timeline_.note_command(line, call, tuned);
    return reply;
}

void Session::overrule(SceneSetup& setup) const {
    if (given.modes && !has_opened_) setup.modes.clear();
    for (const std::string& mode : given.modes.value_or(std::vector<std::string>())) {
        if (!has_opened_ || simulation_.is_on(mode)) setup.modes.push_back(mode);
    }
    for (const auto& [key, text] : given.parameters) {
        const Parameter& parameter = simulation_.parameters().at(key);
        if (parameter.scope != Scope::simulation) continue;
        if (!has_opened_ ||
            parameter.text_of(parameter.get()) == parameter.text_of(*parse_value(parameter.declared, text)))
            setup.parameters[key] = text;
    }
}

Status Session::open(Scene scene) {
    if (scene.content.setup) overrule(*scene.content.setup);
    Status opened = simulation_.open(std::move(scene));
    has_opened_ |= static_cast<bool>(opened);
    if (opened) timeline_.note_scene();
    return opened;
}

Status Session::replace_room(const std::shared_ptr<const Room>& room) {
    prepare_branch();
    Status replaced = simulation_.replace_room(room);
    if (replaced) timeline_.note_room();
    return replaced;
}

LevelState Session::level_after(std::size_t entries) const {
    Session replay(simulation_.stage().asset_folder, simulation_.pictures(), simulation_.picture_size());
    replay.timeline_.run_start_of(timeline_, entries);
    return {replay.simulation_.stage().history, replay.simulation_.setup()};
}

void Session::prepare_branch() {
    if (!timeline_.has_future() || timeline_.is_ready_to_branch()) return;
    History::Steps later;
    if (const std::size_t entries = timeline_.entries_to_last_edit(); entries > 0) {
        const History& history = simulation_.stage().history;
        const LevelState* end = timeline_.has_load_ahead() ? nullptr : timeline_.level_at_end();
        later = end ? history.missing_from(end->history) : history.missing_from(level_after(entries).history);
    }
    timeline_.leave_behind(later);
}

void Session::take_over() {
    prepare_branch();
    timeline_.drop_future();
}

SceneFile Session::whole_level() {
    const auto scene_of = [](const History& history, SceneSetup setup) {
        SceneFile scene = history.level.scene();
        scene.setup = std::move(setup);
        return scene;
    };
    if (const LevelState* end = timeline_.level_at_end()) return scene_of(end->history, end->setup);
    if (!timeline_.in_the_past()) return scene_of(simulation_.stage().history, simulation_.setup());
    const LevelState end = level_after(SIZE_MAX);
    return scene_of(end.history, end.setup);
}

void Session::set_picture_size(glm::ivec2 size) {
    simulation_.set_picture_size(size);
    timeline_.note_size();
}

}  // namespace diorama
