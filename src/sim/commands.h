// The commands that belong to no mode. Each group is in the file of its name.
#pragma once

#include <vector>

#include "core/command.h"

namespace diorama {

class Simulation;

void add_file_commands(Simulation& simulation, std::vector<Command>& commands);
void add_object_commands(Simulation& simulation, std::vector<Command>& commands);
void add_query_commands(Simulation& simulation, std::vector<Command>& commands);
void add_control_commands(Simulation& simulation, std::vector<Command>& commands);
void add_picture_commands(Simulation& simulation, std::vector<Command>& commands);

}  // namespace diorama
