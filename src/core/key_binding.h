#pragma once

#include <functional>
#include <string>

namespace diorama {

/// A key or button, and the console command that it runs.
struct KeyBinding {
    /// The name as people read it: "R", "7", "Shift+R", "Ctrl+Z", "Left", "Delete", "Escape", "Left click",
    /// "Right click", "Wheel up". Three names are special:
    /// - "Pointer" fires whenever the ray under the pointer changes.
    /// - "Click" is a left press that keeps its usual meaning unless `took_click` returns true.
    /// - "Drag" is like "Click", but only gets a press that would otherwise start to turn the view.
    std::string_view key;
    std::string_view help;  ///< A few words, such as "Turn left".
    /// Before it runs, `{ray}` is replaced by `from=… dir=…` of the ray under the pointer or crosshair, and
    /// `{view}` by `view=…`, the direction of the camera that the pointer is over.
    std::string command;
    std::function<bool()> applies;     ///< If empty, the binding always applies.
    std::string release;               ///< Run when the key is let go again, if not empty.
    std::function<bool()> took_click;  ///< For "Click" and "Drag": asked after the command has run.

    bool applies_now() const { return !applies || applies(); }
};

}  // namespace diorama
