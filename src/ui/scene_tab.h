#pragma once

#include <set>

#include "ui/window_state.h"

namespace diorama {

/// The panel's Scene tab: the scene graph as a tree with a filter, and an inspector for the selected object.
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

    float inspector_height_ = 0;  ///< The inspector's height in the last pass. The tree gets the rest.
    std::string filter_;
    std::set<std::string> expanded_;
    std::string revealed_;  ///< The last selection that the tree expanded and scrolled to show.
};

}  // namespace diorama
