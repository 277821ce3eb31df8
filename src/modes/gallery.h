// A mode that has things to choose from by their looks is a `Gallery` too. The panel gives it a browser.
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
        std::uint64_t looks = 0;  ///< Differs once its picture or its size does.
    };
    /// Reads models, which may be slow. It shares nothing with the mode, so any thread can run it.
    using Reader = std::function<Result<std::vector<DrawItem>>()>;

    virtual ~Gallery() = default;
    virtual std::vector<Tile> tiles() const = 0;
    /// The copies that are in the level, oldest first. Each has its tile's id, its own name for a label, and
    /// its tile's label for a category. `add=on` after its command keeps the others selected.
    virtual std::vector<Tile> placed() const { return {}; }
    /// For one of `tiles`: upright, in metres, with its front toward -Z.
    virtual Reader reader_of(const std::string& id) const = 0;
};

}  // namespace diorama
