#pragma once

#include "modes/report.h"
#include "ui/thumbnails.h"
#include "ui/window_state.h"

namespace diorama {

/// The page of a mode that has a gallery: its tools and a search field, which never move, over three tabs.
/// Only the rows in sight cost anything to draw.
class GalleryBrowser {
public:
    /// `draw_details` fills the third tab.
    void draw(const UiContext& ui, const Gallery& gallery, const Report& report,
              const std::function<void()>& draw_details);

private:
    enum class Tab { catalogue, placed, details };
    /// What the Details tab is about.
    struct Subject {
        std::string tool;  ///< Empty for the first.
        std::vector<std::string> selected;
        std::size_t open_forms = 0;
    };

    void follow(Subject subject);
    void note_recent(std::span<const Gallery::Tile> tiles, std::span<const Gallery::Tile> placed);
    void draw_tabs(const Report& report, std::size_t placed);
    void draw_categories(std::span<const Gallery::Tile> tiles);
    std::vector<Gallery::Tile> shown(std::vector<Gallery::Tile> tiles) const;

    std::string search_;
    std::string category_;  ///< Empty for all.
    bool only_recent_ = false;
    std::vector<std::string> recent_;  ///< Ids, the latest first.
    Tab tab_ = Tab::catalogue;
    std::optional<Tab> tab_before_;  ///< Set while Details has come up by itself.
    std::optional<Subject> subject_;
};

/// Those whose label, id or category holds every word of `search`, or a synonym of it. The ones whose label
/// starts with it come first, and those that only a synonym finds come last.
std::vector<Gallery::Tile> search_tiles(std::vector<Gallery::Tile> tiles, std::string_view search);

}  // namespace diorama
