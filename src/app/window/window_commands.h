// The window's own commands and keys. Each command turns its arguments into calls on the application's parts.
#pragma once

#include "app/window/application.h"

namespace diorama {

void declare_window_commands(Application& app);
void declare_window_keys(const Simulation& simulation, WindowState& state);

}  // namespace diorama
