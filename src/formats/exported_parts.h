// What the writers of all model formats take.
#pragma once

#include "core/model.h"
#include "core/result.h"

namespace diorama {

/// One part of a model, at its place in the world.
struct ExportedPart {
    std::string name;  ///< Any text. Entries with the same name become one object.
    ModelPtr model;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};
    std::optional<vec3> color;  ///< Stands in for its materials' colours.
};

/// The entries of each name, in the order in which the names first come.
std::vector<std::vector<const ExportedPart*>> exported_objects(std::span<const ExportedPart> parts);
/// The bytes of the file that the texture came from, if that is a PNG or JPEG and still holds the same
/// pixels. Otherwise a new PNG.
Result<std::string> exported_image(const Texture& texture);

}  // namespace diorama
