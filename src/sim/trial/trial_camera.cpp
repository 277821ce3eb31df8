#include "sim/trial/trial_camera.h"

#include <algorithm>

#include "modes/follow/zones.h"

namespace diorama {

void CameraFigures::add_tick(const Follower& follower, const GameCamera& camera) {
    const bool is_cut = follower.state().shot.cut;
    const bool in_sight = follower.in_sight() >= follower.settings.visible_fraction;
    ticks_in_sight_ += in_sight ? 1 : 0;
    hidden_run_ = in_sight ? 0 : hidden_run_ + 1;
    longest_hidden_ = std::max(longest_hidden_, hidden_run_);
    ticks_in_geometry_ += follower.lens_in_geometry() ? 1 : 0;

    const float boom = follower.state().shot.boom.length;
    if (booms_.empty() || is_cut) boom_extreme_ = boom;
    booms_.push_back(boom);
    constexpr float least_reversal = 0.02F;
    const float change = boom - boom_extreme_;
    if (change * boom_direction_ > 0 || std::abs(change) > least_reversal) {
        reversals_ += change * boom_direction_ < 0 ? 1 : 0;
        boom_direction_ = change;
        boom_extreme_ = boom;
    }

    // The last velocity was measured on the other side of the gate.
    if (std::exchange(teleports_, camera.teleports) != camera.teleports || is_cut) velocity_.reset();
    if (is_cut) return;  // There is no motion to measure.
    const quat step = camera.now.pose.rotation * glm::conjugate(camera.previous.rotation);
    const float turn = 2 * std::asin(std::min(glm::length(vec3(step.x, step.y, step.z)), 1.0F));
    turned_ += turn;
    fastest_turn_ = std::max(fastest_turn_, turn);
    const vec3 velocity = (camera.now.pose.position - camera.previous.position) / tick_seconds;
    const dvec3 acceleration = (velocity - velocity_.value_or(velocity)) / tick_seconds;
    squared_accelerations_ += glm::dot(acceleration, acceleration);
    velocity_ = velocity;
}

std::vector<Figure> CameraFigures::figures() const {
    const auto count = static_cast<float>(std::max(ticks(), 1));
    const float seconds = count * tick_seconds;
    std::vector<float> booms = booms_.empty() ? std::vector{0.0F} : booms_;
    std::ranges::sort(booms);
    return {{"in_sight", "In sight", "%", 100 * static_cast<float>(ticks_in_sight_) / count, 1},
            {"longest_hidden", "Longest hidden", "s", static_cast<float>(longest_hidden_) * tick_seconds, -1},
            {"lens_in_geometry", "Behind or in a wall", "%",
             100 * static_cast<float>(ticks_in_geometry_) / count},
            {"median_boom", "Median boom", "m", booms[booms.size() / 2]},
            {"shortest_boom", "Shortest boom", "m", booms.front()},
            {"reversals", "Boom reversals", "1/s", static_cast<float>(reversals_) / seconds, -1},
            {"mean_turn", "Mean turn", "°/s", glm::degrees(turned_) / seconds},
            {"fastest_turn", "Fastest turn", "°/s", glm::degrees(fastest_turn_) / tick_seconds, -1},
            {"shake", "Shake", "m/s²", std::sqrt(static_cast<float>(squared_accelerations_) / count), -1}};
}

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
            follower_.settings.rig.framing = preset->framing;
        } else if (word.text != "now") {
            return fail("'{}' is neither now, a preset nor KEY=VALUE{}", word.text,
                        suggestion(word.text, preset_names()));
        }
    }
    return {};
}

void TrialCamera::restart(float aspect) {
    state_ = {};
    camera_.now.lens.aspect = aspect;
    figures_ = {};
    yaw_from_recorded_ = 0;
}

void TrialCamera::update(std::span<const Zone> zones, const TargetChanges& changes, float seconds) {
    const Hero& hero = simulation_.hero();
    if (!hero.present()) {
        state_ = {};
        return;
    }
    if (seconds > 0) camera_.previous = camera_.now.pose;
    // The stick as a player behind this camera would have held it, to walk the same way.
    const vec3 stick = yaw_pitch_roll(-yaw_from_recorded_) * vec3(hero.stick().x, 0, -hero.stick().y);
    follower_.update(zones, changes, {stick.x, -stick.z}, seconds);
    yaw_from_recorded_ = state_.rig.follow.yaw - hero.state().view_yaw;
    if (seconds > 0) figures_.add_tick(follower_, camera_);
}

Frame TrialCamera::frame(float blend) const {
    Frame frame =
        simulation_.frame({.blend = blend, .stand_in = camera_.at(blend, simulation_.stage().world)});
    if (simulation_.hero().present()) follower_.apply(frame, {blend});
    return frame;
}

}  // namespace diorama
