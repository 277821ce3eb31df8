// Registers the window's commands and key bindings. Each command calls the parts of `Application`.
#pragma once

#include "app/window/application.h"

namespace diorama {

void declare_window_commands(Application& app);
void declare_window_keys(const Simulation& simulation, WindowState& state);

}  // namespace diorama
