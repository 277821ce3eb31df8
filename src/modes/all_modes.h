// The only place that lists every mode. Each factory function is defined in its mode's own folder.
#pragma once

#include "modes/hero/hero.h"

namespace diorama {

std::unique_ptr<Mode> make_visibility_mode(Stage& stage);
std::unique_ptr<Mode> make_follow_mode(Stage& stage, Hero& hero);
std::unique_ptr<Mode> make_placement_mode(Stage& stage);
std::unique_ptr<Mode> make_portal_mode(Stage& stage, Hero& hero);

/// Creates all modes, in panel order. If two active modes bind the same key, the earlier one gets it.
std::vector<std::unique_ptr<Mode>> make_modes(Stage& stage, Hero& hero);

}  // namespace diorama
