// Undo and redo. A step holds all that the world reported during one command, whoever declared the command.
// Applying a step gives the step that reverses it.
//
// Time, and commands that touch no furniture, change the world too. So a step skips an object that has gone,
// and is refused if it would put an object into something fixed that has come since.
#pragma once

#include "editor/undo/change_log.h"

namespace diorama {

class History {
public:
    ChangeLog changes;  ///< Since the last step.

    /// Makes a step of the changes, if they have been named or they touch furniture or the settings.
    void record(const World& world);
    /// The changes are a step whatever they touch. An unnamed step takes the name of its first object.
    void name_step(std::string name) { step_name_ = std::move(name); }

    /// All that is recorded between the two is one step.
    void begin_gesture() { steps_before_gesture_ = undo_.size(); }
    void end_gesture(const World& world);
    /// Ends the gesture and takes it back.
    void cancel_gesture(World& world);

    /// Both give the name of the step.
    Result<std::string> undo(World& world) { return step(world, undo_, redo_, "undo"); }
    Result<std::string> redo(World& world) { return step(world, redo_, undo_, "redo"); }
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }

private:
    void push(UndoStep reverse);
    Result<std::string> step(World& world, std::vector<UndoStep>& from, std::vector<UndoStep>& to,
                             std::string_view verb);

    std::optional<std::string> step_name_;
    std::optional<std::size_t> steps_before_gesture_;
    std::vector<UndoStep> undo_;
    std::vector<UndoStep> redo_;
};

}  // namespace diorama
