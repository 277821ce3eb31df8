#include "sim/trial/camera_trial.h"

#include <cassert>

#include "modes/follow/follow_mode.h"

namespace diorama {

CameraTrial::CameraTrial(const Session& original, Span span)
    : replay_(original.simulation().stage().asset_folder, original.simulation().pictures(),
              original.simulation().picture_size()),
      span_(span) {
    assert(span.from >= 0 && span.from < span.to && span.to <= original.timeline().length());
    const ParameterTable& parameters = original.simulation().parameters();
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.scope == Scope::picture)
            replay_.simulation().parameters().at(parameter.key()).set(parameter.get());
    }
    replay_.timeline().copy(original.timeline());
    replay_.timeline().on_tick = [this] {
        if (!replay_.timeline().seeking()) watch(tick_seconds);
    };
    for (TrialCamera& camera : cameras_) camera.take_parameters(parameters);
}

void CameraTrial::restart(float aspect) {
    aspect_ = aspect;
    replay_.timeline().seek(span_.from);
}

bool CameraTrial::ready(std::optional<Timeline::Deadline> deadline) {
    if (!replay_.timeline().seeking()) return true;
    replay_.timeline().continue_seek(deadline);
    if (replay_.timeline().seeking()) return false;
    for (TrialCamera& camera : cameras_) camera.restart(aspect_);
    // What came before the span is not for these cameras.
    (void)replay_.simulation().hero().take_past_changes();
    watch(0);
    return true;
}

void CameraTrial::tick() {
    replay_.tick();
    watch(0);
}

void CameraTrial::watch(float seconds) {
    const std::vector<Zone>& zones = replay_.simulation().mode_on_or_off<FollowMode>().state().zones;
    const TargetChanges changes = replay_.simulation().hero().take_past_changes();
    for (TrialCamera& camera : cameras_) camera.update(zones, changes, seconds);
}

}  // namespace diorama
