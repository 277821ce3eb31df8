// The window's `example` command, which opens the visibility examples and returns to the room.
#pragma once

#include "app/window/application.h"

namespace diorama {

Command example_command(Application& app);

}  // namespace diorama
