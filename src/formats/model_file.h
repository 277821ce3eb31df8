// Models from files, in two steps: `read_model` knows the formats, and `apply_units` is the same for all.
#pragma once

#include "core/model.h"
#include "core/progress.h"
#include "core/result.h"
#include "core/rig.h"

namespace diorama {

/// In the file's own unit and axes, and in double precision, which survey coordinates need.
struct RawModel {
    Model model;                   ///< Still without positions and bounds.
    std::vector<dvec3> positions;  ///< For `model`.
    dvec3 low{0};                  ///< The least of `positions`.
    dvec3 high{0};
    RoomUnits hint;  ///< What the file says, or its exporter usually writes.
    /// The format or the file states them, as glTF, FBX and COLLADA do. They are believed unless absurd.
    RoomUnits stated;
    std::optional<Rig> rig;  ///< Where the file has a skin or a clip. `positions` are then its rest pose.
    std::optional<RoomGuess> known_units;        ///< Where they are beyond doubt.
    std::vector<std::string> warnings;           ///< `FILE:LINE: cause`, with repeats folded into one.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read, the model's own first.
};

struct LoadedModel {
    Model model;      ///< Unit and up axis are applied.
    RoomGuess guess;  ///< The unit and up axis in force, given or detected.
    double area = 0;  ///< Of all its triangles, in square metres.
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    bool is_character = false;  ///< It is rigged all over, and hardly meant as a room.
};

/// The one entry for every model format. Safe to call from any thread.
Result<RawModel> read_model(const std::filesystem::path& file, Progress* progress = nullptr);

/// To metres, +Y up and floats; fails where floats cannot hold the result. What `given` leaves out is
/// detected. The model keeps the file's origin, unless its centre lies more than 1 km from it.
Result<LoadedModel> apply_units(RawModel raw, const RoomUnits& given);

/// Sets the bounds of the model and of its parts from its positions.
void fit_bounds(Model& model);

/// `read_model`, then `apply_units`.
Result<LoadedModel> load_model(const std::filesystem::path& file, const RoomUnits& given,
                               Progress* progress = nullptr);

}  // namespace diorama
