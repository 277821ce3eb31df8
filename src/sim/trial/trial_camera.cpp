#include "sim/trial/trial_camera.h"

#include <algorithm>

namespace diorama {

TrialCamera::TrialCamera(const Simulation& simulation) : simulation_(simulation) {
    declare_follow_parameters(parameters_, follower_.settings);
}

bool TrialCamera::take_parameters(const ParameterTable& from) {
    const std::vector<vec3> before = parameters_.values();
    for (const Parameter& parameter : parameters_.all()) parameter.set(from.at(parameter.key()).get());
    return before != parameters_.values();
}

Status TrialCamera::change_parameters(std::string_view words) {
    const auto split = split_words(words);
    if (!split) return split.error();
    for (const Word& word : *split) {
        // The console takes no name with a dot for a key.
        const std::string text = word.key.empty() ? word.text : word.key + "=" + word.text;
        if (const std::size_t equals = text.find('='); equals != std::string::npos) {
            const std::string key = (text.starts_with("follow.") ? "" : "follow.") + text.substr(0, equals);
            if (Status set = parameters_.set(key, text.substr(equals + 1)); !set) return set;
            continue;
        }
        const auto* preset = std::ranges::find(framing_presets, word.text, &FramingPreset::name);
        if (preset != std::end(framing_presets)) {
            follower_.settings.framing = preset->framing;
        } else if (word.text != "now") {
            return fail("'{}' is neither now, a preset nor KEY=VALUE{}", word.text,
                        suggestion(word.text, preset_names()));
        }
    }
    return {};
}

void TrialCamera::restart(float aspect) {
    follower_.rig.cut();
    follower_.sight.reset();
    camera_.now.lens.aspect = aspect;
    figures_ = {};
    yaw_from_recorded_ = 0;
}

void TrialCamera::update(std::span<const Zone> zones, const HeroChanges& changes, float seconds) {
    const Hero& hero = simulation_.hero();
    if (!hero.present()) {
        follower_.rig.cut();
        follower_.sight.reset();
        return;
    }
    if (seconds > 0) camera_.previous = camera_.now.pose;
    // The stick as a player behind this camera would have held it, to walk the same way.
    const vec3 stick = yaw_pitch_roll(-yaw_from_recorded_) * vec3(hero.stick().x, 0, -hero.stick().y);
    const bool is_cut = follower_.update(zone_around(zones, hero.character().feet, hero.center()),
                                         {changes, {stick.x, -stick.z}}, seconds);
    yaw_from_recorded_ = follower_.rig.yaw() - hero.view_yaw();
    if (seconds > 0) figures_.add_tick(follower_, camera_, is_cut);
}

Frame TrialCamera::frame(float blend) const {
    Frame frame =
        simulation_.frame({.blend = blend, .stand_in = camera_.at(blend, simulation_.stage().world)});
    if (simulation_.hero().present()) follower_.sight.apply(follower_.settings.occlusion, frame, {blend});
    return frame;
}

}  // namespace diorama
