#pragma once

#include "modes/report.h"
#include "ui/thumbnails.h"
#include "ui/window_state.h"

namespace diorama {

/// The panel page of a mode that has a `Gallery`, such as the furniture catalogue. Tool buttons and a search
/// field stay fixed above three tabs. Only visible rows are drawn.
class GalleryBrowser {
public:
    /// `draw_details` fills the third tab.
    void draw(const UiContext& ui, const Gallery& gallery, const Report& report,
              const std::function<void()>& draw_details);

private:
    enum class Tab { catalogue, placed, details };
    /// What the Details tab describes. A change can bring that tab to the front.
    struct Subject {
        std::string tool;  ///< The active tool's label; empty for the first tool, which is the default.
        std::vector<std::string> selected;
        std::size_t open_forms = 0;
    };

    void follow(Subject subject);
    void note_recent(std::span<const Gallery::Tile> tiles, std::span<const Gallery::Tile> placed);
    void draw_tabs(const Report& report, std::size_t placed);
    void draw_categories(std::span<const Gallery::Tile> tiles);
    std::vector<Gallery::Tile> shown(std::vector<Gallery::Tile> tiles) const;

    std::string search_;
    std::string category_;  ///< The category filter; empty for all categories.
    bool only_recent_ = false;
    std::vector<std::string> recent_;  ///< The ids of recently used items, newest first.
    Tab tab_ = Tab::catalogue;
    std::optional<Tab> tab_before_;  ///< The tab to return to, if Details opened automatically.
    std::optional<Subject> subject_;
};

/// Returns the tiles whose label, id or category contains every word of `search`, or a synonym. Labels that
/// start with the first word come first, and matches by synonym come last.
std::vector<Gallery::Tile> search_tiles(std::vector<Gallery::Tile> tiles, std::string_view search);

}  // namespace diorama
