// Tracks and autosaves unsaved changes: how the level differs from when it was opened or last saved. Changes
// made by play do not count, nor do edits that have been undone.
#pragma once

#include "app/window/document/autosave.h"
#include "app/window/messages.h"

namespace diorama {

class UnsavedWork {
public:
    /// With no `autosave_folder`, nothing is written.
    UnsavedWork(Session& session, const WindowState& state, Messages& messages,
                std::filesystem::path autosave_folder)
        : session_(session), state_(state), messages_(messages), folder_(std::move(autosave_folder)) {}

    /// Marks the level as saved, in its state at the end of the timeline.
    void note_save() { saved_ = mark(); }
    /// Marks everything as safe to discard, including edits that could be redone.
    void clear();
    /// Marks the level as unsaved, although it has not been edited.
    void note_difference() { saved_.reset(); }
    /// Treats an opened recording as saved, since its file holds every edit. Call before and after each
    /// change to the run.
    void resynchronise();

    bool any() const { return !session_.timeline().follows_file() && saved_ != mark(); }
    /// Whether branching the timeline has left unsaved edits that only Redo can bring back.
    bool has_edits_to_redo() const;
    /// Whether branching the timeline here would lose unsaved work in a level that is opened later.
    bool lost_by_branch() const {
        return session_.timeline().has_future() && any() && session_.timeline().has_load_ahead();
    }

    /// Autosaves every few seconds.
    void update(double now);
    /// Writes the autosave now, or deletes it if nothing is unsaved.
    void autosave();

    /// Searches for an autosave that a crash has left behind; null if there is none.
    const Autosave* find_left_behind();
    /// The autosave that `find_left_behind` found, or null.
    const Autosave* left_behind() const { return left_behind_.get(); }
    /// Makes the left-behind autosave this window's own. Call after opening it.
    void adopt_left_behind();
    /// Deletes the left-behind autosave if `remove` is set, and otherwise keeps it for a later run.
    void dismiss_left_behind(bool remove);

private:
    struct Mark {
        std::uint64_t level = 0;
        /// The modes and parameters. Empty if the level has no file, since they then count as user settings.
        SceneSetup setup;

        bool operator==(const Mark&) const = default;
    };
    Mark mark() const;
    const History& last_history() const;

    Session& session_;
    const WindowState& state_;
    Messages& messages_;
    std::filesystem::path folder_;
    std::optional<Mark> saved_ = mark();
    bool followed_file_ = false;
    std::size_t edits_kept_elsewhere_ = 0;  ///< How many of the redoable edits a recording or script holds.
    std::optional<Mark> autosaved_;
    double next_autosave_ = 0;
    std::unique_ptr<Autosave> autosave_;
    std::unique_ptr<Autosave> left_behind_;
};

}  // namespace diorama
