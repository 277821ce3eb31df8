// The level, and the one history of its edits. A step holds all that the world reported during one command,
// whoever declared the command.
#pragma once

#include "editor/undo/change_log.h"

namespace diorama {

/// A plain value, whose copies share their steps.
class History {
public:
    using Steps = std::vector<std::shared_ptr<const Step>>;
    enum class Way { undo, redo };

    History() = default;
    explicit History(Level opened) : level(std::move(opened)) {}

    Level level;
    ChangeLog changes;  ///< Of the present command.

    /// Before each command that may change the world.
    void begin_command();
    /// The subject of this command's step, and its label. Left out, each follows from what has changed.
    void name_step(std::string name, std::string label = {});
    /// Makes this command's changes, and these settings, the level's, as one step.
    void record(const World& world, const LevelSettings& settings, std::int64_t tick);
    /// The same for a step that is made in the level already.
    void push(Step step, std::int64_t tick);

    /// All that is recorded between the two is one step.
    void begin_gesture() { steps_before_gesture_ = undo_.size(); }
    void end_gesture() { steps_before_gesture_.reset(); }
    /// Ends the gesture and takes it back.
    void cancel_gesture(World& world);

    /// Oldest first.
    const Steps& done() const { return undo_; }
    /// The next to redo is last.
    const Steps& undone() const { return redo_; }
    /// What `take` would do, as a step to make; unset if there is nothing.
    std::optional<Step> next(Way way) const;
    /// Undoes or redoes in the level and among the world's objects. There must be a `next`.
    void take(Way way, World& world);
    /// Makes a step that is not of this history in the world, as part of the present command.
    void make(const Step& step, World& world);
    /// Counts the times that objects were set from a step, and need no support or drag to follow them.
    int jumps() const { return jumps_; }
    /// What the last of those was, for people, such as "Undone: move stool_1".
    const std::string& last_jump() const { return last_jump_; }
    /// Counts the changes to the level.
    std::uint64_t revision() const { return revision_; }
    /// Play begins again, so no undo leads back to where the last one had taken an object.
    void note_restart() { ++play_; }

    /// The edits that a branch of the timeline has left behind, the next first. They can be redone whatever
    /// has been edited since.
    const Steps& left_behind() const { return left_behind_; }
    void set_left_behind(Steps steps);
    /// Takes the next of those, with new names for the objects whose own are in use by now.
    Step take_left_behind(const World& world);
    /// What `later`, the same history further on, has that this one lacks.
    Steps missing_from(const History& later) const;

private:
    friend class HistorySnapshot;

    void merge_into_gesture(Step& step);

    std::string step_name_;
    std::string step_label_;
    std::map<std::string, Pose>
        made_starts_;  ///< What `make` has said, wherever play has taken those objects.
    std::optional<std::size_t> steps_before_gesture_;
    Steps undo_;
    Steps redo_;
    Steps left_behind_;
    int play_ = 0;
    int jumps_ = 0;
    std::string last_jump_;
    std::uint64_t revision_ = 0;
};

}  // namespace diorama
