// The views of one picture.
//
// `Frame::views` knows nothing of walls, so hidden portals may have used up its budget. What the renderer
// finds hidden, it spends here on views that the frame had to leave out.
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
    /// There is such a view, or only the budget stands in its way.
    bool may_open(int parent, int gate) const {
        return child(parent, gate) >= 0 || was_left_out(parent, gate);
    }
    /// As `child`, but a view that was left out is added if the budget allows.
    int open(int parent, int gate);
    /// The gate does not show in `parent`. Its view, and all in that, go back to the budget.
    void hide(int parent, int gate);

    void mark_shown(int index) { nodes_[index].shown = true; }
    bool is_shown(int index) const { return nodes_[index].shown; }

private:
    struct Node {
        View view;
        int size = 1;  ///< It, and the frame's views in it.
        bool shown = false;
    };

    bool was_left_out(int parent, int gate) const;

    const Frame* frame_;
    std::vector<Node> nodes_;
    int spare_ = 0;
};

}  // namespace diorama
