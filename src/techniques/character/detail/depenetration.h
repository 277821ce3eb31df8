// Depenetration: finds the smallest move that frees a capsule from everything it overlaps, or reports that
// the capsule is crushed. Moving platforms push a character this way.
//
// Positions are those of the feet, in metres, as in capsule_mover.h.
//
//     step_character(settings, state, input, seconds, query_before_platforms_move);
//     const WayMade way = make_way(settings, state, obstacles_after_platforms_move, seconds);
//     if (!way.blocked_by.empty()) hold_back(way.blocked_by);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

/// An overlap up to this depth counts as touching.
inline constexpr float touch_depth = 0.0005F;

struct Depenetration {
    std::optional<vec3> move;  ///< Unset if no move within the limit frees the capsule.
    MoverContacts contacts;    ///< The contacts that constrained the move.
};

/// `limit` is the longest move allowed. Keep it below the radius, so that the capsule's axis cannot pass
/// through anything. The capsule may stay up to `give` deep in the side of a pushable object.
Depenetration depenetrate(const MoverShape& shape, vec3 feet, const Obstacles& obstacles, float limit,
                          float give = 0);

struct WayMade {
    MoverContacts blocked_by;  ///< The platforms that must stop, or they would crush the character.
    vec3 pushed{0};
    std::optional<float> landing_speed;  ///< Set if a rising platform caught the character in the air.
    MoverContacts props;                 ///< Pushable objects that the character was pushed into.
};

/// Lets `driven` obstacles push a character. Pass them at their positions after a step of `seconds`, in which
/// they must move at most a quarter of the capsule's radius. If the character has no room, `state` is
/// unchanged.
WayMade make_way(const CharacterSettings& settings, CharacterState& state, const Obstacles& obstacles,
                 float seconds);

}  // namespace diorama
