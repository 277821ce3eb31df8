#pragma once

#include <functional>

#include "core/model.h"
#include "core/result.h"

namespace diorama {

/// One part of a model, at its place in the world.
struct ExportedPart {
    std::string name;  ///< Any text. Entries with the same name become one OBJ object.
    ModelPtr model;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};
    std::optional<vec3> color;  ///< Stands in for its materials' colours.
};

/// Writes an OBJ in metres with +Y up, and beside it an MTL and copies of the textures. Those take
/// names that no other file has.
/// `may_write` is asked about each of these files before any is written.
Status write_obj(const std::filesystem::path& file, std::span<const ExportedPart> parts,
                 const std::function<Status(const std::filesystem::path&)>& may_write = {});

}  // namespace diorama
