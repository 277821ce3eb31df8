// The furniture catalogue: versioned JSON, described in docs/catalogue.md.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/command.h"
#include "techniques/placement/rules.h"

namespace diorama {

class JsonField;

inline constexpr int catalogue_version = 1;
inline constexpr std::size_t most_item_boxes = 64;
/// In metres.
inline constexpr double largest_item = 100;
/// An edit makes an item at most this many times larger or smaller.
inline constexpr double largest_item_scale = 1000;

struct CatalogueMember {
    std::size_t entry = 0;  ///< In the same catalogue; never a group.
    Pose pose;              ///< In the group's frame.
};

enum class Mount { floor, wall, ceiling, any };

/// How an item is usually placed, for an assisted aim. What is unset is guessed.
struct Usage {
    enum class Back { none, straight, corner };

    std::optional<Mount> mount;
    std::optional<Back> back;
    std::optional<float> height;  ///< Of its underside over the floor, when it is hung from the plan.
    std::string on_wall;          ///< The id of the item that takes its place on a wall.
};

/// One model, or a group of other entries.
struct CatalogueEntry {
    std::string id;
    std::string label;
    PlacementRules rules;

    std::filesystem::path model_file;  ///< Empty for a group.
    std::vector<Obb> boxes;            ///< From the middle of its underside. None: fitted to the model.
    float mass = 0;                    ///< In kilograms, should it be made loose. 0: from its volume.

    std::vector<CatalogueMember> members;

    std::string category;            ///< Such as "Kitchen", or the folder that it came from. May be empty.
    std::optional<double> unit = 1;  ///< Metres to a unit of the model's file. Unset: guessed from its size.
    float scale = 1;                 ///< By the user's edit. `boxes` are scaled already.
    Usage usage;
};

/// What the user has made of an item, built in or imported.
struct ItemEdit {
    PlacementRules rules;
    float scale = 1;
    std::vector<Obb> boxes;  ///< Scaled already. None: the item's own.
};

/// A catalogue of the user's own.
struct CatalogueFile {
    std::vector<CatalogueEntry> items;
    std::map<std::string, ItemEdit> edits;  ///< By id. One for an item that is not there does nothing.
};

/// It opens no model. Paths in the file are relative to it; in an entry they are whole.
Result<std::vector<CatalogueEntry>> read_catalogue_file(const std::filesystem::path& file);
/// The same, with its edits.
Result<CatalogueFile> read_own_catalogue(const std::filesystem::path& file);
/// Makes the folder too. `file` is a whole path.
Status write_own_catalogue(const std::filesystem::path& file, const CatalogueFile& catalogue);

/// The same for a catalogue inside another file. Its paths start from `folder`.
CatalogueFile catalogue_from_json(const JsonField& root, const std::filesystem::path& folder);
Json catalogue_to_json(const CatalogueFile& catalogue, const std::filesystem::path& folder);

}  // namespace diorama
