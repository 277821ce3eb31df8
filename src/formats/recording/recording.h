// A recording: every change made to a simulation since it began, and its hash after every tick.
#pragma once

#include <variant>

#include "formats/catalogue_file.h"
#include "formats/scene_file.h"

namespace diorama {

namespace recorded {

/// Identifies one version of a file. 0 means unknown, as in a recording that was read from disk.
using FileStamp = std::uint64_t;

struct ConsoleLine {
    std::string line;
};

/// The picture's size, which gives the game camera its aspect.
struct Size {
    glm::ivec2 pixels{1};
};

/// A scene was opened. Its objects include their models, except for built-in ones.
struct NewScene {
    std::filesystem::path file;  ///< The file that it was opened from. Used only as a name.
    std::shared_ptr<const SceneFile> content;
    FileStamp room_stamp = 0;
};

/// The scene's room was replaced.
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

/// The user's own catalogue, as it is after the next command.
struct OwnItems {
    std::shared_ptr<const CatalogueFile> items;
    std::filesystem::path file;  ///< Never saved, so that a replay cannot overwrite someone's catalogue.
};

/// Edits from the future that a timeline branch dropped. `redo` can apply them again.
struct LaterEdits {
    /// `before` and `after` hold only what the edit changes. Models are stored as in `NewScene`.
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
        std::int64_t tick = 0;  ///< The entry is applied after this many ticks.
        recorded::Change change;
        std::size_t line = 0;  ///< Its line in `file`.
        bool once = false;     ///< A picture setting that has been applied, and is skipped after a rewind.

        bool is_load() const { return std::holds_alternative<recorded::NewScene>(change); }
    };

    std::vector<Entry> entries;
    std::vector<std::uint64_t> hashes;  ///< After the first tick, the second, and so on.

    // The remaining members are set only in a recording that was read from a file.

    bool is_version_1 = false;  ///< Recorded and hashed with the parameter defaults of format version 1.
    std::filesystem::path file;
    std::vector<std::size_t> hash_lines;
    std::optional<std::uint64_t> last_hash;  ///< The hash after the last entry.
    bool cut_short = false;
};

}  // namespace diorama
