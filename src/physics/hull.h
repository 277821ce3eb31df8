// A convex hull for a piece of a body. It is stored relative to a bounding box, so it scales with that box.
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
    vec3 mean_squares{0};  ///< The mean of each squared coordinate over the volume, for computing inertia.
    /// Set if the hull approximates a cylinder or a cone. In the box's frame, `axis` is the axis of symmetry
    /// and `spoke` points from it to one edge. Collision rotates the hull so that an edge faces the contact,
    /// which makes it roll smoothly.
    vec3 axis{0};
    vec3 spoke{0};
};

/// Builds the hull of one or more points. The returned box is centred on the hull's centroid, along its
/// principal axes. A flat hull is made 2 mm thick. Beyond `most_hull_corners`, only the most prominent
/// corners are kept.
std::pair<Hull, Obb> make_hull(std::span<const vec3> points);

/// Appends the shape's surface as triangles. A sphere or a capsule gets 24 sides.
void add_triangles(const Convex& shape, std::vector<Triangle>& out);
/// How far a point is inside the shape. Negative outside.
float depth_inside(const Convex& shape, vec3 point);

}  // namespace diorama
