// The portals of a game's Bullet world, and the platforms that carry them.
#include <algorithm>

#include "physics/closing_gate.h"
#include "physics/detail/bullet/mirror.h"
#include "physics/detail/free_rotation.h"

namespace diorama {

std::pair<PortalId, PortalId> Mirror::open_portals(const Opening& first, const Opening& second) {
    // What enters beside the narrower one's rim would come out of solid wall.
    const float shape =
        std::min(first.half_size.x / first.half_size.y, second.half_size.x / second.half_size.y);
    const auto mount = [&](Opening opening) {
        if (opening.half_size.x > 1.0001F * shape * opening.half_size.y)
            opening.half_size.x = shape * opening.half_size.y;
        const Ray inward{opening.pose.point({0, 0, 0.01F}), -opening.normal()};
        const auto wall =
            space.raycast(solids, inward, opening.lift + 0.1F, {.fixed_only = true, .through_gates = false})
                .hit;
        Mount made{.rim = add()};
        made.portal = space.add_portal(opening, made.rim);
        if (wall && (*this)[wall->object].makeup.kind == Makeup::Kind::kinematic) {
            made.carrier = wall->object;
            made.local = inverse((*this)[made.carrier].pose) * opening.pose;
        }
        // A body slides on the rim as it does on the wall.
        (*this)[made.rim].makeup.friction = wall ? (*this)[wall->object].makeup.friction : 0.5F;
        mounts_.push_back(made);
        return made.portal;
    };
    const std::pair pair{mount(first), mount(second)};
    space.link(pair.first, pair.second, solids);
    dynamics.wake_all();
    return pair;
}

void Mirror::close_portals(PortalId either) {
    const Gate* open = space.gate(either);
    if (!open) return;
    const std::array ends{open->entry_id, open->exit_id};
    for (Mirrored& each : objects_) {
        for (const PortalId end : ends) {
            if (!each.is_loose() || !each.body.is_in(*space.gate(end))) continue;
            const SpaceMap move = way_out_of(space, solids, each.body, *space.gate(end));
            const auto [velocity, spin] = dynamics.velocity_and_spin(each.id);
            const vec3 from = each.body.frame.position;
            dynamics.remove(each.id);
            each.body.frame = move * each.body.frame;
            if (move.scale != 1) {
                each.body.scale_by(move.scale);
                write_scale(each, move.scale);
            }
            dynamics.add(each.id, each.body);
            dynamics.set_velocity(each.id, move.velocity(from, velocity), move.angular_velocity(spin));
            write_loose(each);
        }
    }
    for (const PortalId end : ends) {
        const auto mount = std::ranges::find(mounts_, end, &Mount::portal);
        remove(mount->rim);
        mounts_.erase(mount);
        space.remove_portal(end);
    }
    dynamics.wake_all();
}

void Mirror::show_platforms_at(float fraction) {
    for (const ObjectId id : platforms_) {
        Mirrored& each = (*this)[id];
        const float time = std::min(fraction, each.pace) * seconds;
        each.pose = {each.start.position + each.velocity * time,
                     rotated(each.start.rotation, each.spin * time)};
    }
    carry_portals();
}

void Mirror::carry_portals() {
    for (const Mount& mount : mounts_) {
        Opening opening = *space.portal(mount.portal);
        const Mirrored* carrier = find(mount.carrier);
        const bool rides = carrier && !carrier->is_loose();
        if (rides) opening.pose = carrier->pose * mount.local;
        opening.velocity = rides ? solids.velocity_at(carrier->id, opening.pose.position) : vec3(0);
        opening.spin = rides ? carrier->spin * carrier->pace : vec3(0);
        if (opening != *space.portal(mount.portal)) space.move_portal(mount.portal, opening);
    }
}

}  // namespace diorama
