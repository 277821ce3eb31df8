// The one place that knows every mode. Each maker is defined in its mode's own folder.
#pragma once

#include "modes/hero/hero.h"

namespace diorama {

std::unique_ptr<Mode> make_visibility_mode(Stage& stage);
std::unique_ptr<Mode> make_follow_mode(Stage& stage, Hero& hero);
std::unique_ptr<Mode> make_placement_mode(Stage& stage);
std::unique_ptr<Mode> make_portal_mode(Stage& stage, Hero& hero);

/// In the order of the panel. Where two that are on bind one key, the earlier has it.
std::vector<std::unique_ptr<Mode>> make_modes(Stage& stage, Hero& hero);

}  // namespace diorama
