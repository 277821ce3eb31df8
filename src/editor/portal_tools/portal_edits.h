// The changes to fixed portals that keep a linked pair a pair. Each fails whole, or succeeds.
#pragma once

#include "world/fixed_portals.h"

namespace diorama {

/// In the order in which they were added.
std::vector<const Object*> fixed_portals(const World& world);
/// As `World::named`, but it has to be a fixed portal.
Result<const Object*> portal_named(const World& world, std::string_view name);

Status check_portal_size(vec2 size);
/// Under a parent that moves, it moves along.
Result<ObjectId> add_fixed_portal(World& world, ObjectSpec spec, ObjectId parent);

/// Its partner keeps the shape, and the scale between the two, unless `scale` gives this end's size over the
/// partner's. An upright portal keeps its lower edge.
Status resize_portal(World& world, const Object& portal, vec2 size,
                     std::optional<float> scale = std::nullopt);
/// With no colour it has no rim.
void set_rim(World& world, const Object& portal, std::optional<vec3> color);
void set_lift(World& world, const Object& portal, float lift);
/// Makes `second` as wide as it has to be for the shape of `first`, and links the two.
Status link_reshaped(World& world, const Object& first, const Object& second);
void remove_fixed_portal(World& world, const Object& portal);

}  // namespace diorama
