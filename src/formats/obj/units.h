// Takes a mesh from its file's unit, axes and double precision to metres, +Y up and floats.
#pragma once

#include "formats/obj/header.h"
#include "formats/obj/mesh.h"
#include "formats/obj_reader.h"

namespace diorama::obj {

/// Fills in `model` (less its materials), `guess` and `area`. Fails where floats cannot hold the result.
Result<ObjFile> apply_units(ExactMesh mesh, const RoomUnits& given, const Header& header,
                            const std::string& file, Warnings& warnings);

}  // namespace diorama::obj
