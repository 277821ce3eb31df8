// Sweet Home 3D's furniture libraries: zip files named `.sh3f`, which hold a list and the models.
//
// One piece has the path LIBRARY.sh3f/KEY, so catalogues and scenes name it as they would a file.
#pragma once

#include "formats/model_file.h"

namespace diorama {

struct LibraryPiece {
    std::string key;  ///< Unique in its library, and valid as a file name.
    std::string name;
    std::string category;
    std::string model;    ///< The model's entry name in the archive.
    vec3 size{0};         ///< Width, height and depth in metres.
    mat3 rotation{1};     ///< Turns the model upright, with its front toward +Z.
    float elevation = 0;  ///< The height of its underside above the floor, in metres.
};

struct FurnitureLibrary {
    std::vector<LibraryPiece> pieces;
    std::vector<std::string> warnings;  ///< One for each piece that is left out.
};

/// Checks the extension only.
bool is_furniture_library(const std::filesystem::path& file);
/// Whether the path has the form LIBRARY.sh3f/KEY.
bool is_library_piece(const std::filesystem::path& path);

/// Reads the list of pieces, without loading any model.
Result<FurnitureLibrary> read_furniture_library(const std::filesystem::path& file);

/// Loads one piece, in metres at the size that its library gives, with +Y up and its front toward -Z.
Result<LoadedModel> read_library_piece(const std::filesystem::path& path);

/// Turns any text into an id of lower-case letters, digits and underscores. Non-ASCII letters are kept.
std::string as_item_id(std::string_view text);

}  // namespace diorama
