// The outline of many polygons in a plane: those of their edges that do not cancel in pairs.
//
// Inside it an odd number of polygons lie on every point, so at least one. A patch that is inside it and
// clear of its edges is therefore covered, however many triangles that takes.
#pragma once

#include <span>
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

    /// For each edge of each polygon, and then `finish`.
    void add(vec2 from, vec2 to);
    void finish();

    std::span<const Edge> edges() const { return edges_; }
    bool encloses(vec2 point) const;

private:
    /// Edges that wait for their twins, by hash. Neighbours in a mesh mostly come close together, so a small
    /// table that stays in the cache pairs off most of them.
    std::vector<Edge> waiting_ = std::vector<Edge>(4096);
    std::vector<Edge> edges_;
};

}  // namespace diorama
