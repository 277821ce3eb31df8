// Brings the user's own models into the catalogue, and takes them out again.
#pragma once

#include "editor/catalogue/catalogue.h"

namespace diorama {

struct Imported {
    std::vector<std::string> ids;
    std::vector<std::string> warnings;  ///< One for each model that was left out.
};

/// A model file, a folder of models or a furniture library. An unset `unit` is guessed.
Result<Imported> import_items(Catalogue& catalogue, const std::filesystem::path& path,
                              std::optional<double> unit);
/// `what` is an id, or the path that items came from. Gives the ids that were taken out.
Result<std::vector<std::string>> unimport_items(Catalogue& catalogue, const std::string& what);

}  // namespace diorama
