// Fixed portals: the objects of `Kind::portal`. The world keeps a portal of its space on each.
#pragma once

#include "world/world.h"

namespace diorama {

/// An object is entered from its -Z, and an opening from its +Z. This turns the one into the other, both
/// ways.
inline constexpr Pose about_face{vec3(0), quat(0, 0, 1, 0)};

inline Opening opening_of(const ObjectSpec& portal) {
    return {portal.pose * about_face, vec2(portal.size) / 2.0F, portal.size.z};
}

/// Whether their widths and heights are in one proportion.
bool have_one_shape(const ObjectSpec& portal, const ObjectSpec& other);
/// The portal that it is linked to, and that is linked to it. Null if there is none. `graph` is a `World`,
/// or its `SceneGraph`.
template <typename Graph>
const Object* partner_of(const Graph& graph, const Object& portal) {
    const Object* other = graph.find(portal.linked);
    const bool agrees =
        other && other != &portal && other->kind == Kind::portal && other->linked == portal.name;
    return agrees ? other : nullptr;
}

/// Both leave the partners that they had. Fails, and changes nothing, unless they are two portals of one
/// shape.
Status link_portals(World& world, const Object& first, const Object& second);
void unlink_portal(World& world, const Object& portal);

}  // namespace diorama
