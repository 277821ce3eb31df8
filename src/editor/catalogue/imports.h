// Imports the user's own models into the catalogue, and removes them again.
#pragma once

#include "editor/catalogue/catalogue.h"

namespace diorama {

struct Imported {
    std::vector<std::string> ids;
    std::vector<std::string> warnings;  ///< One for each model that was left out.
};

/// Imports a model file, a folder of models or a furniture library. An unset `unit` is guessed.
Result<Imported> import_items(Catalogue& catalogue, const std::filesystem::path& path,
                              std::optional<double> unit);
/// Removes imported items, and returns their ids. `what` is an id, or the path that items were imported from.
Result<std::vector<std::string>> unimport_items(Catalogue& catalogue, const std::string& what);

}  // namespace diorama
