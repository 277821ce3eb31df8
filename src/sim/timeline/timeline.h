// Records a simulation, so that it can be rewound and replayed. After a rewind, the rest of the recording is
// its "future".
//
// The timeline keeps every command and periodic snapshots. A seek restores the last snapshot before the
// target tick, and simulates the rest again. A hash of each tick verifies that the replay matches.
#pragma once

#include <chrono>

#include "formats/recording/recording_file.h"
#include "sim/simulation.h"
#include "sim/timeline/recorded_sources.h"
#include "sim/timeline/scene_store.h"
#include "sim/timeline/snapshots.h"

namespace diorama {

/// Everything that is saved of a level, plus its undo history.
struct LevelState {
    History history;
    SceneSetup setup;
};

class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    Timeline(Simulation& simulation, const std::filesystem::path& asset_folder);

    /// The current tick since the run began. Loading a level does not reset it.
    std::int64_t now() const { return now_; }
    std::int64_t length() const { return length_; }
    bool has_future() const { return now_ < length_ || next_ < recording_.entries.size(); }
    /// Whether there is a recorded future, or a seek is under way.
    bool in_the_past() const { return has_future() || seeking(); }
    /// Where a replay first diverged from its recording, as `FILE:LINE: cause`. Empty if it has not.
    const std::string& difference() const { return difference_; }
    /// The recording that was last opened, if any.
    const std::filesystem::path& replayed_file() const { return recording_.file; }
    bool was_cut_short() const { return recording_.cut_short; }
    /// How often the simulation has been restored or started over. Each time, all pointers into it become
    /// invalid.
    std::uint64_t restarts() const { return restarts_; }
    const Snapshots& snapshots() const { return snapshots_; }
    void set_snapshot_budget(std::size_t bytes) { snapshots_.set_budget(bytes); }

    /// Whether parameters were changed after a rewind, so that some ticks differ from how they were first
    /// played.
    bool retuned() const { return as_played_.has_value(); }

    /// Fails if the seek must reload a room that is missing, or that has changed while recording.
    Status check_seek(std::int64_t tick) const;
    /// Starts a seek, which `continue_seek` carries out.
    void seek(std::int64_t tick);
    std::optional<std::int64_t> seeking() const { return target_; }
    /// Runs toward the seek's target until the deadline. Never call it from inside a command or a tick.
    void continue_seek(std::optional<Deadline> deadline = std::nullopt);
    /// Runs one tick of the simulation, and then the recorded commands that are due.
    void tick();
    /// Loads a recording as the future, and seeks to its start. A failure changes nothing.
    Status open(const std::filesystem::path& file, const std::filesystem::path& spare_room = {});
    /// Like `open`, but takes another simulation's timeline, as it was before any retuning.
    void copy(const Timeline& other);

    /// Whether the timeline is an opened recording to which no new play has been added.
    bool follows_file() const { return follows_file_; }

    // Looking around in the past, and branching from there: see timeline_branches.cpp. A "glance" is a
    // command that is run in the past and is not part of the recording, such as turning the view.

    /// Whether glances have changed the simulation.
    bool glancing() const { return !glances_.empty(); }
    /// Undoes any glances, by starting a seek to this moment as it was recorded.
    void take_back_glances();
    /// The level at the end of the timeline, saved on rewinding. Null at the end, and in a recording whose
    /// end has not been reached yet.
    const LevelState* level_at_end() const { return level_at_end_ ? &*level_at_end_ : nullptr; }
    /// Whether another level is opened later on.
    bool has_load_ahead() const;
    /// Whether the room may be replaced before the end of the timeline.
    bool has_room_ahead() const;
    /// How many times a level is opened in the whole timeline, resets included.
    std::size_t loads() const { return loads_; }

    /// Writes the whole timeline to a file, and keeps appending to it.
    Status record(const std::filesystem::path& file);
    /// Returns any failure since `record`.
    Status stop_recording();
    const std::filesystem::path* recorded_file() const { return writer_ ? &writer_->file() : nullptr; }
    const Status& recording_status() const { return written_; }

    /// Called after each tick, before the commands that follow it.
    std::function<void()> on_tick;

    // For the session, which reports each change after the simulation has made it.

    Sources& sources() { return sources_; }
    /// Records a command. Drops any later recorded commands that name one of the `tuned` parameters.
    void note_command(std::string_view line, const Call& call, std::span<const Parameter* const> tuned);
    /// Notes a glance. Returns false if the command changed the catalogue, and so cannot be a glance.
    bool note_glance(std::string_view line);
    void note_scene();
    void note_room();
    /// Records the picture size. Ignored while there is a future, which keeps its recorded size.
    void note_size();
    /// The number of entries up to and including the last that may edit this level. 0 if no such entry is
    /// ahead.
    std::size_t entries_to_last_edit() const;
    /// Replays the first `entries` entries of another timeline.
    void run_start_of(const Timeline& other, std::size_t entries);
    /// Makes these edits available to redo. This is a glance, so they are kept only if a branch follows.
    void leave_behind(const History::Steps& edits);
    bool is_ready_to_branch() const { return ready_to_branch_; }
    /// Makes this moment the end of the timeline.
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

    /// Adds a command's estimated replay cost to the work that triggers the next snapshot.
    void count_work(Effect effect);
    void keep_snapshot_if_due();
    /// Whether the snapshot's room is in memory, or can be reloaded unchanged.
    bool has_room_of(const TimelineSnapshot& snapshot) const;
    /// Whether a seek to `tick` needs a rewind, because playing forward cannot reach it.
    bool must_go_back(std::int64_t tick) const { return is_off_course_ || glancing() || tick < now_; }
    void jump_toward(std::int64_t tick);
    /// Restores a snapshot, or starts over if it is null. Returns false without changes if the snapshot's
    /// room is missing or has changed.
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
    /// The number of leading entries that match the hashes. Later ones were recorded under other parameters.
    std::size_t true_entries_ = 0;
    glm::ivec2 size_{0};
    std::string difference_;
    std::optional<Recording> as_played_;  ///< The run before it was retuned, while it has a future.
    std::int64_t retuned_at_ = 0;         ///< The first tick that may differ from `as_played_`.

    /// Taken only at ticks that have been played, so a seek never skips an unverified tick of a recording.
    Snapshots snapshots_;
    std::int64_t work_ = 0;  ///< The replay cost of the commands since the last snapshot, in ticks.

    struct Glance {
        std::size_t position = 0;  ///< Its index among the entries, if a branch keeps it.
        recorded::Change change;
    };
    std::vector<Glance> glances_;
    bool ready_to_branch_ = false;
    std::optional<LevelState> level_at_end_;
    bool follows_file_ = false;
    std::size_t loads_ = 0;

    std::optional<std::int64_t> target_;
    bool is_off_course_ = false;  ///< The simulation's state is not one that the recording produces.
    bool is_new_run_ = false;     ///< The simulation's state comes from a different recording.
    std::uint64_t restarts_ = 0;
    std::shared_ptr<const Room> room_while_seeking_;

    std::optional<RecordingWriter> writer_;
    Status written_;
};

}  // namespace diorama
