// Where the panel, the pictures and the timeline lie in the window.
#pragma once

#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

/// In pixels, from the top left of the window.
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

/// A button, field or slider, for whoever has to find it by name.
struct Control {
    std::string name;
    Area area;
};

struct Layout {
    vec2 window{1};
    float scale = 1;  ///< Pixels to a unit of the interface: 2 on a typical HiDPI screen.
    Area panel;
    Area picture;
    Area game;      ///< Where the game camera's picture is: all of `picture`, or the observer's inset.
    Area observer;  ///< All of `picture`, or in the split view its left half; in a comparison, A's.
    Area timeline;  ///< Over the foot of `picture`; of no size while the bar is closed.
    Area caption;   ///< Under `picture`, while a visibility example is open; otherwise of no size.
    bool has_two_pictures = false;

    Area above_timeline() const;
    /// The plan has no inset, nor has the observer while furnishing. `game` is then a point.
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
