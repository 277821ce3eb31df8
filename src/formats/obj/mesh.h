// Builds an indexed mesh from an OBJ file's corners, and makes the normals that the file lacks.
#pragma once

#include "formats/model_file.h"
#include "formats/obj/grouping.h"

namespace diorama::obj {

/// The result has no materials yet. Uses up `geometry`, and with it the corners of `grouping`.
/// Nothing if it was cancelled.
std::optional<RawModel> build_mesh(Geometry geometry, const Grouping& grouping, Progress& progress);

}  // namespace diorama::obj
