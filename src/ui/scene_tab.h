#pragma once

#include <set>

#include "ui/window_state.h"

namespace diorama {

/// The scene graph as a tree with a filter, and the selected object's flags.
class SceneTab {
public:
    void draw(const UiContext& ui);

private:
    struct Row {
        const Object* object = nullptr;
        int depth = 0;
    };

    std::vector<Row> rows(const World& world) const;
    void draw_tree(const UiContext& ui);
    void draw_row(const UiContext& ui, const Row& row);

    float inspector_height_ = 0;  ///< As it last came out; the tree above it has the rest.
    std::string filter_;
    std::set<std::string> expanded_;
    std::string revealed_;  ///< The selection that the tree was last opened and scrolled for.
};

}  // namespace diorama
