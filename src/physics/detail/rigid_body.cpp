#include "physics/detail/rigid_body.h"

#include <algorithm>

#include "techniques/portal/cut.h"

namespace diorama {

PlacedPiece placed(const Convex& shape) {
    const mat3 axes = glm::mat3_cast(shape.box.pose.rotation);
    const vec3 half = shape.box.half_size;
    const vec3 extent =
        shape.round ? glm::abs(axes[1]) * (half.y - half.x) + half.x
                    : glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    return {shape, axes, Aabb::around(shape.box.pose.position, extent + touching_gap)};
}

RigidBody::RigidBody(ObjectId its_id, Body& its_body, std::uint32_t its_serial)
    : BodyState{.frame = its_body.frame, .serial = its_serial}, id(its_id), body(its_body) {
    reshape();
}

bool RigidBody::collides_with(const RigidBody& other) const {
    if (is_character() ? other.is_character() || other.carried : other.is_character() && carried)
        return false;
    return this == &other ||
           ((!body.collides || body.collides(other.id)) && (!other.body.collides || other.body.collides(id)));
}

void RigidBody::wake() {
    asleep = false;
    seconds_at_rest = 0;
}

mat3 RigidBody::inverse_inertia() const {
    const mat3 axes = glm::mat3_cast(frame.rotation);
    const vec3 own = 1.0F / body.inertia;
    return mat3(axes[0] * own.x, axes[1] * own.y, axes[2] * own.z) * glm::transpose(axes);
}

void RigidBody::reshape() {
    box_ = body.box_about_center();
    box_radius_ = glm::length(box_.half_size);
    outer_radius_ = swing_radius_ = 0;
    for (const Convex& piece : body.pieces) {
        swing_radius_ = std::max(swing_radius_, piece.swing_radius());
        outer_radius_ = std::max(outer_radius_, glm::length(piece.box.pose.position) + piece.outer_radius());
    }
    pieces_.clear();
}

void RigidBody::place_pieces() {
    if (!pieces_.empty() && placed_at_ == frame) return;
    placed_at_ = frame;
    pieces_.clear();
    bounds_ = {};
    for (const Convex& piece : body.pieces) {
        pieces_.push_back(placed(frame * piece));
        bounds_.add(pieces_.back().bounds);
    }
}

bool RigidBody::reaches(const Opening& opening, const SpaceMap& from, vec3 step, float margin) const {
    const float reach = box_radius_ * from.scale + margin;
    if (glm::distance(from.position, opening.pose.position) >=
        2 * reach + 2 * glm::length(step) + glm::length(opening.half_size))
        return false;
    const Plane plane = opening.plane();
    return plane.distance(from.position) + std::min(glm::dot(step, plane.normal), 0.0F) < reach &&
           diorama::reaches(opening, from * box_, glm::length(step) + margin);
}

void RigidBody::find_entered(std::span<const Gate> gates, float seconds, float margin) {
    entered_.clear();
    const SpaceMap from(frame);
    for (const Gate& gate : gates) {
        const vec3 step = (velocity - gate.entry.velocity_at(frame.position)) * seconds;
        if (reaches(gate.entry, from, step, margin) && body.pass.opens(gate))
            entered_.emplace_back(gate).map = advanced(gate.map, -lag);
    }
}

bool RigidBody::has_piece_in_opening() const {
    return std::ranges::any_of(entered_, [&](const Gate& gate) {
        return std::ranges::any_of(
            pieces_, [&](const PlacedPiece& piece) { return straddles(gate.entry, piece.shape.box); });
    });
}

}  // namespace diorama
