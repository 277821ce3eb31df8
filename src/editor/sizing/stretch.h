// Gives a placed item or a box another width, depth and height.
#pragma once

#include "editor/stacking/stacks.h"

namespace diorama {

/// The minimum size along each axis, in metres.
inline constexpr float least_stretched_size = 0.001F;

/// The tight OBB of the meshes of an object and its descendants, along the object's own axes.
Obb own_box(const World& world, ObjectId id);

struct Stretched {
    std::string refusal;  ///< Empty on success.
    std::vector<ObjectId> blockers;
};

/// Resizes an object so that its `own_box` has `size`. The object stays in contact with what it stands on,
/// hangs from or backs onto, and grows into the free space. Items on it follow. If a face is `dragged`, the
/// opposite face stays put.
Result<Stretched> stretch(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, vec3 size,
                          std::optional<Side> dragged = {});
/// How far that face can be dragged outward, up to `limit`, until it is flush against something.
float room_to_grow(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, Side face,
                   float limit);

}  // namespace diorama
