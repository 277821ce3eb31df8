// Loads models in two steps: `read_model` parses the format, and `apply_units` converts to metres with +Y up.
#pragma once

#include "core/model.h"
#include "core/progress.h"
#include "core/result.h"
#include "core/rig.h"

namespace diorama {

/// A model in the file's own unit and axes. Positions are doubles, which geographic survey coordinates need.
struct RawModel {
    Model model;                   ///< Has no positions or bounds yet.
    std::vector<dvec3> positions;  ///< The positions for `model`.
    dvec3 low{0};                  ///< `low` and `high` bound `positions`.
    dvec3 high{0};
    RoomUnits hint;  ///< The units that the file suggests, or that its exporter usually writes.
    /// The units that the format or file declares, as in glTF, FBX and COLLADA. Trusted unless absurd.
    RoomUnits stated;
    std::optional<Rig> rig;  ///< Set if the file has a skin or a clip. `positions` are then its rest pose.
    std::optional<RoomGuess> known_units;        ///< Set if the units are certain.
    std::vector<std::string> warnings;           ///< `FILE:LINE: cause`, with repeats folded into one.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read, the model's own first.
};

struct LoadedModel {
    Model model;      ///< Unit and up axis are applied.
    RoomGuess guess;  ///< The unit and up axis in force, given or detected.
    double area = 0;  ///< Of all its triangles, in square metres.
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
    bool is_character = false;  ///< Mostly rigged, so probably not meant as a room.
};

/// Reads a model of any supported format. Safe to call from any thread.
Result<RawModel> read_model(const std::filesystem::path& file, Progress* progress = nullptr);

/// Converts to metres, +Y up and floats. Fails if floats cannot hold the result. Anything unset in `given` is
/// detected. The model keeps the file's origin, unless its centre is more than 1 km from it.
Result<LoadedModel> apply_units(RawModel raw, const RoomUnits& given);

/// Sets the bounds of the model and of its parts from its positions.
void fit_bounds(Model& model);

/// `read_model`, then `apply_units`.
Result<LoadedModel> load_model(const std::filesystem::path& file, const RoomUnits& given,
                               Progress* progress = nullptr);

}  // namespace diorama
