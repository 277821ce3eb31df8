// Routes each input event to the UI or to the game, so that only one of them acts on it.
#pragma once

#include "app/window/input/player_input.h"
#include "ui/imgui_layer.h"
#include "ui/interface.h"

namespace diorama {

/// Dear ImGui samples the input state once a frame, so it could miss a quick tap at a low frame rate. The
/// router therefore runs an extra UI pass, which renders nothing, for every press and release.
class EventRouter {
public:
    EventRouter(Application& app, PlayerInput& player, ImGuiLayer& imgui)
        : app_(app), player_(player), imgui_(imgui) {}

    void route(const InputEvent& event, double now);
    /// Runs UI passes until the UI has caught up with the state, and runs the commands that it issues.
    void settle(double now);
    /// Call when something other than an input event has changed what the UI shows.
    void unsettle() { unsettled_ = true; }
    /// Runs a UI pass with only what belongs in a saved picture.
    void pass_picture(double now);

private:
    void pass(double now);
    void route_key(const InputEvent& event, double now);
    void route_mouse(const InputEvent& event, double now);

    Application& app_;
    PlayerInput& player_;
    ImGuiLayer& imgui_;
    Interface interface_;
    bool letters_are_typed_ = false;  ///< Whether the last key went to the UI. Its text input then does too.
    bool unsettled_ = true;
};

}  // namespace diorama
