// Finds the nearest free position for a rectangle among 2D obstacles, exactly. Works in XY and ignores Z.
//
// Each obstacle is expanded by the rectangle (a Minkowski sum) into a convex region that the rectangle's
// centre must stay out of (Lozano-Pérez, 1983). The remaining space is searched nearest first.
//
// Lengths are metres. Polygons are convex, with either winding.
//
//     PolygonList wall;
//     for (const Triangle& triangle : wall_triangles) wall.add(Polygon(triangle));
//     const std::vector<Polygon> obstacles = uncovered(window, wall, 0.004F);
//     const auto center = nearest_free_place(obstacles, half_size, allowed, wanted);
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "techniques/geometry/polygon.h"

namespace diorama {

struct Rect {
    vec2 min{0};
    vec2 max{0};

    static Rect around(vec2 center, vec2 half_size) { return {center - half_size, center + half_size}; }
    /// The planes of the four sides, facing outward.
    std::array<Plane, 4> sides() const;
};

/// Compact storage for many polygons. A scanned wall can have a hundred thousand.
class PolygonList {
public:
    void reserve_triangles(std::size_t count) {
        corners_.reserve(4 * count);
        starts_.reserve(count + 1);
    }
    void add(const Polygon& polygon) {
        corners_.insert(corners_.end(), polygon.begin(), polygon.end());
        starts_.push_back(static_cast<std::uint32_t>(corners_.size()));
    }
    std::size_t size() const { return starts_.size() - 1; }
    std::span<const vec3> operator[](std::size_t index) const {
        return {corners_.data() + starts_[index], corners_.data() + starts_[index + 1]};
    }

private:
    std::vector<vec3> corners_;
    std::vector<std::uint32_t> starts_{0};
};

/// The parts of `window` that no polygon of `cover` covers. Gaps narrower than `crack` are ignored.
std::vector<Polygon> uncovered(const Rect& window, const PolygonList& cover, float crack);

/// The centre in `allowed`, nearest to `wanted`, at which the rectangle overlaps no obstacle. Touching is
/// allowed. Obstacles must be convex. An obstacle or `allowed` may be as thin as a line.
std::optional<vec2> nearest_free_place(std::span<const Polygon> obstacles, vec2 half_size,
                                       const Rect& allowed, vec2 wanted);

}  // namespace diorama
