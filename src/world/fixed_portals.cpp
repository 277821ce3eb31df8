#include "world/fixed_portals.h"

#include <algorithm>

namespace diorama {
namespace {

void set_linked(World& world, const Object& portal, std::string name) {
    if (portal.linked == name) return;
    ObjectSpec spec = static_cast<const ObjectSpec&>(portal);
    spec.linked = std::move(name);
    world.remake(portal.id, std::move(spec));
}

}  // namespace

bool have_one_shape(const ObjectSpec& portal, const ObjectSpec& other) {
    // To 2 mm in the larger, so that sizes which are typed to the millimetre agree.
    const auto& [small, large] =
        std::minmax(portal.size, other.size, [](vec3 a, vec3 b) { return a.y < b.y; });
    return std::abs(small.x * large.y / small.y - large.x) <= 0.002F * std::max(1.0F, large.x);
}

Status link_portals(World& world, const Object& first, const Object& second) {
    for (const Object* end : {&first, &second}) {
        if (end->kind != Kind::portal) return fail("'{}' is not a fixed portal", end->name);
    }
    if (&first == &second) return fail("'{}' cannot be linked to itself", first.name);
    if (!have_one_shape(first, second)) {
        return fail("'{}' is {:g} by {:g} m and '{}' is {:g} by {:g} m; only two of one shape can be linked",
                    first.name, first.size.x, first.size.y, second.name, second.size.x, second.size.y);
    }
    if (partner_of(world, first) == &second) return {};
    unlink_portal(world, first);
    unlink_portal(world, second);
    set_linked(world, first, second.name);
    set_linked(world, second, first.name);
    return {};
}

void unlink_portal(World& world, const Object& portal) {
    if (const Object* other = partner_of(world, portal)) set_linked(world, *other, "");
    set_linked(world, portal, "");
}

}  // namespace diorama
