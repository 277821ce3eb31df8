// Draws each kind of handle, on top of anything in front of it.
#pragma once

#include "core/frame.h"
#include "editor/handles/handles.h"

namespace diorama {

struct HandleStyle {
    vec3 selected_color{0.35F, 0.7F, 1};
    vec3 active_color{1, 0.9F, 0.25F};
    std::array<vec3, 3> axis_colors{{{1, 0.25F, 0.25F}, {0.25F, 0.85F, 0.3F}, {0.2F, 0.45F, 1}}};
    vec3 knob_color{1.0F, 0.15F, 0.75F};
    vec3 box_color{0.25F, 0.8F, 1.0F};
    float gizmo_size = 1;  ///< Multiplies the size that fits the selection.
    float knob_size = FaceHandles{}.size;
    int ring_segments = 48;
};

/// Draws the handles that are usable from the frame's camera. While `dragged`, draws only the active one.
void draw_handles(Frame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> active, bool dragged,
                  const HandleStyle& style);
void draw_handles(Frame& frame, const FaceHandles& handles, std::optional<Side> active, vec3 color);
/// `box` is what the outline belongs to.
void draw_handles(Frame& frame, const OutlineHandles& handles, std::optional<OutlineHandles::Handle> active,
                  const Aabb& box, vec3 color);

}  // namespace diorama
