// One step of a camera rig for a target that portals have scaled.
//
// The world is shrunk about its origin until the target has its first size, the rig is stepped there, and the
// result is scaled back. So every length in the rig scales with the target, its constants included.
//
//     const TargetUnits units(state, input, queries);
//     const RigStep step = units.finish(step_unscaled(settings, state, units.input(), seconds,
//     units.queries()));
#pragma once

#include "techniques/camera/rig.h"

namespace diorama {

class TargetUnits {
public:
    /// Puts the state into the target's units. All three must outlive it.
    TargetUnits(RigState& state, const RigInput& input, const RigQueries& queries);
    TargetUnits(const TargetUnits&) = delete;
    TargetUnits& operator=(const TargetUnits&) = delete;

    const RigInput& input() const { return input_; }
    RigQueries queries() const;
    /// Puts the step and the state back into metres.
    RigStep finish(RigStep step) const;

private:
    RigState& state_;
    const RigQueries& queries_;
    float scale_;
    Zone zone_;
    RigInput input_;
};

}  // namespace diorama
