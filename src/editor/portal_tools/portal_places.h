// Where a ray puts a fixed portal: on a surface, in a doorway, or standing free on the floor.
#pragma once

#include "editor/doors/doors.h"
#include "techniques/portal/fit.h"

namespace diorama {

enum class PortalFooting { surface, doorway, free };

struct PortalWish {
    PortalFooting footing = PortalFooting::surface;
    vec2 size{1.2F, 2.1F};
    vec2 least{0.9F, 1.9F};  ///< On a surface it shrinks to this.
    FitSettings fit;
    std::vector<Opening> taken;  ///< The other portals, which it must not overlap.
    std::optional<vec3> up;      ///< On a floor, a ceiling or a slope.
};

struct PortalPlace {
    Opening opening;
    ObjectId carrier;          ///< The platform or door that it is on.
    std::optional<Door> leaf;  ///< Or the door that it is on, which is still in the room's mesh.
};

/// The platform or the door that an object is part of. None if it stays where it is.
ObjectId moving_whole(const World& world, const Object& object);
/// The fixed surface along a ray, portals aside.
std::optional<Hit> fixed_surface_along(const World& world, const Ray& ray, float length = 1000);
/// Whether a surface is right behind the portal's middle.
bool is_on_surface(const World& world, const Object& portal);

/// Where the ray has met a surface. The error is the reason for a refusal.
Result<PortalPlace> fit_on_surface(const World& world, const PortalWish& wish, const Ray& ray,
                                   const Hit& hit);
/// With any footing.
Result<PortalPlace> find_portal_place(const World& world, const PortalWish& wish, const Ray& ray);
/// The same for the partner of `first`, with the size that both are to have: a doorway's, and of two doorways
/// one that covers both. Two doorways of one shape keep their own sizes.
Result<PortalPlace> find_partner_place(const World& world, PortalWish wish, const Ray& ray,
                                       const Object& first);

/// Adds a portal there. With `partner`, that takes the new one's shape and the two are linked.
Result<ObjectId> put_portal(World& world, std::string name, const PortalPlace& place, std::optional<vec3> rim,
                            const Object* partner);
/// Takes a portal to a place of its own size, and onto what moves there.
void move_portal_to(World& world, const Object& portal, const PortalPlace& place);

}  // namespace diorama
