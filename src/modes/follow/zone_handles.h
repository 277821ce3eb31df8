// Changing a zone with the mouse: its outline at the character's feet has a handle on each side and corner,
// and is moved by its inside.
#pragma once

#include "modes/follow/zones.h"
#include "modes/hero/hero.h"

namespace diorama {

class ZoneHandles {
public:
    ZoneHandles(const Hero& hero, std::vector<Zone>& zones) : hero_(hero), zones_(zones) {}

    /// The command `reshape`. Its keys go first, so that they win while a zone has handles.
    void declare(Controls& controls);
    void cancel();
    /// Null if none has handles, or it has been removed.
    Zone* chosen() const;
    void draw(Frame& frame) const;
    void report(Report& report) const;

private:
    /// For X and Z: -1 is the low side, 1 the high one, and 0 neither. Zero is the whole zone.
    using Grip = vec3;

    /// The zone changes only when this ends. Otherwise it would move the camera, and with it the pointer.
    struct Drag {
        Grip grip{0};
        vec3 from{0};
        vec3 to{0};

        Aabb applied_to(Aabb box) const;
    };

    Aabb outline(const Aabb& box) const;
    std::optional<Grip> grip_under(const Ray& ray) const;
    Reply start(const Arguments& args);
    Reply run(const Arguments& args);
    Reply point(const Zone& zone, const Arguments& args);

    const Hero& hero_;
    std::vector<Zone>& zones_;
    std::optional<std::string> name_;
    std::optional<Grip> hovered_;
    std::optional<Drag> drag_;
};

}  // namespace diorama
