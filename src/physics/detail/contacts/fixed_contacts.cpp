#include "physics/detail/contacts/fixed_contacts.h"

#include <algorithm>

#include "physics/bullet_math.h"

namespace diorama {
namespace {

btCollisionShape* shapeless() {
    static btEmptyShape shape;
    return &shape;
}

}  // namespace

FixedContacts::FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid)
    : rigid_(rigid), fixed_(0, nullptr, shapeless()), manifolds_(dispatcher) {
    fixed_.forceActivationState(ISLAND_SLEEPING);
}

void FixedContacts::find_contacts(const Body& body, const Space& space, const FixedWorld& world, float dt,
                                  Scratch& scratch) {
    const Pose frame = rigid_.frame();
    const float radius = glm::length(body.local_box.half_size);
    const ContactTolerances tolerances{.last_step = rigid_.velocity() * dt,
                                       .last_turn = glm::length(rigid_.spin()) * dt * radius,
                                       .stopped_at_touch = !clearance_.touching};
    const QueryOptions options{.fixed_only = true,
                               .through_gates = body.passes_gates,
                               .in_opening = rigid_.has_piece_in_opening(),
                               .pass = body.pass};
    const float reach = touching_gap + tolerances.margin();
    ShapeQuery probe{frame * body.box_about_center(), reach};
    if (body.is_ball()) probe.shape = (frame * body.pieces.front()).capsule();
    space.find_triangles(world, probe, options, scratch.surroundings);

    const std::vector<Triangle>& triangles = scratch.surroundings.triangles;
    std::vector<Contact>& contacts = scratch.contacts;
    contacts.clear();
    for (std::size_t number = 0; number < body.pieces.size(); ++number) {
        const Convex piece = body.pieces[number].in(frame * body.pieces[number].box);
        const Aabb around = piece.box.bounds().grown(reach);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (!around.overlaps(triangles[i].bounds())) continue;
            const std::size_t first = contacts.size();
            add_contacts(piece, triangles[i], tolerances, contacts);
            for (std::size_t added = first; added < contacts.size(); ++added)
                contacts[added].source = number * triangles.size() + i;
        }
    }
    reduce_contacts(contacts);
    clearance_ = {.touching = !contacts.empty(),
                  .in_opening = options.in_opening,
                  .free_reach = triangles.empty() ? reach : 0};
}

void FixedContacts::update(const Body& body, const Space& space, const FixedWorld& world, float dt,
                           Scratch& scratch) {
    find_contacts(body, space, world, dt, scratch);
    const Surroundings& nearby = scratch.surroundings;
    manifolds_.replace(rigid_.bullet(), fixed_, scratch, [&](const Contact& contact) {
        clearance_.depth = std::max(clearance_.depth, -contact.gap);
        const Body::Piece& piece = body.pieces[contact.source / nearby.triangles.size()];
        const std::size_t triangle = contact.source % nearby.triangles.size();
        const ObjectId other = nearby.objects[triangle];
        Manifolds::Surface surface{std::sqrt(piece.friction * world.friction(other)),
                                   rigid_.carried() ? 0 : world.bounce(other, piece.bounce)};
        const SpaceMap& there = nearby.frames[nearby.frame_of[triangle]];
        const vec3 point = there.point(contact.point);
        if (const vec3 velocity = world.velocity_at(other, point); velocity != vec3(0) || there.moves())
            surface.velocity = there.local_velocity(point, velocity);
        return surface;
    });
}

}  // namespace diorama
