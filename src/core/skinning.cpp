#include "core/skinning.h"

#include <algorithm>
#include <cassert>

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

quat as_rotation(vec4 key) {
    return {key.w, key.x, key.y, key.z};
}

}  // namespace

RigPose rest_pose(const Rig& rig) {
    RigPose pose(rig.joints.size());
    std::ranges::transform(rig.joints, pose.begin(), &Joint::rest);
    return pose;
}

RigPose sample_clip(const Rig& rig, const Clip& clip, float seconds) {
    RigPose pose = rest_pose(rig);
    for (const Channel& channel : clip.channels) {
        const std::vector<float>& times = channel.times;
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
        const std::size_t from = after == 0 ? 0 : after - 1;
        const std::size_t to = channel.steps ? from : std::min(after, times.size() - 1);
        const float fraction = from == to ? 0 : (seconds - times[from]) / (times[to] - times[from]);
        JointPose& joint = pose[channel.joint];
        if (channel.property == Channel::Property::rotation) {
            joint.rotation = glm::normalize(
                glm::slerp(as_rotation(channel.values[from]), as_rotation(channel.values[to]), fraction));
        } else {
            (channel.property == Channel::Property::scale ? joint.scale : joint.translation) =
                glm::mix(channel.values[from], channel.values[to], fraction);
        }
    }
    return pose;
}

void blend_pose(RigPose& pose, const RigPose& other, float fraction) {
    assert(pose.size() == other.size());
    for (std::size_t i = 0; i < pose.size(); ++i) {
        pose[i] = {glm::mix(pose[i].translation, other[i].translation, fraction),
                   glm::slerp(pose[i].rotation, other[i].rotation, fraction),
                   glm::mix(pose[i].scale, other[i].scale, fraction)};
    }
}

std::vector<mat4> joint_matrices(const Rig& rig, const RigPose& pose, const mat4& root) {
    assert(pose.size() == rig.joints.size());
    std::vector<mat4> matrices(pose.size());
    for (std::size_t i = 0; i < pose.size(); ++i) {
        const int parent = rig.joints[i].parent;
        matrices[i] = (parent < 0 ? root : matrices[parent]) *
                      glm::scale(to_matrix({pose[i].translation, pose[i].rotation}), pose[i].scale);
    }
    return matrices;
}

std::vector<mat4> bone_matrices(const Rig& rig, const RigPose& pose, const mat4& root) {
    const std::vector<mat4> joints = joint_matrices(rig, pose, root);
    std::vector<mat4> bones(rig.bones.size());
    std::ranges::transform(rig.bones, bones.begin(),
                           [&](const Bone& bone) { return joints[bone.joint] * bone.inverse_bind; });
    return bones;
}

vec3 skinned(const SkinVertex& vertex, std::span<const mat4> bones) {
    vec4 sum(0);
    for (int i = 0; i < 4; ++i)
        sum += vertex.weights[i] * (bones[vertex.bones[i]] * vec4(vertex.position, 1));
    return sum;
}

}  // namespace diorama
