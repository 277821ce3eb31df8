#include "modes/all_modes.h"

namespace diorama {

std::vector<std::unique_ptr<Mode>> make_modes(Stage& stage, Hero& hero) {
    std::vector<std::unique_ptr<Mode>> modes;
    modes.push_back(make_visibility_mode(stage));
    modes.push_back(make_follow_mode(stage, hero));
    modes.push_back(make_placement_mode(stage));
    modes.push_back(make_portal_mode(stage, hero));
    return modes;
}

}  // namespace diorama
