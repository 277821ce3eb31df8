// Draws a `Diagram` over a camera's picture, and finds room for its labels.
#pragma once

#include "modes/visibility/diagram.h"
#include "ui/layout.h"

namespace diorama {

/// Where a diagram is drawn.
struct DiagramView {
    Camera camera;
    Area area;   ///< The camera's picture.
    Area inset;  ///< A part of `area` that something else covers. It may have no size.

    /// The pixel of a point in the world. Nothing for a point behind the camera.
    std::optional<vec2> pixel_of(vec3 point) const;
};

struct PlacedLabel {
    Diagram::Label label;
    vec2 anchor{0};  ///< The pixel that the label points to.
    Area area;
};

/// Puts each label near its point: inside the picture, clear of the other labels, and off the lines if
/// possible. A label whose point is out of view is left out. Call both functions only during an ImGui pass.
std::vector<PlacedLabel> place_labels(const Diagram& diagram, const DiagramView& view);
void draw_diagram(const Diagram& diagram, const DiagramView& view);

}  // namespace diorama
