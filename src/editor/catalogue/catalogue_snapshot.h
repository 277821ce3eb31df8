// A copy of a catalogue's mutable state. That state rarely changes, so snapshots can usually share one copy.
#pragma once

#include "editor/catalogue/catalogue.h"

namespace diorama {

class CatalogueSnapshot {
public:
    explicit CatalogueSnapshot(const Catalogue& catalogue);

    /// Whether the catalogue still matches this snapshot. Both must be from the same run.
    bool matches(const Catalogue& catalogue) const;
    void copy_to(Catalogue& catalogue) const;
    std::size_t bytes() const;

private:
    CatalogueFile own_;
    std::filesystem::path own_file_;
    std::shared_ptr<const CatalogueFile> of_level_;
    Result<std::vector<CatalogueEntry>> entries_ = Error{};
    std::uint64_t revision_ = 0;
    /// This is state, not just a cache: a model that is missing here is loaded, and so recorded, when next
    /// needed.
    std::map<std::filesystem::path, Catalogue::Loaded> models_;
};

}  // namespace diorama
