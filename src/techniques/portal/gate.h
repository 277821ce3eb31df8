// The core of portals. A gate is one direction of a portal pair: a rectangular opening that leads elsewhere.
//
// Anything that goes into the front of `entry` comes out of the front of `exit`. A pair of portals is two
// gates, each the reverse of the other.
//
// Conventions are those of geometry/pose.h, except that an opening's front is its +Z, out of the wall. An
// exit that is k times as large as its entry multiplies lengths and speeds by k. Velocity is mapped relative
// to the openings, which may move.
//
//     const Gate gate = link(blue, orange);
//     if (crossing(gate.entry, before, after)) body = gate.map * body;
#pragma once

#include <optional>
#include <span>

#include "techniques/geometry/space_map.h"

namespace diorama {

/// A rectangle in the XY plane of `pose`. Its front is +Z.
struct Opening {
    Pose pose;
    vec2 half_size{0};
    /// How far the opening is raised off its wall, to clear skirting and bumps.
    float lift = 0;
    vec3 velocity{0};  ///< The velocity of the centre, if the opening moves. `spin` is its angular velocity.
    vec3 spin{0};

    vec3 normal() const { return pose.direction({0, 0, 1}); }
    Plane plane() const { return Plane::through(pose.position, normal()); }
    /// The corners, anticlockwise from the lower left as seen from the front.
    std::array<vec3, 4> corners() const;
    Obb box() const { return {pose, vec3(half_size, 0)}; }
    bool moves() const { return velocity != vec3(0) || spin != vec3(0); }
    vec3 velocity_at(vec3 point) const { return velocity + glm::cross(spin, point - pose.position); }
    bool operator==(const Opening&) const = default;
};

float distance_to(const Opening& opening, vec3 point);

/// Identifies a portal in a `Space`. Ids are never reused, and 0 means none.
enum class PortalId : unsigned {};

struct Gate {
    Opening entry;
    Opening exit;
    /// The portal transform: into the entry's frame, 180° about its up axis, out of the exit's frame.
    SpaceMap map;
    PortalId entry_id{};  ///< Set if the gate belongs to a `Space`, where it also identifies the gate.
    PortalId exit_id{};

    bool moves() const { return entry.moves() || exit.moves(); }
    bool operator==(const Gate&) const = default;
};

/// Makes the gate from `entry` to `exit`. Give them the same aspect ratio. Their heights set the scale.
Gate link(const Opening& entry, const Opening& exit);
/// Compares gates by id, so a gate that has moved still matches. Gates without ids are compared by position.
bool is_same_gate(const Gate& gate, const Gate& other);
/// Whether `back` leads from the exit of `gate` to its entry.
bool is_way_back(const Gate& gate, const Gate& back);

/// Limits on a body's scale. A gate that would take a body outside this range is solid for that body.
inline constexpr float least_scale = 0.25F;
inline constexpr float greatest_scale = 4;

inline bool is_scale_in_range(float scale) {
    constexpr float slack = 1.001F;
    return scale * slack >= least_scale && scale <= greatest_scale * slack;
}

/// A body's portal state, which determines the gates that are open to it.
struct GatePass {
    float scale = 1;  ///< The body's size relative to its original size.
    /// The portal that the body is passing through from the back, which it ignores until it is clear.
    PortalId behind{};

    bool is_in_range(const Gate& gate) const { return is_scale_in_range(scale * gate.map.scale); }
    bool opens(const Gate& gate) const { return is_in_range(gate) && !is_behind(gate); }
    bool is_behind(const Gate& gate) const { return behind != PortalId{} && behind == gate.entry_id; }
    bool operator==(const GatePass&) const = default;
};

/// The fraction of the move at which a point passes through the opening from the front, if it does.
std::optional<float> crossing(const Opening& opening, vec3 from, vec3 to);

struct GateCrossing {
    std::size_t gate = 0;
    float fraction = 0;
};

/// The first gate that a moving point enters, among those open to `pass`. If the gates moved too, pass
/// `before`: the same gates, in the same order, as they were when the point was at `from`.
std::optional<GateCrossing> first_crossing(std::span<const Gate> gates, vec3 from, vec3 to,
                                           const std::optional<GatePass>& pass = std::nullopt,
                                           std::span<const Gate> before = {});

/// The result of a straight move through gates, ignoring collisions.
struct Passage {
    SpaceMap map;  ///< From the frame that the move began in to the frame that it ends in.
    int gates = 0;
};

Passage pass_through(std::span<const Gate> gates, vec3 from, vec3 to,
                     std::optional<GatePass> pass = std::nullopt, std::span<const Gate> before = {});

/// One move passes through at most this many gates, so that facing portals cannot trap a query.
inline constexpr int max_gates_per_move = 64;

}  // namespace diorama
