// The window's questions, most of which guard unsaved work, and the command that waits for their answer.
#pragma once

#include "app/window/document/unsaved_work.h"

namespace diorama {

enum class Answer { save, recover, relink, discard, cancel, other };
inline constexpr std::array<std::string_view, 6> answer_names{"save",    "recover", "relink",
                                                              "discard", "cancel",  "other"};

class Questions {
public:
    Questions(WindowState& state, UnsavedWork& unsaved) : state_(state), unsaved_(unsaved) {}

    /// If `line`, a call of `command`, would lose work: asks, holds the line back, and returns true.
    bool ask_before(const Command& command, const std::string& line);
    /// Asks what to do with the work that a crash has left behind, if there is any.
    void offer_recovery();
    /// Asks where the room of `WindowState::relinking` is.
    void offer_relink();
    /// Asks which of a room's two readings is right. Its guess must have another.
    void offer_readings(const Room& room);
    /// Closes that question, if it is open.
    void drop_readings();
    /// Closes the question, if it offers this answer.
    Status close(Answer answer);
    /// The line that waits for an answer, or for the scene to be saved; empty for none.
    std::string take_held_back() { return std::exchange(held_back_, {}); }
    /// Forgets that line once the question and the save dialog are both closed.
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
