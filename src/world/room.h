#pragma once

#include "core/progress.h"
#include "formats/obj_reader.h"

namespace diorama {

class Bvh;

/// In metres. Past it, floats are too coarse to walk on.
inline constexpr float largest_room = 100'000;

/// An OBJ room, understood and ready to collide with. Worlds share it.
struct Room {
    std::filesystem::path file;
    ModelPtr model;
    RoomGuess guess;
    RoomSurvey survey;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    std::shared_ptr<const std::vector<Bvh>> trees;  ///< One for each part.
};

/// All the slow work of opening a room. Safe to call from any thread.
Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress = nullptr);

}  // namespace diorama
