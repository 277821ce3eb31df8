// A gate: a rectangular opening whose back is somewhere else.
//
// What goes in at the front of `entry` comes out at the front of `exit`. A pair of portals is two
// gates, each the reverse of the other.
//
// Conventions are those of geometry/pose.h, except that an opening's front is its +Z, out of the wall. The
// map is rigid, so openings of two sizes scale nothing.
//
//     const Gate gate = link(blue, orange);
//     if (crossing(gate.entry, before, after)) body = gate.map * body;
#pragma once

#include <optional>
#include <span>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A rectangle in the XY plane of `pose`. Its front is +Z.
struct Opening {
    Pose pose;
    vec2 half_size{0};
    /// How far it stands proud of the surface that carries it, to clear skirting and bumps.
    float lift = 0;

    vec3 normal() const { return pose.direction({0, 0, 1}); }
    Plane plane() const { return Plane::through(pose.position, normal()); }
    /// Anticlockwise from the lower left, seen from the front.
    std::array<vec3, 4> corners() const;
    Obb box() const { return {pose, vec3(half_size, 0)}; }
    bool operator==(const Opening&) const = default;
};

/// Names a portal of a `Space`. No id is used twice, and 0 is none.
enum class PortalId : unsigned {};

struct Gate {
    Opening entry;
    Opening exit;
    /// Into the entry's frame, half a turn about its up axis, out of the exit's frame.
    Pose map;
    PortalId entry_id{};  ///< In a `Space`; it names the gate too.
    PortalId exit_id{};

    bool operator==(const Gate&) const = default;
};

Gate link(const Opening& entry, const Opening& exit);

/// The fraction of the way at which a moving point passes through the opening from its front.
std::optional<float> crossing(const Opening& opening, vec3 from, vec3 to);

struct GateCrossing {
    std::size_t gate = 0;
    float fraction = 0;
};

/// The gate that a moving point enters first.
std::optional<GateCrossing> first_crossing(std::span<const Gate> gates, vec3 from, vec3 to);

/// Where a straight move leads, with nothing but gates in its way.
struct Passage {
    Pose map;  ///< From the frame that the move began in to the frame that it ends in.
    int gates = 0;
};

Passage pass_through(std::span<const Gate> gates, vec3 from, vec3 to);

/// One move passes through at most this many gates, so that facing portals cannot trap a query.
inline constexpr int max_gates_per_move = 64;

}  // namespace diorama
