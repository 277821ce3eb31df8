// The hero's looks: a walker in a yellow raincoat, with a knitted hat, a scarf and a rucksack.
#pragma once

#include "core/frame.h"
#include "techniques/character/animation.h"

namespace diorama {

/// One item for each joint, the hips first. `feet` is the frame that the joints are in,
/// and the whole figure is scaled about it.
std::vector<DrawItem> figure_items(ObjectId object, const Pose& feet, const JointPoses& joints, float scale);

}  // namespace diorama
