#include "techniques/placement/footing.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

bool presses_on(const Piece& piece, const Solid& solid, vec3 toward, float gap) {
    if (!piece.bounds.grown(gap + touching_depth).overlaps(solid.bounds)) return false;
    const Overlap overlap(piece, solid);
    const auto travel = overlap.depth() > touching_depth ? std::nullopt : overlap.travel(toward);
    if (!travel || *travel > gap) return false;
    // A wall that leans a little is met too, but never pressed on. The thinnest box needs the shorter push.
    return std::ranges::any_of(std::array{least_thickness / 2, 4 * touching_depth}, [&](float push) {
        return Overlap(piece.moved(toward * (*travel + push)), solid).depth() > touching_depth;
    });
}

/// Visits the faces that lie across the axis more than along it, each with its rise over run.
template <typename Visit>
void for_each_bearing_face(const Solid& solid, int axis, Visit&& visit) {
    const auto consider = [&](const Triangle& face) {
        const vec3 normal = face.area_normal();
        const float cosine = std::abs(normal[axis]) / std::max(glm::length(normal), 1e-20F);
        if (cosine > 0.55F) visit(face, std::sqrt(std::max(0.0F, 1 - cosine * cosine)) / cosine);
    };
    if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) return consider(*triangle);
    const auto* box = std::get_if<Obb>(&solid.shape);
    for (const Triangle& face : triangles_of(box ? *box : Obb::of(solid.bounds))) consider(face);
}

/// The convex hull of points in a plane, kept as the furthest one in each of a few directions.
class SupportPolygon {
public:
    SupportPolygon() {
        for (std::size_t i = 0; i < count; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / count;
            directions_[i] = {std::cos(angle), std::sin(angle)};
        }
    }

    void add(vec2 point) {
        for (std::size_t i = 0; i < count; ++i) {
            if (empty_ || glm::dot(point - corners_[i], directions_[i]) > 0) corners_[i] = point;
        }
        empty_ = false;
    }

    bool holds_origin(float margin) const {
        for (std::size_t i = 0; i < count; ++i) {
            if (glm::dot(corners_[i], directions_[i]) < -margin) return false;
        }
        return !empty_;
    }

    float area() const {
        float twice = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const vec2 next = corners_[(i + 1) % count];
            twice += corners_[i].x * next.y - corners_[i].y * next.x;
        }
        return twice / 2;
    }

private:
    static constexpr std::size_t count = 32;
    std::array<vec2, count> directions_{};
    std::array<vec2, count> corners_{};
    bool empty_ = true;
};

}  // namespace

Footing footing_of(std::span<const Piece> pieces, Side side, std::span<const Solid> solids, float gap) {
    assert(gap >= 0);
    const int axis = axis_of(side);
    const vec3 toward = -away_from(side);
    // What is behind the first thing that it meets does not hold it.
    if (gap > flush_gap)
        gap = std::min(gap, travel_to_rest(pieces, vec3(0), toward, gap, solids).value_or(0) + flush_gap);
    Footing footing;
    std::optional<float> slope;
    for (const Solid& solid : solids) {
        const auto presses = [&](const Piece& piece) { return presses_on(piece, solid, toward, gap); };
        if (std::ranges::none_of(pieces, presses)) continue;
        if (std::ranges::find(footing.owners, solid.owner) == footing.owners.end())
            footing.owners.push_back(solid.owner);
        for_each_bearing_face(
            solid, axis, [&](const Triangle&, float own) { slope = std::min(slope.value_or(own), own); });
    }
    if (!slope) return footing;

    // An item stays level on a ramp and touches it at one edge, but all the ramp under it bears it.
    Aabb layer = bounds_of(pieces);
    const vec3 middle = snap_point(layer, side);
    layer.min[axis] = layer.max[axis] = middle[axis];
    const float reach = std::min(longest_settling + *slope * glm::length(layer.size()), footing_depth);
    layer.min[axis] -= reach;
    layer.max[axis] += reach;

    SupportPolygon polygon;
    for (const Solid& solid : solids) {
        if (!solid.bounds.overlaps(layer)) continue;
        const Aabb shared = common_part(layer, solid.bounds.grown(touching_depth));
        for_each_bearing_face(solid, axis, [&](const Triangle& face, float) {
            for (const vec3 corner : part_within(Polygon(face), shared))
                polygon.add({(corner - middle)[(axis + 1) % 3], (corner - middle)[(axis + 2) % 3]});
        });
    }
    // The grid may put the middle this far from an aim at the very edge.
    footing.grip = polygon.holds_origin(longest_settling + touching_depth) ? Grip::firm : Grip::edge;
    footing.area = polygon.area();
    return footing;
}

}  // namespace diorama
