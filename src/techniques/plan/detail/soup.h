// The triangles of a storey, gathered into connected pieces, with their sharp edges.
//
//     Soup soup = make_soup(meshes, low, high);
//     mark_walls(soup, meshes, storey);
#pragma once

#include "techniques/plan/plan.h"

namespace diorama::planning {

inline vec2 in_plan(vec3 point) {
    return {point.x, point.z};
}

inline PlanRect in_plan(const Aabb& box) {
    return {in_plan(box.min), in_plan(box.max)};
}

/// Triangles of one mesh that share corners.
struct SoupPiece {
    std::vector<std::uint32_t> triangles;
    Aabb bounds;
    std::uint32_t mesh = 0;
    bool is_wall = false;
};

/// An edge that may show from above: a border, a crease or a silhouette.
struct SharpEdge {
    vec3 from{0};
    vec3 to{0};
    std::uint32_t piece = 0;
    bool is_rim = false;  ///< The edge borders a horizontal face.

    PlanLine line() const { return {in_plan(from), in_plan(to)}; }
};

struct Soup {
    std::vector<Triangle> triangles;
    std::vector<SoupPiece> pieces;
    std::vector<SharpEdge> edges;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> contacts;  ///< Pieces that share a corner.
};

/// Collects the triangles that overlap the heights from `low` to `high`.
Soup make_soup(std::span<const PlanMesh> meshes, float low, float high);

/// Separates the building from its furniture. A piece is a wall if it reaches the ceiling, continues a wall
/// that does, or is a long plain slab.
void mark_walls(Soup& soup, std::span<const PlanMesh> meshes, const PlanStorey& storey);

/// Whether the point is inside a wall whose mesh `is_solid`.
bool is_in_solid(const Soup& soup, std::span<const PlanMesh> meshes, vec3 point);

}  // namespace diorama::planning
