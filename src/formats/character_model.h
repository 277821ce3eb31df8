// A model file as a character needs it: in its bind pose, with its rig.
#pragma once

#include "core/model.h"
#include "core/result.h"
#include "core/rig.h"

namespace diorama {

struct CharacterModel {
    Model model;  ///< Its positions and normals are those of the rig's vertices, scaled to fit a unit cube.
    Rig rig;      ///< A file with none gets one joint.
    UpAxis up = UpAxis::y;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
};

/// Whether most of the model is skinned or animated, as a level with a few moving doors is not.
bool is_character(const Rig& rig);

Result<CharacterModel> read_character_model(const std::filesystem::path& file);

}  // namespace diorama
