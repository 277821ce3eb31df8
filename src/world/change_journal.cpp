#include "world/change_journal.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace diorama {

ChangeJournal::Identity::Identity() {
    static std::atomic<std::uint64_t> count = 0;
    number = ++count;
}

ChangeJournal::ChangeJournal(const std::vector<Moment>& moments) {
    std::vector<std::uint32_t> slots(moments.size());
    std::iota(slots.begin(), slots.end(), 0U);
    std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return moments[slot]; });
    for (const std::uint32_t slot : slots) {
        note(slot);
        entries_[slot].changed = now_ = moments[slot];
    }
}

std::vector<ChangeJournal::Moment> ChangeJournal::moments() const {
    std::vector<Moment> all(entries_.size());
    std::ranges::transform(entries_, all.begin(), &Entry::changed);
    return all;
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
