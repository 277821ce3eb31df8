// Where a ray puts a fixed portal: on a surface, in a doorway, or standing free on the floor.
#pragma once

#include "editor/doors/doors.h"
#include "techniques/portal/fit.h"

namespace diorama {

enum class PortalFooting { surface, doorway, free };

struct PortalWish {
    PortalFooting footing = PortalFooting::surface;
    vec2 size{1.2F, 2.1F};
    vec2 least{0.9F, 1.9F};  ///< The minimum size when shrinking to fit a surface.
    FitSettings fit;
    std::vector<Opening> taken;  ///< The other portals, which it must not overlap.
    std::optional<vec3> up;      ///< The portal's up direction on a floor, a ceiling or a slope.
};

struct PortalPlace {
    Opening opening;
    ObjectId carrier;          ///< The platform or door object that the portal is on.
    std::optional<Door> leaf;  ///< Set instead if the door is still in the room's mesh.
};

/// The platform or door that an object is part of. Empty if the object is static.
ObjectId moving_whole(const World& world, const Object& object);
/// The first fixed surface along a ray, ignoring portals.
std::optional<Hit> fixed_surface_along(const World& world, const Ray& ray, float length = 1000);
/// Whether a surface is right behind the portal's middle.
bool is_on_surface(const World& world, const Object& portal);

/// Fits a portal where the ray has hit a surface. The error says why it does not fit.
Result<PortalPlace> fit_on_surface(const World& world, const PortalWish& wish, const Ray& ray,
                                   const Hit& hit);
/// Finds a place along the ray, according to `wish.footing`.
Result<PortalPlace> find_portal_place(const World& world, const PortalWish& wish, const Ray& ray);
/// Like `find_portal_place`, for the partner of `first`. The result has the size that both are to have. A
/// doorway sets that size. For two doorways, it covers both, unless they have the same aspect ratio: then
/// each keeps its own size.
Result<PortalPlace> find_partner_place(const World& world, PortalWish wish, const Ray& ray,
                                       const Object& first);

/// Adds a portal at `place`. If `partner` is given, it takes the new portal's aspect ratio and the two are
/// linked.
Result<ObjectId> put_portal(World& world, std::string name, const PortalPlace& place, std::optional<vec3> rim,
                            const Object* partner);
/// Moves a portal to `place`, which must have the portal's size, and attaches it to any carrier there.
void move_portal_to(World& world, const Object& portal, const PortalPlace& place);

}  // namespace diorama
