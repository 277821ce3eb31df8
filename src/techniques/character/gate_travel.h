// Takes an upright character through gates that may face any way.
//
// It crosses when its centre does. Between gates that agree on which way is up, that is all, and the
// pair is a doorway. Between others the capsule is stood upright at once and fitted into the exit,
// and what is seen of it follows gradually: see `Sway`.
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

/// Each is off at 0.
struct GateAids {
    float funnel = 20;      ///< m/s² with which an unsteered fall is guided clear of a floor gate's rim.
    float exit_speed = 7;   ///< The least speed out of a gate in a floor; less as the gate stands up.
    float air_control = 9;  ///< `CharacterInput::air_aid` for a flight that has been through a gate.
};

inline GateAids scaled(const GateAids& aids, float scale) {
    return {aids.funnel * scale, aids.exit_speed * scale, aids.air_control * scale};
}

/// One crossing: the gate's map, and what was then done to stand the capsule up.
struct GateTrip {
    SpaceMap map;
    bool upright = true;  ///< The map keeps gravity's direction.
    float turn = 0;       ///< The yaw that is left of the map's rotation.
    vec3 shift{0};        ///< The move that fitted the capsule into the exit.
    bool doorway = true;  ///< It is upright, and the opening stands.
};

/// Takes the character through each gate that its centre has entered since it was at `center_before`. The
/// settings are those for its present size, and the caller scales them by each trip's map. `pass` and
/// `before` are as for `first_crossing`.
std::vector<GateTrip> cross_gates(CharacterSettings settings, GateAids aids, CharacterState& state,
                                  vec3 center_before, std::span<const Gate> gates, float max_speed,
                                  GatePass pass = {}, std::span<const Gate> before = {});

void funnel_into_gates(const CharacterSettings& settings, const GateAids& aids, CharacterState& state,
                       std::span<const Gate> gates, float seconds);

/// The move that takes a capsule out of the surface that an opening has just left. Zero if it was not in it.
vec3 way_out_of(const Opening& closed, const MoverShape& shape, vec3 feet);

/// How far what is seen of a character trails its capsule, which turns and steps up in no time.
struct Sway {
    quat lean = no_rotation;  ///< About the capsule's centre.
    vec3 offset{0};

    /// Leaves the picture just as the gate's map alone would.
    void absorb(const GateTrip& trip);
    /// From where things would be around a capsule with this centre, to where they are shown.
    Pose around(vec3 center) const { return {center + offset - lean * center, lean}; }
};

/// A rotation on its way back to none, after a time. It arrives exactly.
quat relaxed(quat rotation, float rate, float seconds);

}  // namespace diorama
