#include "editor/catalogue/catalogue_snapshot.h"

#include "core/heap_bytes.h"

namespace diorama {

CatalogueSnapshot::CatalogueSnapshot(const Catalogue& catalogue) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [sources, built_in, own, own_file, of_level, entries, revision, models, folder_doubts] =
        catalogue;
    std::tie(own_, own_file_, of_level_, entries_, revision_, models_) =
        std::tie(own, own_file, of_level, entries, revision, models);
}

bool CatalogueSnapshot::matches(const Catalogue& catalogue) const {
    return revision_ == catalogue.revision_ && models_ == catalogue.models_;
}

void CatalogueSnapshot::copy_to(Catalogue& catalogue) const {
    if (matches(catalogue)) return;
    catalogue.own_ = own_;
    catalogue.own_file_ = own_file_;
    catalogue.of_level_ = of_level_;
    catalogue.entries_ = entries_;
    catalogue.revision_ = revision_;
    catalogue.models_ = models_;
    catalogue.folder_doubts_.clear();
}

std::size_t CatalogueSnapshot::bytes() const {
    const auto bytes_of_entries = [](const std::vector<CatalogueEntry>& entries) {
        std::size_t sum = heap_bytes(entries);
        for (const CatalogueEntry& entry : entries)
            sum += heap_bytes_of_all(entry.id, entry.label, entry.model_file, entry.boxes, entry.members);
        return sum;
    };
    std::size_t sum = sizeof(*this) + heap_bytes_of_all(own_.edits, own_file_, models_) +
                      bytes_of_entries(own_.items) + (entries_ ? bytes_of_entries(*entries_) : 0);
    for (const auto& [file, loaded] : models_) sum += heap_bytes_of_all(file, loaded.fitted);
    return sum;
}

}  // namespace diorama
