// A copy of what rests on what, which costs only as much memory as has changed since an earlier one.
#pragma once

#include "core/paged_copy.h"
#include "editor/stacking/stacks.h"

namespace diorama {

class StacksSnapshot {
public:
    /// `before` may be null.
    StacksSnapshot(const Stacks& stacks, const StacksSnapshot* before);

    Stacks stacks() const;
    std::size_t bytes_beyond(const StacksSnapshot* before) const;

private:
    PagedCopy<decltype(Stacks::items_)::value_type> items_;
    PagedCopy<decltype(Stacks::hung_on_)::value_type> hung_on_;
    ChangeJournal::Moment seen_ = 0;
    bool accepts_changes_ = true;
};

}  // namespace diorama
