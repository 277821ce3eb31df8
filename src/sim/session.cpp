#include "sim/session.h"

#include "core/json.h"
#include "sim/commands.h"

namespace diorama {

Session::Session(const std::filesystem::path& asset_folder, Pictures& pictures, glm::ivec2 picture_size)
    : timeline_(simulation_, asset_folder), simulation_(asset_folder, timeline_.sources(), pictures) {
    std::vector<Command> commands;
    for (const auto add : {add_file_commands, add_object_commands, add_query_commands, add_control_commands,
                           add_picture_commands, add_timeline_commands, add_camera_trial_commands}) {
        add(*this, commands);
    }
    simulation_.set_world_commands(std::move(commands));
    set_picture_size(picture_size);
}

Session::~Session() {
    (void)timeline_.stop_recording();
}

Reply Session::execute(std::string_view line) {
    auto call = simulation_.parse(line);
    if (call && call->command && call->command->effect == Effect::views) return simulation_.run(*call);
    if (timeline_.seeking()) {
        timeline_.continue_seek();
        call = simulation_.parse(line);  // The simulation may have started over.
    }
    if (!call) return call.error();
    if (!call->command) return Json();
    Reply reply = is_recorded(call->command->effect) ? run_and_record(*call, line) : simulation_.run(*call);
    if (!timeline_.seeking()) return reply;
    // The command has asked for a seek, which cannot run inside a command.
    timeline_.continue_seek();
    return timeline_state(timeline_);
}

Reply Session::run_and_record(const Call& call, std::string_view line) {
    const ParameterTable& parameters = simulation_.parameters();
    const std::vector<vec3> before =
        call.command->effect == Effect::tunes ? parameters.values() : std::vector<vec3>();
    Reply reply = simulation_.run(call);
    if (!reply) return reply;
    std::vector<const Parameter*> tuned;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Parameter& parameter = parameters.all()[i];
        if (&parameter == call.parameter || parameter.get() != before[i]) tuned.push_back(&parameter);
    }
    timeline_.note_command(line, call, tuned);
    return reply;
}

Status Session::open(Scene scene) {
    Status opened = simulation_.open(std::move(scene));
    if (opened) timeline_.note_scene();
    return opened;
}

Status Session::replace_room(std::shared_ptr<const Room> room) {
    Status replaced = simulation_.replace_room(std::move(room));
    if (replaced) timeline_.note_room();
    return replaced;
}

void Session::set_picture_size(glm::ivec2 size) {
    simulation_.set_picture_size(size);
    timeline_.note_size();
}

}  // namespace diorama
