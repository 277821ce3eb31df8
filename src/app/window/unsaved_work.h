// Tracks and autosaves the work that no file holds yet. Work is what editing commands change in the level;
// what ticks change, such as a walk or a rolling prop, is not. Changes are summed, so an undone one cancels
// out.
#pragma once

#include "app/window/autosave.h"
#include "app/window/messages.h"

namespace diorama {

/// Sums of hashes of the level.
struct WorkMark {
    std::uint64_t set_up = 0;  ///< What `restart` keeps: the start, and the parts that are taken away.
    std::uint64_t rest = 0;

    bool operator==(const WorkMark&) const = default;
};

class UnsavedWork {
public:
    /// With no `autosave_folder`, nothing is written.
    UnsavedWork(const Session& session, Messages& messages, std::filesystem::path autosave_folder)
        : session_(session), messages_(messages), folder_(std::move(autosave_folder)) {}

    /// Runs an editing command, and notes what it changes.
    Reply track(const std::function<Reply()>& edit);
    void clear() { changes_ = {}; }
    void note_restart() { changes_.rest = 0; }
    /// The room was read again, perhaps with another unit or up axis, which the autosave holds too.
    void note_new_room() { autosaved_ = {}; }
    /// Call after the recorded future may have been dropped, with the edits in it.
    void trim() { last_edit_tick_ = std::min(last_edit_tick_, session_.timeline().length()); }
    /// A save in the past leaves the work ahead unsaved.
    void note_save() { changes_ = {.set_up = lies_ahead() ? 1U : 0U}; }

    bool any() const { return changes_ != WorkMark(); }
    bool lost_by_restart() const { return changes_.rest != 0; }
    /// Some of it was done after the timeline's present moment.
    bool lies_ahead() const;

    /// Autosaves every few seconds.
    void update(double now);
    bool autosave_is_stale() const { return changes_ != autosaved_; }
    /// Writes the work now. With none left, it removes the autosave.
    void autosave();

    /// The autosave that a crash has left behind; null if there is none.
    const Autosave* find_left_behind();
    /// The same without a new search.
    const Autosave* left_behind() const { return left_behind_.get(); }
    /// That autosave has been opened, and is this window's from now on.
    void adopt_left_behind();
    /// Deletes it, or leaves it for a later run.
    void dismiss_left_behind(bool remove);

private:
    const Session& session_;
    Messages& messages_;
    std::filesystem::path folder_;
    WorkMark changes_;
    std::int64_t last_edit_tick_ = 0;  ///< Of the timeline.
    WorkMark autosaved_;
    double next_autosave_ = 0;
    std::unique_ptr<Autosave> autosave_;
    std::unique_ptr<Autosave> left_behind_;
};

}  // namespace diorama
