#include "physics/detail/rigid_body.h"

#include <algorithm>

#include "techniques/portal/cut.h"

namespace diorama {

void PlacedPiece::place(const Pose& frame) {
    const Pose pose = local.box.pose == Pose{} ? frame : frame * local.box.pose;
    const mat3 axes = glm::mat3_cast(pose.rotation);
    const vec3 half = local.box.half_size;
    const vec3 extent =
        local.round ? glm::abs(axes[1]) * (half.y - half.x) + half.x
                    : glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    shape.box.pose = pose;
    bounds = Aabb::around(pose.position, extent + touching_gap);
}

RigidBody::RigidBody(ObjectId its_id, Body& its_body, std::uint32_t its_serial)
    : BodyState{.frame = its_body.frame, .serial = its_serial}, id(its_id), body(&its_body) {
    reshape();
}

void RigidBody::read_body() {
    mass = body->mass;
    inertia = body->inertia;
    pass = body->pass;
    passes_gates = body->passes_gates;
    has_filter = static_cast<bool>(body->collides);
}

void RigidBody::reshape() {
    read_body();
    box_ = body->box_about_center();
    box_radius_ = glm::length(box_.half_size);
    local_radius_ = glm::length(body->local_box.half_size);
    core_radius_ = body->core_radius;
    is_ball_ = body->is_ball();
    outer_radius_ = swing_radius_ = 0;
    pieces_.clear();
    for (const Body::Piece& piece : body->pieces) {
        pieces_.push_back({piece, piece});
        swing_radius_ = std::max(swing_radius_, piece.swing_radius());
        outer_radius_ = std::max(outer_radius_, glm::length(piece.box.pose.position) + piece.outer_radius());
    }
    placed_at_.reset();
}

bool RigidBody::collides_with(const RigidBody& other) const {
    if (is_character() ? other.is_character() || other.carried : other.is_character() && carried)
        return false;
    return this == &other ||
           ((!has_filter || body->collides(other.id)) && (!other.has_filter || other.body->collides(id)));
}

void RigidBody::wake() {
    asleep = false;
    seconds_at_rest = 0;
}

mat3 RigidBody::inverse_inertia() const {
    const mat3 axes = glm::mat3_cast(frame.rotation);
    const vec3 own = 1.0F / inertia;
    return mat3(axes[0] * own.x, axes[1] * own.y, axes[2] * own.z) * glm::transpose(axes);
}

void RigidBody::place_pieces() {
    if (placed_at_ == frame) return;
    placed_at_ = frame;
    Aabb all;
    for (PlacedPiece& piece : pieces_) {
        piece.place(frame);
        all.add(piece.bounds);
    }
    bounds_ = all;
}

bool RigidBody::is_near_any(std::span<const Gate> gates, float seconds) const {
    if (gates.empty()) return false;
    // At least the reach of `note_side` and of `reaches`.
    const float reach = 2 * (box_radius_ + glm::length(velocity) * seconds) + 0.1F;
    return std::ranges::any_of(gates, [&](const Gate& gate) {
        const vec3 apart = gate.entry.pose.position - frame.position;
        const float limit = reach + gate.entry.half_size.x + gate.entry.half_size.y;
        return glm::dot(apart, apart) <= limit * limit || gate.entry.moves();
    });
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
        if (reaches(gate.entry, from, step, margin) && pass.opens(gate))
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
