// The answers as the panel shows them.
#pragma once

#include "modes/mode.h"
#include "modes/visibility/scores.h"

namespace diorama {

/// Every test's answer for every shown object. The chosen one is first, then those with the most wrong
/// answers.
Report::Table answer_table(const World& world, const Viewers& viewers, ObjectId chosen);

/// Each method's time and errors.
Report::Table score_table(const Scores& scores);

}  // namespace diorama
