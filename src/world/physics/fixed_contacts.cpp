#include "world/physics/fixed_contacts.h"

#include <algorithm>

#include "world/bullet_math.h"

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

void FixedContacts::find_contacts(const Body& body, const Space& space, float dt, Scratch& scratch) {
    const Pose frame = rigid_.frame();
    const float radius = glm::length(body.local_box.half_size);
    const ContactTolerances tolerances{.last_step = rigid_.velocity() * dt,
                                       .last_turn = glm::length(rigid_.spin()) * dt * radius,
                                       .stopped_at_touch = !clearance_.touching};
    const Filter filter{
        .fixed_only = true, .through_gates = body.passes_gates, .in_opening = rigid_.has_piece_in_opening()};
    const float reach = touching_gap + tolerances.margin();
    const auto sphere_in = [](const Obb& box) { return Capsule::sphere(box.pose.position, box.half_size.x); };
    if (body.is_ball()) {
        space.gather(sphere_in(frame * body.pieces.front().box), reach, filter, scratch.surroundings);
    } else {
        space.gather(frame * body.box_about_center(), reach, filter, scratch.surroundings);
    }

    const std::vector<Triangle>& triangles = scratch.surroundings.triangles;
    std::vector<Contact>& contacts = scratch.contacts;
    contacts.clear();
    for (std::size_t number = 0; number < body.pieces.size(); ++number) {
        const Body::Piece& piece = body.pieces[number];
        const Obb box = frame * piece.box;
        const Aabb around = box.bounds().grown(reach);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (!around.overlaps(triangles[i].bounds())) continue;
            const std::size_t first = contacts.size();
            if (piece.round) {
                add_contacts(sphere_in(box), triangles[i], tolerances, contacts);
            } else {
                add_contacts(box, triangles[i], tolerances, contacts);
            }
            for (std::size_t added = first; added < contacts.size(); ++added)
                contacts[added].source = number * triangles.size() + i;
        }
    }
    reduce_contacts(contacts);
    clearance_ = {.touching = !contacts.empty(),
                  .in_opening = filter.in_opening,
                  .free_reach = triangles.empty() ? reach : 0};
}

void FixedContacts::update(const Body& body, const SceneGraph& graph, const Space& space, float dt,
                           Scratch& scratch) {
    find_contacts(body, space, dt, scratch);
    const bool carried = graph[body.root].carried;
    const Surroundings& nearby = scratch.surroundings;
    manifolds_.replace(rigid_.bullet(), fixed_, scratch, [&](const Contact& contact) {
        clearance_.depth = std::max(clearance_.depth, -contact.gap);
        const Body::Piece& piece = body.pieces[contact.source / nearby.triangles.size()];
        const std::size_t triangle = contact.source % nearby.triangles.size();
        const Object* other = graph.find(nearby.objects[triangle]);
        Manifolds::Surface surface{std::sqrt(piece.friction * (other ? other->friction : piece.friction)),
                                   carried ? 0 : piece.bounce};
        if (other && other->moving()) {
            const Pose& there = nearby.frames[nearby.frame_of[triangle]];
            const vec3 arm = there.point(contact.point) - other->pose.position;
            const auto [velocity, spin] = other->motion();
            surface.velocity = there.local_direction(velocity + glm::cross(spin, arm));
        }
        return surface;
    });
}

}  // namespace diorama
