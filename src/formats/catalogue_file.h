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
/// The maximum size of an item, in metres.
inline constexpr double largest_item = 100;
/// An edit makes an item at most this many times larger or smaller.
inline constexpr double largest_item_scale = 1000;

struct CatalogueMember {
    std::size_t entry = 0;  ///< An index into the same catalogue. Never refers to a group.
    Pose pose;              ///< In the group's frame.
};

/// The extra data of a door or window item. The item's own model is the door or window frame.
struct CatalogueFitting {
    float sill = 0;                   ///< The height above the wall's base at which it is inserted.
    std::filesystem::path leaf_file;  ///< Empty for a bare frame.
    vec3 leaf_at{0};                  ///< The centre of the leaf's underside, relative to the frame.
    std::optional<vec3> hinge;        ///< Relative to the leaf. Unset for a window.
};

enum class Mount { floor, wall, ceiling, any };

/// How an item is usually placed, for aim assist. Unset values are guessed.
struct Usage {
    enum class Back { none, straight, corner };

    std::optional<Mount> mount;
    std::optional<Back> back;
    std::optional<float> height;  ///< Its underside's height above the floor, when hung from the plan view.
    std::string on_wall;          ///< The id of the variant that replaces it on a wall.
};

/// One model, or a group of other entries.
struct CatalogueEntry {
    std::string id;
    std::string label;
    PlacementRules rules;

    std::filesystem::path model_file;  ///< Empty for a group.
    /// Collision boxes, from the centre of the underside. If empty, they are fitted to the model.
    std::vector<Obb> boxes;
    float mass = 0;  ///< In kilograms, for when it is made loose. If 0, it comes from the volume.

    std::vector<CatalogueMember> members;

    std::string category;  ///< Such as "Kitchen", or the folder that it came from. May be empty.
    /// Metres per unit of the model file. If unset, guessed from the model's size.
    std::optional<double> unit = 1;
    float scale = 1;  ///< From the user's edit. Already applied to `boxes`.
    Usage usage;
    std::optional<CatalogueFitting> fitting;
};

/// The user's changes to a built-in or imported item.
struct ItemEdit {
    PlacementRules rules;
    float scale = 1;
    std::vector<Obb> boxes;  ///< Already scaled. If empty, the item's own boxes are used.
};

/// The user's own catalogue: imported items and edits.
struct CatalogueFile {
    std::vector<CatalogueEntry> items;
    std::map<std::string, ItemEdit> edits;  ///< By item id. An edit of an unknown item has no effect.
};

/// Reads a catalogue's entries, without loading any model. Paths are relative in the file, and absolute in
/// the result.
Result<std::vector<CatalogueEntry>> read_catalogue_file(const std::filesystem::path& file);
/// Like `read_catalogue_file`, but also reads the edits.
Result<CatalogueFile> read_own_catalogue(const std::filesystem::path& file);
/// Writes the catalogue, creating its folder if needed. `file` must be absolute.
Status write_own_catalogue(const std::filesystem::path& file, const CatalogueFile& catalogue);

/// Read and write a catalogue embedded in another file. Its paths are relative to `folder`.
CatalogueFile catalogue_from_json(const JsonField& root, const std::filesystem::path& folder);
Json catalogue_to_json(const CatalogueFile& catalogue, const std::filesystem::path& folder);

}  // namespace diorama
