#include "editor/building/wall_loops.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "editor/building/near_walls.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {
namespace {

/// Of the walls on one base. A half-edge's twin has the index `i ^ 1`, and its face is on its right.
class WallGraph {
public:
    explicit WallGraph(std::span<const WallLine> walls) {
        const NearWalls near(walls);
        node_cells_.reserve(2 * walls.size());
        by_nodes_.reserve(2 * walls.size());
        for (std::size_t i = 0; i < walls.size(); ++i) add_edges_of(walls[i], walls, near.of(i));
        trace_faces();
        // A wall with the same face on both sides closes nothing.
        std::vector<HalfEdge> closing;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (edges_[i].face != edges_[i ^ 1U].face) closing.push_back(edges_[i]);
        }
        edges_ = std::move(closing);
        trace_faces();
        find_rooms();
    }

    void add_loops(std::vector<WallLoop>& loops) const {
        const std::vector<std::size_t> outsides = outer_faces();
        for (std::size_t room = 0; room < faces_.size(); ++room) {
            if (faces_[room].room != room) continue;
            const WallLine& first = *edges_[faces_[room].edges.front()].wall;
            WallLoop loop{{outline_of(faces_[room])}, {}, first.base, first.top, faces_[room].area};
            for (const std::size_t edge : faces_[room].edges) {
                loop.walls.push_back(edges_[edge].wall->id);
                loop.top = std::max(loop.top, edges_[edge].wall->top);
            }
            loop.ceiling_outlines = loop.outlines;
            const auto is_lower = [&](std::size_t edge) {
                return edges_[edge].wall->top < loop.top - joint_gap;
            };
            for (const std::size_t outside : outsides) {
                const Face& island = faces_[outside];
                if (island.room != room) continue;
                loop.outlines.push_back(outline_of(island));
                if (!std::ranges::all_of(island.edges, is_lower))
                    loop.ceiling_outlines.push_back(loop.outlines.back());
            }
            loops.push_back(std::move(loop));
        }
    }

private:
    struct HalfEdge {
        std::size_t from = 0;
        const WallLine* wall = nullptr;
        std::size_t next = 0;
        std::size_t previous = 0;
        std::optional<std::size_t> face;
    };
    struct Face {
        std::vector<std::size_t> edges;
        double area = 0;                  ///< Negative around the outside of walls that hang together.
        std::optional<std::size_t> room;  ///< Itself, or the face that it is a hole in. Unset outdoors.
    };

    /// Each runs around the outside of walls that hang together.
    std::vector<std::size_t> outer_faces() const {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            if (faces_[i].area < 0) found.push_back(i);
        }
        return found;
    }

    std::size_t node_at(dvec2 point) {
        constexpr double within = 1.5 * joint_gap;
        // The cells are off the round numbers, so that a search seldom needs more than one.
        const auto cell_of = [](dvec2 at) { return glm::ivec2(glm::floor(at * 4.0 + 0.37)); };
        const auto key_of = [](glm::ivec2 cell) { return std::int64_t{cell.x} * 0x1'0000'0000 + cell.y; };
        const glm::ivec2 low = cell_of(point - within);
        const glm::ivec2 high = cell_of(point + within);
        std::size_t found = nodes_.size();
        for (glm::ivec2 cell = low; cell.y <= high.y; ++cell.y) {
            for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                for (auto [each, end] = node_cells_.equal_range(key_of(cell)); each != end; ++each) {
                    if (glm::distance(nodes_[each->second], point) < within)
                        found = std::min(found, each->second);
                }
            }
        }
        if (found < nodes_.size()) return found;
        node_cells_.emplace(key_of(cell_of(nodes_.emplace_back(tidied(point)))), found);
        return found;
    }

    void add_edge(dvec2 from, dvec2 to, const WallLine& wall) {
        const std::size_t a = node_at(from);
        const std::size_t b = node_at(to);
        if (a == b) return;
        const auto [known, is_new] =
            by_nodes_.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b), edges_.size());
        if (is_new) edges_.insert(edges_.end(), {{a, &wall}, {b, &wall}});
        const std::size_t edge = known->second;
        if (wall.half > edges_[edge].wall->half) edges_[edge].wall = edges_[edge + 1].wall = &wall;
    }

    void add_edges_of(const WallLine& wall, std::span<const WallLine> walls,
                      std::span<const std::uint32_t> near) {
        std::vector<dvec2> stops{wall.ends[0], wall.ends[1]};
        for (const std::uint32_t index : near) {
            const WallLine& other = walls[index];
            if (!wall.is_near(other, joint_gap)) continue;
            const auto point = wall.crossing(other);
            if (point && std::max(wall.distance(*point), other.distance(*point)) < joint_gap)
                stops.push_back(*point);
            for (const dvec2 end : other.ends) {
                if (wall.distance(end) < joint_gap) stops.push_back(end);
                // Walls of two thicknesses that are flush on one side meet end to end, off each other's line.
                for (const dvec2 own : wall.ends) {
                    if (!point && std::abs(wall.along(end) - wall.along(own)) < joint_gap &&
                        glm::distance(end, own) < wall.half + other.half - joint_gap)
                        add_edge(own, end, wall);
                }
            }
        }
        std::ranges::stable_sort(stops, {}, [&](dvec2 stop) { return wall.along(stop); });
        for (std::size_t i = 1; i < stops.size(); ++i) add_edge(stops[i - 1], stops[i], wall);
    }

    dvec2 start_of(std::size_t edge) const { return nodes_[edges_[edge].from]; }
    dvec2 way_of(std::size_t edge) const { return glm::normalize(start_of(edge ^ 1U) - start_of(edge)); }

    void trace_faces() {
        std::vector<std::vector<std::size_t>> fans(nodes_.size());
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            fans[edges_[edge].from].push_back(edge);
            edges_[edge].face.reset();
        }
        for (std::vector<std::size_t>& fan : fans) {
            std::ranges::stable_sort(
                fan, {}, [&](std::size_t edge) { return std::atan2(way_of(edge).y, way_of(edge).x); });
            for (std::size_t i = 0; i < fan.size(); ++i) {
                const std::size_t arriving = fan[(i + 1) % fan.size()] ^ 1U;
                edges_[arriving].next = fan[i];
                edges_[fan[i]].previous = arriving;
            }
        }
        faces_.clear();
        for (std::size_t first = 0; first < edges_.size(); ++first) {
            if (edges_[first].face) continue;
            Face& face = faces_.emplace_back();
            for (std::size_t edge = first; !edges_[edge].face; edge = edges_[edge].next) {
                edges_[edge].face = faces_.size() - 1;
                face.edges.push_back(edge);
                face.area += cross_of(start_of(edge), start_of(edge ^ 1U)) / 2;
            }
        }
    }

    void find_rooms() {
        DisjointSets pieces(nodes_.size());
        for (std::size_t edge = 0; edge < edges_.size(); ++edge)
            pieces.join(edges_[edge].from, edges_[edge ^ 1U].from);
        const auto piece_of = [&](const Face& face) { return pieces.root(edges_[face.edges.front()].from); };
        const std::vector<std::size_t> outsides = outer_faces();
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            // Between walls that stand back to back there is no room.
            double under_walls = 0;
            std::vector<vec2> corners;
            Aabb bounds;
            for (const std::size_t edge : faces_[i].edges) {
                under_walls += glm::distance(start_of(edge), start_of(edge ^ 1U)) * edges_[edge].wall->half;
                corners.emplace_back(start_of(edge));
                bounds.add(at_level(start_of(edge), 0));
            }
            if (faces_[i].area <= under_walls) continue;
            faces_[i].room = i;
            for (const std::size_t outside : outsides) {
                Face& island = faces_[outside];
                if (bounds.contains(at_level(start_of(island.edges.front()), 0)) &&
                    piece_of(island) != piece_of(faces_[i]) &&
                    (!island.room || faces_[*island.room].area > faces_[i].area) &&
                    is_within_outlines({&corners, 1}, start_of(island.edges.front())))
                    island.room = i;
            }
        }
    }

    /// Where the right face of an edge's wall meets that of its neighbour, at the node between them.
    dvec2 face_corner(std::size_t edge, std::size_t neighbour, dvec2 node) const {
        const auto face_of = [&](std::size_t each) {
            const dvec2 start = node + right_of(way_of(each)) * edges_[each].wall->half;
            return WallLine{.ends = {start, start + way_of(each)}};
        };
        const auto point = face_of(edge).crossing(face_of(neighbour));
        const double limit = 4 * std::max(edges_[edge].wall->half, edges_[neighbour].wall->half);
        return point && glm::distance(*point, node) <= limit ? *point : face_of(edge).ends[0];
    }

    std::vector<vec2> outline_of(const Face& face) const {
        std::vector<vec2> outline;
        const auto add = [&](dvec2 point) {
            if (outline.empty() || glm::distance(dvec2(outline.back()), point) > 1e-4)
                outline.emplace_back(tidied(point));
        };
        for (const std::size_t edge : face.edges) {
            const HalfEdge& twin = edges_[edge ^ 1U];
            const bool is_outer = !faces_[*twin.face].room;
            if (!is_outer || twin.next != (edges_[edge].previous ^ 1U)) add(start_of(edge));
            if (!is_outer) continue;
            add(face_corner(edge ^ 1U, twin.next, start_of(edge)));
            add(face_corner(edge ^ 1U, twin.previous, start_of(edge ^ 1U)));
        }
        if (glm::distance(outline.front(), outline.back()) <= 1e-4F) outline.pop_back();
        return outline;
    }

    std::vector<dvec2> nodes_;
    std::vector<HalfEdge> edges_;
    std::unordered_multimap<std::int64_t, std::size_t> node_cells_;
    std::unordered_map<std::uint64_t, std::size_t> by_nodes_;
    std::vector<Face> faces_;
};

}  // namespace

Aabb bounds_of(const WallLoop& loop) {
    Aabb bounds;
    for (const vec2 corner : loop.outlines.front()) bounds.add(at_level(corner, loop.base));
    bounds.max.y = static_cast<float>(loop.top);
    return bounds;
}

bool is_in_loop(const WallLoop& loop, vec3 feet) {
    return std::abs(loop.base - feet.y) < 0.01 && is_within_outlines(loop.outlines, on_plan(feet));
}

std::vector<WallLoop> wall_loops(std::span<const WallLine> walls) {
    std::vector<WallLine> sorted(walls.begin(), walls.end());
    std::ranges::stable_sort(sorted, {}, &WallLine::base);
    std::vector<WallLoop> loops;
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last = std::ranges::upper_bound(sorted, first->base + joint_gap, {}, &WallLine::base);
        WallGraph({first, last}).add_loops(loops);
        first = last;
    }
    return loops;
}

}  // namespace diorama
