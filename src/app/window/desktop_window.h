// The system's window, its OpenGL context and its events. Nothing else sees GLFW.
#pragma once

#include "render/renderer.h"
#include "ui/input_event.h"

namespace diorama {

/// There is one at a time, and its context is current on the thread that opened it.
class DesktopWindow {
public:
    enum class Cursor { arrow, text, crosshair, captured };

    static Result<std::unique_ptr<DesktopWindow>> open(glm::ivec2 size);
    static GlLoader loader();
    ~DesktopWindow();

    /// All that has happened since the last call, however brief. Where nothing has, it waits this long.
    std::vector<InputEvent> take_events(double wait_seconds);
    /// The first that is plugged in; at rest while another window has the focus.
    Gamepad gamepad() const;
    /// Ends that wait, from any thread.
    void wake();
    /// Whether the system has asked for the picture again since the last call.
    bool take_damage();
    void swap();

    double seconds() const;
    double refresh_seconds() const;
    /// Whether the user has asked to close it since the last call.
    bool take_close_request();
    bool minimised() const;
    /// In pixels.
    glm::ivec2 size() const;
    float scale() const;

    void set_title(const std::string& title);
    void set_cursor(Cursor cursor);
    std::string clipboard() const;
    void set_clipboard(const std::string& text);

    struct State;

private:
    explicit DesktopWindow(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace diorama
