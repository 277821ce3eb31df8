// Edits to fixed portals that keep a linked pair consistent. Each succeeds completely or changes nothing.
#pragma once

#include "world/fixed_portals.h"

namespace diorama {

/// All fixed portals, in the order in which they were added.
std::vector<const Object*> fixed_portals(const World& world);
/// Like `World::named`, but the object must be a fixed portal.
Result<const Object*> portal_named(const World& world, std::string_view name);

Status check_portal_size(vec2 size);
/// Adds a fixed portal. If `parent` moves, the portal moves with it.
Result<ObjectId> add_fixed_portal(World& world, ObjectSpec spec, ObjectId parent);

/// Resizes a portal, and its partner to the same aspect ratio. Their relative scale is kept, unless `scale`
/// gives a new one (this end's size over the partner's). An upright portal keeps its lower edge in place.
Status resize_portal(World& world, const Object& portal, vec2 size,
                     std::optional<float> scale = std::nullopt);
/// Sets the rim's colour. An unset colour removes the rim.
void set_rim(World& world, const Object& portal, std::optional<vec3> color);
void set_lift(World& world, const Object& portal, float lift);
/// Changes the width of `second` to match the aspect ratio of `first`, and links the two.
Status link_reshaped(World& world, const Object& first, const Object& second);
void remove_fixed_portal(World& world, const Object& portal);

}  // namespace diorama
