// The tree of portal views in one picture.
//
// `Frame::views` ignores occlusion, so hidden portals may have used up its budget of views. When the renderer
// finds a view hidden, this class spends that budget on views that the frame had to leave out.
#pragma once

#include "core/frame.h"

namespace diorama {

class ViewTree {
public:
    explicit ViewTree(const Frame& frame);

    View operator[](int index) const { return nodes_[index].view; }
    /// The view through `gate` in the view `parent`; -1 if there is none.
    int child(int parent, int gate) const;
    int first_child(int parent) const;
    /// Whether that view exists, or was left out only because of the budget.
    bool may_open(int parent, int gate) const {
        return child(parent, gate) >= 0 || was_left_out(parent, gate);
    }
    /// As `child`, but a view that was left out is added if the budget allows.
    int open(int parent, int gate);
    /// Marks the gate as hidden in `parent`, and returns its view and all nested views to the budget.
    void hide(int parent, int gate);

    void mark_shown(int index) { nodes_[index].shown = true; }
    bool is_shown(int index) const { return nodes_[index].shown; }

private:
    struct Node {
        View view;
        int size = 1;  ///< The number of the frame's views in this subtree, including this one.
        bool shown = false;
    };

    bool was_left_out(int parent, int gate) const;

    const Frame* frame_;
    std::vector<Node> nodes_;
    int spare_ = 0;
};

}  // namespace diorama
