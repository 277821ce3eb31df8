// The snapshots of one timeline, in order, thinned to fit a budget of memory.
#pragma once

#include "sim/simulation.h"
#include "sim/timeline/recorded_sources.h"

namespace diorama {

/// Ticks between snapshots. Extra snapshots are taken after many commands, or after a slow one.
inline constexpr std::int64_t snapshot_interval = ticks_per_second;
inline constexpr std::size_t usual_snapshot_budget = std::size_t{256} << 20U;

struct TimelineSnapshot {
    std::int64_t tick = 0;
    std::size_t entries = 0;  ///< How many of the recording's entries have been played.
    glm::ivec2 size{0};
    std::optional<recorded::NewRoom> room;
    /// Detects changes to a room's companion files, even if its main file is the same.
    std::uint64_t room_shape = 0;
    RecordedSources::State sources;
    std::shared_ptr<const SimulationSnapshot> simulation;
};

/// Copies of this list share the snapshots. A pointer to a snapshot is valid until the list changes.
class Snapshots {
public:
    /// The last snapshot at or before `tick`, or null.
    const TimelineSnapshot* latest(std::int64_t tick) const;
    std::size_t size() const { return kept_.size(); }
    /// The memory that counts against the budget: all snapshots except the largest, with shared data counted
    /// once.
    std::size_t bytes() const;
    void set_budget(std::size_t bytes) { budget_ = bytes; }

    /// Adds a snapshot, replacing any at the same tick. If over budget, drops others: first those whose loss
    /// leaves the shortest gaps, and last those near the new one.
    void add(TimelineSnapshot snapshot);
    /// Drops the snapshots that are later than `tick`, or have played more than `entries` entries.
    void drop_after(std::int64_t tick, std::size_t entries);
    void drop_if(const std::function<bool(const TimelineSnapshot&)>& is_void);

private:
    struct Kept {
        std::int64_t tick = 0;
        std::size_t bytes = 0;  ///< Memory not shared with the previous snapshot.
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
