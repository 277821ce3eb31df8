#include "editor/portal_tools/portal_edits.h"

#include <algorithm>

#include "techniques/portal/surface.h"

namespace diorama {
namespace {

template <typename Change>
void alter(World& world, const Object& portal, Change&& change) {
    ObjectSpec spec = static_cast<const ObjectSpec&>(portal);
    change(spec);
    if (spec.size != portal.size || spec.color != portal.color) world.remake(portal.id, std::move(spec));
}

void resize_one_end(World& world, const Object& portal, vec2 size) {
    const Pose& pose = portal.pose;
    const float rise = is_wall(pose.forward()) ? pose.up().y * (size.y - portal.size.y) / 2 : 0;
    if (rise != 0) world.place(portal.id, {pose.position + pose.up() * rise, pose.rotation});
    alter(world, portal, [&](ObjectSpec& spec) { spec.size = {size, spec.size.z}; });
}

}  // namespace

std::vector<const Object*> fixed_portals(const World& world) {
    std::vector<const Object*> portals;
    for (const ObjectId id : world.ids_with(Trait::portal)) portals.push_back(&world[id]);
    return portals;
}

Result<const Object*> portal_named(const World& world, std::string_view name) {
    auto object = world.named(name);
    if (object && (*object)->kind != Kind::portal) return fail("'{}' is not a fixed portal", name);
    return object;
}

Status check_portal_size(vec2 size) {
    if (std::min(size.x, size.y) >= least_portal_side && std::max(size.x, size.y) <= greatest_portal_side)
        return {};
    return fail("a portal's sides must be from {} to {} m", least_portal_side, greatest_portal_side);
}

Result<ObjectId> add_fixed_portal(World& world, ObjectSpec spec, ObjectId parent) {
    if (const Status fits = check_portal_size(spec.size); !fits)
        return fail("size: {}", fits.error().message);
    spec.kind = Kind::portal;
    if (parent) {
        if (world[parent].body || world[parent].kind == Kind::character)
            return fail("'{}' moves freely; a portal rides only on what is fixed, or on a platform",
                        world[parent].name);
        spec.velocity = world.velocity_at(parent, spec.pose.position);
        spec.spin = world[parent].spin;
    }
    return world.add(std::move(spec), parent);
}

Status resize_portal(World& world, const Object& portal, vec2 size, std::optional<float> scale) {
    if (Status fits = check_portal_size(size); !fits) return fits;
    if (const Object* partner = partner_of(world, portal)) {
        const vec2 other = scale ? size / *scale : size * (partner->size.y / portal.size.y);
        if (const Status fits = check_portal_size(other); !fits)
            return fail("'{}' would be {:g} by {:g} m, and {}", partner->name, other.x, other.y,
                        fits.error().message);
        if (glm::distance(other, vec2(partner->size)) > 1e-5F) resize_one_end(world, *partner, other);
    }
    resize_one_end(world, portal, size);
    return {};
}

void set_rim(World& world, const Object& portal, std::optional<vec3> color) {
    alter(world, portal, [&](ObjectSpec& spec) { spec.color = color; });
}

void set_lift(World& world, const Object& portal, float lift) {
    alter(world, portal, [&](ObjectSpec& spec) { spec.size.z = lift; });
}

Status link_reshaped(World& world, const Object& first, const Object& second) {
    if (first.kind == Kind::portal && second.kind == Kind::portal && !have_one_shape(first, second)) {
        const vec2 size(first.size.x * second.size.y / first.size.y, second.size.y);
        if (Status fits = check_portal_size(size); !fits) return fits;
        unlink_portal(world, second);
        resize_one_end(world, second, size);
    }
    return link_portals(world, first, second);
}

void remove_fixed_portal(World& world, const Object& portal) {
    unlink_portal(world, portal);
    world.remove(portal.id);
}

}  // namespace diorama
