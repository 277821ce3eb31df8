// Manages the viewport layout and the observer, a free debug camera that sees the game camera from outside.
#pragma once

#include "core/orbit_camera.h"
#include "ui/window_state.h"

namespace diorama {

class WindowView {
public:
    WindowView(Session& session, WindowState& state) : session_(session), state_(state) {}

    void resize(vec2 window_size, float scale);
    /// Call after a part of the window has opened or closed.
    void update_layout() { resize(state_.layout.window, state_.layout.scale); }

    void set_observing(bool on);
    /// Switches the plan view: a top-down orthographic observer, with the room frame's -Z at the top.
    void set_plan(bool on);
    void set_split(bool on);
    /// Leaves the plan view, and puts the observer at `eye`, orbiting `target`.
    void place_observer(vec3 eye, vec3 target);
    /// Switches to the view that the open visibility example is made for, or back to the game camera.
    void show_example();
    /// Frames the whole storey, or an example's diagram.
    void send_observer_home();
    /// Zooms the plan view, keeping the point under `pixel` fixed.
    void zoom_plan(float factor, vec2 pixel);

    OrbitCamera& observer() { return observer_; }
    const OrbitCamera& observer() const { return observer_; }
    Camera observer_camera() const;
    /// The picking ray through a window pixel, from the camera whose viewport contains it.
    Ray ray_at(vec2 pixel) const;

private:
    Session& session_;
    WindowState& state_;
    OrbitCamera observer_;
    std::optional<OrbitCamera> diagram_home_;  ///< Set while the observer looks at a diagram.
};

}  // namespace diorama
