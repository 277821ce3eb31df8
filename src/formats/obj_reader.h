// Wavefront OBJ, with its MTL files and images, as people's tools really write them.
#pragma once

#include "core/model.h"
#include "core/progress.h"
#include "core/result.h"

namespace diorama {

struct ObjFile {
    Model model;                                 ///< Unit and up axis are applied.
    RoomGuess guess;                             ///< The unit and up axis in force, given or detected.
    double area = 0;                             ///< Of all its triangles, in square metres.
    std::vector<std::string> warnings;           ///< `FILE:LINE: cause`, with repeats folded into one.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read, the OBJ first.
};

/// What `given` leaves out is detected. The model keeps the file's origin, unless its centre lies more
/// than 1 km from it. Safe to call from any thread.
Result<ObjFile> read_obj(const std::filesystem::path& file, const RoomUnits& given,
                         Progress* progress = nullptr);

}  // namespace diorama
