// Undo and redo. No command records its own edit: the history compares the world with what it last saw, so a
// step holds all that came of a command, whoever declared it. Making a step gives the step that reverses it.
//
// Time, and commands that touch no furniture, change the world too. So an object that has gone is passed
// over, and a step that would put one into something fixed that has come since is refused.
#pragma once

#include "world/world.h"

namespace diorama {

class History {
public:
    /// Takes the world as it is, and records nothing.
    void accept(const World& world);
    /// Records what has changed since, if it was `expect`ed or touches furniture or the room frame.
    void record(const World& world);
    bool has_news(const World& world) const;
    /// The next change is a step whatever it touches, and is told by this name.
    void expect(std::string name) { expected_ = std::move(name); }

    /// All that is recorded between the two is one step.
    void begin_gesture();
    void end_gesture(const World& world);
    /// Ends it by taking it back.
    void cancel_gesture(World& world);

    /// Both give the name of the object that changed.
    Result<std::string> undo(World& world) { return step(world, undo_, redo_, "undo"); }
    Result<std::string> redo(World& world) { return step(world, redo_, undo_, "redo"); }
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }

    /// An object at one moment. Steps go by names, since what is brought back has a new id.
    struct Moment {
        Object object;
        std::string parent;
        std::size_t rank = 0;  ///< Among the world's objects.
    };
    struct Edit {
        enum class Action { add, change, remove };

        Action action = Action::change;
        Moment moment;                        ///< What the object becomes, or what it is if it is to go.
        std::vector<std::string> overlapped;  ///< What it was inside already, at that moment.
    };
    struct Step {
        std::string name;
        std::vector<Edit> edits;
        bool turns_frame = false;
        std::optional<float> frame_yaw;
    };

private:
    bool has_same_objects(const World& world) const;
    void push(Step reverse);
    Result<std::string> step(World& world, std::vector<Step>& from, std::vector<Step>& to,
                             std::string_view verb);

    std::vector<Moment> seen_;  ///< All but the room and the character.
    std::optional<float> seen_yaw_;
    std::optional<std::string> expected_;
    std::optional<std::size_t> steps_before_gesture_;
    std::vector<Step> undo_;
    std::vector<Step> redo_;
};

}  // namespace diorama
