// Changing a zone with the mouse: its outline at the character's feet has a handle on each side and corner,
// and is moved by its inside.
#pragma once

#include "editor/handles/handles.h"
#include "modes/follow/zones.h"
#include "modes/hero/hero.h"

namespace diorama {

class ZoneHandles {
public:
    struct State {
        std::optional<std::string> name;  ///< Of the zone that has them.
        Handles<OutlineHandles> handles;
    };

    ZoneHandles(const Hero& hero, std::vector<Zone>& zones, State& state)
        : hero_(hero), zones_(zones), state_(state) {}

    /// The command `reshape`. Its keys go first, so that they win while a zone has handles.
    void declare(Controls& controls);
    void cancel();
    /// Null if none has handles, or it has been removed.
    Zone* chosen() const;
    void draw(Frame& frame) const;
    /// `eye` is the camera's place, and `tuned` the changed parameters as a zone's words.
    void report(Report& report, vec3 eye, const std::string& tuned) const;

private:
    /// From the frame that the handles work in, in which the chosen zone is not turned.
    Pose turn() const { return {vec3(0), yaw_pitch_roll(chosen()->yaw)}; }
    /// The chosen zone's box in that frame, with the drag so far. The zone itself changes only when the drag
    /// ends, or it would move the camera, and with it the pointer.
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
