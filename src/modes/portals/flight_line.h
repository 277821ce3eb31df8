// Where a throw or a fall will go: techniques/portal/flight.h in the world, and its picture.
#pragma once

#include "modes/hero/hero.h"
#include "modes/portals/hands.h"
#include "techniques/portal/flight.h"

namespace diorama {

/// Of the held body, were it thrown now. A box flies as the largest ball in it.
Flight predict_throw(const Stage& stage, const Hero& hero, const HandsState& hands, float speed);
/// Of the character, if it is not steered. `parameters` has its gravity and its aids.
Flight predict_fall(const Stage& stage, const Hero& hero);

/// Each piece where it is, and where it is seen through portals.
void draw_flight(Frame& frame, const World& world, const Flight& flight);

}  // namespace diorama
