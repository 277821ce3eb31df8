#pragma once

#include "app/options.h"

namespace diorama {

/// `diorama` without `--headless`: runs until the window is closed, or its screenshot is taken.
ExitStatus run_window(const RunOptions& options);

}  // namespace diorama
