#include "editor/stacking/stacks_snapshot.h"

namespace diorama {

StacksSnapshot::StacksSnapshot(const Stacks& stacks, const StacksSnapshot* before) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [items, resting, hung_on, seen, accepts_changes, roots] = stacks;
    items_ = {items, member_of(before, &StacksSnapshot::items_)};
    hung_on_ = {hung_on, member_of(before, &StacksSnapshot::hung_on_)};
    seen_ = seen;
    accepts_changes_ = accepts_changes;
}

Stacks StacksSnapshot::stacks() const {
    Stacks stacks;
    for (std::size_t i = 0; i < items_.size(); ++i) stacks.put(items_[i].first, items_[i].second);
    hung_on_.copy_to(stacks.hung_on_);
    stacks.seen_ = seen_;
    stacks.accepts_changes_ = accepts_changes_;
    return stacks;
}

std::size_t StacksSnapshot::bytes_beyond(const StacksSnapshot* before) const {
    return items_.bytes_beyond(
               member_of(before, &StacksSnapshot::items_),
               [](const auto& item, const auto*) { return heap_bytes(item.second.supports); }) +
           hung_on_.bytes_beyond(member_of(before, &StacksSnapshot::hung_on_),
                                 [](const auto& item, const auto*) { return heap_bytes(item.second); });
}

}  // namespace diorama
