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

    /// A key is down for the next pass only, so that it repeats with the system's repeats and never
    /// because a frame was slow.
    void feed(const InputEvent& event);
    /// Lays the interface out, and lets it act on what was fed. It is cheap, and draws nothing.
    void pass(vec2 size, float scale, double seconds, const std::function<void()>& build);
    /// Draws the last pass.
    void draw();
    /// The named controls that were in sight in the last pass, in the order of their layout.
    std::vector<Control> take_controls();

    bool wants_mouse() const;
    bool wants_keys() const;
    bool pointer_is_on_text() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Makes sure that the font has the letters of some text that may hold any. Only during a pass.
void need_letters(std::string_view text);

/// Gives the last item a name in `take_controls`. Only during a pass.
void name_control(std::string_view name);

/// Text is bold while one of these lives.
class BoldText {
public:
    BoldText();
    BoldText(const BoldText&) = delete;
    BoldText& operator=(const BoldText&) = delete;
    ~BoldText();
};

/// The same for small print. Lengths in `em` shrink with it.
class SmallText {
public:
    SmallText();
    SmallText(const SmallText&) = delete;
    SmallText& operator=(const SmallText&) = delete;
    ~SmallText();
};

}  // namespace diorama
