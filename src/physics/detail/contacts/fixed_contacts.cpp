#include "physics/detail/contacts/fixed_contacts.h"

#include <algorithm>

#include "physics/detail/contacts/triangle_contacts.h"

namespace diorama {

QueryOptions fixed_things_for(const RigidBody& rigid, bool in_opening) {
    QueryOptions options{.fixed_only = true,
                         .through_gates = rigid.passes_gates,
                         .in_opening = in_opening,
                         .pass = rigid.pass};
    if (rigid.has_filter)
        options.accept = [&rigid](const Collider& other) { return rigid.body->collides(other.id); };
    return options;
}

void FixedContacts::find_points(RigidBody& rigid, float seconds) {
    const ContactTolerances tolerances{.last_step = rigid.velocity * seconds,
                                       .last_turn = glm::length(rigid.spin) * seconds * rigid.local_radius(),
                                       .stopped_at_touch = !rigid.clearance.touching};
    const QueryOptions options = fixed_things_for(rigid, rigid.has_piece_in_opening());
    const float reach = touching_gap + tolerances.margin();
    const std::span<const PlacedPiece> pieces = rigid.pieces();
    const ShapeQuery probe =
        rigid.is_ball() ? ShapeQuery{pieces.front().shape.capsule(), reach} : ShapeQuery{rigid.box(), reach};
    space_.find_triangles(world_, probe, options, nearby_);

    const std::vector<Triangle>& triangles = nearby_.triangles;
    found_.clear();
    for (std::size_t number = 0; number < pieces.size(); ++number) {
        const Aabb around = pieces[number].bounds.grown(tolerances.margin());
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (!around.overlaps(triangles[i].bounds())) continue;
            const std::size_t first = found_.size();
            add_contacts(pieces[number].shape, triangles[i], tolerances, found_);
            for (std::size_t added = first; added < found_.size(); ++added)
                found_[added].source = number * triangles.size() + i;
        }
    }
    if (!found_.empty()) reduce_contacts(found_);
    rigid.clearance = {.touching = !found_.empty(),
                       .in_opening = options.in_opening,
                       .free_reach = triangles.empty() ? reach : 0};
}

void FixedContacts::find(const Proxy& real, float seconds, ContactList& list) {
    RigidBody& rigid = *real.owner;
    find_points(rigid, seconds);
    list.add({real}, found_, [&](const Contact& contact) {
        rigid.clearance.depth = std::max(rigid.clearance.depth, -contact.gap);
        const Body::Piece& piece = real.pieces[contact.source / nearby_.triangles.size()].local;
        const std::size_t triangle = contact.source % nearby_.triangles.size();
        const ObjectId other = nearby_.objects[triangle];
        ContactSurface surface{std::sqrt(piece.friction * world_.friction(other)),
                               rigid.carried ? 0 : world_.bounce(other, piece.bounce)};
        const SpaceMap& there = nearby_.frames[nearby_.frame_of[triangle]];
        const vec3 point = nearby_.frame_of[triangle] == 0 ? contact.point : there.point(contact.point);
        if (const vec3 velocity = world_.velocity_at(other, point); velocity != vec3(0) || there.moves())
            surface.velocity = there.local_velocity(point, velocity);
        return surface;
    });
}

}  // namespace diorama
