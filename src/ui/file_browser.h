#pragma once

#include <tuple>

#include "ui/window_state.h"

namespace diorama {

/// The file dialog, for opening, importing, saving and exporting.
class FileBrowser {
public:
    /// Resets the dialog for `action`. It starts in the level's folder, unless the level is built in or new.
    void begin(const UiContext& ui, FileAction action);
    void draw(const UiContext& ui);

private:
    struct Entry {
        bool is_file = false;
        std::string sort_key;
        std::filesystem::path path;

        bool operator<(const Entry& other) const {
            return std::tie(is_file, sort_key, path) < std::tie(other.is_file, other.sort_key, other.path);
        }
    };

    void enter(const std::filesystem::path& folder);
    void choose(const UiContext& ui, std::filesystem::path path);
    void draw_places(const UiContext& ui);
    void draw_entries(const UiContext& ui);
    void draw_import_choices(const UiContext& ui);
    void finish(const UiContext& ui, const std::filesystem::path& path) const;
    bool reads() const {
        return action_ == FileAction::open || action_ == FileAction::import_items ||
               action_ == FileAction::relink || action_ == FileAction::character ||
               action_ == FileAction::image;
    }

    FileAction action_ = FileAction::open;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    bool all_files_ = false;
    std::string name_;
    std::string unit_;  ///< The length unit of imported models. If empty, the unit is guessed.
    std::string problem_;
    std::filesystem::path to_replace_;  ///< An existing file that the user has been warned about overwriting.
    bool wants_focus_ = false;
};

}  // namespace diorama
