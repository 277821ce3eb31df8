// All that changes in a catalogue. It seldom does, so a later snapshot is mostly the very same one.
#pragma once

#include "editor/catalogue/catalogue.h"

namespace diorama {

class CatalogueSnapshot {
public:
    explicit CatalogueSnapshot(const Catalogue& catalogue);

    /// Whether the catalogue, at another moment of the same run, is as it was then.
    bool matches(const Catalogue& catalogue) const;
    void copy_to(Catalogue& catalogue) const;
    std::size_t bytes() const;

private:
    CatalogueFile own_;
    std::filesystem::path own_file_;
    std::shared_ptr<const CatalogueFile> of_level_;
    Result<std::vector<CatalogueEntry>> entries_ = Error{};
    std::uint64_t revision_ = 0;
    /// No mere cache: a model that is missing here is read, and so recorded, when it is next needed.
    std::map<std::filesystem::path, Catalogue::Loaded> models_;
};

}  // namespace diorama
