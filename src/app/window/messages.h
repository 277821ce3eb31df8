// What the window tells the user: a message over the picture, and the console's log.
#pragma once

#include "ui/window_state.h"

namespace diorama {

class Messages {
public:
    explicit Messages(WindowState& state) : state_(state) {}

    /// Shows a message for a few seconds, and logs it.
    void say(std::string text, Report::Severity severity);
    void log(Report::Line line);
    /// A line for each field, and for each row of a field that is a table.
    void log_reply(const Reply& reply);
    /// Ages the message, except while a scene is being read.
    void update(double elapsed_seconds);

private:
    WindowState& state_;
    double seconds_left_ = 0;
};

}  // namespace diorama
