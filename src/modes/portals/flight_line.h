// Predicts and draws the trajectory of a throw or a fall, using techniques/portal/flight.h.
#pragma once

#include "modes/hero/hero.h"
#include "modes/portals/hands.h"
#include "techniques/portal/flight.h"

namespace diorama {

/// The held body's trajectory if it were thrown now. A box is approximated by its inscribed sphere.
Flight predict_throw(const Stage& stage, const Hero& hero, const HandsState& hands, float speed);
/// The character's trajectory if the player does not steer.
Flight predict_fall(const Stage& stage, const Hero& hero);

/// Draws each segment of the trajectory, both directly and as seen through portals.
void draw_flight(Frame& frame, const World& world, const Flight& flight);

}  // namespace diorama
