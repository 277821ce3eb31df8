#pragma once

#include "core/object_spec.h"
#include "core/progress.h"
#include "core/result.h"

namespace diorama {

/// The names of the room's root object and of its ground. Each part becomes a child named `room/NAME`.
inline constexpr std::string_view room_name = "room";
inline constexpr std::string_view ground_name = "room.ground";

/// The maximum size of a room, in metres. Beyond it, floats are too coarse for walking.
inline constexpr float largest_room = 100'000;

class RoomContents;

/// A room's model, with its survey and collision data. Several worlds can share one.
struct Room {
    std::filesystem::path file;
    ModelPtr model;
    RoomGuess guess;
    RoomSurvey survey;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    std::shared_ptr<const std::vector<Bvh>> trees;  ///< One for each part.
    bool is_character = false;  ///< The file is mostly rigged, so it is probably a character.
    /// The room's furniture and doors. The editor finds them on first use.
    mutable std::shared_ptr<RoomContents> contents;
};

/// Finds the floors and builds the BVHs, which is slow. Safe to call from any thread. `guess` records how the
/// model was scaled and rotated. The caller fills in `file`, `warnings` and `sources`.
Result<Room> make_room(ModelPtr model, const RoomGuess& guess, Progress* progress = nullptr);

}  // namespace diorama
