// Poses a rig: samples its clips, blends the poses, and works out the bones for linear blend skinning.
#pragma once

#include <span>

#include "core/rig.h"

namespace diorama {

/// One local transform for each joint.
using RigPose = std::vector<JointPose>;

RigPose rest_pose(const Rig& rig);
/// Samples a clip at a time. Each channel clamps to its first and last key.
RigPose sample_clip(const Rig& rig, const Clip& clip, float seconds);
/// Moves `pose` this fraction of the way to `other`.
void blend_pose(RigPose& pose, const RigPose& other, float fraction);

/// Each joint's global matrix. `root` is applied as the parent of the root joints.
std::vector<mat4> joint_matrices(const Rig& rig, const RigPose& pose, const mat4& root);
std::vector<mat4> bone_matrices(const Rig& rig, const RigPose& pose, const mat4& root);
vec3 skinned(const SkinVertex& vertex, std::span<const mat4> bones);

}  // namespace diorama
