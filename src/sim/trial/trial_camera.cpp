#include "sim/trial/trial_camera.h"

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
    const auto overrides = parse_overrides(words);
    if (!overrides) return overrides.error();
    for (const auto& [index, value] : *overrides) parameters_.all()[index].set(value);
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
