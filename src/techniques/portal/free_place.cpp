#include "techniques/portal/free_place.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <iterator>
#include <memory>
#include <queue>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "techniques/geometry/detail/small_vector.h"

namespace diorama {
namespace {

// Obstacles may be overlapped by this much, so that rounding does not spoil an exact fit.
constexpr float fit_tolerance = 5e-5F;

using Corners = std::span<const vec3>;
using GrownSides = SmallVector<Plane, 12>;

/// A polygon, with the box that most tests need alone.
struct Boxed {
    Corners polygon;
    Rect box;
};
using BoxedList = std::vector<Boxed>;

Rect rect_of(Corners polygon) {
    Rect rect{vec2(std::numeric_limits<float>::max()), vec2(std::numeric_limits<float>::lowest())};
    for (const vec2 corner : polygon) rect = {glm::min(rect.min, corner), glm::max(rect.max, corner)};
    return rect;
}

Polygon polygon_of(const Rect& rect) {
    return {{rect.min, 0}, {rect.max.x, rect.min.y, 0}, {rect.max, 0}, {rect.min.x, rect.max.y, 0}};
}

bool overlap(const Rect& a, const Rect& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

BoxedList overlapping(const BoxedList& all, const Rect& rect) {
    BoxedList some;
    std::ranges::copy_if(all, std::back_inserter(some),
                         [&](const Boxed& boxed) { return overlap(boxed.box, rect); });
    return some;
}

float cross_2d(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

template <typename Visit>
void for_each_edge(Corners polygon, Visit&& visit) {
    for (std::size_t i = 0; i < polygon.size(); ++i)
        visit(vec2(polygon[i]), vec2(polygon[i + 1 < polygon.size() ? i + 1 : 0]));
}

/// Its breadth if it is long and thin; half of that if it is round.
float thickness(Corners polygon) {
    float twice_area = 0;
    float perimeter = 0;
    for_each_edge(polygon, [&](vec2 from, vec2 to) {
        twice_area += cross_2d(from - vec2(polygon[0]), to - from);
        perimeter += glm::distance(from, to);
    });
    return perimeter > 0 ? std::abs(twice_area) / perimeter : 0;
}

/// The sides of a polygon that is grown by a rectangle, facing out. Either winding works.
GrownSides grown_sides(Corners polygon, vec2 half_size) {
    const Rect box = rect_of(polygon);
    const auto straight = Rect{box.min - half_size, box.max + half_size}.sides();
    GrownSides sides{straight[0], straight[1], straight[2], straight[3]};
    for_each_edge(polygon, [&](vec2 from, vec2 to) {
        if (std::abs(to.x - from.x) < 1e-6F || std::abs(to.y - from.y) < 1e-6F) return;
        const vec2 normal = glm::normalize(vec2(to.y - from.y, from.x - to.x));
        float ahead = 0;
        float behind = 0;
        for (const vec2 corner : polygon) {
            ahead = std::max(ahead, glm::dot(normal, corner - from));
            behind = std::max(behind, -glm::dot(normal, corner - from));
        }
        const float reach = glm::dot(glm::abs(normal), half_size);
        const float level = glm::dot(normal, from);
        if (ahead <= behind + 1e-6F) sides.push_back({{normal, 0}, -(level + ahead + reach)});
        if (behind <= ahead + 1e-6F) sides.push_back({{-normal, 0}, level - behind - reach});
    });
    return sides;
}

/// What remains of a cell when each polygon has been cut out of it.
void add_remains(const Rect& cell, std::span<const Boxed> cover, float crack, std::vector<Polygon>& holes) {
    std::vector<Polygon> open{polygon_of(cell)};
    std::vector<Polygon> left;
    for (const Boxed& boxed : cover) {
        const GrownSides sides = grown_sides(boxed.polygon, vec2(0));
        for (const Polygon& hole : open) {
            if (thickness(hole.within(sides)) < 1e-6F) {
                left.push_back(hole);
                continue;
            }
            hole.for_each_piece_outside(sides, [&](const Polygon& piece) {
                if (thickness(piece) > crack) left.push_back(piece);
            });
        }
        open.swap(left);
        left.clear();
    }
    holes.insert(holes.end(), open.begin(), open.end());
}

/// The outline of many polygons in a plane: those of their edges that do not cancel in pairs. Two edges
/// cancel only if their ends are the same to the bit, in either direction.
///
/// An odd number of polygons lie on every point inside it, so at least one. A patch that is inside it and
/// clear of its edges is therefore covered, however many triangles that takes.
class Rim {
public:
    struct Edge {
        vec2 low{0};  ///< The end with the lesser Y; or, if it is level, the lesser X.
        vec2 high{0};

        bool operator==(const Edge&) const = default;
    };

    /// For each edge of each polygon, and then `finish`, once.
    void add(vec2 from, vec2 to) {
        const auto one = std::bit_cast<std::uint64_t>(from);
        const auto other = std::bit_cast<std::uint64_t>(to);
        const Key key{std::min(one, other), std::max(one, other)};
        constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;
        const std::uint64_t hash = (key.first * scatter + key.second) * scatter;
        Key& waiting = waiting_[hash >> (64 - std::countr_zero(waiting_.size()))];
        // Branchless, since whether the twin is waiting cannot be predicted.
        const std::uint64_t alone = ((waiting.first ^ key.first) | (waiting.second ^ key.second)) != 0;
        if (alone * waiting.second != 0) displaced_.push_back(waiting);
        waiting = {alone * key.first, alone * key.second};
    }

    void finish() {
        displaced_.insert(displaced_.end(), waiting_.begin(), waiting_.end());
        std::vector<Edge> all;
        for (const auto& [one, other] : displaced_) {
            const auto from = std::bit_cast<vec2>(one);
            const auto to = std::bit_cast<vec2>(other);
            if (from == to) continue;
            all.push_back(std::tie(from.y, from.x) < std::tie(to.y, to.x) ? Edge{from, to} : Edge{to, from});
        }
        std::ranges::sort(all, {}, [](const Edge& edge) {
            return std::tie(edge.low.y, edge.low.x, edge.high.y, edge.high.x);
        });
        for (const Edge& edge : all) {
            if (!edges_.empty() && edges_.back() == edge) {
                edges_.pop_back();
            } else {
                edges_.push_back(edge);
            }
        }
    }

    std::span<const Edge> edges() const { return edges_; }
    bool encloses(vec2 point) const {
        bool inside = false;
        for (const auto& [low, high] : edges_) {
            if (low.y > point.y) break;
            if (high.y <= point.y) continue;
            if (glm::mix(low.x, high.x, (point.y - low.y) / (high.y - low.y)) > point.x) inside = !inside;
        }
        return inside;
    }

private:
    /// The bits of both ends, the lesser first. These are quicker to compare than floats.
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    /// Edges that wait for their twins, by hash. Neighbours in a mesh mostly come close together, so a small
    /// table that stays in the cache pairs off most of them.
    std::vector<Key> waiting_ = std::vector<Key>(4096);
    std::vector<Key> displaced_;
    std::vector<Edge> edges_;
};

/// Halves the window until few polygons are left in a cell, or the cell is clear of the rim and covered.
struct HoleSearch {
    static constexpr std::size_t few = 16;
    /// At the hub of a fan, no cell is small enough to hold only a few.
    static constexpr float least_cell = 0.05F;

    const Rim& rim;
    float crack;
    std::vector<Polygon> holes;

    /// `edges` holds at least the boxes of those edges of the rim that reach into the cell.
    void search(const Rect& cell, std::span<Boxed> nearby, std::vector<Rect> edges) {
        // Less a hair, since the polygons have been cut off at the window's sides.
        const Rect inner{cell.min + crack / 16, cell.max - crack / 16};
        std::erase_if(edges, [&](const Rect& edge) { return !overlap(edge, inner); });
        if (edges.empty() && rim.encloses((cell.min + cell.max) / 2.0F)) return;

        const std::span cover(nearby.begin(),
                              std::partition(nearby.begin(), nearby.end(),
                                             [&](const Boxed& boxed) { return overlap(boxed.box, cell); }));
        const vec2 size = cell.max - cell.min;
        const int axis = size.x > size.y ? 0 : 1;
        if (cover.size() <= few || size[axis] <= std::max(16 * crack, least_cell)) {
            // Back into the order of the list, on which the shapes of the pieces depend.
            std::ranges::sort(cover, {}, [](const Boxed& boxed) { return boxed.polygon.data(); });
            return add_remains(cell, cover, crack, holes);
        }
        std::array halves{cell, cell};
        halves[0].max[axis] = halves[1].min[axis] = cell.min[axis] + size[axis] / 2;
        for (const Rect& half : halves) search(half, cover, edges);
    }
};

/// `polygon` is anticlockwise.
vec2 nearest_point_in(const Polygon& polygon, vec2 point) {
    bool inside = thickness(polygon) > 1e-6F;
    vec2 nearest = polygon[0];
    for_each_edge(polygon, [&](vec2 from, vec2 to) {
        const vec2 edge = to - from;
        const float length_squared = glm::dot(edge, edge);
        if (length_squared < 1e-12F) return;
        inside = inside && cross_2d(edge, point - from) >= 0;
        const vec2 on_edge =
            from + edge * std::clamp(glm::dot(point - from, edge) / length_squared, 0.0F, 1.0F);
        if (glm::distance(dvec3(on_edge, 0), dvec3(point, 0)) <
            glm::distance(dvec3(nearest, 0), dvec3(point, 0)))
            nearest = on_edge;
    });
    return inside ? point : nearest;
}

/// The one that the rectangle is deepest in rules out the most places.
BoxedList::iterator worst_obstacle(BoxedList& obstacles, vec2 center, vec2 half_size) {
    auto worst = obstacles.end();
    float worst_depth = fit_tolerance / 4;
    for (auto obstacle = obstacles.begin(); obstacle != obstacles.end(); ++obstacle) {
        const vec2 depths = glm::min(obstacle->box.max - center, center - obstacle->box.min) + half_size;
        float depth = std::min(depths.x, depths.y);
        if (depth <= worst_depth) continue;
        for (const Plane& side : grown_sides(obstacle->polygon, half_size))
            depth = std::min(depth, -side.distance({center, 0}));
        if (depth <= worst_depth) continue;
        worst_depth = depth;
        worst = obstacle;
    }
    return worst;
}

template <typename Polygons>
BoxedList boxed_all(const Polygons& polygons) {
    BoxedList all;
    all.reserve(polygons.size());
    for (std::size_t i = 0; i < polygons.size(); ++i) all.push_back({polygons[i], rect_of(polygons[i])});
    return all;
}

}  // namespace

std::array<Plane, 4> Rect::sides() const {
    return {{{{1, 0, 0}, -max.x}, {{-1, 0, 0}, min.x}, {{0, 1, 0}, -max.y}, {{0, -1, 0}, min.y}}};
}

std::vector<Polygon> uncovered(const Rect& window, const PolygonList& cover, float crack) {
    assert(crack >= 0);
    BoxedList solid = boxed_all(cover);
    std::erase_if(solid, [](const Boxed& boxed) { return thickness(boxed.polygon) < 1e-5F; });
    Rim rim;
    for (const Boxed& boxed : solid)
        for_each_edge(boxed.polygon, [&](vec2 from, vec2 to) { rim.add(from, to); });
    rim.finish();
    std::vector<Rect> edges;
    for (const Rim::Edge& edge : rim.edges())
        edges.push_back({glm::min(edge.low, edge.high), glm::max(edge.low, edge.high)});
    HoleSearch search{rim, crack};
    search.search(window, solid, std::move(edges));
    return std::move(search.holes);
}

std::optional<vec2> nearest_free_place(std::span<const Polygon> obstacles, vec2 half_size,
                                       const Rect& allowed, vec2 wanted) {
    assert(half_size.x >= 0 && half_size.y >= 0);
    struct Region {
        float distance;
        vec2 nearest;
        Polygon centers;
        std::shared_ptr<const BoxedList> obstacles;  ///< Those that may still reach into it.

        bool operator<(const Region& other) const { return distance > other.distance; }
    };
    std::priority_queue<Region> regions;
    const auto add_region = [&](const Polygon& centers, const std::shared_ptr<const BoxedList>& left) {
        const vec2 nearest = nearest_point_in(centers, wanted);
        regions.push({glm::distance(nearest, wanted), nearest, centers, left});
    };
    add_region(polygon_of(allowed), std::make_shared<const BoxedList>(boxed_all(obstacles)));

    half_size -= fit_tolerance;
    while (!regions.empty()) {
        const Region region = regions.top();
        regions.pop();
        const Rect box = rect_of(region.centers);
        const auto nearby = std::make_shared<BoxedList>(
            overlapping(*region.obstacles, {box.min - half_size, box.max + half_size}));
        const auto worst = worst_obstacle(*nearby, region.nearest, half_size);
        if (worst == nearby->end()) return region.nearest;
        const GrownSides sides = grown_sides(worst->polygon, half_size);
        nearby->erase(worst);
        region.centers.for_each_piece_outside(sides,
                                              [&](const Polygon& piece) { add_region(piece, nearby); });
    }
    return std::nullopt;
}

}  // namespace diorama
