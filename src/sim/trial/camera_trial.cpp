#include "sim/trial/camera_trial.h"

#include "core/json.h"
#include "sim/parameter_scope.h"

namespace diorama {

CameraTrial::CameraTrial(const Simulation& original, Span span)
    : replay_(original.stage().asset_folder, original.pictures(), original.picture_size()), span_(span) {
    for (const Parameter& parameter : original.parameters().all()) {
        if (scope_of(parameter.key()) == ParameterScope::picture)
            (*replay_.parameters().find(parameter.key()))->set(parameter.get());
    }
    replay_.timeline().copy(original.timeline());
    replay_.timeline().on_tick = [this] {
        if (!replay_.timeline().seeking()) watch(tick_seconds);
    };
    for (TrialCamera& camera : cameras_) camera.take_parameters(original.parameters());
}

void CameraTrial::restart(float aspect) {
    aspect_ = aspect;
    replay_.timeline().seek(span_.from);
}

bool CameraTrial::ready(std::optional<Timeline::Deadline> deadline) {
    if (!replay_.timeline().seeking()) return true;
    replay_.timeline().catch_up(deadline);
    if (replay_.timeline().seeking()) return false;
    for (TrialCamera& camera : cameras_) camera.restart(aspect_);
    watch(0);
    return true;
}

void CameraTrial::tick() {
    replay_.tick();
    watch(0);
}

void CameraTrial::watch(float seconds) {
    const auto zones = zones_from_json(*replay_.execute("zones"));
    const HeroChanges changes = replay_.hero().take_past_changes();
    for (TrialCamera& camera : cameras_) camera.update(zones, changes, seconds);
}

}  // namespace diorama
