// Sweet Home 3D's furniture libraries: zip files named `.sh3f`, which hold a list and the models.
//
// One piece has the path LIBRARY.sh3f/KEY, so catalogues and scenes name it as they would a file.
#pragma once

#include "formats/model_file.h"

namespace diorama {

struct LibraryPiece {
    std::string key;  ///< Unique in its library, and fit to be a file's name.
    std::string name;
    std::string category;
    std::string model;    ///< The archive's entry.
    vec3 size{0};         ///< Width, height and depth in metres.
    mat3 rotation{1};     ///< Stands the model up, with its front toward +Z.
    float elevation = 0;  ///< Of its underside above the floor, in metres.
};

struct FurnitureLibrary {
    std::vector<LibraryPiece> pieces;
    std::vector<std::string> warnings;  ///< One for each piece that is left out.
};

/// By its extension.
bool is_furniture_library(const std::filesystem::path& file);
/// Whether the path has the form LIBRARY.sh3f/KEY.
bool is_library_piece(const std::filesystem::path& path);

/// Reads the list, and no model.
Result<FurnitureLibrary> read_furniture_library(const std::filesystem::path& file);

/// In metres, at the size that its library gives, with +Y up and its front toward -Z.
Result<LoadedModel> read_library_piece(const std::filesystem::path& path);

/// Any text as a word of small letters, digits and underscores. Letters beyond ASCII stay.
std::string as_item_id(std::string_view text);

}  // namespace diorama
