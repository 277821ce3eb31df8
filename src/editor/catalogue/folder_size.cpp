// The models of one folder mostly come from one maker, and so share their wrong size.
#include <algorithm>

#include "editor/catalogue/catalogue.h"
#include "editor/catalogue/item_boxes.h"
#include "formats/furniture_library.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

bool is_in_folder(const CatalogueEntry& entry, const std::filesystem::path& folder) {
    return entry.members.empty() && entry.model_file.parent_path() == folder;
}

/// As it came, before any edit. Unset for a model that would take long to read, or cannot be.
std::optional<vec3> size_as_imported(const Catalogue& catalogue, const CatalogueEntry& entry) {
    constexpr std::uintmax_t largest_file = 2'000'000;
    if (std::error_code unused; std::filesystem::file_size(entry.model_file, unused) > largest_file)
        return std::nullopt;
    const auto drawn = catalogue.reader_of(entry.id)();
    if (!drawn || drawn->empty()) return std::nullopt;
    return drawn->front().model->bounds.size() * drawn->front().scale / entry.scale;
}

}  // namespace

std::optional<SizeDoubt> Catalogue::doubt_folder_of(std::string_view id) const {
    constexpr std::size_t most_read = 8;
    const CatalogueEntry* entry = find(id);
    if (!entry || entry->scale != 1 || !entry->members.empty() ||
        std::ranges::find(own_.items, id, &CatalogueEntry::id) == own_.items.end() ||
        is_library_piece(entry->model_file))
        return std::nullopt;
    const std::filesystem::path folder = entry->model_file.parent_path();
    const auto [known, is_new] = folder_doubts_.try_emplace(folder);
    if (!is_new) return known->second;
    std::vector<NamedSize> judged;
    std::size_t models = 0;
    for (const CatalogueEntry& own : own_.items) {
        if (!is_in_folder(own, folder)) continue;
        const CatalogueEntry& edited = *find(own.id);
        models += edited.scale == 1 ? 1 : 0;
        if (judged.size() == most_read || !has_usual_size(own.label)) continue;
        if (const auto size = size_as_imported(*this, edited)) judged.push_back({own.label, *size});
    }
    const auto factor = common_factor(judged);
    if (!factor || std::max(*factor, 1 / *factor) > largest_item_scale) return std::nullopt;
    known->second = SizeDoubt{fmt::format("The models in {} are {} than such furniture is.",
                                          path_text(folder.filename()), *factor > 1 ? "smaller" : "larger"),
                              *factor, models};
    return known->second;
}

Status Catalogue::resize_folder_of(const std::string& id) {
    // Judged in here, so that a replay needs none of the files.
    return change_own([&](CatalogueFile& own) -> Status {
        const auto doubt = doubt_folder_of(id);
        if (!doubt) return fail("'{}' has no unusual size", id);
        const std::filesystem::path folder = find(id)->model_file.parent_path();
        for (const CatalogueEntry& entry : own.items) {
            if (!is_in_folder(entry, folder)) continue;
            ItemEdit& edit = own.edits.try_emplace(entry.id, ItemEdit{entry.rules}).first->second;
            if (edit.scale != 1) continue;
            edit.scale = doubt->factor;
            edit.boxes = scaled_boxes(std::move(edit.boxes), vec3(doubt->factor));
        }
        return {};
    });
}

}  // namespace diorama
