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
        const float share = glm::dot(point - polygon[i], edge) / std::max(glm::dot(edge, edge), 1e-20F);
        const vec3 nearest = polygon[i] + edge * std::clamp(share, 0.0F, 1.0F);
        if (glm::distance(nearest, point) < glm::distance(best, point)) best = nearest;
    }
    return best;
}

/// The plane, facing `aim`, of a solid's face that lies between `aim` and the item.
std::optional<Plane> wall_before(const Aabb& item, vec3 aim, std::span<const Solid> solids) {
    if (item.grown(touching_depth).contains(aim)) return std::nullopt;
    const vec3 inset = glm::min(item.size() * 0.5F, 0.02F);
    const vec3 target = glm::min(glm::max(aim, item.min + inset), item.max - inset);
    const Ray ray{aim, glm::normalize(target - aim)};
    const Aabb path{glm::min(aim, target), glm::max(aim, target)};

    std::optional<Plane> wall;
    float nearest = glm::distance(aim, target);
    const auto consider = [&](const Triangle& triangle) {
        const auto distance = intersect(ray, triangle);
        if (!distance || *distance >= nearest) return;
        nearest = *distance;
        const vec3 normal = glm::normalize(triangle.area_normal());
        wall = Plane::through(triangle.a, glm::faceforward(normal, ray.direction, normal));
    };
    for (const Solid& solid : solids) {
        if (!solid.bounds.overlaps(path)) continue;
        if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) consider(*triangle);
        if (const auto* box = std::get_if<Obb>(&solid.shape)) {
            for (const Triangle& face : triangles_of(*box)) consider(face);
        }
    }
    return wall;
}

class SlideSearch {
public:
    /// It steers to overlaps as deep as `slack`, and accepts any up to `tolerance`.
    SlideSearch(std::span<const Obb> boxes, vec3 aim, std::span<const Solid> solids, float tolerance,
                float slack)
        : boxes_(boxes), aim_(aim), solids_(solids), tolerance_(tolerance), slack_(slack) {}

    std::optional<vec3> nearest_free(vec3 start, const Polygon& allowed) {
        start_ = start;
        cells_ = {{0.0F, {allowed, start}}};
        for (int visited = 0; visited < most_cells && !cells_.empty(); ++visited) {
            const Cell cell = cells_.begin()->second;
            cells_.erase(cells_.begin());
            if (const auto overlap = deepest_overlap(boxes_, cell.nearest, solids_, tolerance_)) {
                split(cell, *overlap);
                continue;
            }
            const Aabb item = bounds_of(boxes_, cell.nearest);
            const auto wall = wall_before(item, aim_, solids_);
            if (!wall || wall->distance(item.center()) > -tolerance_) return cell.nearest;
            const vec3 center_to_offset = cell.nearest - item.center();
            add(cell.outline.clipped(Pose{center_to_offset} * *wall));
        }
        return std::nullopt;
    }

private:
    struct Cell {
        Polygon outline;
        vec3 nearest{0};  ///< To the start.
    };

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
        std::stable_sort(exits.begin(), exits.end(),
                         [](const Plane& a, const Plane& b) { return a.offset > b.offset; });
        Polygon rest = cell.outline;
        for (const Plane& exit : exits) {
            const Plane plane = Pose{cell.nearest} * exit;
            const auto is_out = [&](vec3 corner) { return plane.distance(corner) > 1e-6F; };
            if (std::none_of(rest.begin(), rest.end(), is_out)) continue;
            add(rest.clipped(plane));
            rest = rest.clipped(plane.flipped());
        }
    }

    std::span<const Obb> boxes_;
    vec3 aim_;
    std::span<const Solid> solids_;
    float tolerance_;
    float slack_;
    vec3 start_{0};
    std::multimap<float, Cell> cells_;  ///< By distance from the start.
};

}  // namespace

std::optional<vec3> slide_free(std::span<const Obb> boxes, vec3 start, const Polygon& allowed, vec3 aim,
                               std::span<const Solid> solids) {
    // A gap that is exactly as wide as the item leaves a cell with no width, so the search has some slack.
    const auto found =
        SlideSearch(boxes, aim, solids, touching_depth, touching_depth / 2).nearest_free(start, allowed);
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
    return SlideSearch(boxes, aim, solids, touching_depth / 20, 0)
        .nearest_free(*found, close_by)
        .value_or(*found);
}

}  // namespace diorama
