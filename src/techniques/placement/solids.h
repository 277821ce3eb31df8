// An item's boxes against the solids around it.
//
// By the separating axis theorem, the moves after which a box overlaps a convex solid are those that lie in
// every one of a few slabs. So one set of slabs says whether they overlap, how deeply, how far the box can
// travel, and where it would be free.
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

/// In metres. Shapes that reach no further than this into each other touch, and do not overlap.
inline constexpr float touching_depth = 0.0005F;

/// A box that is thinner could pass through a surface without ever overlapping it.
inline constexpr float least_thickness = 2.4F * touching_depth;

struct Sphere {
    vec3 center{0};
    float radius = 0;
};

inline Sphere operator*(const Pose& map, const Sphere& sphere) {
    return {map.point(sphere.center), sphere.radius};
}

/// One of an item's boxes, less what lies outside `bounds`. Turn a round stool by 45 degrees, and the corners
/// of its box stand far out from it: cut off at the mesh's own bounds, it still sits flush on a wall.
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

/// What two boxes share; they must overlap.
inline Aabb common_part(const Aabb& a, const Aabb& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

Polygon part_within(Polygon part, const Aabb& box);

/// Rounds a position, so that steps of 0.1 stay decimals and a move and its reverse cancel.
template <typename Length>
Length to_micrometre(Length metres) {
    return glm::round(metres * 1e6) / 1e6 + 0.0;
}

/// A two-sided triangle, or a box or sphere with all that is inside it.
struct Solid {
    using Shape = std::variant<Triangle, Obb, Sphere>;

    Solid(const Shape& solid_shape, std::size_t solid_owner, const std::optional<Obb>& solid_trim = {});

    Shape shape;
    Aabb bounds;
    std::size_t owner = 0;    ///< The caller's own number for the thing that it is part of.
    std::optional<Obb> trim;  ///< Cuts it off as a piece's bounds do. Its axes are those of the room frame.
};

/// Gives, in the world, at least every solid that reaches into a region.
using SolidQuery = std::function<std::vector<Solid>(const Obb& region)>;

/// The solids that reach into `region`. Both are in the frame of `site`.
std::vector<Solid> solids_at_site(const SolidQuery& solids_in, const Pose& site, const Aabb& region);

/// The moves whose dot product with the unit `axis` lies between `low` and `high`.
struct Slab {
    vec3 axis{0};
    float low = 0;
    float high = 0;

    /// How far inside it standing still is.
    float depth() const { return std::min(-low, high); }
};

class Overlap {
public:
    /// For a sphere the slabs are exact where the box is now, and err toward overlap elsewhere.
    Overlap(const Piece& piece, const Solid& solid);

    const Solid& solid() const { return *solid_; }
    std::span<const Slab> slabs() const { return {slabs_.data(), count_}; }
    /// The shortest move that parts them; below 0 where they are apart.
    float depth() const;
    /// How far the box moves along a unit direction before it presses on the solid. Grazing does not count.
    std::optional<float> travel(vec3 direction) const;

private:
    const Solid* solid_;
    std::array<Slab, 18> slabs_;
    std::size_t count_ = 0;
};

// In all of these the item is `pieces`, moved by `offset`.

Aabb bounds_of(std::span<const Piece> pieces, vec3 offset = vec3(0));

/// The deepest overlap, if any is deeper than `allowed`.
std::optional<Overlap> deepest_overlap(std::span<const Piece> pieces, vec3 offset,
                                       std::span<const Solid> solids, float allowed = touching_depth);

/// The owners of all that the item overlaps, each once and in rising order.
std::vector<std::size_t> overlapped_owners(std::span<const Piece> pieces, vec3 offset,
                                           std::span<const Solid> solids);

/// How far the item moves along a unit direction until it rests on something; nothing if not within `limit`.
std::optional<float> travel_to_rest(std::span<const Piece> pieces, vec3 offset, vec3 direction, float limit,
                                    std::span<const Solid> solids);

}  // namespace diorama
