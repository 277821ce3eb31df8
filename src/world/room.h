#pragma once

#include "core/object_spec.h"
#include "core/progress.h"
#include "core/result.h"

namespace diorama {

/// The objects that a room becomes, beside a child `room/NAME` for each part.
inline constexpr std::string_view room_name = "room";
inline constexpr std::string_view ground_name = "room.ground";

/// In metres. Past it, floats are too coarse to walk on.
inline constexpr float largest_room = 100'000;

class RoomContents;

/// A model, surveyed and ready to collide with. Worlds share it.
struct Room {
    std::filesystem::path file;
    ModelPtr model;
    RoomGuess guess;
    RoomSurvey survey;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    std::shared_ptr<const std::vector<Bvh>> trees;  ///< One for each part.
    bool is_character = false;                      ///< Its file is rigged all over.
    /// Its furniture and doors, which the editor finds when it first needs them.
    mutable std::shared_ptr<RoomContents> contents;
};

/// Finds the floors and builds the trees, which is slow. Safe to call from any thread. `guess` is how the
/// model was scaled and turned. Whoever read it fills in `file`, `warnings` and `sources`.
Result<Room> make_room(ModelPtr model, const RoomGuess& guess, Progress* progress = nullptr);

}  // namespace diorama
