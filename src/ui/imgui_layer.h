// Dear ImGui's context, input, fonts and OpenGL back end.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "ui/input_event.h"
#include "ui/layout.h"

namespace diorama {

struct Clipboard {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
};

/// The OpenGL context must be current for every call, the destructor included.
class ImGuiLayer {
public:
    explicit ImGuiLayer(Clipboard clipboard);
    ~ImGuiLayer();

    /// Forwards an event to Dear ImGui. A key stays down for the next pass only, so it repeats with the
    /// system's key repeat and never because a frame was slow.
    void feed(const InputEvent& event);
    /// Runs one Dear ImGui frame, called a pass: `build` lays out the UI and handles the forwarded events. A
    /// pass is cheap, and renders nothing.
    void pass(vec2 size, float scale, double seconds, const std::function<void()>& build);
    /// Renders the last pass.
    void draw();
    /// Returns the named controls that were visible in the last pass, in layout order.
    std::vector<Control> take_controls();

    bool wants_mouse() const;
    bool wants_keys() const;
    bool pointer_is_on_text() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Adds the glyphs of `text` to the font atlas. Use it for any text that may not be ASCII, during a pass.
void need_letters(std::string_view text);

/// Names the last item, so that `take_controls` lists it. Call only during a pass.
void name_control(std::string_view name);

/// A scope guard that makes text bold.
class BoldText {
public:
    BoldText();
    BoldText(const BoldText&) = delete;
    BoldText& operator=(const BoldText&) = delete;
    ~BoldText();
};

/// A scope guard that makes text small. Lengths from `widget::em` shrink too.
class SmallText {
public:
    SmallText();
    SmallText(const SmallText&) = delete;
    SmallText& operator=(const SmallText&) = delete;
    ~SmallText();
};

}  // namespace diorama
