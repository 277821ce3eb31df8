#include "render/view_tree.h"

namespace diorama {

ViewTree::ViewTree(const Frame& frame) : frame_(&frame) {
    nodes_.reserve(frame.views.size());
    for (const View& view : frame.views) nodes_.push_back({view});
    for (std::size_t i = nodes_.size() - 1; i > 0; --i) nodes_[nodes_[i].view.parent].size += nodes_[i].size;
}

int ViewTree::child(int parent, int gate) const {
    for (int i = parent + 1; i < std::ssize(nodes_); ++i) {
        if (nodes_[i].view.parent == parent && nodes_[i].view.gate == gate) return i;
    }
    return -1;
}

int ViewTree::first_child(int parent) const {
    for (int i = parent + 1; i < std::ssize(nodes_); ++i) {
        if (nodes_[i].view.parent == parent) return i;
    }
    return -1;
}

bool ViewTree::was_left_out(int parent, int gate) const {
    return frame_->views.size() >= max_views && nodes_[parent].view.depth < frame_->view_depth && gate >= 0 &&
           gate < std::ssize(frame_->gates);
}

int ViewTree::open(int parent, int gate) {
    const int known = child(parent, gate);
    if (known >= 0 || spare_ == 0 || !was_left_out(parent, gate)) return known;
    const View own = nodes_[parent].view;
    const std::vector<View> found = find_views(own.camera, {&frame_->gates[gate], 1}, 1);
    if (found.size() < 2) return -1;
    View view = found[1];
    view.parent = parent;
    view.gate = gate;
    view.depth += own.depth;
    view.scale *= own.scale;
    if (!frame_->views[1].clip) view.clip.reset();
    nodes_.push_back({view});
    --spare_;
    return static_cast<int>(nodes_.size()) - 1;
}

void ViewTree::hide(int parent, int gate) {
    if (const int hidden = child(parent, gate); hidden >= 0) spare_ += nodes_[hidden].size;
}

}  // namespace diorama
