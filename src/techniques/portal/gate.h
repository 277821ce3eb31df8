// A gate: a rectangular opening whose back is somewhere else.
//
// What goes in at the front of `entry` comes out at the front of `exit`. A pair of portals is two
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
    /// How far it stands proud of the surface that carries it, to clear skirting and bumps.
    float lift = 0;
    vec3 velocity{0};  ///< Of its middle, where it rides on something.
    vec3 spin{0};

    vec3 normal() const { return pose.direction({0, 0, 1}); }
    Plane plane() const { return Plane::through(pose.position, normal()); }
    /// Anticlockwise from the lower left, seen from the front.
    std::array<vec3, 4> corners() const;
    Obb box() const { return {pose, vec3(half_size, 0)}; }
    bool moves() const { return velocity != vec3(0) || spin != vec3(0); }
    vec3 velocity_at(vec3 point) const { return velocity + glm::cross(spin, point - pose.position); }
    bool operator==(const Opening&) const = default;
};

float distance_to(const Opening& opening, vec3 point);

/// Names a portal of a `Space`. No id is used twice, and 0 is none.
enum class PortalId : unsigned {};

struct Gate {
    Opening entry;
    Opening exit;
    /// Into the entry's frame, half a turn about its up axis, out of the exit's frame.
    SpaceMap map;
    PortalId entry_id{};  ///< In a `Space`; it names the gate too.
    PortalId exit_id{};

    bool moves() const { return entry.moves() || exit.moves(); }
    bool operator==(const Gate&) const = default;
};

/// The two should have one shape. Their heights give the scale.
Gate link(const Opening& entry, const Opening& exit);
/// By their ids, so wherever they have moved to. Gates that have no ids are told by their places.
bool is_same_gate(const Gate& gate, const Gate& other);
/// Whether `back` leads from the exit of `gate` to its entry.
bool is_way_back(const Gate& gate, const Gate& back);

/// A gate that would take a body out of this range, from its first size, is solid for it.
inline constexpr float least_scale = 0.25F;
inline constexpr float greatest_scale = 4;

inline bool is_scale_in_range(float scale) {
    constexpr float slack = 1.001F;
    return scale * slack >= least_scale && scale <= greatest_scale * slack;
}

/// Which gates are open to one body.
struct GatePass {
    float scale = 1;  ///< From its first size.
    /// The portal that it is coming through from the back, and which is not there for it until it is clear.
    PortalId behind{};

    bool is_in_range(const Gate& gate) const { return is_scale_in_range(scale * gate.map.scale); }
    bool opens(const Gate& gate) const { return is_in_range(gate) && !is_behind(gate); }
    bool is_behind(const Gate& gate) const { return behind != PortalId{} && behind == gate.entry_id; }
    bool operator==(const GatePass&) const = default;
};

/// The fraction of the way at which a moving point passes through the opening from its front.
std::optional<float> crossing(const Opening& opening, vec3 from, vec3 to);

struct GateCrossing {
    std::size_t gate = 0;
    float fraction = 0;
};

/// The gate that a moving point enters first, of those that are open to `pass`. If the gates have moved
/// meanwhile, `before` holds the same ones, in order, as they were when the point was at `from`.
std::optional<GateCrossing> first_crossing(std::span<const Gate> gates, vec3 from, vec3 to,
                                           const std::optional<GatePass>& pass = std::nullopt,
                                           std::span<const Gate> before = {});

/// Where a straight move leads, with nothing but gates in its way.
struct Passage {
    SpaceMap map;  ///< From the frame that the move began in to the frame that it ends in.
    int gates = 0;
};

Passage pass_through(std::span<const Gate> gates, vec3 from, vec3 to,
                     std::optional<GatePass> pass = std::nullopt, std::span<const Gate> before = {});

/// One move passes through at most this many gates, so that facing portals cannot trap a query.
inline constexpr int max_gates_per_move = 64;

}  // namespace diorama
