// A convex hull, for a piece of a body. It is kept in the units of a box round it, so it scales with that
// box.
//
//     const auto [hull, box] = make_hull(points);
//     const Convex wedge{box, false, &hull};
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/convex.h"

namespace diorama {

inline constexpr std::size_t most_hull_corners = 128;

struct Hull {
    struct Face {
        vec3 normal{0};
        std::vector<std::uint8_t> corners;  ///< Anticlockwise from outside.
    };
    struct Edge {
        std::array<std::uint8_t, 2> corners{};
        std::array<std::uint8_t, 2> faces{};
    };

    std::vector<vec3> corners;  ///< From -1 to 1 along each axis of the box.
    std::vector<Face> faces;
    std::vector<Edge> edges;
    float volume = 0;
    vec3 mean_squares{0};  ///< Of the coordinates over its volume, for its inertia.
    /// For one that stands for a cylinder or a cone, in the box's frame: its axis, and the direction from
    /// that to one of its edges. It is turned so that an edge meets what it touches, and so rolls smoothly.
    vec3 axis{0};
    vec3 spoke{0};
};

/// The box is about the hull's centroid, along its principal axes. There must be a point. A flat hull is made
/// 2 mm thick, and one with too many corners keeps those that stand out most.
std::pair<Hull, Obb> make_hull(std::span<const vec3> points);

/// Appends its surface. A sphere or a capsule has 24 sides.
void add_triangles(const Convex& shape, std::vector<Triangle>& out);
/// How far a point is inside its surface. Below 0 outside.
float depth_inside(const Convex& shape, vec3 point);

}  // namespace diorama
