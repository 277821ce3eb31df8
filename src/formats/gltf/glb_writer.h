#pragma once

#include "formats/exported_parts.h"

namespace diorama {

/// Writes one GLB file, with its images inside. Each name becomes a node, and equal objects share a mesh.
Status write_glb(const std::filesystem::path& file, const ExportedObjects& objects,
                 std::span<const Light> lights = {});

}  // namespace diorama
