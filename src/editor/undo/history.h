// The level and its undo history. A step holds every change that the world reported during one command,
// whichever mode declared the command.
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
    ChangeLog changes;  ///< The changes made by the current command.

    /// Call before each command that may change the world.
    void begin_command();
    /// Sets the subject and label of this command's step. By default, both are derived from the changes.
    void name_step(std::string name, std::string label = {});
    /// Applies this command's changes and these settings to the level, as one undo step.
    void record(const World& world, const LevelSettings& settings, std::int64_t tick);
    /// Adds an undo step that has already been applied to the level.
    void push(Step step, std::int64_t tick);

    /// Everything recorded between `begin_gesture` and `end_gesture` merges into one step.
    void begin_gesture() { steps_before_gesture_ = undo_.size(); }
    void end_gesture() { steps_before_gesture_.reset(); }
    /// Ends the gesture and undoes it.
    void cancel_gesture(World& world);

    /// The steps that can be undone, oldest first.
    const Steps& done() const { return undo_; }
    /// The steps that can be redone. The next one is last.
    const Steps& undone() const { return redo_; }
    /// The step that `take` would apply. Unset if there is none.
    std::optional<Step> next(Way way) const;
    /// Undoes or redoes one step, in both the level and the world. `next(way)` must be set.
    void take(Way way, World& world);
    /// Applies a step from outside this history to the world, as part of the current command.
    void make(const Step& step, World& world);
    /// Counts the times that a step was applied to the world, as by undo. Stacks and drags must not react to
    /// those.
    int jumps() const { return jumps_; }
    /// Describes the last jump for the user, such as "Undone: move stool_1".
    const std::string& last_jump() const { return last_jump_; }
    /// Counts the changes to the level.
    std::uint64_t revision() const { return revision_; }
    /// Call when play restarts, so that undo no longer returns objects to their positions in the previous
    /// play.
    void note_restart() { ++play_; }

    /// Edits from the future that a timeline branch dropped, the next one first. They can be redone even
    /// after other edits.
    const Steps& left_behind() const { return left_behind_; }
    void set_left_behind(Steps steps);
    /// Removes and returns the next `left_behind` step. Its objects are renamed if their names are now in
    /// use.
    Step take_left_behind(const World& world);
    /// The steps that `later`, a later state of the same history, has and this history lacks.
    Steps missing_from(const History& later) const;

private:
    friend class HistorySnapshot;

    void merge_into_gesture(Step& step);

    std::string step_name_;
    std::string step_label_;
    /// Starting poses set by `make`, regardless of where play has moved the objects.
    std::map<std::string, Pose> made_starts_;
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
