// Fixed portals are objects of `Kind::portal`. The world keeps one portal in its `Space` for each of them.
#pragma once

#include "world/world.h"

namespace diorama {

/// A half turn that converts between a portal object's pose and its opening's pose, in either direction. The
/// object is entered from its -Z side, and the opening from its +Z side.
inline constexpr Pose about_face{vec3(0), quat(0, 0, 1, 0)};

inline Opening opening_of(const ObjectSpec& portal) {
    return {portal.pose * about_face, vec2(portal.size) / 2.0F, portal.size.z};
}

/// Whether two portals have the same aspect ratio.
bool have_one_shape(const ObjectSpec& portal, const ObjectSpec& other);
/// The portal's partner if each links to the other, or else null. `graph` is a `World` or its `SceneGraph`.
template <typename Graph>
const Object* partner_of(const Graph& graph, const Object& portal) {
    const Object* other = graph.find(portal.linked);
    const bool agrees =
        other && other != &portal && other->kind == Kind::portal && other->linked == portal.name;
    return agrees ? other : nullptr;
}

/// Links two portals, unlinking any previous partners. Fails without changes unless both are portals with the
/// same aspect ratio.
Status link_portals(World& world, const Object& first, const Object& second);
void unlink_portal(World& world, const Object& portal);

}  // namespace diorama
