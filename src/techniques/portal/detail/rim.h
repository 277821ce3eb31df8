// The outline of many polygons in a plane: those of their edges that do not cancel in pairs.
//
// Inside it an odd number of polygons lie on every point, so at least one. A patch that is inside it and
// clear of its edges is therefore covered, however many triangles that takes.
//
// Two edges cancel only if their ends are the same to the bit. Their direction does not matter.
//
//     Rim rim;
//     for (const auto& [from, to] : edges) rim.add(from, to);
//     rim.finish();
//     const bool covered = rim.encloses(point);
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "techniques/geometry/pose.h"

namespace diorama {

class Rim {
public:
    struct Edge {
        vec2 low{0};  ///< The end with the lesser Y; or, if it is level, the lesser X.
        vec2 high{0};

        bool operator==(const Edge&) const = default;
    };

    /// For each edge of each polygon, and then `finish`, once.
    void add(vec2 from, vec2 to);
    void finish();

    std::span<const Edge> edges() const { return edges_; }
    bool encloses(vec2 point) const;

private:
    /// The bits of both ends, the lesser first. These are quicker to compare than floats.
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    /// Edges that wait for their twins, by hash. Neighbours in a mesh mostly come close together, so a small
    /// table that stays in the cache pairs off most of them.
    std::vector<Key> waiting_ = std::vector<Key>(4096);
    std::vector<Key> displaced_;
    std::vector<Edge> edges_;
};

}  // namespace diorama
