// A copy of a history that costs only as much memory as has changed since an earlier one.
#pragma once

#include "core/paged_copy.h"
#include "editor/undo/history.h"

namespace diorama {

class HistorySnapshot {
public:
    /// `before` may be null.
    HistorySnapshot(const History& history, const HistorySnapshot* before);

    void copy_to(History& history) const;
    std::size_t bytes_beyond(const HistorySnapshot* before) const;

private:
    using Steps = PagedCopy<std::shared_ptr<const Step>>;

    History rest_;  ///< The history without its three lists of steps.
    Steps undo_;
    Steps redo_;
    Steps left_behind_;
};

}  // namespace diorama
