// Edits a camera zone with the mouse. The zone's outline is drawn at the character's feet, with a handle on
// each side and corner. Dragging inside the outline moves the zone.
#pragma once

#include "editor/handles/handles.h"
#include "modes/follow/zones.h"
#include "modes/hero/hero.h"

namespace diorama {

class ZoneHandles {
public:
    struct State {
        std::optional<std::string> name;  ///< The zone being edited.
        Handles<OutlineHandles> handles;
    };

    ZoneHandles(const Hero& hero, std::vector<Zone>& zones, State& state)
        : hero_(hero), zones_(zones), state_(state) {}

    /// Declares the `reshape` command. Its keys come first, so that they take priority while a zone is
    /// edited.
    void declare(Controls& controls);
    void cancel();
    /// The zone being edited. Null if there is none, or it has been removed.
    Zone* chosen() const;
    void draw(Frame& frame) const;
    /// `eye` is the camera's position, and `tuned` is the changed parameters as an override string.
    /// `current` is the zone that the character is in.
    void report(Report& report, vec3 eye, const std::string& tuned, const std::optional<Zone>& current) const;

private:
    /// The rotation from handle space, where the chosen zone is axis-aligned, to world space.
    Pose turn() const { return {vec3(0), yaw_pitch_roll(chosen()->yaw)}; }
    /// The chosen zone's box in handle space, including the current drag. The zone itself changes only when
    /// the drag ends. Otherwise it would move the camera, and so the pointer's ray.
    Aabb shown_box() const;
    OutlineHandles outline() const;
    Reply start(const Arguments& args);
    Reply run(const Arguments& args);
    Reply point(const Arguments& args);

    const Hero& hero_;
    std::vector<Zone>& zones_;
    State& state_;
};

}  // namespace diorama
