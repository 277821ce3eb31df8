// A copy of the watched misfits, which costs only as much memory as has changed since an earlier one.
#pragma once

#include "core/paged_copy.h"
#include "editor/warnings/misfits.h"

namespace diorama {

class MisfitSnapshot {
public:
    /// `before` may be null.
    MisfitSnapshot(const MisfitWatch& watch, const MisfitSnapshot* before);

    MisfitWatch watch() const;
    std::size_t bytes_beyond(const MisfitSnapshot* before) const;

private:
    PagedCopy<decltype(MisfitWatch::by_item_)::value_type> by_item_;
    PagedCopy<decltype(MisfitWatch::causes_)::value_type> causes_;
    ChangeJournal::Moment seen_ = 0;
    Spawn start_;
};

}  // namespace diorama
