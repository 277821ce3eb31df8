// Poses a rig as core/rig.h describes it, without the product's help.
#pragma once

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "core/rig.h"

namespace diorama::test {

inline vec4 value_at(const Channel& channel, float seconds) {
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(channel.times, seconds) - channel.times.begin());
    if (next == 0) return channel.values.front();
    if (next == channel.times.size() || channel.steps) return channel.values[next - 1];
    const float fraction =
        (seconds - channel.times[next - 1]) / (channel.times[next] - channel.times[next - 1]);
    return glm::mix(channel.values[next - 1], channel.values[next], fraction);
}

/// Without a clip, at rest.
inline std::vector<vec3> posed(const Rig& rig, const Clip& clip = {}, float seconds = 0) {
    std::vector<Joint> joints = rig.joints;
    for (const Channel& channel : clip.channels) {
        const vec4 value = value_at(channel, seconds);
        JointPose& pose = joints.at(channel.joint).rest;
        if (channel.property == Channel::Property::translation) pose.translation = value;
        if (channel.property == Channel::Property::scale) pose.scale = value;
        if (channel.property == Channel::Property::rotation)
            pose.rotation = glm::normalize(quat(value.w, value.x, value.y, value.z));
    }
    std::vector<mat4> world;
    for (const Joint& joint : joints) {
        const mat4 own =
            glm::scale(glm::translate(mat4(1), joint.rest.translation) * glm::mat4_cast(joint.rest.rotation),
                       joint.rest.scale);
        world.push_back(joint.parent < 0 ? own : world.at(joint.parent) * own);
    }
    std::vector<vec3> positions;
    for (const SkinVertex& vertex : rig.vertices) {
        vec3& sum = positions.emplace_back(0);
        for (int i = 0; i < 4; ++i) {
            const Bone& bone = rig.bones.at(vertex.bones[i]);
            sum +=
                vertex.weights[i] * vec3(world.at(bone.joint) * bone.inverse_bind * vec4(vertex.position, 1));
        }
    }
    return positions;
}

}  // namespace diorama::test
