// Draws the ghost: the preview of an item before it is placed.
#pragma once

#include "core/frame.h"
#include "editor/placing/hand.h"

namespace diorama {

struct GhostStyle {
    vec3 valid_color{0.15F, 0.9F, 0.35F};
    vec3 refused_color{1.0F, 0.15F, 0.12F};
    vec3 grid_color{1};
    vec3 point_color{1};
    vec3 contact_color{1, 0.85F, 0.2F};
    vec3 distance_color{0.2F, 0.75F, 1};
    vec3 guide_color{1, 0.2F, 0.7F};
    float opacity = 0.8F;
    float point_size = 0.025F;  ///< A snap point's size, in metres. Doubled for the point that touches.
    bool boxes = true;
    bool grid = true;
};

/// Adds the ghost, highlights its blockers, and fades a grabbed object at its old position.
void draw_ghost(Frame& frame, const World& world, const Hand& hand, const Preview& preview,
                const GhostStyle& style);

/// Draws the guide lines: the item's boxes, its six snap points, and the grid around it.
void draw_guides(Frame& frame, const Item& item, const Snap& snap, const SnapSettings& settings,
                 const GhostStyle& style, int ring_segments);

/// Tints an object and its descendants.
void tint_family(Frame& frame, const World& world, ObjectId root, vec4 tint);

}  // namespace diorama
