#include "techniques/placement/slide.h"

#include <algorithm>
#include <map>

#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// A search that has not ended after this many cells counts as failed. Rooms need a few dozen.
constexpr int most_cells = 2000;

/// For a point that does not lie inside the polygon.
vec3 nearest_on_outline(const Polygon& polygon, vec3 point) {
    vec3 best = polygon[0];
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const vec3 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        const float fraction = glm::dot(point - polygon[i], edge) / std::max(glm::dot(edge, edge), 1e-20F);
        const vec3 nearest = polygon[i] + edge * std::clamp(fraction, 0.0F, 1.0F);
        if (glm::distance(nearest, point) < glm::distance(best, point)) best = nearest;
    }
    return best;
}

/// The plane, facing `aim`, of the first face of a solid on the way from there to `target`.
std::optional<Plane> wall_between(vec3 aim, vec3 target, std::span<const Solid> solids) {
    if (glm::distance(target, aim) < touching_depth) return std::nullopt;
    const Ray ray{aim, glm::normalize(target - aim)};
    const Aabb path{glm::min(aim, target), glm::max(aim, target)};

    std::optional<Plane> wall;
    float nearest = glm::distance(aim, target);
    const auto consider = [&](const Triangle& triangle, const Solid& solid) {
        const auto distance = intersect(ray, triangle);
        if (!distance || *distance >= nearest) return;
        if (!solid.bounds.grown(touching_depth).contains(ray.at(*distance))) return;
        nearest = *distance;
        const vec3 normal = glm::normalize(triangle.area_normal());
        wall = Plane::through(triangle.a, glm::faceforward(normal, ray.direction, normal));
    };
    for (const Solid& solid : solids) {
        if (!solid.bounds.overlaps(path)) continue;
        if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) consider(*triangle, solid);
        if (const auto* other = std::get_if<Obb>(&solid.shape)) {
            for (const Triangle& face : triangles_of(*other)) consider(face, solid);
        }
    }
    return wall;
}

/// Whether a straight line from `aim` gets a little way into the piece.
bool can_reach(vec3 aim, const Piece& piece, std::span<const Solid> solids) {
    constexpr float inset = 0.02F;
    const auto into = [&](vec3 point, const Obb& box) {
        const vec3 core = box.half_size - glm::min(box.half_size, inset);
        return box.pose.point(glm::clamp(box.pose.local_point(point), -core, core));
    };
    return !wall_between(aim, into(into(aim, piece.box), Obb::of(piece.bounds)), solids);
}

/// Whether a wall could pass between its pieces and touch none, as between the members of a group.
bool has_gap(std::span<const Piece> pieces) {
    constexpr float least_gap = 0.02F;
    std::vector<Piece> apart(pieces.begin(), pieces.end());
    Aabb joined = apart.back().bounds;
    const auto joins = [&](const Piece& piece) {
        if (!piece.bounds.overlaps(joined.grown(least_gap))) return false;
        joined.add(piece.bounds);
        return true;
    };
    while (std::erase_if(apart, joins) > 0) {
    }
    return !apart.empty();
}

class SlideSearch {
public:
    /// It steers to overlaps as deep as `slack`, and accepts any up to `tolerance`.
    SlideSearch(std::span<const Piece> pieces, vec3 aim, std::span<const Solid> solids, float tolerance,
                float slack)
        : pieces_(pieces), aim_(aim), solids_(solids), tolerance_(tolerance), slack_(slack) {}

    std::optional<vec3> nearest_free(vec3 start, const Polygon& allowed) {
        start_ = start;
        cells_ = {{0.0F, {allowed, start}}};
        for (int visited = 0; visited < most_cells && !cells_.empty(); ++visited) {
            const Cell cell = cells_.begin()->second;
            cells_.erase(cells_.begin());
            if (const auto overlap = overlap_at(cell.nearest)) {
                split(cell, *overlap);
                continue;
            }
            const auto is_reached = [&](const Piece& piece) {
                return can_reach(aim_, piece.moved(cell.nearest), solids_);
            };
            if (!has_gap(pieces_) && std::ranges::any_of(pieces_, is_reached)) return cell.nearest;
            const vec3 center = bounds_of(pieces_, cell.nearest).center();
            const auto wall = wall_between(aim_, center, solids_);
            if (!wall || wall->distance(center) > -tolerance_) return cell.nearest;
            add(cell.outline.clipped(Pose{cell.nearest - center} * *wall));
        }
        return std::nullopt;
    }

private:
    struct Cell {
        Polygon outline;
        vec3 nearest{0};  ///< To the start.
    };

    /// Any overlap will do to split a cell, and on a scan a few of its thousands of triangles settle most.
    std::optional<Overlap> overlap_at(vec3 offset) {
        auto overlap = deepest_overlap(pieces_, offset, met_, tolerance_);
        if (overlap) return overlap;
        overlap = deepest_overlap(pieces_, offset, solids_, tolerance_);
        if (overlap) met_.push_back(overlap->solid());
        return overlap;
    }

    void add(const Polygon& outline) {
        if (outline.empty()) return;
        const vec3 nearest = nearest_on_outline(outline, start_);
        cells_.emplace(glm::distance(nearest, start_), Cell{outline, nearest});
    }

    /// Keeps the parts of the cell that lie outside the overlap.
    void split(const Cell& cell, const Overlap& overlap) {
        std::vector<Plane> exits;
        for (const Slab& slab : overlap.slabs()) {
            exits.push_back({slab.axis, slack_ - slab.high});
            exits.push_back({-slab.axis, slack_ + slab.low});
        }
        // The nearest ways out first, so that the cells which are tried first are the large ones.
        std::ranges::stable_sort(exits, std::greater(), &Plane::offset);
        Polygon rest = cell.outline;
        for (const Plane& exit : exits) {
            const Plane plane = Pose{cell.nearest} * exit;
            const auto is_out = [&](vec3 corner) { return plane.distance(corner) > 1e-6F; };
            if (std::ranges::none_of(rest, is_out)) continue;
            add(rest.clipped(plane));
            rest = rest.clipped(plane.flipped());
        }
    }

    std::span<const Piece> pieces_;
    vec3 aim_;
    std::span<const Solid> solids_;
    std::vector<Solid> met_;  ///< Those that have been in the way so far.
    float tolerance_;
    float slack_;
    vec3 start_{0};
    std::multimap<float, Cell> cells_;  ///< By distance from the start.
};

}  // namespace

std::optional<vec3> slide_free(std::span<const Piece> pieces, vec3 start, const Polygon& allowed, vec3 aim,
                               std::span<const Solid> solids) {
    if (pieces.empty()) return start;
    // A gap that is exactly as wide as the item leaves a cell with no width, so the search has some slack.
    const auto found =
        SlideSearch(pieces, aim, solids, touching_depth, touching_depth / 2).nearest_free(start, allowed);
    if (!found) return std::nullopt;

    // Where there is room, the slack is given back.
    Polygon close_by = allowed;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float sign : {-1.0F, 1.0F}) {
            vec3 inward(0);
            inward[axis] = sign;
            close_by = close_by.clipped(Plane::through(*found - inward * (4 * touching_depth), inward));
        }
    }
    return SlideSearch(pieces, aim, solids, touching_depth / 20, 0)
        .nearest_free(*found, close_by)
        .value_or(*found);
}

}  // namespace diorama
