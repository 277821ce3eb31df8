#pragma once

#include <functional>

#include "formats/exported_parts.h"

namespace diorama {

/// Writes an OBJ in metres with +Y up, and beside it an MTL and copies of the textures, under names that are
/// not in use. `may_write` is called for each of these files before any is written.
Status write_obj(const std::filesystem::path& file, const ExportedObjects& objects,
                 const std::function<Status(const std::filesystem::path&)>& may_write = {});

}  // namespace diorama
