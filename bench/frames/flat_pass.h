// The yardstick for a frame: clear, one triangle of one colour over the whole picture, and wait.
#pragma once

#include "subject.h"

namespace diorama {

/// Draws into a target like the renderer's own, with the depth test on. A context must be current.
Subject flat_pass(glm::ivec2 size);

}  // namespace diorama
