#include "modes/portals/portal_pair.h"

#include <algorithm>
#include <cassert>

#include "world/fixed_portals.h"
#include "world/platforms.h"
#include "world/portal_surface.h"
#include "world/world_character_scene.h"

namespace diorama {
namespace {

// Just wide and tall enough for the character.
constexpr vec2 least_portal_size{0.9F, 1.9F};

Opening at_rest(const Opening& opening) {
    return {opening.pose, opening.half_size, opening.lift};
}

vec2 size_of(const Opening& opening) {
    return opening.half_size * 2.0F;
}

/// For when the surroundings have changed since it was fitted. An upright one keeps its lower edge.
Opening shrunk_in_place(Opening opening, vec2 size) {
    if (is_wall(opening.normal()))
        opening.pose.position -= opening.pose.up() * (opening.half_size.y - size.y / 2);
    opening.half_size = size / 2.0F;
    return opening;
}

}  // namespace

std::optional<Opening> PortalPair::fit(const PortalShot& shot, vec2 size,
                                       const std::optional<Portal>& other) const {
    const ObjectId wall = wall_of({shot.frame});
    const Object* platform = wall ? platform_of(world_, world_[wall]) : nullptr;
    const auto moves_along = [&](const Object& owner, const Triangle& /*triangle*/) {
        return platform_of(world_, owner) == platform;
    };
    std::vector<Opening> fixed;
    for (const ObjectId id : world_.ids_with(Trait::portal)) fixed.push_back(opening_of(world_[id]));
    const auto triangles = site_triangles(world_, shot, settings_.fit, size, fixed, moves_along);
    const PortalSite site(shot, settings_.fit, size, triangles,
                          other ? std::optional(other->opening) : std::nullopt);
    return site.fit(size, least_portal_size, surface_probe(world_));
}

PortalPair::Ends PortalPair::matched(Ends ends, std::size_t newer) const {
    if (!ends[0] || !ends[1]) return ends;
    for (const std::size_t end : {1 - newer, newer}) {
        Opening& opening = ends[end]->opening;
        const vec2 size = size_of(ends[1 - end]->opening);
        if (size_of(opening) != size) opening = fit(ends[end]->shot, size, ends[1 - end]).value_or(opening);
    }
    const vec2 size = glm::min(size_of(ends[0]->opening), size_of(ends[1]->opening));
    for (auto& portal : ends) portal->opening = shrunk_in_place(portal->opening, size);
    return ends;
}

ObjectId PortalPair::wall_of(const Opening& opening) const {
    const float reach = settings_.fit.trim + settings_.fit.flatness;
    // The middle may be on a seam.
    for (const vec2 at : {vec2(0), vec2(0.01F, 0.007F), opening.half_size / 3.0F}) {
        const Ray inward{opening.pose.point({at, reach}), -opening.normal()};
        if (const auto hit = world_.ray(inward, 3 * reach + opening.lift, fixed_surfaces()).hit)
            return hit->object;
    }
    return {};
}

/// A shot goes through fixed portals, and lands on the wall of a shot one. `ray` becomes its last piece.
std::optional<Hit> PortalPair::aim(Ray& ray) const {
    Filter in_the_way{.accept = [this](const Object& object) { return !is_carried(world_, object); }};
    const Trace path = world_.ray(ray, static_cast<float>(largest_number), in_the_way);
    const Ray first = ray;
    for (const Segment& piece : std::span(path.segments.begin() + 1, path.segments.end())) {
        if (std::ranges::find(ids_, piece.through) != ids_.end()) break;
        ray.direction = glm::normalize(piece.map.direction(first.direction));
        ray.origin = piece.from + ray.direction * 0.002F;
    }
    in_the_way.through_gates = false;
    return world_.ray(ray, static_cast<float>(largest_number), in_the_way).hit;
}

Result<PortalPair::Ends> PortalPair::after_shot(Ends ends, std::size_t end, Ray ray,
                                                std::optional<vec3> up) const {
    const auto hit = aim(ray);
    if (!hit) return fail("There is nothing there.");
    const Object& object = world_[hit->object];
    if (object.body) return fail("A portal cannot go on something that moves freely.");
    if (!object.flags.takes_portals) return fail("That surface takes no portals.");

    const SurfacePlane plane =
        surface_plane({hit->point, hit->normal}, settings_.fit.trim, surface_probe(world_));
    const std::optional<Portal>& other = ends[1 - end];
    std::optional<Portal> best;
    bool other_is_in_the_way = false;
    const auto area = [](const Opening& opening) { return opening.half_size.x * opening.half_size.y; };
    for (const vec3 axis : up_axes(plane.base.normal, ray.direction, up, world_.wall_yaw())) {
        const PortalShot shot{{plane.base.point, looking_along(-plane.base.normal, axis)}, plane.roughness};
        const auto opening = fit(shot, wanted_size(), other);
        if (opening && (!best || area(*opening) > area(best->opening))) best = Portal{shot, *opening};
        if (!opening && other && fit(shot, wanted_size(), std::nullopt)) other_is_in_the_way = true;
    }
    if (!best && other_is_in_the_way)
        return fail("It would overlap the {} portal.", portal_names.at(1 - end));
    if (!best) {
        const vec2 least = glm::min(least_portal_size, wanted_size());
        return fail("There is no flat, clear area of {:g} by {:g} m there for a portal.", least.x, least.y);
    }

    ends[end] = best;
    return matched(ends, end);
}

Status PortalPair::shoot(std::size_t end, const Ray& ray, std::optional<vec3> up) {
    assert(end < ends_.size());
    const auto ends = after_shot(ends_, end, ray, up);
    if (!ends) return ends.error();
    set_ends(*ends);
    return {};
}

Status PortalPair::shoot_both_from(vec3 eye, float yaw) {
    constexpr int headings = 72;
    Ends found;
    for (std::size_t end = 0; end < found.size(); ++end) {
        // One that can be walked into is better than any other; of those, the one most straight ahead.
        Ends best = found;
        for (int i = 0; i < headings; ++i) {
            const int steps_left = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            const Ray ray{
                eye, yaw_pitch_roll(yaw + glm::two_pi<float>() * static_cast<float>(steps_left) / headings) *
                         vec3(0, 0, -1)};
            const auto shot = after_shot(found, end, ray, std::nullopt);
            if (!shot) continue;
            const bool walkable = has_floor_before((*shot)[end]->opening);
            if (walkable || !best[end]) best = *shot;
            if (walkable) break;
        }
        if (!best[end]) return fail("No two walls in sight have room for a portal.");
        found = best;
    }
    set_ends(found);
    return {};
}

bool PortalPair::has_floor_before(const Opening& opening) const {
    const vec3 foot = opening.pose.point({0, -opening.half_size.y, 0.45F});
    const Capsule walker{foot + world_up * 0.45F, foot + world_up * 1.45F, 0.3F};
    const auto floor = world_.ray({foot + world_up, -world_up}, 1.1F, fixed_surfaces()).hit;
    return floor && floor->point.y < foot.y + 0.1F &&
           !world_.sweep(walker, opening.normal() * 0.3F, fixed_surfaces()).hit;
}

void PortalPair::set_ends(const Ends& ends) {
    ends_ = ends;
    show(ends);
}

void PortalPair::show(const Ends& ends) {
    bool added = false;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        const Opening* shown = world_.portal(ids_[end]);
        if (shown && ends[end] && *shown == ends[end]->opening) continue;
        world_.remove_portal(ids_[end]);
        ids_[end] = ends[end] ? world_.add_portal(at_rest(ends[end]->opening), wall_of(ends[end]->opening))
                              : PortalId{};
        added = true;
    }
    if (added && ends[0] && ends[1]) world_.link(ids_[0], ids_[1]);
    follow_motion();
}

void PortalPair::follow_motion() {
    for (std::size_t end = 0; end < ends_.size(); ++end) {
        const Opening* shown = world_.portal(ids_[end]);
        if (!shown || !ends_[end]) continue;
        auto& [shot, opening, age] = *ends_[end];
        if (shown->pose != opening.pose) shot.frame = shown->pose * inverse(opening.pose) * shot.frame;
        opening = *shown;
    }
}

bool PortalPair::has_wall(const Opening& opening) const {
    constexpr float head_start = 0.002F;
    const float depth = head_start + 2 * (settings_.fit.trim + settings_.fit.flatness) + opening.lift;
    int misses = 0;
    // Spread unevenly, so that a seam takes only one of them.
    for (const vec2 at :
         {vec2(-0.8F, -0.7F), vec2(0.7F, -0.8F), vec2(0.8F, 0.7F), vec2(-0.7F, 0.8F), vec2(0.1F, 0.1F)}) {
        const Ray inward{opening.pose.point({at * opening.half_size, head_start}), -opening.normal()};
        const auto hit = world_.ray(inward, depth, fixed_surfaces()).hit;
        if (!hit || !world_[hit->object].flags.takes_portals) ++misses;
    }
    return misses < 2;
}

void PortalPair::follow_changes() {
    follow_motion();
    Ends ends = ends_;
    for (auto& portal : ends) {
        if (portal && !has_wall(portal->opening)) portal.reset();
    }
    if (std::exchange(fitted_for_, wanted_size()) != wanted_size()) {
        for (std::size_t end = 0; end < ends.size(); ++end) {
            if (!ends[end]) continue;
            ends[end]->opening =
                fit(ends[end]->shot, wanted_size(), ends[1 - end]).value_or(ends[end]->opening);
        }
        ends = matched(ends, 1);
    }
    set_ends(ends);
}

}  // namespace diorama
