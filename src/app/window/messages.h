// Feedback for the user: a brief message over the picture, and the console's log.
#pragma once

#include "ui/window_state.h"

namespace diorama {

class Messages {
public:
    explicit Messages(WindowState& state) : state_(state) {}

    /// Shows a message for a few seconds, and logs it.
    void say(std::string text, Report::Severity severity);
    void log(Report::Line line);
    /// Logs a command's reply: a line for each field, or for each row if the field is a table.
    void log_reply(const Reply& reply);
    /// Counts down the message's time on screen, except while a scene is loading.
    void update(double elapsed_seconds);

private:
    WindowState& state_;
    double seconds_left_ = 0;
};

}  // namespace diorama
