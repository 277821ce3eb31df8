#include "app/window/desktop_window.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <thread>

#include "app/glfw_window.h"
#include "formats/model_formats.h"
#include "formats/text_file.h"
#include "ui/key_names.h"

namespace diorama {

struct DesktopWindow::State {
    GLFWwindow* window = nullptr;
    GLFWcursor* text_cursor = nullptr;
    GLFWcursor* crosshair_cursor = nullptr;
    Cursor cursor = Cursor::arrow;
    std::string title;
    double refresh_seconds = 1.0 / 60;
    std::optional<double> next_swap;  ///< Set if `swap` limits the frame rate itself, without vsync.

    std::vector<InputEvent> events;
    Modifiers modifiers;
    std::optional<glm::dvec2> pointer;  ///< Unset where its next position would not be a move from the last.
    bool focused = false;
    bool damaged = true;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { glfwTerminate(); }

    void push(InputEvent event) {
        event.modifiers = modifiers;
        events.push_back(std::move(event));
    }
};

namespace {

using EventType = InputEvent::Type;

#ifdef __APPLE__
constexpr bool is_mac = true;
#else
constexpr bool is_mac = false;
#endif
// A Mac's Command key does what Ctrl does. The Windows key belongs to the desktop, as Alt does.
constexpr std::string_view super_name = is_mac ? "Ctrl" : "Alt";

// clang-format off
constexpr std::array<std::pair<int, std::string_view>, 24> named_keys{{
    {GLFW_KEY_SPACE, "Space"},         {GLFW_KEY_ESCAPE, "Escape"},       {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_ENTER, "Enter"},         {GLFW_KEY_KP_ENTER, "Enter"},      {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_INSERT, "Insert"},       {GLFW_KEY_DELETE, "Delete"},       {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},             {GLFW_KEY_PAGE_UP, "Page up"},     {GLFW_KEY_PAGE_DOWN, "Page down"},
    {GLFW_KEY_LEFT, "Left"},           {GLFW_KEY_RIGHT, "Right"},         {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},           {GLFW_KEY_LEFT_SHIFT, "Shift"},    {GLFW_KEY_RIGHT_SHIFT, "Shift"},
    {GLFW_KEY_LEFT_CONTROL, "Ctrl"},   {GLFW_KEY_RIGHT_CONTROL, "Ctrl"},  {GLFW_KEY_LEFT_ALT, "Alt"},
    {GLFW_KEY_RIGHT_ALT, "Alt"},       {GLFW_KEY_LEFT_SUPER, super_name}, {GLFW_KEY_RIGHT_SUPER, super_name}}};
// clang-format on

/// What the user's layout types with a key. Empty if it is not a printable key.
std::string_view typed_by(int key) {
    const char* text = glfwGetKeyName(key, 0);
    return text != nullptr ? text : "";
}

Keyboard read_keyboard() {
    Keyboard keyboard{.is_mac = is_mac};
    for (const char key : positional_keys) keyboard.typed[key] = typed_by(key);
    return keyboard;
}

/// By its place on a US keyboard, so that W, A, S and D stay together. Shortcuts go by the printed letter.
std::string key_name(int key, bool shortcut) {
    for (const auto& [code, name] : named_keys) {
        if (code == key) return std::string(name);
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return std::to_string(key - GLFW_KEY_KP_0);
    if (key == GLFW_KEY_KP_DECIMAL) return ".";
    if (key <= GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return {};
    const std::string_view typed = typed_by(key);
    // The console's key. On other layouts it is often a dead key, which would put an accent on the next
    // letter.
    if (key == GLFW_KEY_GRAVE_ACCENT && typed != "`") return {};
    const bool moves = positional_keys.find(static_cast<char>(key)) != std::string_view::npos;
    if (!shortcut || typed.size() != 1) return {static_cast<char>(key)};
    if (typed[0] >= 'a' && typed[0] <= 'z') return {static_cast<char>(typed[0] - 'a' + 'A')};
    if (moves) return std::string(typed);
    return {static_cast<char>(key)};
}

DesktopWindow::State& state_of(GLFWwindow* window) {
    return *static_cast<DesktopWindow::State*>(glfwGetWindowUserPointer(window));
}

Modifiers modifiers_of(int bits) {
    const bool super = (bits & GLFW_MOD_SUPER) != 0;
    return {(bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_CONTROL) != 0 || (super && is_mac),
            (bits & GLFW_MOD_ALT) != 0 || (super && !is_mac)};
}

bool runs_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // GLFW 3.3 is built for one platform, which its version string names.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// Above 1 where the system counts the pointer's position in points, not pixels.
double pixels_per_point(GLFWwindow* window) {
    int points = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &points, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return points > 0 ? static_cast<double>(pixels) / points : 1;
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int modifier_bits) {
    DesktopWindow::State& state = state_of(window);
    const bool down = action != GLFW_RELEASE;
    state.modifiers = modifiers_of(modifier_bits);
    const std::string name = key_name(key, down && state.modifiers.ctrl);
    // X11 reports the modifiers as they were before the key itself.
    if (name == "Shift") state.modifiers.shift = down;
    if (name == "Ctrl") state.modifiers.ctrl = down;
    if (name == "Alt") state.modifiers.alt = down;
    state.push({down ? EventType::key_down : EventType::key_up, name, action == GLFW_REPEAT});
}

void on_button(GLFWwindow* window, int button, int action, int modifier_bits) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    state_of(window).modifiers = modifiers_of(modifier_bits);
    state_of(window).push({.type = action == GLFW_PRESS ? EventType::button_down : EventType::button_up,
                           .button = static_cast<MouseButton>(button)});
}

void on_motion(GLFWwindow* window, double x, double y) {
    DesktopWindow::State& state = state_of(window);
    const glm::dvec2 now(x, y);
    const double scale = pixels_per_point(window);
    const vec2 position = now * scale;
    // A captured mouse reports its own motion, which the display's scale has no part in.
    const bool captured = state.cursor == DesktopWindow::Cursor::captured;
    const vec2 delta = (now - std::exchange(state.pointer, now).value_or(now)) * (captured ? 1 : scale);
    if (state.events.empty() || state.events.back().type != EventType::motion)
        state.push({EventType::motion});
    state.events.back().position = position;
    state.events.back().delta += delta;
}

void on_crossing(GLFWwindow* window, int entered) {
    DesktopWindow::State& state = state_of(window);
    if (state.cursor == DesktopWindow::Cursor::captured) return;
    if (entered == GLFW_TRUE) {
        glm::dvec2 at(0);
        glfwGetCursorPos(window, &at.x, &at.y);
        state.pointer.reset();
        on_motion(window, at.x, at.y);
    } else if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS) {
        state.push({.type = EventType::motion, .position = vec2(-1)});
    }
}

void listen(GLFWwindow* window) {
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_motion);
    glfwSetCursorEnterCallback(window, on_crossing);
    glfwSetCharCallback(window, [](GLFWwindow* source, unsigned letter) {
        state_of(source).push({.type = EventType::letter, .letter = letter});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* source, double x, double y) {
        state_of(source).push({.type = EventType::wheel, .delta = vec2(x, y)});
    });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* source, int focused) {
        state_of(source).focused = focused == GLFW_TRUE;
        if (focused == GLFW_TRUE) return;
        state_of(source).modifiers = {};
        state_of(source).push({EventType::focus_lost});
    });
    glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
        // A room often comes with its materials, buffers and images.
        const char** const end = paths + count;
        const auto is_room = [](std::string_view path) {
            return model_format_of(path_from_text(path)).has_value();
        };
        const char** const room = std::find_if(paths, end, is_room);
        if (count > 0) state_of(source).push({EventType::drop, room != end ? *room : *paths});
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* source) { state_of(source).damaged = true; });
}

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(glm::ivec2 size) {
    auto state = std::make_unique<State>();
    const auto window = open_glfw_window(size, WindowKind::shown);
    if (!window) return fail("diorama: {}", window.error().message);
    state->window = *window;

    glfwSetWindowUserPointer(state->window, state.get());
    listen(state->window);
    keyboard() = {.is_mac = is_mac};
    // On Wayland a swap with vsync blocks for as long as the window is hidden, and nothing says that it is.
    // That would stop autosave and scripts. A compositor never tears, so only the frame rate needs a limit.
    if (runs_on_wayland()) state->next_swap = 0;
    glfwSwapInterval(state->next_swap ? 0 : 1);
    // The focus may have come before the callbacks were set.
    state->focused = glfwGetWindowAttrib(state->window, GLFW_FOCUSED) == GLFW_TRUE;
    state->text_cursor = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
    state->crosshair_cursor = glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR);
    int monitor_count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&monitor_count);
    for (GLFWmonitor* monitor : std::span(monitors, monitor_count)) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && mode->refreshRate > 60) {
            state->refresh_seconds = std::min(state->refresh_seconds, 1.0 / mode->refreshRate);
        }
    }
    return std::unique_ptr<DesktopWindow>(new DesktopWindow(std::move(state)));
}

GlLoader DesktopWindow::loader() {
    return glfwGetProcAddress;
}

DesktopWindow::DesktopWindow(std::unique_ptr<State> state) : state_(std::move(state)) {}
DesktopWindow::~DesktopWindow() = default;

std::vector<InputEvent> DesktopWindow::take_events(double wait_seconds) {
    if (wait_seconds > 0 && state_->events.empty()) {
        glfwWaitEventsTimeout(wait_seconds);
    } else {
        glfwPollEvents();
    }
    // No event reports a change of layout. On Wayland there may be no keymap to ask until the focus has come.
    if (state_->focused) {
        const Keyboard now = read_keyboard();
        state_->damaged |= std::exchange(keyboard(), now) != now;
    }
    return std::exchange(state_->events, {});
}

Gamepad DesktopWindow::gamepad() const {
    GLFWgamepadstate pad{};
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
        if (glfwGetGamepadState(id, &pad) != GLFW_TRUE) continue;
        if (glfwGetWindowAttrib(state_->window, GLFW_FOCUSED) != GLFW_TRUE) break;
        return {{pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
                pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS,
                pad.buttons[GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER] == GLFW_PRESS};
    }
    return {};
}

void DesktopWindow::wake() {
    glfwPostEmptyEvent();
}

bool DesktopWindow::take_damage() {
    return std::exchange(state_->damaged, false);
}

void DesktopWindow::swap() {
    if (std::optional<double>& next = state_->next_swap) {
        const double now = seconds();
        std::this_thread::sleep_for(std::chrono::duration<double>(*next - now));
        *next = std::max(*next, now) + state_->refresh_seconds;
    }
    glfwSwapBuffers(state_->window);
}

double DesktopWindow::seconds() const {
    return glfwGetTime();
}

double DesktopWindow::refresh_seconds() const {
    return state_->refresh_seconds;
}

bool DesktopWindow::take_close_request() {
    if (glfwWindowShouldClose(state_->window) != GLFW_TRUE) return false;
    glfwSetWindowShouldClose(state_->window, GLFW_FALSE);
    if (minimised()) glfwRestoreWindow(state_->window);  // There may be a question to show.
    return true;
}

bool DesktopWindow::minimised() const {
    return glfwGetWindowAttrib(state_->window, GLFW_ICONIFIED) == GLFW_TRUE;
}

glm::ivec2 DesktopWindow::size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(state_->window, &size.x, &size.y);
    return glm::max(size, 1);
}

float DesktopWindow::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(state_->window, &scale, nullptr);
    return std::clamp(std::round(scale * 4) / 4, 1.0F, 4.0F);
}

void DesktopWindow::set_title(const std::string& title) {
    if (std::exchange(state_->title, title) != title) glfwSetWindowTitle(state_->window, title.c_str());
}

void DesktopWindow::set_cursor(Cursor cursor) {
    State& state = *state_;
    const Cursor before = std::exchange(state.cursor, cursor);
    if (cursor == before) return;
    const bool captured = cursor == Cursor::captured;
    if (captured || before == Cursor::captured) {
        if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
            glfwSetInputMode(state.window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
        }
        glfwSetInputMode(state.window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glm::dvec2 at(0);
        glfwGetCursorPos(state.window, &at.x, &at.y);
        state.pointer.reset();
        on_motion(state.window, at.x, at.y);
    }
    glfwSetCursor(state.window, cursor == Cursor::text        ? state.text_cursor
                                : cursor == Cursor::crosshair ? state.crosshair_cursor
                                                              : nullptr);
}

std::string DesktopWindow::clipboard() const {
    const char* text = glfwGetClipboardString(state_->window);
    return text != nullptr ? text : "";
}

void DesktopWindow::set_clipboard(const std::string& text) {
    glfwSetClipboardString(state_->window, text.c_str());
}

}  // namespace diorama
