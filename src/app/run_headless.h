#pragma once

#include "app/options.h"

namespace diorama {

/// `diorama --headless`: no display, no saved settings, and no OpenGL until pixels are needed.
ExitStatus run_headless(const RunOptions& options);

}  // namespace diorama
