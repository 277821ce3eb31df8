// Loads a model file as a character: in its bind pose, with its rig.
#pragma once

#include "core/model.h"
#include "core/result.h"
#include "core/rig.h"

namespace diorama {

struct CharacterModel {
    Model model;  ///< Holds the rig's vertex positions and normals, scaled to fit a unit cube.
    Rig rig;      ///< A file with no rig gets a single joint.
    UpAxis up = UpAxis::y;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sources;
};

/// Whether most of the model is skinned or animated. False for a level with a few moving doors.
bool is_character(const Rig& rig);

Result<CharacterModel> read_character_model(const std::filesystem::path& file);

}  // namespace diorama
