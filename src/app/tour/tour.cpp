#include "app/tour/tour.h"

#include <cassert>

#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

std::string command_to_set(const Parameter& parameter, vec3 value) {
    return fmt::format("set {} {}", parameter.key(), as_word(parameter.text_of(value)));
}

/// What suits the device, such as the quality, stays as the user has set it.
bool tour_needs_default(const Parameter& parameter) {
    return parameter.changed() && !parameter.device_choice;
}

}  // namespace

Tour::Tour(TourScript script, const Simulation& simulation, Execute execute, Show show)
    : script_(std::move(script)),
      simulation_(simulation),
      execute_(std::move(execute)),
      show_(std::move(show)) {}

Status Tour::run(std::string_view line) const {
    const Reply reply = execute_(line);
    return reply ? Status() : reply.error();
}

Status Tour::begin() {
    const std::string load = "load " + as_word(path_text(apartment_file(simulation_.stage().asset_folder)));
    // First what can fail, so that nothing has changed if it does.
    if (Status loaded = run(load); !loaded) return loaded;
    std::vector<std::string> commands{"pause off"};
    for (const Section& section : simulation_.sections()) {
        if (section.mode != nullptr && section.on)
            commands.push_back(fmt::format("mode {} off", section.mode->info().name));
    }
    for (const Parameter& parameter : simulation_.parameters().all()) {
        values_before_.push_back(parameter.get());
        if (tour_needs_default(parameter)) commands.push_back(command_to_set(parameter, parameter.initial));
    }
    commands.emplace_back("reset");
    for (const std::string& command : commands) {
        if (Status status = run(command); !status) return status;
    }
    return {};
}

Status Tour::play(const TourCue& cue) {
    if (cue.kind == TourCue::Kind::command) return run(cue.text);
    if (cue.kind == TourCue::Kind::caption) handover_.clear();
    if (cue.kind != TourCue::Kind::handover) return show_(cue);
    handover_.push_back(cue.text);
    return {};
}

Status Tour::play_tick() {
    assert(!finished());
    for (; next_cue_ < script_.cues.size() && script_.cues[next_cue_].tick == tick_; ++next_cue_) {
        const TourCue& cue = script_.cues[next_cue_];
        if (const Status played = play(cue); !played) return script_.fault(cue, played.error());
    }
    ++tick_;
    return {};
}

void Tour::end() {
    // Each of these is worth trying, whatever has become of the one before.
    for (const std::string& command : std::exchange(handover_, {})) (void)run(command);
    const std::vector<Parameter>& all = simulation_.parameters().all();
    for (std::size_t i = 0; i < values_before_.size(); ++i) {
        if (all[i].get() != values_before_[i]) (void)run(command_to_set(all[i], values_before_[i]));
    }
    if (simulation_.hero().present()) (void)run("input move=0,0 run=0 jump=0 look=0,0");
}

float Tour::progress() const {
    return static_cast<float>(tick_) / static_cast<float>(script_.ticks + 1);
}

}  // namespace diorama
