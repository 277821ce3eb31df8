#include "world/change_journal.h"

#include <atomic>

namespace diorama {

ChangeJournal::Identity::Identity() {
    static std::atomic<std::uint64_t> count = 0;
    number = ++count;
}

ChangeJournal::Snapshot ChangeJournal::snapshot(const Snapshot* before) const {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [entries, newest, now, identity] = *this;
    return {{entries, member_of(before, &Snapshot::entries)}, newest, now};
}

void ChangeJournal::restore(const Snapshot& snapshot) {
    snapshot.entries.copy_to(entries_);
    newest_ = snapshot.newest;
    now_ = snapshot.now;
}

void ChangeJournal::note(std::uint32_t slot) {
    if (entries_.size() <= slot) entries_.resize(slot + 1);
    Entry& entry = entries_[slot];
    if (slot == newest_) {
        entry.changed = ++now_;
        return;
    }
    if (entry.older != none) entries_[entry.older].newer = entry.newer;
    if (entry.newer != none) entries_[entry.newer].older = entry.older;
    if (newest_ != none) entries_[newest_].newer = slot;
    entry = {++now_, newest_, none};
    newest_ = slot;
}

}  // namespace diorama
