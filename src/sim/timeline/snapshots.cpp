#include "sim/timeline/snapshots.h"

#include <algorithm>

namespace diorama {

std::size_t Snapshots::count_until(std::int64_t tick) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(kept_, tick, {}, &Kept::tick) - kept_.begin());
}

const TimelineSnapshot* Snapshots::latest(std::int64_t tick) const {
    const std::size_t count = count_until(tick);
    return count == 0 ? nullptr : kept_[count - 1].snapshot.get();
}

std::size_t Snapshots::bytes() const {
    return kept_.empty() ? 0 : total_ - std::ranges::max_element(kept_, {}, &Kept::bytes)->bytes;
}

void Snapshots::measure(std::size_t index) {
    if (index >= kept_.size()) return;
    const TimelineSnapshot& snapshot = *kept_[index].snapshot;
    const TimelineSnapshot* before = index == 0 ? nullptr : kept_[index - 1].snapshot.get();
    const std::size_t bytes =
        sizeof(Kept) + sizeof(snapshot) + block_overhead +
        (snapshot.room ? heap_bytes(snapshot.room->file) : 0) +
        snapshot.sources.models.bytes_beyond(before ? &before->sources.models : nullptr,
                                             [](const auto& item) { return heap_bytes(item.first); }) +
        bytes_beyond(*snapshot.simulation, before ? before->simulation.get() : nullptr);
    total_ = total_ - std::exchange(kept_[index].bytes, bytes) + bytes;
}

void Snapshots::drop(std::size_t index) {
    total_ -= kept_[index].bytes;
    kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(index));
    measure(index);
}

std::size_t Snapshots::least_missed(std::int64_t now) const {
    // Within this distance the gaps grow with it. Beyond it they are all alike.
    constexpr std::int64_t nearby = 60 * ticks_per_second;
    std::size_t least = 0;
    double least_loss = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        if (kept_[i].tick == now) continue;
        const std::int64_t from = i == 0 ? 0 : kept_[i - 1].tick;
        const std::int64_t to = i + 1 < kept_.size() ? kept_[i + 1].tick : 2 * kept_[i].tick - from;
        const double loss = static_cast<double>(to - from) /
                            static_cast<double>(std::min(std::abs(kept_[i].tick - now), nearby));
        if (loss < least_loss) std::tie(least, least_loss) = std::pair(i, loss);
    }
    return least;
}

void Snapshots::add(TimelineSnapshot snapshot) {
    const std::int64_t now = snapshot.tick;
    std::size_t index = count_until(now);
    if (index > 0 && kept_[index - 1].tick == now) drop(--index);
    kept_.insert(kept_.begin() + static_cast<std::ptrdiff_t>(index),
                 {now, 0, std::make_shared<const TimelineSnapshot>(std::move(snapshot))});
    measure(index);
    measure(index + 1);
    while (total_ > budget_ && bytes() > budget_) drop(least_missed(now));
}

void Snapshots::drop_after(std::int64_t tick, std::size_t entries) {
    while (!kept_.empty() && (kept_.back().tick > tick || kept_.back().snapshot->entries > entries))
        drop(kept_.size() - 1);
}

void Snapshots::drop_if(const std::function<bool(const TimelineSnapshot&)>& is_void) {
    for (std::size_t i = kept_.size(); i-- > 0;) {
        if (is_void(*kept_[i].snapshot)) drop(i);
    }
}

}  // namespace diorama
