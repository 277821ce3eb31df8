// The commands that belong to no mode. Each group is defined in the .cpp file of the same name.
#pragma once

#include <vector>

#include "core/command.h"

namespace diorama {

class Session;
class Timeline;

void add_character_commands(Session& session, std::vector<Command>& commands);
void add_file_commands(Session& session, std::vector<Command>& commands);
void add_level_commands(Session& session, std::vector<Command>& commands);
void add_object_commands(Session& session, std::vector<Command>& commands);
void add_path_commands(Session& session, std::vector<Command>& commands);
void add_query_commands(Session& session, std::vector<Command>& commands);
void add_control_commands(Session& session, std::vector<Command>& commands);
void add_picture_commands(Session& session, std::vector<Command>& commands);
void add_timeline_commands(Session& session, std::vector<Command>& commands);
void add_camera_trial_commands(Session& session, std::vector<Command>& commands);

/// The answer of `timeline`, and of the commands that move along it.
Json timeline_state(const Timeline& timeline);

}  // namespace diorama
