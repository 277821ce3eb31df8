// The portals' faces, and the overlays that show how they work.
#pragma once

#include "modes/mode.h"
#include "modes/portals/portal_pair.h"

namespace diorama {

struct PortalLooks {
    std::array<vec3, 2> colors{{{0.12F, 0.55F, 1}, {1, 0.52F, 0.08F}}};
    float rim_width = 0.04F;
    bool frames = false;
    bool clones = false;
    bool views = false;
};

void draw_portals(Frame& frame, const PortalPair::Ends& ends, const World& world, const PortalLooks& looks,
                  const DrawContext& context);

}  // namespace diorama
