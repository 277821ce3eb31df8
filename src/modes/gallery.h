// The interface of a mode that offers items as thumbnails. The panel shows a browser for such a mode.
#pragma once

#include <functional>

#include "core/frame.h"
#include "core/result.h"

namespace diorama {

class Gallery {
public:
    struct Tile {
        std::string id;
        std::string label;
        std::string command;  ///< What a click runs.
        bool selected = false;
        std::string category;
        std::uint64_t looks = 0;  ///< A hash that changes when the item's picture or size does.
    };
    /// Loads an item's models, which may be slow. It shares nothing with the mode, so any thread can run it.
    using Reader = std::function<Result<std::vector<DrawItem>>()>;

    virtual ~Gallery() = default;
    virtual std::vector<Tile> tiles() const = 0;
    /// The instances placed in the level, oldest first. In each, `id` is the item's id, `label` is the
    /// object's name, and `category` is the item's label. Append `add=on` to `command` to extend the
    /// selection.
    virtual std::vector<Tile> placed() const { return {}; }
    /// The loader for one of `tiles`. Its result is upright, in metres, and faces -Z.
    virtual Reader reader_of(const std::string& id) const = 0;
};

}  // namespace diorama
