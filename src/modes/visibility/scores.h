// Every way of answering `partial`, timed and checked on many boxes.
#pragma once

#include "modes/visibility/recipes.h"
#include "techniques/visibility/box_batch.h"

namespace diorama {

struct MethodScore {
    std::string_view key;
    std::string_view title;
    double milliseconds = 0;
    std::vector<std::size_t> missed;  ///< Boxes that are on screen, and that it rejects.
    std::vector<std::size_t> extra;   ///< Boxes that are off screen, and that it accepts.
};

struct Scores {
    Viewers viewers;
    std::size_t on_screen = 0;
    std::vector<MethodScore> methods;  ///< The exact ones, then each recipe that applies.
};

Scores compare_methods(const Viewers& viewers, const BoxBatch& batch);

}  // namespace diorama
