// Moves an upright character through gates (portals) of any orientation.
//
// The character crosses when its centre does. If both ends agree on which way is up, the pair acts as a
// doorway. Otherwise the capsule is turned upright immediately and fitted into the exit, and the drawn figure
// catches up gradually: see `Sway`.
//
// Conventions are those of geometry/pose.h and portal/gate.h. Speeds are metres a second.
//
//     const vec3 before = settings.shape.center(state.feet);
//     step_character(settings, state, input, seconds, query);
//     const auto trips = cross_gates(settings, aids, state, before, gates, max_speed);
//     for (const GateTrip& trip : trips) sway.absorb(trip);
#pragma once

#include "techniques/character/character.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Assists that make portal jumps forgiving. Set one to 0 to disable it.
struct GateAids {
    float funnel = 20;      ///< Acceleration that guides an unsteered fall into a floor gate, in m/s².
    float exit_speed = 7;   ///< Minimum speed out of a floor gate. Falls to 0 as the gate becomes vertical.
    float air_control = 9;  ///< `CharacterInput::air_aid` after passing through a gate in the air.
};

inline GateAids scaled(const GateAids& aids, float scale) {
    return {aids.funnel * scale, aids.exit_speed * scale, aids.air_control * scale};
}

/// One crossing: the gate's map, and the corrections that turned the capsule upright.
struct GateTrip {
    SpaceMap map;
    bool upright = true;  ///< The map keeps gravity's direction.
    float turn = 0;       ///< The change in the character's yaw.
    vec3 shift{0};        ///< The move that fitted the capsule into the exit.
    bool doorway = true;  ///< `upright` is true and the opening is vertical.
};

/// Moves the character through each gate that its centre has entered since it was at `center_before`. Pass
/// the settings for its current size, and afterwards scale them by each trip's `map.scale`. For `pass` and
/// `before`, see `first_crossing`.
std::vector<GateTrip> cross_gates(CharacterSettings settings, GateAids aids, CharacterState& state,
                                  vec3 center_before, std::span<const Gate> gates, float max_speed,
                                  GatePass pass = {}, std::span<const Gate> before = {});

/// Steers a falling character into a floor gate below it. See `GateAids::funnel`.
void funnel_into_gates(const CharacterSettings& settings, const GateAids& aids, CharacterState& state,
                       std::span<const Gate> gates, float seconds);

/// The displacement that frees a capsule from the wall after an opening has closed. Zero if it is clear.
vec3 way_out_of(const Opening& closed, const MoverShape& shape, vec3 feet);

/// The offset of the drawn figure from its capsule, which snaps upright and into place instantly.
struct Sway {
    quat lean = no_rotation;  ///< About the capsule's centre.
    vec3 offset{0};

    /// Cancels the trip's corrections, so that the drawn figure crosses the gate without a pop.
    void absorb(const GateTrip& trip);
    /// The transform from the capsule at `center` to the figure as drawn.
    Pose around(vec3 center) const { return {center + offset - lean * center, lean}; }
};

/// Decays a rotation toward the identity at `rate` per second. It reaches the identity exactly.
quat relaxed(quat rotation, float rate, float seconds);

}  // namespace diorama
