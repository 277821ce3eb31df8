// The built-in items, those that the user has imported or edited, and those that came with the level. It
// makes items from their entries.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/frame.h"
#include "editor/catalogue/sources.h"
#include "editor/items/item.h"
#include "editor/sizing/usual_size.h"
#include "formats/catalogue_file.h"

namespace diorama {

/// Absolute, with no separator at its end.
std::filesystem::path whole_path(const std::filesystem::path& path);

class Catalogue {
public:
    /// Reads the list at once, and each model when it is first picked.
    Catalogue(const std::filesystem::path& file, Sources& sources);

    /// The built-in entries, the user's own and the level's, as edited. References last until `revision`
    /// changes.
    const Result<std::vector<CatalogueEntry>>& entries() const { return entries_; }
    /// Without the user's edits. References to these always last.
    const Result<std::vector<CatalogueEntry>>& built_in() const { return built_in_; }
    /// Counts the changes to `entries`.
    std::uint64_t revision() const { return revision_; }
    /// Null for an id that it does not hold.
    const CatalogueEntry* find(std::string_view id) const;

    /// Of a placed object. A group allows what all its members do.
    PlacementRules rules_of(const World& world, ObjectId id) const;

    /// By its id, or else the model file of that name. `unit` is for a file: unset, it is guessed.
    Result<Item> item(const std::string& name, std::optional<double> unit);
    /// The models of the user's items are read again when they are next needed.
    void forget_own_models();

    /// Gives what draws an item, upright. It reads the models afresh and shares nothing with the catalogue,
    /// so any thread can run it.
    std::function<Result<std::vector<DrawItem>>()> reader_of(std::string_view id) const;

    /// The items and edits that a packed level brings. The user's own win over them.
    void set_level_items(std::shared_ptr<const CatalogueFile> items);
    /// The edit that is in force for an item, if any.
    std::optional<ItemEdit> edit_of(const std::string& id) const;
    /// What someone else needs to have these items as they are here. Groups are left out.
    CatalogueFile excerpt(const std::set<std::string>& ids) const;

    /// What the user has imported and edited.
    const CatalogueFile& own() const { return own_; }
    /// Where that is kept; empty while it is kept nowhere.
    const std::filesystem::path& own_file() const { return own_file_; }
    /// Takes the user's items from this absolute path, which need not exist yet, and saves every change to
    /// it.
    Status open_own(const std::filesystem::path& file);
    /// Writes the user's items to this absolute path, and every change from now on.
    Status save_own(const std::filesystem::path& file);
    /// Reads, changes and writes, so that what another window has saved is kept. A failure changes nothing.
    Status change_own(const std::function<Status(CatalogueFile&)>& change);

    // In folder_size.cpp.

    /// For an import that has not been resized: whether the models of its folder are all wrong by one factor.
    /// That is judged by a few whose names say what they are, which the first call reads.
    std::optional<SizeDoubt> doubt_folder_of(std::string_view id) const;
    /// Gives that factor to all of them that have not been resized.
    Status resize_folder_of(const std::string& id);

private:
    friend class CatalogueSnapshot;

    /// A model as it was read, and the boxes fitted to it in its own unit, once they have been needed.
    struct Loaded {
        ModelPtr model;
        std::vector<Obb> fitted;

        bool operator==(const Loaded&) const = default;
    };

    static Status check_own(const CatalogueFile& own);
    /// Takes on the items that `update` gives, and `file` as where they are kept.
    Status adopt(const std::filesystem::path& file, const std::function<Result<CatalogueFile>()>& update);
    void merge_entries();
    Result<Object> object_for(const CatalogueEntry& entry);
    Status read_model(const std::filesystem::path& file, Loaded& loaded);
    static Result<Object> object_of(const CatalogueEntry& entry, Loaded& loaded);

    Sources& sources_;
    Result<std::vector<CatalogueEntry>> built_in_;
    CatalogueFile own_;
    std::filesystem::path own_file_;
    std::shared_ptr<const CatalogueFile> of_level_ = std::make_shared<CatalogueFile>();
    Result<std::vector<CatalogueEntry>> entries_;
    std::uint64_t revision_ = 0;
    std::map<std::filesystem::path, Loaded> models_;
    mutable std::map<std::filesystem::path, std::optional<SizeDoubt>> folder_doubts_;
};

}  // namespace diorama
