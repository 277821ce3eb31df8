// A simulation's past and, after a step back, its future.
//
// It keeps every command, and a snapshot of the simulation now and then. A seek restores the last snapshot
// before its tick and does the rest again. The hash after each tick proves that this leads to the same place.
#pragma once

#include <chrono>

#include "formats/recording/recording_file.h"
#include "sim/simulation.h"
#include "sim/timeline/recorded_sources.h"
#include "sim/timeline/scene_store.h"
#include "sim/timeline/snapshots.h"

namespace diorama {

/// All that is saved of a level, and its history.
struct LevelState {
    History history;
    SceneSetup setup;
};

class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    Timeline(Simulation& simulation, const std::filesystem::path& asset_folder);

    /// In ticks since the run began, which a load does not reset.
    std::int64_t now() const { return now_; }
    std::int64_t length() const { return length_; }
    bool has_future() const { return now_ < length_ || next_ < recording_.entries.size(); }
    /// It has a future, or is on its way to another tick.
    bool in_the_past() const { return has_future() || seeking(); }
    /// Where a replay first left its recording, as `FILE:LINE: cause`; empty if it has not.
    const std::string& difference() const { return difference_; }
    /// The recording that was last opened, if any.
    const std::filesystem::path& replayed_file() const { return recording_.file; }
    bool was_cut_short() const { return recording_.cut_short; }
    /// How often the simulation has been restored or started over. Each time invalidates all pointers into
    /// it.
    std::uint64_t restarts() const { return restarts_; }
    const Snapshots& snapshots() const { return snapshots_; }
    void set_snapshot_budget(std::size_t bytes) { snapshots_.set_budget(bytes); }

    /// Whether the ticks ahead, or some behind, have been given other parameters than they were played with.
    bool retuned() const { return as_played_.has_value(); }

    /// Fails if a room that the seek has to load again is gone, or has changed during a recording.
    Status check_seek(std::int64_t tick) const;
    /// Starts a seek, which `continue_seek` carries out.
    void seek(std::int64_t tick);
    std::optional<std::int64_t> seeking() const { return target_; }
    /// Runs toward the seek's target until the deadline. Never call it from inside a command or a tick.
    void continue_seek(std::optional<Deadline> deadline = std::nullopt);
    /// Runs one tick of the simulation, and then the recorded commands that are due.
    void tick();
    /// Makes a recording the future, and seeks its start. A failure changes nothing.
    Status open(const std::filesystem::path& file, const std::filesystem::path& spare_room = {});
    /// The same with another simulation's timeline, as it was before it was retuned.
    void copy(const Timeline& other);

    /// It is a recording that was opened, and nothing has been played since.
    bool follows_file() const { return follows_file_; }

    // Looking around in the past, and branching from there: see timeline_branches.cpp.

    /// The simulation has been changed by glances: commands that the future does not know of.
    bool glancing() const { return !glances_.empty(); }
    /// Starts a seek to this moment as it was recorded, if there have been glances.
    void take_back_glances();
    /// Kept on going back. Null at the end, and in a recording whose end has not been reached.
    const LevelState* level_at_end() const { return level_at_end_ ? &*level_at_end_ : nullptr; }
    /// Whether another level is opened later on.
    bool has_load_ahead() const;
    /// Whether the room may be another by the end.
    bool has_room_ahead() const;
    /// How many levels are opened in all of it, resets included.
    std::size_t loads() const { return loads_; }

    /// Writes all of it to a file, and goes on doing so.
    Status record(const std::filesystem::path& file);
    /// Returns any failure since `record`.
    Status stop_recording();
    const std::filesystem::path* recorded_file() const { return writer_ ? &writer_->file() : nullptr; }
    const Status& recording_status() const { return written_; }

    /// Called after each tick, before the commands that follow it.
    std::function<void()> on_tick;

    // For the session, which reports each change after the simulation has made it.

    Sources& sources() { return sources_; }
    /// Recorded commands ahead that name one of the `tuned` parameters are dropped.
    void note_command(std::string_view line, const Call& call, std::span<const Parameter* const> tuned);
    /// False if the command has changed the catalogue, which makes it more than a glance.
    bool note_glance(std::string_view line);
    void note_scene();
    void note_room();
    /// Ignored while there is a future, which keeps the size that it was recorded at.
    void note_size();
    /// How many entries there are up to the last that may edit this level; 0 if none of those is ahead.
    std::size_t entries_to_last_edit() const;
    /// Goes to where another timeline is after so many entries.
    void run_start_of(const Timeline& other, std::size_t entries);
    /// Gives the history these edits to redo, as a glance: they stay only if a branch follows.
    void leave_behind(const History::Steps& edits);
    bool is_ready_to_branch() const { return ready_to_branch_; }
    /// Makes this moment the end.
    void drop_future();

private:
    /// What a change does to the recorded future.
    enum class Future { kept, retuned, dropped };

    void note(recorded::Change change, Future future);
    void end_here();
    void arrive_at_end();
    void begin(Recording recording, std::int64_t length);
    /// Drops the hashes and snapshots of the ticks ahead, which no longer apply.
    void leave_recorded_course();
    void differ(std::size_t line, const std::string& cause);
    Status apply(Recording::Entry& entry);
    Status run_recorded(std::string_view line, bool& once);
    void play_due_entries();
    void write();

    // In timeline_seeking.cpp.

    /// Counts a command toward the next snapshot, by what it may cost to run again.
    void count_work(Effect effect);
    void keep_snapshot_if_due();
    /// Whether its room is in memory, or can be read again as it was.
    bool has_room_of(const TimelineSnapshot& snapshot) const;
    /// Whether a seek to that tick cannot get there by playing on.
    bool must_go_back(std::int64_t tick) const { return is_off_course_ || glancing() || tick < now_; }
    void jump_toward(std::int64_t tick);
    /// Null starts over. False, and nothing changes, if its room cannot be had as it was.
    bool restore(const TimelineSnapshot* snapshot);

    Simulation& simulation_;
    std::filesystem::path asset_folder_;
    SceneStore store_;
    bool replaying_ = false;
    RecordedSources sources_{replaying_};

    Recording recording_;
    std::int64_t now_ = 0;
    std::int64_t length_ = 0;
    std::size_t next_ = 0;
    /// The first so many entries match the hashes. Later ones were recorded under other parameters.
    std::size_t true_entries_ = 0;
    glm::ivec2 size_{0};
    std::string difference_;
    std::optional<Recording> as_played_;  ///< The run before it was retuned, while it has a future.
    std::int64_t retuned_at_ = 0;         ///< The first tick at which the two may differ.

    /// Only of ticks that have been played, so a seek skips no tick of a file that has not been compared yet.
    Snapshots snapshots_;
    std::int64_t work_ = 0;  ///< Of the commands since the last snapshot, in ticks.

    struct Glance {
        std::size_t position = 0;  ///< Among the entries, should it become one.
        recorded::Change change;
    };
    std::vector<Glance> glances_;
    bool ready_to_branch_ = false;
    std::optional<LevelState> level_at_end_;
    bool follows_file_ = false;
    std::size_t loads_ = 0;

    std::optional<std::int64_t> target_;
    bool is_off_course_ = false;  ///< The simulation is in no state that the recording leads to.
    bool is_new_run_ = false;     ///< It is in one of another recording.
    std::uint64_t restarts_ = 0;
    std::shared_ptr<const Room> room_while_seeking_;

    std::optional<RecordingWriter> writer_;
    Status written_;
};

}  // namespace diorama
