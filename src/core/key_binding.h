#pragma once

#include <functional>
#include <string>

namespace diorama {

/// A key or button, and the console command that it runs.
struct KeyBinding {
    /// As people read it: "R", "7", "Shift+R", "Ctrl+Z", "Left", "Delete", "Escape", "Left click",
    /// "Right click", "Wheel up". "Pointer" fires whenever the ray under the pointer changes.
    /// "Click" is the left button too, but leaves it to its other uses unless `took_click` says otherwise.
    /// "Drag" is the same, but is offered only a press that would otherwise start to move the view.
    std::string_view key;
    std::string_view help;  ///< A few words, such as "Turn left".
    /// `{ray}` in it stands for `from=… dir=…` of the game camera's ray under the pointer or crosshair,
    /// and `{view}` for `view=…`, the direction of the camera that the pointer is on.
    std::string command;
    std::function<bool()> applies;     ///< Unset: always.
    std::string release;               ///< Run when the key is let go again, if not empty.
    std::function<bool()> took_click;  ///< For "Click" and "Drag": asked after the command has run.
};

}  // namespace diorama
