// Small convex polygons, clipped without allocating (Sutherland and Hodgman, 1974).
//
// Either winding works, and clipping preserves it. Clipping keeps the side that the plane's normal points to.
//
//     const Polygon front = Polygon(triangle).clipped(plane);
//     front.for_each_triangle([&](const Triangle& piece) { pieces.push_back(piece); });
#pragma once

#include <initializer_list>
#include <span>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// <windows.h> declares a function named Polygon. If you include it, write `diorama::Polygon` in full.
class Polygon {
public:
    /// Each clip adds at most one corner. Corners past this many are dropped.
    static constexpr std::size_t capacity = 24;

    Polygon() = default;
    Polygon(std::initializer_list<vec3> corners) {
        for (const vec3 corner : corners) add(corner);
    }
    explicit Polygon(std::span<const vec3> corners) {
        for (const vec3 corner : corners) add(corner);
    }
    explicit Polygon(const Triangle& triangle) : Polygon{triangle.a, triangle.b, triangle.c} {}

    // Copies only the corners in use, since most polygons have few.
    Polygon(const Polygon& other) { *this = other; }
    Polygon& operator=(const Polygon& other) {
        size_ = other.size_;
        for (std::size_t i = 0; i < size_; ++i) corners_[i] = other.corners_[i];
        return *this;
    }
    ~Polygon() = default;

    void add(vec3 corner) {
        if (size_ < capacity) corners_[size_++] = corner;
    }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    vec3 operator[](std::size_t index) const { return corners_[index]; }
    const vec3* begin() const { return corners_.data(); }
    const vec3* end() const { return corners_.data() + size_; }

    /// The part on or in front of the plane.
    Polygon clipped(const Plane& plane) const;

    Aabb bounds() const;
    /// The part inside a convex region, which is given by its outward-facing planes.
    template <typename Planes>
    Polygon within(const Planes& planes) const {
        Polygon inside = *this;
        for (const Plane& plane : planes) inside = inside.clipped(plane.flipped());
        return inside;
    }
    /// Calls `visit` for each convex piece of the polygon outside the region, as defined for `within`.
    template <typename Planes, typename Visit>
    void for_each_piece_outside(const Planes& planes, Visit&& visit) const {
        Polygon inside = *this;
        for (const Plane& plane : planes) {
            if (const Polygon piece = inside.clipped(plane); !piece.empty()) visit(piece);
            inside = inside.clipped(plane.flipped());
        }
    }

    template <typename Visit>
    void for_each_triangle(Visit&& visit) const {
        for (std::size_t i = 2; i < size_; ++i) visit(Triangle{corners_[0], corners_[i - 1], corners_[i]});
    }

private:
    std::array<vec3, capacity> corners_;
    std::size_t size_ = 0;
};

}  // namespace diorama
