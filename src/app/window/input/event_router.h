// Gives each event to the interface or to the game, never to both.
#pragma once

#include "app/window/input/player_input.h"
#include "ui/imgui_layer.h"
#include "ui/interface.h"

namespace diorama {

/// Dear ImGui is shown only the state of the keys at each of its frames. So it is given a frame of its
/// own for every press and release, which draws nothing: no tap is lost, however slow the pictures are.
class EventRouter {
public:
    EventRouter(Application& app, PlayerInput& player, ImGuiLayer& imgui)
        : app_(app), player_(player), imgui_(imgui) {}

    void route(const InputEvent& event, double now);
    /// Lays the interface out until it has caught up with the state, and runs what it asks for.
    void settle(double now);
    /// Something else than an event has changed what the interface shows.
    void unsettle() { unsettled_ = true; }
    /// Lays out only what belongs in a saved picture.
    void pass_picture(double now);

private:
    void pass(double now);
    void route_key(const InputEvent& event, double now);
    void route_mouse(const InputEvent& event, double now);

    Application& app_;
    PlayerInput& player_;
    ImGuiLayer& imgui_;
    Interface interface_;
    bool letters_are_typed_ = false;  ///< The last key went to the interface, so its letter does too.
    bool unsettled_ = true;
};

}  // namespace diorama
