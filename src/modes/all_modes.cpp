#include "modes/all_modes.h"

namespace diorama {

std::vector<std::unique_ptr<Mode>> make_modes([[maybe_unused]] Stage& stage, [[maybe_unused]] Hero& hero) {
    std::vector<std::unique_ptr<Mode>> modes;
    return modes;
}

}  // namespace diorama
