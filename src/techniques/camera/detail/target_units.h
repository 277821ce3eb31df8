// Steps a camera rig for a target that portals have resized.
//
// The world is scaled about its origin until the target has its original size. The rig is stepped there, and
// the result is scaled back. Every length in the rig, including its constants, therefore scales with the
// target.
//
//     const TargetUnits units(state, input, queries);
//     const RigStep unscaled = step_unscaled(settings, state, units.input(), seconds, units.queries());
//     const RigStep step = units.finish(unscaled);
#pragma once

#include "techniques/camera/rig.h"

namespace diorama {

class TargetUnits {
public:
    /// Converts `state` to the target's units. All three arguments must outlive this object.
    TargetUnits(RigState& state, const RigInput& input, const RigQueries& queries);
    TargetUnits(const TargetUnits&) = delete;
    TargetUnits& operator=(const TargetUnits&) = delete;

    const RigInput& input() const { return input_; }
    RigQueries queries() const;
    /// Converts the step and the state back to metres.
    RigStep finish(RigStep step) const;

private:
    RigState& state_;
    const RigQueries& queries_;
    float scale_;
    Zone zone_;
    RigInput input_;
};

}  // namespace diorama
