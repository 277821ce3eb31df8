// Overlap and sweep tests between an item's boxes and the solids around it.
//
// By the separating axis theorem (SAT), a moved box overlaps a convex solid exactly when its offset lies
// inside all of a few slabs. One set of slabs therefore gives the overlap test, the penetration depth, the
// distance that the box can travel, and the offsets at which it is free.
//
// Pieces and solids are in one frame, in metres. A depth is positive in overlap.
//
//     const std::array pieces{Piece{box}};
//     const std::array solids{Solid(wall, 0), Solid(floor_triangle, 1)};
//     const bool is_free = !deepest_overlap(pieces, offset, solids);
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "techniques/geometry/polygon.h"

namespace diorama {

/// Shapes that penetrate by no more than this many metres count as touching, not overlapping.
inline constexpr float touching_depth = 0.0005F;

/// The minimum thickness of a box. A thinner one could pass through a surface without ever overlapping it.
inline constexpr float least_thickness = 2.4F * touching_depth;

struct Sphere {
    vec3 center{0};
    float radius = 0;
};

inline Sphere operator*(const Pose& map, const Sphere& sphere) {
    return {map.point(sphere.center), sphere.radius};
}

/// One of an item's boxes, clipped to `bounds`. For example, if a round stool is turned by 45 degrees, the
/// corners of its box stick out. Clipping the box to the mesh's own AABB lets the stool still sit flush
/// against a wall.
struct Piece {
    Obb box;
    Aabb bounds = box.bounds();

    /// Makes it at least `least_thickness` thick.
    void thicken() {
        box.half_size = glm::max(box.half_size, least_thickness / 2);
        bounds.add(Aabb::around(bounds.center(), vec3(least_thickness / 2)));
    }
    Piece moved(vec3 offset) const {
        return {Pose{offset} * box, {bounds.min + offset, bounds.max + offset}};
    }
};

/// The intersection of two boxes, which must overlap.
inline Aabb common_part(const Aabb& a, const Aabb& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

Polygon part_within(Polygon part, const Aabb& box);

/// Rounds a position, so that steps of 0.1 stay decimals and a move and its reverse cancel.
template <typename Length>
Length to_micrometre(Length metres) {
    return glm::round(metres * 1e6) / 1e6 + 0.0;
}

/// An obstacle: a two-sided triangle, a solid box or a solid sphere.
struct Solid {
    using Shape = std::variant<Triangle, Obb, Sphere>;

    Solid(const Shape& solid_shape, std::size_t solid_owner, const std::optional<Obb>& solid_trim = {});

    Shape shape;
    Aabb bounds;
    std::size_t owner = 0;    ///< Your own id for the object that the solid belongs to.
    std::optional<Obb> trim;  ///< Clips the solid, like `Piece::bounds`. Aligned with the room frame.
};

/// Returns at least every solid that overlaps `region`, in world space.
using SolidQuery = std::function<std::vector<Solid>(const Obb& region)>;

/// The solids that overlap `region`. The region and the results are in the local frame of `site`.
std::vector<Solid> solids_at_site(const SolidQuery& solids_in, const Pose& site, const Aabb& region);

/// The offsets whose dot product with the unit `axis` lies between `low` and `high`.
struct Slab {
    vec3 axis{0};
    float low = 0;
    float high = 0;

    /// How deep the zero offset is inside the slab.
    float depth() const { return std::min(-low, high); }
};

class Overlap {
public:
    /// For a sphere, the slabs are exact at the box's current position and conservative elsewhere.
    Overlap(const Piece& piece, const Solid& solid);

    const Solid& solid() const { return *solid_; }
    std::span<const Slab> slabs() const { return {slabs_.data(), count_}; }
    /// The penetration depth. Negative if the shapes are apart.
    float depth() const;
    /// How far the box can move along a unit direction before it presses on the solid. Ignores grazing.
    std::optional<float> travel(vec3 direction) const;

private:
    const Solid* solid_;
    std::array<Slab, 18> slabs_;
    std::size_t count_ = 0;
};

// In the functions below, the item is `pieces` moved by `offset`.

Aabb bounds_of(std::span<const Piece> pieces, vec3 offset = vec3(0));

/// The deepest overlap, if any is deeper than `allowed`.
std::optional<Overlap> deepest_overlap(std::span<const Piece> pieces, vec3 offset,
                                       std::span<const Solid> solids, float allowed = touching_depth);

/// The owners of all solids that the item overlaps, sorted and without duplicates.
std::vector<std::size_t> overlapped_owners(std::span<const Piece> pieces, vec3 offset,
                                           std::span<const Solid> solids);

/// How far the item can move along a unit direction until it rests on a solid. Returns nothing if that is
/// further than `limit`.
std::optional<float> travel_to_rest(std::span<const Piece> pieces, vec3 offset, vec3 direction, float limit,
                                    std::span<const Solid> solids);

}  // namespace diorama
