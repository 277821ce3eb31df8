// The window's modal dialogs, most of which protect unsaved work, and the command that awaits an answer.
#pragma once

#include "app/window/document/unsaved_work.h"

namespace diorama {

enum class Answer { save, recover, relink, discard, cancel, other };
inline constexpr std::array<std::string_view, 6> answer_names{"save",    "recover", "relink",
                                                              "discard", "cancel",  "other"};

class Questions {
public:
    Questions(WindowState& state, UnsavedWork& unsaved) : state_(state), unsaved_(unsaved) {}

    /// If running `line` would lose work, opens a dialog, holds the line back, and returns true. `command` is
    /// the line's command.
    bool ask_before(const Command& command, const std::string& line);
    /// Asks what to do with the work that a crash has left behind, if there is any.
    void offer_recovery();
    /// Asks the user to locate the missing room file in `WindowState::relinking`.
    void offer_relink();
    /// Asks which of two readings (guesses at the unit and up axis) is right. `room.guess.other` must be set.
    void offer_readings(const Room& room);
    /// Closes the dialog of `offer_readings`, if it is open.
    void drop_readings();
    /// Closes the open dialog. Fails if it does not offer this answer.
    Status close(Answer answer);
    /// Returns and clears the command that waits for an answer or a save; empty if there is none.
    std::string take_held_back() { return std::exchange(held_back_, {}); }
    /// Drops the held-back command once the question and the save dialog are both closed.
    void update();

private:
    struct Choice {
        std::string label;
        Answer answer = Answer::cancel;
    };
    void ask(std::string title, std::string text, std::vector<Choice> choices);

    WindowState& state_;
    UnsavedWork& unsaved_;
    std::vector<Choice> choices_;
    std::string held_back_;
};

}  // namespace diorama
