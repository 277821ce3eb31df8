#pragma once

#include "app/options.h"
#include "sim/simulation.h"

namespace diorama {

/// `diorama --headless`: no display, no saved settings, and no OpenGL until pixels are needed.
ExitStatus run_headless(const RunOptions& options);

/// Opens `FILE`, or the apartment, and prints its warnings. `meanwhile` runs on this thread while it is read.
Status open_first_scene(Simulation& simulation, const RunOptions& options,
                        const std::function<void()>& meanwhile = {});

}  // namespace diorama
