// Depenetration: the least move that takes a capsule out of all that it overlaps, or the finding that there
// is none because it is squeezed. Moving platforms push a character this way.
//
// Positions are those of the feet, in metres, as in capsule_mover.h.
//
//     step_character(settings, state, input, seconds, query_before_platforms_move);
//     const WayMade way = make_way(settings, state, obstacles_after_platforms_move, seconds);
//     if (!way.blocked_by.empty()) hold_back(way.blocked_by);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

/// An overlap of no more than this is a touch.
inline constexpr float touch_depth = 0.0005F;

struct Depenetration {
    std::optional<vec3> move;  ///< None if no move within the limit frees it.
    MoverContacts contacts;    ///< The contacts that constrained the move.
};

/// A `limit` under the radius keeps the capsule's axis from passing through anything. It may stay `give` deep
/// in the side of what is pushable.
Depenetration depenetrate(const MoverShape& shape, vec3 feet, const Obstacles& obstacles, float limit,
                          float give = 0);

struct WayMade {
    MoverContacts blocked_by;  ///< The platforms that must stop, or they would crush the character.
    vec3 pushed{0};
    std::optional<float> landing_speed;  ///< A rising platform has caught it up.
    MoverContacts props;                 ///< The pushable things that it was pushed into.
};

/// Lets the `driven` obstacles push a character. They are given where a step of `seconds` leaves them, which
/// must move them no more than a quarter of its radius. If it has no room, the state is left as it was.
WayMade make_way(const CharacterSettings& settings, CharacterState& state, const Obstacles& obstacles,
                 float seconds);

}  // namespace diorama
