// Makes items from the catalogue's entries and from the user's own files.
#pragma once

#include <map>

#include "formats/catalogue_file.h"
#include "modes/placement/item.h"

namespace diorama {

class Catalogue {
public:
    /// Reads the list at once, and each model when it is first picked.
    explicit Catalogue(const std::filesystem::path& file) : entries_(read_catalogue_file(file)) {}

    const Result<std::vector<CatalogueEntry>>& entries() const { return entries_; }
    /// Null for an id that it does not hold.
    const CatalogueEntry* find(std::string_view id) const;

    /// By its id, or else the OBJ file of that name. `unit` is for a file: unset, it is guessed.
    Result<Item> item(const std::string& name, std::optional<double> unit);

private:
    Result<Object> object_for(const CatalogueEntry& entry);

    Result<std::vector<CatalogueEntry>> entries_;
    std::map<std::string, Object> objects_;  ///< By id.
};

}  // namespace diorama
