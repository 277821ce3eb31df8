// Tracks and autosaves the work that no file holds yet: how the level differs from what was opened or last
// saved. Play is not work, and an edit that is undone leaves none.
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

    /// A file holds the level as it is at the end of the timeline.
    void note_save() { saved_ = mark(); }
    /// There is nothing to keep, not even edits to redo.
    void clear();
    /// The level differs from its file, though no edit has made it so.
    void note_difference() { saved_.reset(); }
    /// A recording holds all that it plays. Call before and after the run changes.
    void resynchronise();

    bool any() const { return !session_.timeline().follows_file() && saved_ != mark(); }
    /// A branch has left edits behind, which no file holds.
    bool has_edits_to_redo() const;
    /// Some of it is in a level that is opened later on, and would be dropped with the future.
    bool lost_by_branch() const {
        return session_.timeline().has_future() && any() && session_.timeline().has_load_ahead();
    }

    /// Autosaves every few seconds.
    void update(double now);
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
    struct Mark {
        std::uint64_t level = 0;
        SceneSetup setup;  ///< Empty for a level with no file, where modes and parameters are the user's own.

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
    std::size_t edits_kept_elsewhere_ = 0;  ///< Of those to redo: a recording or a script holds them.
    std::optional<Mark> autosaved_;
    double next_autosave_ = 0;
    std::unique_ptr<Autosave> autosave_;
    std::unique_ptr<Autosave> left_behind_;
};

}  // namespace diorama
