// The window's layout: the panel, the bars, and the 3D viewports, which are called pictures.
#pragma once

#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

/// A rectangle in pixels, measured from the top left of the window.
struct Area {
    vec2 min{0};
    vec2 size{0};

    vec2 max() const { return min + size; }
    vec2 center() const { return min + size * 0.5F; }
    float aspect() const { return glm::max(size.x, 1.0F) / glm::max(size.y, 1.0F); }
    bool contains(vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max().x && point.y < max().y;
    }
    bool overlaps(const Area& other) const {
        return glm::all(glm::lessThan(min, other.max())) && glm::all(glm::lessThan(other.min, max()));
    }
    bool operator==(const Area&) const = default;
};

/// A button, field or slider and its rectangle, so that scripts and tests can find it by name.
struct Control {
    std::string name;
    Area area;
};

struct Layout {
    vec2 window{1};
    float scale = 1;  ///< Pixels per UI unit: 2 on a typical HiDPI screen.
    Area panel;
    Area toolbar;   ///< Above the picture. It opens and closes with the panel.
    Area hint_bar;  ///< Under the picture.
    Area picture;
    Area game;      ///< The game camera's viewport: all of `picture`, or a part of it.
    Area observer;  ///< The observer's viewport, or camera A's in a comparison.
    Area timeline;  ///< Overlaps the bottom of `picture`. Its size is zero while it is closed.
    Area caption;   ///< Under `picture`. Its size is zero unless a visibility example is open.
    bool has_two_pictures = false;

    Area above_timeline() const;
    /// A rectangle centred in the picture. `size` is in UI units, and is reduced to fit.
    Area dialog(vec2 size) const;
    Area welcome() const { return dialog({672, 372}); }
    /// False if the observer has no inset of the game camera, as in the plan view or while furnishing. `game`
    /// then has zero size.
    bool shows_game() const { return game.size.x > 0; }
    /// The inset, its frame and the title under it.
    Area inset_with_title() const {
        return shows_game() ? Area{game.min - 2 * scale, game.size + vec2(4, 38) * scale} : Area{};
    }

    bool operator==(const Layout&) const = default;
};

struct WindowState;
Layout lay_out(vec2 window, float scale, const WindowState& state);

}  // namespace diorama
