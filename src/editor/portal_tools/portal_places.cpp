#include "editor/portal_tools/portal_places.h"

#include <algorithm>

#include "editor/doors/swing.h"
#include "editor/portal_tools/doorways.h"
#include "editor/portal_tools/portal_edits.h"
#include "editor/wording/in_words.h"
#include "techniques/geometry/separation.h"
#include "world/platforms.h"
#include "world/portal_surface.h"

namespace diorama {
namespace {

std::optional<Door> leaf_at(const World& world, const Hit& hit) {
    if (world[hit.object].kind != Kind::part) return std::nullopt;
    for (const Door& door : doors_of(world)) {
        if (door.holds({hit.point, hit.point, hit.point})) return door;
    }
    return std::nullopt;
}

/// Two that stand back to back do not overlap.
bool overlaps_a_portal(const Opening& opening, std::span<const Opening> others) {
    const Obb box{opening.pose, vec3(opening.half_size - 0.01F, 0.04F)};
    return std::ranges::any_of(others, [&](const Opening& other) {
        return glm::dot(other.normal(), opening.normal()) > -0.99F &&
               separation(box, Obb{other.pose, vec3(other.half_size, 0.001F)}).gap < 0;
    });
}

Result<PortalPlace> place_in_doorway(const World& world, const PortalWish& wish, const Ray& ray) {
    const auto opening = doorway_along(world, ray);
    if (!opening) return fail("Point through a doorway.");
    if (overlaps_a_portal(*opening, wish.taken)) return fail("That doorway has a portal on this side.");
    // A doorway in a lift goes with the wall above it.
    const Ray at_head{opening->pose.point({0, opening->half_size.y + 0.02F, 0.01F}), -opening->normal()};
    const auto wall = fixed_surface_along(world, at_head, 0.1F);
    const Object* platform = wall ? platform_of(world, world[wall->object]) : nullptr;
    return PortalPlace{*opening, platform ? platform->id : ObjectId{}};
}

Result<PortalPlace> place_standing_free(const World& world, const PortalWish& wish, const Ray& ray,
                                        const Hit& hit) {
    constexpr float turn_step = glm::radians(15.0F);
    constexpr float sill = 0.05F;
    if (hit.normal.y < 0.9F) return fail("Point at a floor.");
    const float yaw =
        world.wall_yaw() + std::round((yaw_of(ray.direction) - world.wall_yaw()) / turn_step) * turn_step;
    const Opening opening{{hit.point + world_up * (wish.size.y / 2), yaw_pitch_roll(yaw)}, wish.size / 2.0F};
    if (overlaps_a_portal(opening, wish.taken)) return fail("It would overlap another portal.");
    const Obb clear{opening.pose * Pose{{0, sill / 2 - 0.001F, 0}},
                    vec3(glm::max(opening.half_size - vec2(0.001F, sill / 2), 0.001F), 0.01F)};
    Surroundings found;
    world.gather(clear, 0, fixed_surfaces(), found);
    for (std::size_t i = 0; i < found.triangles.size(); ++i) {
        if (separation(clear, found.triangles[i]).gap < 0)
            return fail("It would overlap {}.", in_words(world, found.objects[i], clear.bounds()));
    }
    return PortalPlace{opening, moving_whole(world, world[hit.object])};
}

bool stands_in_doorway(const World& world, const Object& portal) {
    const vec3 out = portal.pose.forward();
    const auto doorway = doorway_along(world, {portal.pose.position + out * 0.6F, -out});
    return doorway && glm::distance(doorway->pose.position, portal.pose.position) < 0.05F;
}

/// One shape, and sizes that differ by more than two doorways do that are meant to be alike.
bool is_scaled_copy(const ObjectSpec& portal, const ObjectSpec& other) {
    return have_one_shape(portal, other) && std::abs(portal.size.y / other.size.y - 1) > 0.05F;
}

ObjectId carrier_for(World& world, const PortalPlace& place) {
    return place.leaf ? object_of_door(world, *place.leaf) : place.carrier;
}

}  // namespace

ObjectId moving_whole(const World& world, const Object& object) {
    const Object* whole = hinged_object(world, object);
    if (!whole) whole = platform_of(world, object);
    return whole ? whole->id : ObjectId{};
}

std::optional<Hit> fixed_surface_along(const World& world, const Ray& ray, float length) {
    return world.ray(ray, length, fixed_surfaces()).hit;
}

bool is_on_surface(const World& world, const Object& portal) {
    constexpr float margin = 0.02F;
    const vec3 out = portal.pose.forward();
    return fixed_surface_along(world, {portal.pose.position + out * margin, -out}, portal.size.z + 2 * margin)
        .has_value();
}

Result<PortalPlace> fit_on_surface(const World& world, const PortalWish& wish, const Ray& ray,
                                   const Hit& hit) {
    if (!world[hit.object].flags.takes_portals) return fail("That surface takes no portals.");
    const SurfaceProbe probe = surface_probe(world);
    const SurfacePlane plane = surface_plane({hit.point, hit.normal}, wish.fit.trim, probe);
    PortalPlace place{.carrier = moving_whole(world, world[hit.object]), .leaf = leaf_at(world, hit)};
    const auto area = [](const Opening& opening) { return opening.half_size.x * opening.half_size.y; };
    const auto moves_along = [&](const Object& owner, const Triangle& triangle) {
        return place.leaf ? place.leaf->holds(triangle) : moving_whole(world, owner) == place.carrier;
    };
    for (const vec3 up : up_axes(plane.base.normal, ray.direction, wish.up, world.wall_yaw())) {
        const PortalShot shot{{plane.base.point, looking_along(-plane.base.normal, up)}, plane.roughness};
        const auto triangles = site_triangles(world, shot, wish.fit, wish.size, wish.taken, moves_along);
        const auto opening =
            PortalSite(shot, wish.fit, wish.size, triangles, std::nullopt).fit(wish.size, wish.least, probe);
        if (opening && area(*opening) > area(place.opening)) place.opening = *opening;
    }
    const vec2 least = glm::min(wish.least, wish.size);
    if (area(place.opening) == 0)
        return fail("There is no flat, clear area of {:.3g} by {:.3g} m there for a portal.", least.x,
                    least.y);
    // A block may be moved, or given a path, later on.
    const Object& surface = world[hit.object];
    if (!place.carrier && surface.kind == Kind::box && !surface.generated) place.carrier = surface.id;
    return place;
}

Result<PortalPlace> find_portal_place(const World& world, const PortalWish& wish, const Ray& ray) {
    if (wish.footing == PortalFooting::doorway) return place_in_doorway(world, wish, ray);
    const Trace sight = world.ray(ray, 1000, {.fixed_only = true});
    if (sight.gates() > 0) return fail("That is beyond a portal. Go there first.");
    if (!sight.hit) return fail("There is nothing there.");
    return wish.footing == PortalFooting::surface ? fit_on_surface(world, wish, ray, *sight.hit)
                                                  : place_standing_free(world, wish, ray, *sight.hit);
}

Result<PortalPlace> find_partner_place(const World& world, PortalWish wish, const Ray& ray,
                                       const Object& first) {
    const bool is_held_to_size = stands_in_doorway(world, first);
    wish.size = first.size;
    if (is_held_to_size) wish.least = wish.size;
    auto place = find_portal_place(world, wish, ray);
    if (!place || wish.footing != PortalFooting::doorway || !is_held_to_size) return place;
    Opening& opening = place->opening;
    if (is_scaled_copy(first, {.size = vec3(opening.half_size * 2.0F, 0)})) return place;
    const vec2 covering = glm::max(opening.half_size, wish.size / 2.0F);
    opening.pose.position.y += covering.y - opening.half_size.y;
    opening.half_size = covering;
    return place;
}

Result<ObjectId> put_portal(World& world, std::string name, const PortalPlace& place, std::optional<vec3> rim,
                            const Object* partner) {
    const Opening& opening = place.opening;
    const ObjectSpec spec{.name = std::move(name),
                          .pose = opening.pose * about_face,
                          .size = {opening.half_size * 2.0F, opening.lift},
                          .color = rim};
    auto added = add_fixed_portal(world, spec, place.carrier);
    if (!added) return added;
    // Only now, so that a failure leaves the leaf in the mesh.
    if (place.leaf) (void)world.set_parent(*added, carrier_for(world, place));
    if (!partner) return added;
    unlink_portal(world, *partner);
    const bool keeps_size = is_scaled_copy(spec, *partner) && stands_in_doorway(world, *partner);
    if (!keeps_size) (void)resize_portal(world, *partner, spec.size);
    (void)link_portals(world, *partner, world[*added]);
    return added;
}

void move_portal_to(World& world, const Object& portal, const PortalPlace& place) {
    const ObjectId carrier = carrier_for(world, place);
    const ObjectId old = portal.parent ? moving_whole(world, world[portal.parent]) : ObjectId{};
    if (const Pose pose = place.opening.pose * about_face; pose != portal.pose) world.place(portal.id, pose);
    set_lift(world, portal, place.opening.lift);
    if (carrier == old || !world.set_parent(portal.id, carrier) || !carrier) return;
    world.set_velocity(portal.id, world.velocity_at(carrier, portal.pose.position), world[carrier].spin);
}

}  // namespace diorama
