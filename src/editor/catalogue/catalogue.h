// The furniture catalogue: built-in items, the user's imported and edited items, and those that came with the
// level. It creates an `Item` from an entry.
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

/// The absolute form of `path`, with no trailing separator.
std::filesystem::path whole_path(const std::filesystem::path& path);

class Catalogue {
public:
    /// Reads the list of entries now. Each model is loaded when it is first picked.
    Catalogue(const std::filesystem::path& file, Sources& sources);

    /// The built-in, user and level entries, with edits applied. References are valid until `revision`
    /// changes.
    const Result<std::vector<CatalogueEntry>>& entries() const { return entries_; }
    /// The built-in entries without the user's edits. References to them stay valid.
    const Result<std::vector<CatalogueEntry>>& built_in() const { return built_in_; }
    /// Counts the changes to `entries`.
    std::uint64_t revision() const { return revision_; }
    /// Null for an unknown id.
    const CatalogueEntry* find(std::string_view id) const;

    /// The placement rules of a placed object. A group allows only what all its members allow.
    PlacementRules rules_of(const World& world, ObjectId id) const;

    /// Creates the item with this id, or else from the model file of this name. `unit` applies to a file, and
    /// is guessed if unset.
    Result<Item> item(const std::string& name, std::optional<double> unit);
    /// Makes the user's models reload when they are next needed.
    void forget_own_models();

    /// Returns a function that loads an item's draw items, upright. The function rereads the models and
    /// shares nothing with the catalogue, so any thread can run it.
    std::function<Result<std::vector<DrawItem>>()> reader_of(std::string_view id) const;

    /// Sets the items and edits that come with a packed level. The user's own take priority.
    void set_level_items(std::shared_ptr<const CatalogueFile> items);
    /// The edit that is in force for an item, if any.
    std::optional<ItemEdit> edit_of(const std::string& id) const;
    /// The entries and edits needed to reproduce these items on another machine. Groups are left out.
    CatalogueFile excerpt(const std::set<std::string>& ids) const;

    /// What the user has imported and edited.
    const CatalogueFile& own() const { return own_; }
    /// The file in which `own` is saved. Empty if it is not saved.
    const std::filesystem::path& own_file() const { return own_file_; }
    /// Loads the user's items from this absolute path, and saves every change there. The file need not exist
    /// yet.
    Status open_own(const std::filesystem::path& file);
    /// Saves the user's items to this absolute path, now and after every change.
    Status save_own(const std::filesystem::path& file);
    /// Rereads the user's file, applies `change` and saves, so that changes saved by another window are kept.
    /// A failure changes nothing.
    Status change_own(const std::function<Status(CatalogueFile&)>& change);

    // In folder_size.cpp.

    /// For an imported item that has not been resized: checks whether all models in its folder are off by one
    /// scale factor. The first call loads a few models with recognisable names, and judges by those.
    std::optional<SizeDoubt> doubt_folder_of(std::string_view id) const;
    /// Applies the factor from `doubt_folder_of` to every model of that folder that has not been resized.
    Status resize_folder_of(const std::string& id);

private:
    friend class CatalogueSnapshot;

    /// A loaded model, and its collision boxes in the model's own unit. The boxes are fitted on first use.
    struct Loaded {
        ModelPtr model;
        std::vector<Obb> fitted;

        bool operator==(const Loaded&) const = default;
    };

    static Status check_own(const CatalogueFile& own);
    /// Makes the result of `update` the user's items, and `file` the place where they are saved.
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
