// A simulation's past and, after a step back, its future.
//
// Bullet keeps state that cannot be put back, so going back means starting over and doing it all again.
// The hash after each tick proves that this leads to the same place.
#pragma once

#include <chrono>

#include "formats/recording/recording_file.h"
#include "sim/timeline/recorded_sources.h"
#include "sim/timeline/scene_store.h"

namespace diorama {

class Simulation;

class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// What a command has done, and so what becomes of the future.
    enum class Effect {
        looks,       ///< It stays as it is.
        parameters,  ///< It is played on, with whatever comes of it now.
        world,       ///< It is dropped.
    };

    Timeline(Simulation& simulation, const std::filesystem::path& asset_folder);

    /// In ticks since the run began, which a load does not reset.
    std::int64_t now() const { return now_; }
    std::int64_t length() const { return length_; }
    bool has_future() const { return now_ < length_ || next_ < recording_.entries.size(); }
    /// Where a replay first left its recording, as `FILE:LINE: cause`; empty if it has not.
    const std::string& difference() const { return difference_; }
    /// The recording that was last opened, if any.
    const std::filesystem::path& replayed_file() const { return recording_.file; }
    bool was_cut_short() const { return recording_.cut_short; }
    /// Counts the times that the simulation has started over. Pointers into it last no longer.
    std::uint64_t restarts() const { return restarts_; }

    /// Whether the ticks ahead, or some behind, have been given other parameters than they were played with.
    bool retuned() const { return as_played_.has_value(); }

    /// Fails where going there would lose the run, since a room that it needs is gone or has changed.
    Status check_seek(std::int64_t tick) const;
    /// Sets the tick that `catch_up` goes to.
    void seek(std::int64_t tick);
    std::optional<std::int64_t> seeking() const { return target_; }
    /// Not from inside a command or a tick.
    void catch_up(std::optional<Deadline> deadline = std::nullopt);
    /// Makes this moment the end.
    void drop_future();
    /// Makes a recording the future, and seeks its start. A failure changes nothing.
    Status open(const std::filesystem::path& file, const std::filesystem::path& spare_room = {});
    /// The same with another simulation's timeline, as it was before it was retuned.
    void copy(const Timeline& other);

    /// Writes all of it to a file, and goes on doing so.
    Status record(const std::filesystem::path& file);
    /// Tells of any failure since `record`.
    Status stop_recording();
    const std::filesystem::path* recorded_file() const { return writer_ ? &writer_->file() : nullptr; }
    const Status& recording_status() const { return written_; }

    /// Called after each tick, before the commands that follow it.
    std::function<void()> on_tick;

    // For the simulation, which tells it of all that happens.

    Sources& sources() { return sources_; }
    bool replaying() const { return replaying_; }
    /// `keys` are the parameters that it has set; the future does not set them again.
    void note_command(std::string_view line, Effect effect, std::span<const std::string_view> keys = {});
    void note_scene(const Scene& scene);
    void note_room(const std::shared_ptr<const Room>& room);
    /// The future keeps the size that it was recorded at.
    void note_size();
    void note_tick();

private:
    void note(recorded::Change change, Effect effect);
    void begin(Recording recording, std::int64_t length);
    /// From here on the recorded hashes say nothing.
    void leave_recorded_course();
    void differ(std::size_t line, const std::string& cause);
    Status apply(const Recording::Entry& entry);
    void play_due_entries();
    std::size_t last_fresh_start(std::int64_t tick) const;
    void start_over(std::size_t first_entry);
    void write();

    Simulation& simulation_;
    std::filesystem::path asset_folder_;
    SceneStore store_;
    bool replaying_ = false;
    RecordedSources sources_{replaying_};

    Recording recording_;
    std::int64_t now_ = 0;
    std::int64_t length_ = 0;
    std::size_t next_ = 0;
    /// So many entries, with all the hashes, are one true run. The rest were made under other parameters.
    std::size_t true_entries_ = 0;
    std::int64_t checked_until_ = 0;  ///< No tick of a file is leapt over before it has been compared.
    glm::ivec2 size_{0};
    std::string difference_;
    std::optional<Recording> as_played_;  ///< Until the future is dropped or outrun.

    std::optional<std::int64_t> target_;
    bool must_start_over_ = false;
    std::uint64_t restarts_ = 0;
    std::shared_ptr<const Room> room_while_seeking_;

    std::optional<RecordingWriter> writer_;
    Status written_;
};

}  // namespace diorama
