// A model's skeleton, skin and animation clips, as plain data in the unit and axes of its file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

/// Relative to the joint's parent: scaled, then turned, then moved.
struct JointPose {
    vec3 translation{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};
};

/// Any node of the file.
struct Joint {
    std::string name;
    int parent = -1;  ///< An earlier joint, or none.
    JointPose rest;
};

/// What vertices are bound to. A mesh with no skin has one, at its own node.
struct Bone {
    std::uint32_t joint = 0;
    mat4 inverse_bind{1};
};

/// A posed vertex is the sum of weight × its bone's joint in the world × `inverse_bind` × `position`.
struct SkinVertex {
    vec3 position{0};
    vec3 normal{0};
    glm::uvec4 bones{0};
    vec4 weights{1, 0, 0, 0};  ///< They add up to 1.
};

/// The keys of one property of one joint.
struct Channel {
    enum class Property { translation, rotation, scale };

    std::uint32_t joint = 0;
    Property property = Property::translation;
    bool steps = false;        ///< It holds each key until the next, and does not blend.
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
