#include "physics/detail/broadphase.h"

#include <algorithm>
#include <utility>

#include "physics/bullet_math.h"

namespace diorama {
namespace {

// As parts of a box's mean side: how much wider it is kept all round, and at most ahead of its motion.
constexpr float spare_all_round = 0.1F;
constexpr float most_spare_ahead = 0.6F;

float mean_side(const Aabb& box) {
    const vec3 size = box.size();
    return (size.x + size.y + size.z) / 3;
}

/// Without branches, since no processor could predict them.
bool is_ordered(vec3 low, vec3 high, vec3 other_low, vec3 other_high) {
    return static_cast<bool>(
        static_cast<int>(low.x <= high.x) & static_cast<int>(low.y <= high.y) &
        static_cast<int>(low.z <= high.z) & static_cast<int>(other_low.x <= other_high.x) &
        static_cast<int>(other_low.y <= other_high.y) & static_cast<int>(other_low.z <= other_high.z));
}

bool fits(const Aabb& box, const Aabb& wide) {
    return is_ordered(wide.min, box.min, box.max, wide.max) && mean_side(wide) <= 2.5F * mean_side(box);
}

}  // namespace

void Broadphase::refit(int index, const Aabb& box) {
    Leaf& leaf = leaves_[index];
    const float side = mean_side(box);
    // What is empty, or not a number, meets nothing, and would spoil the tree.
    if (!(side >= 0 && side < 1e30F)) {
        if (leaf.node) tree_.remove(leaf.node);
        leaf = {};
        return;
    }
    const vec3 moved = leaf.node ? box.center() - leaf.center : vec3(0);
    const vec3 ahead = no_longer_than(2.0F * moved, most_spare_ahead * side);
    leaf.center = box.center();
    leaf.wide =
        Aabb{box.min + glm::min(ahead, 0.0F), box.max + glm::max(ahead, 0.0F)}.grown(spare_all_round * side);
    btDbvtVolume volume = btDbvtVolume::FromMM(to_bullet(leaf.wide.min), to_bullet(leaf.wide.max));
    if (leaf.node) {
        tree_.update(leaf.node, volume);
    } else {
        leaf.node = tree_.insert(volume, nullptr);
        leaf.node->dataAsInt = index;
        // Bodies often come in rows, which would grow one long branch.
        tree_.optimizeIncremental(1);
    }
}

void Broadphase::add_neighbours(int index) {
    const Aabb& wide = leaves_[index].wide;
    const auto consider = [&](const btDbvtNode* node) {
        if (!is_ordered(wide.min, from_bullet(node->volume.Maxs()), from_bullet(node->volume.Mins()),
                        wide.max))
            return;
        if (node->isinternal()) return unvisited_.push_back(node);
        const int other = node->dataAsInt;
        if (!has_moved_[other] || other > index)
            neighbours_.push_back({std::min(index, other), std::max(index, other)});
    };
    consider(tree_.m_root);
    while (!unvisited_.empty()) {
        const btDbvtNode* node = unvisited_.back();
        unvisited_.pop_back();
        for (const btDbvtNode* child : node->childs) consider(child);
    }
}

auto Broadphase::find_pairs(std::span<const Aabb> boxes) -> std::span<const Pair> {
    has_moved_.assign(std::max(boxes.size(), leaves_.size()), 1);
    for (; leaves_.size() > boxes.size(); leaves_.pop_back()) {
        if (leaves_.back().node) tree_.remove(leaves_.back().node);
    }
    leaves_.resize(boxes.size());
    moved_.clear();
    for (int i = 0; i < std::ssize(boxes); ++i) {
        if (leaves_[i].node && fits(boxes[i], leaves_[i].wide)) {
            has_moved_[i] = 0;
            continue;
        }
        refit(i, boxes[i]);
        if (leaves_[i].node) moved_.push_back(i);
    }
    std::erase_if(neighbours_,
                  [&](Pair pair) { return (has_moved_[pair.first] | has_moved_[pair.second]) != 0; });
    for (const int index : moved_) add_neighbours(index);

    if (pairs_.size() < neighbours_.size()) pairs_.resize(neighbours_.capacity());
    std::size_t count = 0;
    for (const Pair pair : neighbours_) {
        const Aabb& box = boxes[pair.first];
        const Aabb& other = boxes[pair.second];
        pairs_[count] = pair;
        count += static_cast<std::size_t>(is_ordered(box.min, other.max, other.min, box.max));
    }
    return std::span(pairs_).first(count);
}

}  // namespace diorama
