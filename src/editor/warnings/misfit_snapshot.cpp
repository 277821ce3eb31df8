#include "editor/warnings/misfit_snapshot.h"

namespace diorama {

MisfitSnapshot::MisfitSnapshot(const MisfitWatch& watch, const MisfitSnapshot* before) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [by_item, causes, seen, start] = watch;
    by_item_ = {by_item, member_of(before, &MisfitSnapshot::by_item_)};
    causes_ = {causes, member_of(before, &MisfitSnapshot::causes_)};
    seen_ = seen;
    start_ = start;
}

MisfitWatch MisfitSnapshot::watch() const {
    MisfitWatch watch;
    by_item_.copy_to(watch.by_item_);
    causes_.copy_to(watch.causes_);
    watch.seen_ = seen_;
    watch.start_ = start_;
    return watch;
}

std::size_t MisfitSnapshot::bytes_beyond(const MisfitSnapshot* before) const {
    return by_item_.bytes_beyond(member_of(before, &MisfitSnapshot::by_item_)) +
           causes_.bytes_beyond(member_of(before, &MisfitSnapshot::causes_));
}

}  // namespace diorama
