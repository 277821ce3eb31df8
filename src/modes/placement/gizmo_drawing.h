// The selection and its gizmo, as a picture.
#pragma once

#include "core/frame.h"
#include "techniques/placement/gizmo.h"

namespace diorama {

struct GizmoStyle {
    vec3 selected_color{0.35F, 0.7F, 1};
    vec3 active_color{1, 0.9F, 0.25F};
    std::array<vec3, 3> axis_colors{{{1, 0.25F, 0.25F}, {0.25F, 0.85F, 0.3F}, {0.2F, 0.45F, 1}}};
    float size = 1;  ///< Times what fits the selection.
};

/// The handles that can be used from the frame's camera. While one is `dragged`, only that one.
void draw_gizmo(Frame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> active, bool dragged,
                const GizmoStyle& style, int ring_segments);

}  // namespace diorama
