// A model's skeleton, skin and animation clips, as plain data in the unit and axes of its file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

/// A transform relative to the joint's parent: scale, then rotation, then translation.
struct JointPose {
    vec3 translation{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};
};

/// A node of the file's hierarchy. Every node becomes a joint.
struct Joint {
    std::string name;
    int parent = -1;  ///< The index of an earlier joint, or -1 for a root.
    JointPose rest;
};

/// A joint that vertices are bound to. An unskinned mesh gets one bone, at its own node.
struct Bone {
    std::uint32_t joint = 0;
    mat4 inverse_bind{1};
};

/// A posed vertex is the sum, over its bones, of weight × joint's world matrix × `inverse_bind` × `position`.
struct SkinVertex {
    vec3 position{0};
    vec3 normal{0};
    glm::uvec4 bones{0};
    vec4 weights{1, 0, 0, 0};  ///< They add up to 1.
};

/// The keyframes of one property of one joint.
struct Channel {
    enum class Property { translation, rotation, scale };

    std::uint32_t joint = 0;
    Property property = Property::translation;
    bool steps = false;        ///< Step interpolation: each key is held until the next.
    std::vector<float> times;  ///< In seconds from the clip's start; rising, and not empty.
    std::vector<vec4> values;  ///< One for each time. A rotation is x, y, z, w.
};

struct Clip {
    std::string name;
    float seconds = 0;
    std::vector<Channel> channels;
};

struct Rig {
    std::vector<Joint> joints;
    std::vector<Bone> bones;
    std::vector<SkinVertex> vertices;  ///< One for each position of the model.
    std::vector<Clip> clips;
};

}  // namespace diorama
