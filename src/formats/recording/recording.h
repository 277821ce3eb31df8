// All that has changed a simulation since it began, and its hash after every tick.
#pragma once

#include <variant>

#include "formats/catalogue_file.h"
#include "formats/scene_file.h"

namespace diorama {

namespace recorded {

/// Tells one saved state of a file from another. It is 0, for unknown, in a recording that was read.
using FileStamp = std::uint64_t;

struct ConsoleLine {
    std::string line;
};

/// The picture's size, which gives the game camera its aspect.
struct Size {
    glm::ivec2 pixels{1};
};

/// A new world. Its objects have their models, but for the built-in ones.
struct NewScene {
    std::filesystem::path file;  ///< What it was opened from; only a name.
    std::shared_ptr<const SceneFile> content;
    FileStamp room_stamp = 0;
};

/// Another room under the same scene.
struct NewRoom {
    std::filesystem::path file;
    RoomUnits units;
    FileStamp stamp = 0;
};

/// A model that the next command reads.
struct ItemModel {
    std::filesystem::path file;  ///< As the command spells it.
    ModelPtr model;
};

/// The user's own catalogue, as the next command leaves it.
struct OwnItems {
    std::shared_ptr<const CatalogueFile> items;
    std::filesystem::path file;  ///< Never written down, so that no replay saves over someone's catalogue.
};

/// The edits that a branch of the timeline has left behind, which `redo` makes again.
struct LaterEdits {
    /// Each side holds only what the edit changes. Its objects have their models as those of a `NewScene` do.
    struct Edit {
        std::string name;
        std::string label;
        SceneFile before;
        SceneFile after;
    };
    std::shared_ptr<const std::vector<Edit>> edits;
};

using Change = std::variant<ConsoleLine, Size, NewScene, NewRoom, ItemModel, OwnItems, LaterEdits>;

}  // namespace recorded

struct Recording {
    struct Entry {
        std::int64_t tick = 0;  ///< It comes after so many ticks.
        recorded::Change change;
        std::size_t line = 0;  ///< In `file`.
        bool once = false;     ///< It has set how the picture looks, and is not to do so again.

        bool is_load() const { return std::holds_alternative<recorded::NewScene>(change); }
    };

    std::vector<Entry> entries;
    std::vector<std::uint64_t> hashes;  ///< After the first tick, the second, and so on.

    // Of one that was read.

    bool is_version_1 = false;  ///< It was made, and hashed, with the defaults of that release.
    std::filesystem::path file;
    std::vector<std::size_t> hash_lines;
    std::optional<std::uint64_t> last_hash;  ///< After its last entry.
    bool cut_short = false;
};

}  // namespace diorama
