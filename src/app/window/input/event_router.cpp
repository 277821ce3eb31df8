#include "app/window/input/event_router.h"

namespace diorama {

void EventRouter::pass(double now) {
    const WindowState& state = app_.state;
    std::vector<Request> requests;
    imgui_.pass(state.layout.window, state.layout.scale, now, [&] {
        interface_.build({app_.session, state, requests});
    });
    app_.state.controls = imgui_.take_controls();
    for (const Request& request : requests) app_.run(request);
    unsettled_ |= !requests.empty();
    player_.set_covered(imgui_.wants_mouse());
}

void EventRouter::pass_picture(double now) {
    const WindowState& state = app_.state;
    std::vector<Request> none;
    imgui_.pass(state.layout.window, state.layout.scale, now, [&] {
        interface_.build_picture({app_.session, state, none});
    });
    unsettled_ = true;
}

void EventRouter::settle(double now) {
    // A new window takes a pass to appear, its text field one to get the focus, and one to say so.
    constexpr int passes_to_settle = 4;
    const int passes = std::exchange(unsettled_, false) ? passes_to_settle : 1;
    for (int i = 0; i < passes; ++i) pass(now);
}

void EventRouter::route_key(const InputEvent& event, double now) {
    if (unsettled_) settle(now);
    const WindowState& state = app_.state;
    const bool closes_console =
        (event.name == "F9" || event.name == "`") && state.console_open && !state.browsing && !state.question;
    letters_are_typed_ = (imgui_.wants_keys() || state.browsing || state.question) && !closes_console;
    if (!letters_are_typed_) {
        const std::uint64_t changes = app_.state.scene_changes;
        player_.handle(event);
        unsettled_ |= app_.state.scene_changes != changes;
        return;
    }
    imgui_.feed(event);
    pass(now);
    // A second pass releases the key, so that it can be pressed again.
    pass(now);
    unsettled_ |= event.name == "Enter" || event.name == "Escape" || event.name == "Tab";
    if (event.name == "Escape" && (state.question || state.browsing || state.help_open || state.console_open))
        app_.run({"back"});
}

void EventRouter::route_mouse(const InputEvent& event, double now) {
    using Type = InputEvent::Type;
    const bool captured = app_.state.mouse_captured;
    if (event.type == Type::motion) {
        imgui_.feed(captured ? InputEvent{.type = Type::motion, .position = vec2(-1)} : event);
        player_.handle(event);
        return;
    }
    if (!captured) settle(now);
    const bool for_interface = !captured && (imgui_.wants_mouse() || app_.state.browsing);
    // The interface hears of a click in the picture too: that is what takes the cursor out of a text field.
    if (!captured || event.type == Type::button_up) imgui_.feed(event);
    if (!captured) pass(now);
    if (!for_interface || event.type == Type::button_up) player_.handle(event);
    unsettled_ = true;
}

void EventRouter::route(const InputEvent& event, double now) {
    using Type = InputEvent::Type;
    if (player_.interrupt_tour(event)) {
        letters_are_typed_ = false;
        unsettled_ = true;
        return;
    }
    // The event goes on to have its usual meaning, so the screen is never in the way.
    const bool clicks_past =
        event.type == Type::button_down && !app_.state.layout.welcome().contains(app_.state.pointer);
    if (app_.state.welcome_open &&
        ((event.type == Type::key_down && !event.modifiers.alt) || event.type == Type::drop || clicks_past)) {
        app_.run({"show welcome off"});
        unsettled_ = true;
    }
    if (event.type == Type::key_down) {
        route_key(event, now);
    } else if (event.type == Type::letter) {
        // A letter from an input method comes with no key.
        if (!letters_are_typed_ && event.letter < 0x80) return;
        imgui_.feed(event);
        pass(now);
    } else if (event.type == Type::key_up || event.type == Type::focus_lost || event.type == Type::drop) {
        imgui_.feed(event);
        player_.handle(event);
    } else {
        route_mouse(event, now);
    }
}

}  // namespace diorama
