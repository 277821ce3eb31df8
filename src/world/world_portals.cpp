// Keeps the portals of the world's space on the objects that carry them.
#include <algorithm>

#include "physics/closing_gate.h"
#include "world/fixed_portals.h"
#include "world/platforms.h"
#include "world/world_state.h"

namespace diorama {
namespace {

/// Where a fixed portal's opening is in its own frame. Two that stand back to back are moved a little apart,
/// or what came out of one would be in the other.
Pose place_of_opening(const Object& portal, std::span<const Object* const> all) {
    constexpr float gap = 0.003F;
    const auto is_at_its_back = [&](const Object* other) {
        const vec3 local = portal.pose.local_point(other->pose.position);
        return glm::dot(portal.pose.forward(), other->pose.forward()) < -0.9999F && std::abs(local.z) < gap &&
               glm::all(glm::lessThan(glm::abs(vec2(local)), vec2(portal.size + other->size) / 2.0F));
    };
    return std::ranges::any_of(all, is_at_its_back) ? Pose{{0, 0, -gap / 2}, about_face.rotation}
                                                    : about_face;
}

}  // namespace

const PortalMount* World::State::find_mount(PortalId id) const {
    const auto found = std::ranges::find(mounts, id, &PortalMount::portal);
    return found == mounts.end() ? nullptr : &*found;
}

PortalId World::State::portal_of(ObjectId object) const {
    const auto found = std::ranges::find_if(
        mounts, [&](const PortalMount& mount) { return mount.is_object && mount.carrier == object; });
    return found == mounts.end() ? PortalId{} : found->portal;
}

void World::State::carry_portals() {
    for (const PortalMount& mount : mounts) {
        const Object& carrier = graph[mount.carrier];
        const Object& mover = highest_mover(graph, carrier);
        Opening opening = *space.portal(mount.portal);
        if (!mover.moving() && !opening.moves()) continue;
        const auto [velocity, spin] = mover.motion();
        opening.pose = carrier.pose * mount.local;
        opening.velocity = velocity + glm::cross(spin, opening.pose.position - mover.pose.position);
        opening.spin = spin;
        space.move_portal(mount.portal, opening);
    }
}

void World::State::close_portal(PortalId id) {
    // Bodies give way as part of play, whatever has closed the portal.
    const bool was_settling = std::exchange(settling_portals, true);
    auto told = std::exchange(observer, nullptr);
    for (const Gate& closing : space.gates()) {
        if (closing.entry_id != id && closing.exit_id != id) continue;
        wake_all = true;
        for (const Object* listed : graph.objects()) {
            if (listed->body != listed->id || !bodies.at(listed->id).is_in(closing)) continue;
            const Body& body = bodies.at(listed->id);
            const SpaceMap move = way_out_of(space, solids, body, closing);
            Object& object = graph[listed->id];
            object.velocity = move.velocity(body.frame.position, object.velocity);
            object.spin = move.angular_velocity(object.spin);
            restructure(object.id, [&] {
                map_family(object.id, move);
                forget_places(object.id);
            });
        }
    }
    space.remove_portal(id);
    std::erase_if(mounts, [id](const PortalMount& mount) { return mount.portal == id; });
    observer = std::move(told);
    settling_portals = was_settling;
}

/// A portal that has been put elsewhere closes and opens anew, so that it sweeps over nothing on the way.
void World::State::reopen_fixed_portals() {
    std::vector<const Object*> all;
    for (const Object* object : graph.objects_with(Trait::portal)) {
        if (fixed_portals_open && object->flags.solid && !object->body) all.push_back(object);
    }
    const auto partner = [&](const Object& portal) -> const Object* {
        const Object* other = partner_of(graph, portal);
        return std::ranges::find(all, other) != all.end() && have_one_shape(portal, *other) ? other : nullptr;
    };
    for (const PortalMount& mount : std::vector(mounts)) {
        if (!mount.is_object) continue;
        const Object* object = graph.find(mount.carrier);
        const Opening& opening = *space.portal(mount.portal);
        const Gate* gate = space.gate(mount.portal);
        const bool stays = std::ranges::find(all, object) != all.end() &&
                           opening.pose == object->pose * place_of_opening(*object, all) &&
                           vec3(opening.half_size * 2.0F, opening.lift) == object->size &&
                           (!gate || (partner(*object) && portal_of(partner(*object)->id) == gate->exit_id));
        if (!stays) close_portal(mount.portal);
    }
    for (const Object* object : all) {
        if (portal_of(object->id) != PortalId{}) continue;
        const Pose local = place_of_opening(*object, all);
        Opening opening = opening_of(*object);
        opening.pose = object->pose * local;
        mounts.push_back({space.add_portal(opening, object->id), object->id, local, true});
    }
    for (const Object* object : all) {
        const Object* other = partner(*object);
        if (!other || space.gate(portal_of(object->id))) continue;
        space.link(portal_of(object->id), portal_of(other->id), solids);
        wake_all = true;
    }
}

void World::State::settle_portals() {
    if (settling_portals || (mounts.empty() && !fixed_portals_changed)) return;
    // A shot portal rides on its wall, but stays behind when that is put elsewhere.
    std::erase_if(mounts, [&](PortalMount& mount) {
        if (mount.is_object) return false;
        const Object* wall = graph.find(mount.carrier);
        Opening opening = *space.portal(mount.portal);
        if (wall && !wall->body) {
            if (wall->pose * mount.local != opening.pose) mount.local = inverse(wall->pose) * opening.pose;
            return false;
        }
        opening.velocity = opening.spin = vec3(0);
        space.move_portal(mount.portal, opening);
        return true;
    });
    if (std::exchange(fixed_portals_changed, false)) reopen_fixed_portals();
    carry_portals();
}

PortalId World::add_portal(const Opening& opening, ObjectId wall) {
    const PortalId id = state_->space.add_portal(opening);
    if (wall) state_->mounts.push_back({id, wall, inverse((*this)[wall].pose) * opening.pose});
    state_->carry_portals();
    return id;
}

const Opening* World::portal(PortalId id) const {
    return state_->space.portal(id);
}

PortalId World::portal_of(ObjectId object) const {
    return state_->portal_of(object);
}

ObjectId World::carrier_of(PortalId id) const {
    const PortalMount* mount = state_->find_mount(id);
    return mount ? mount->carrier : ObjectId{};
}

void World::link(PortalId first, PortalId second) {
    state_->space.link(first, second, state_->solids);
    state_->wake_all = true;
}

void World::remove_portal(PortalId id) {
    state_->close_portal(id);
}

void World::open_fixed_portals(bool open) {
    state_->fixed_portals_open = open;
    state_->fixed_portals_changed = true;
    state_->settle_portals();
}

Opening World::portal_at(PortalId id, float blend) const {
    Opening opening = *portal(id);
    const PortalMount* mount = blend < 1 ? state_->find_mount(id) : nullptr;
    const Object* carrier = mount ? find(mount->carrier) : nullptr;
    if (carrier && carrier->previous_pose != carrier->pose)
        opening.pose = carrier->pose_at(blend) * mount->local;
    return opening;
}

std::span<const Gate> World::gates_at(float blend) const {
    if (blend >= 1 || std::ranges::none_of(gates(), &Gate::moves)) return gates();
    std::vector<Gate>& between = state_->gates_between_ticks;
    between.assign(gates().begin(), gates().end());
    for (Gate& gate : between) {
        gate.entry = portal_at(gate.entry_id, blend);
        gate.exit = portal_at(gate.exit_id, blend);
        gate.map = diorama::link(gate.entry, gate.exit).map;
    }
    return between;
}

}  // namespace diorama
