// Takes a mesh from its file's unit, axes and double precision to metres, +Y up and floats.
#pragma once

#include "formats/obj/mesh.h"
#include "formats/obj_reader.h"

namespace diorama::obj {

/// What the comments at the top of an OBJ file say, or their exporter usually writes.
RoomUnits hint_from_header(std::string_view text);

/// Fills in `model` (less its materials), `guess` and `area`. Fails where floats cannot hold the result.
Result<ObjFile> apply_units(ExactMesh mesh, const RoomUnits& given, const RoomUnits& hint,
                            const std::string& file, Warnings& warnings);

}  // namespace diorama::obj
