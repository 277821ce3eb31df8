#include "core/frame.h"

namespace diorama {

void draw_box(Frame& frame, const Obb& box, vec4 color, bool on_top) {
    draw_edges(frame, box.corners(), color, on_top);
}

void draw_edges(Frame& frame, const std::array<vec3, 8>& corners, vec4 color, bool on_top) {
    for (unsigned i = 0; i < corners.size(); ++i) {
        for (const unsigned bit : {1U, 2U, 4U}) {
            if ((i & bit) == 0) frame.lines.push_back({corners[i], corners[i | bit], color, on_top});
        }
    }
}

void draw_axes(Frame& frame, const Pose& pose, float length) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 unit(0);
        unit[axis] = 1;
        frame.lines.push_back(
            {pose.position, pose.point(unit * length), vec4(0.25F + 0.75F * unit, 1), true});
    }
}

}  // namespace diorama
