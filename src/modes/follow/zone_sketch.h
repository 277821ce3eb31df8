// Draws a new camera zone with the mouse: two clicks set opposite corners, and the wheel sets the height.
#pragma once

#include "modes/follow/zones.h"
#include "modes/hero/hero.h"

namespace diorama {

class ZoneSketch {
public:
    struct Draft {
        std::string preset;
        float height = 2.5F;
        std::optional<vec3> first;
        vec3 aim{0};

        Aabb box() const;
    };

    ZoneSketch(const Hero& hero, std::vector<Zone>& zones, std::optional<Draft>& draft)
        : hero_(hero), zones_(zones), draft_(draft) {}

    /// Declares the `sketch` command. Its keys come first, so that they take priority while a zone is drawn.
    void declare(Controls& controls);
    bool drawing() const { return draft_.has_value(); }
    void cancel() { draft_.reset(); }
    void draw(Frame& frame) const;
    void report(Report& report) const;

private:
    Reply run(const Arguments& args);
    Reply finish(const Draft& draft);

    const Hero& hero_;
    std::vector<Zone>& zones_;
    std::optional<Draft>& draft_;
};

}  // namespace diorama
