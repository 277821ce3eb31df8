#include "editor/catalogue/imports.h"

#include <algorithm>
#include <set>

#include "editor/catalogue/item_boxes.h"
#include "formats/furniture_library.h"
#include "formats/model_formats.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// What an import has found. Its ids may still be taken.
struct FoundItems {
    std::vector<CatalogueEntry> entries;
    std::vector<std::string> warnings;
};

/// "Bed double" for `bedDouble` or `bed_double`.
std::string label_from_stem(std::string_view stem) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string label;
    for (std::size_t i = 0; i < stem.size(); ++i) {
        const bool starts_word = i > 0 && i + 1 < stem.size() && stem[i] >= 'A' && stem[i] <= 'Z' &&
                                 is_small(stem[i - 1]) && is_small(stem[i + 1]);
        if (starts_word) label += ' ';
        label += starts_word ? static_cast<char>(stem[i] - 'A' + 'a') : stem[i] == '_' ? ' ' : stem[i];
    }
    if (!label.empty() && is_small(label[0])) label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

CatalogueEntry entry_for_model(const fs::path& file, const fs::path& folder, std::optional<double> unit) {
    const std::string label = label_from_stem(path_text(file.stem()));
    return {.id = as_item_id(label),
            .label = label,
            .model_file = file,
            .category = label_from_stem(path_text(folder.filename())),
            .unit = unit};
}

Result<FoundItems> items_in_library(const fs::path& file) {
    auto library = read_furniture_library(file);
    if (!library) return library.error();
    FoundItems found{.warnings = std::move(library->warnings)};
    for (const LibraryPiece& piece : library->pieces) {
        found.entries.push_back({.id = as_item_id(path_text(file.stem())) + "_" + piece.key,
                                 .label = piece.name.empty() ? piece.key : piece.name,
                                 .rules = {.faces_outward = true},
                                 .model_file = file / path_from_text(piece.key),
                                 .category = piece.category});
        if (piece.elevation > 0) found.entries.back().usage.height = piece.elevation;
    }
    return found;
}

Result<FoundItems> items_in_folder(const fs::path& folder, std::optional<double> unit) {
    // A slip of the mouse may name a home folder.
    constexpr int deepest_folder = 3;
    constexpr int most_files = 50'000;
    std::set<fs::path> files;
    std::error_code error;
    int seen = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        if (++seen > most_files) return fail("{}: it holds over {} files", path_text(folder), most_files);
        const bool hidden = path_text(entry->path().filename()).starts_with('.');
        if (hidden || entry.depth() == deepest_folder) entry.disable_recursion_pending();
        if (std::error_code ignored; !hidden && entry->is_regular_file(ignored)) files.insert(entry->path());
    }
    if (error) return fail("{}: cannot be read: {}", path_text(folder), error.message());

    // A model that comes in several formats is one item.
    std::map<fs::path, ModelFormat> best_of_name;
    for (const fs::path& file : files) {
        const auto format = model_format_of(file);
        if (!format) continue;
        ModelFormat& best =
            best_of_name.try_emplace(fs::path(file).replace_extension(), *format).first->second;
        best = std::min(best, *format);
    }

    FoundItems found;
    for (const fs::path& file : files) {
        if (model_format_of(file) &&
            best_of_name.at(fs::path(file).replace_extension()) == model_format_of(file))
            found.entries.push_back(entry_for_model(file, folder, unit));
        if (!is_furniture_library(file)) continue;
        const auto more = items_in_library(file);
        if (!more) {
            found.warnings.push_back(more.error().message);
            continue;
        }
        found.entries.insert(found.entries.end(), more->entries.begin(), more->entries.end());
        found.warnings.insert(found.warnings.end(), more->warnings.begin(), more->warnings.end());
    }
    return found;
}

Result<FoundItems> items_at(Catalogue& catalogue, const fs::path& path, std::optional<double> unit) {
    if (std::error_code unused; fs::is_directory(path, unused)) return items_in_folder(path, unit);
    if (is_furniture_library(path)) {
        if (unit) return fail("{}: a library gives its own sizes, so it takes no unit", path_text(path));
        return items_in_library(path);
    }
    if (is_library_piece(path)) unit = unit.value_or(1);
    // One file is worth reading at once, to say what is wrong with it.
    if (const auto item = catalogue.item(path_text(path), unit); !item) return item.error();
    return FoundItems{{entry_for_model(path, path.parent_path(), unit)}};
}

/// A model that is there already keeps its id and its edits, and takes the new unit.
void take_new_unit(Catalogue& catalogue, CatalogueEntry& known, std::optional<double> unit,
                   CatalogueFile& own) {
    if (known.unit == unit) return;
    const auto rescale = [&](std::vector<Obb>& boxes) {
        if (boxes.empty()) return;
        const auto guessed = catalogue.item(path_text(known.model_file), std::nullopt);
        const double guess = guessed ? guessed->objects.front().size.x : 1;
        boxes =
            scaled_boxes(boxes, vec3(static_cast<float>(unit.value_or(guess) / known.unit.value_or(guess))));
    };
    rescale(known.boxes);
    if (const auto edit = own.edits.find(known.id); edit != own.edits.end()) rescale(edit->second.boxes);
    known.unit = unit;
}

std::vector<std::string> add_found_items(Catalogue& catalogue, const FoundItems& found, CatalogueFile& own) {
    std::set<std::string> taken;
    std::map<fs::path, std::size_t> by_file;
    for (const CatalogueEntry& entry : *catalogue.built_in()) taken.insert(entry.id);
    for (std::size_t i = 0; i < own.items.size(); ++i) {
        taken.insert(own.items[i].id);
        by_file.emplace(own.items[i].model_file, i);
    }
    std::vector<std::string> ids;
    for (CatalogueEntry entry : found.entries) {
        if (const auto known = by_file.find(entry.model_file); known != by_file.end()) {
            take_new_unit(catalogue, own.items[known->second], entry.unit, own);
            if (auto& height = own.items[known->second].usage.height; !height) height = entry.usage.height;
            ids.push_back(own.items[known->second].id);
            continue;
        }
        const std::string stem = entry.id;
        for (int number = 2; !taken.insert(entry.id).second; ++number)
            entry.id = fmt::format("{}_{}", stem, number);
        own.edits.erase(entry.id);
        ids.push_back(entry.id);
        own.items.push_back(std::move(entry));
    }
    return ids;
}

}  // namespace

Result<Imported> import_items(Catalogue& catalogue, const fs::path& path, std::optional<double> unit) {
    Imported imported;
    const Status saved = catalogue.change_own([&](CatalogueFile& own) -> Status {
        const auto found = items_at(catalogue, path, unit);
        if (!found) return found.error();
        if (found->entries.empty()) {
            if (!found->warnings.empty()) return Error{found->warnings.front()};
            return fail("{}: it holds no model", path_text(path));
        }
        imported = {add_found_items(catalogue, *found, own), found->warnings};
        return {};
    });
    if (!saved) return saved.error();
    catalogue.forget_own_models();
    return imported;
}

Result<std::vector<std::string>> unimport_items(Catalogue& catalogue, const std::string& what) {
    const bool by_id = catalogue.find(what) != nullptr || what.empty();
    const fs::path path = whole_path(path_from_text(what));
    const auto is_meant = [&](const CatalogueEntry& entry) {
        const fs::path inner = entry.model_file.lexically_relative(path);
        return by_id ? entry.id == what : !inner.empty() && *inner.begin() != "..";
    };
    std::vector<std::string> ids;
    const Status saved = catalogue.change_own([&](CatalogueFile& own) -> Status {
        std::vector<CatalogueEntry> kept;
        for (const CatalogueEntry& entry : own.items) {
            if (is_meant(entry)) {
                ids.push_back(entry.id);
                own.edits.erase(entry.id);
                continue;
            }
            for (CatalogueMember& member : kept.emplace_back(entry).members) {
                if (is_meant(own.items[member.entry]))
                    return fail("'{}' is a member of '{}'", own.items[member.entry].id, entry.id);
                member.entry -= std::ranges::count_if(std::span(own.items).first(member.entry), is_meant);
            }
        }
        own.items = std::move(kept);
        return ids.empty() ? fail("nothing was imported as '{}'", what) : Status();
    });
    if (!saved) return saved.error();
    return ids;
}

}  // namespace diorama
