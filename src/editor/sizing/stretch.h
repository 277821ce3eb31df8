// Gives a placed item or a box another width, depth and height.
#pragma once

#include "editor/stacking/stacks.h"

namespace diorama {

/// In metres, along each axis.
inline constexpr float least_stretched_size = 0.001F;

/// Tight around the meshes of an object and all that is under it, along its own axes.
Obb own_box(const World& world, ObjectId id);

struct Stretched {
    std::string refusal;  ///< Empty if it has the size now.
    std::vector<ObjectId> blockers;
};

/// `size` is that of its `own_box`. It stays against what it stands on, hangs from or has its back to, and
/// grows into the room that there is. What stands on it comes along. Where a face is `dragged`, the opposite
/// one stays put.
Result<Stretched> stretch(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, vec3 size,
                          std::optional<Side> dragged = {});
/// How far that face can be dragged outward, up to `limit`, until it is flush against something.
float room_to_grow(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, Side face,
                   float limit);

}  // namespace diorama
