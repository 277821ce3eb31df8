// The snapshots of one timeline, in order, thinned to fit a budget of memory.
#pragma once

#include "sim/simulation.h"
#include "sim/timeline/recorded_sources.h"

namespace diorama {

/// A snapshot is taken at each multiple of this tick, and in between after many commands or a slow one.
inline constexpr std::int64_t snapshot_interval = ticks_per_second;
inline constexpr std::size_t usual_snapshot_budget = std::size_t{256} << 20U;

struct TimelineSnapshot {
    std::int64_t tick = 0;
    std::size_t entries = 0;  ///< How many of the recording's have been played.
    glm::ivec2 size{0};
    std::optional<recorded::NewRoom> room;
    std::uint64_t room_shape = 0;  ///< A room's other files may change while its own does not.
    RecordedSources::State sources;
    std::shared_ptr<const SimulationSnapshot> simulation;
};

/// Its copies share the snapshots. A pointer to one lasts until the next change.
class Snapshots {
public:
    /// The last at or before that tick; null if there is none.
    const TimelineSnapshot* latest(std::int64_t tick) const;
    std::size_t size() const { return kept_.size(); }
    /// What counts against the budget: all but the largest, with what they share counted once.
    std::size_t bytes() const;
    void set_budget(std::size_t bytes) { budget_ = bytes; }

    /// In place of any of its tick. To make room, others go: first those that leave the shortest gaps, and
    /// last those near this one.
    void add(TimelineSnapshot snapshot);
    /// Drops those that lie past either.
    void drop_after(std::int64_t tick, std::size_t entries);
    void drop_if(const std::function<bool(const TimelineSnapshot&)>& is_void);

private:
    struct Kept {
        std::int64_t tick = 0;
        std::size_t bytes = 0;  ///< Beyond what the one before it holds.
        std::shared_ptr<const TimelineSnapshot> snapshot;
    };

    std::size_t count_until(std::int64_t tick) const;
    void measure(std::size_t index);
    void drop(std::size_t index);
    std::size_t least_missed(std::int64_t now) const;

    std::vector<Kept> kept_;
    std::size_t total_ = 0;
    std::size_t budget_ = usual_snapshot_budget;
};

}  // namespace diorama
