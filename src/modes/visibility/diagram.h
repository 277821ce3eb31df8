// A figure in the style of a textbook: lines, shaded regions, dots and labels, all at places in the world.
// The window projects the figure and draws it over the picture (ui/diagram_view.h).
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "techniques/visibility/frustum.h"

namespace diorama {

struct Diagram {
    /// What a mark stands for. The window chooses the colours.
    enum class Ink { plain, frustum, right, wrong };
    enum class Pen { thin, bold, dashed, arrow };

    struct Stroke {
        vec3 from{0};
        vec3 to{0};
        Ink ink = Ink::plain;
        Pen pen = Pen::thin;
    };
    /// A convex shape, shaded lightly. It is the convex hull of its points.
    struct Region {
        std::vector<vec3> points;
        Ink ink = Ink::plain;
    };
    struct Dot {
        vec3 at{0};
        Ink ink = Ink::plain;
    };
    struct Label {
        vec3 at{0};
        std::string text;
        Ink ink = Ink::plain;
        vec2 side{0, 1};  ///< The preferred direction on screen from `at` to the text, with +Y up.
    };

    std::vector<Stroke> strokes;
    std::vector<Region> regions;
    std::vector<Dot> dots;
    std::vector<Label> labels;

    /// Adds the 12 edges between corners that are in the order of `Obb::corners`.
    void add_edges(const std::array<vec3, 8>& corners, Ink ink, Pen pen);
    /// Adds only the edges of a solid box that are not hidden from a viewer who looks along `sight`.
    void add_outline(const Obb& box, vec3 sight, Ink ink = Ink::plain, Pen pen = Pen::thin);
    /// Adds a dot with a label.
    void add_point(vec3 at, std::string text, Ink ink, vec2 side);
    /// Every point that a view must include to show the whole figure.
    std::vector<vec3> points() const;
};

/// A box or a frustum, for the clipping that diagrams need.
struct Hexahedron {
    std::array<vec3, 8> corners;  ///< In the order of `Obb::corners`.
    std::array<Plane, 6> planes;  ///< Facing inward. A frustum's are in the order of `FrustumPlane`.

    explicit Hexahedron(const Obb& box);
    explicit Hexahedron(const Camera& camera);

    const Plane& plane(FrustumPlane which) const { return planes[static_cast<std::size_t>(which)]; }
    /// The corners of one face of a frustum, in order around the face.
    std::array<vec3, 4> face(FrustumPlane which) const;
};

using LineSegment = std::array<vec3, 2>;

std::array<LineSegment, 12> edges_between(const std::array<vec3, 8>& corners);
/// The part of a segment that is in front of all the planes, if any.
std::optional<LineSegment> clip_segment(LineSegment segment, std::span<const Plane> planes);
/// Points whose convex hull is the intersection of two solids. Empty if the solids do not meet.
std::vector<vec3> intersection_points(const Hexahedron& a, const Hexahedron& b);
/// The corner that lies furthest along a direction.
vec3 support_point(const std::array<vec3, 8>& corners, vec3 direction);
/// A point between the near and far planes that appears at a screen position (-1 to 1).
vec3 point_on_screen(const Camera& camera, vec2 screen);

}  // namespace diorama
