#include "techniques/placement/detail/surface.h"

#include <algorithm>
#include <tuple>

#include "techniques/geometry/detail/disjoint_sets.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

bool holds_aim(const Solid& solid) {
    if (!solid.bounds.grown(touching_depth).contains(vec3(0))) return false;
    return Overlap(Piece{}, solid).depth() > -touching_depth;
}

bool lies_in_plane(const Triangle& triangle, vec3 normal) {
    const vec3 heights = glm::abs(normal * mat3(triangle.a, triangle.b, triangle.c));
    return std::max({heights.x, heights.y, heights.z}) < touching_depth;
}

/// The triangle, if the solid is one and its normal is within the angle whose cosine is given.
const Triangle* facing_triangle(const Solid& solid, vec3 normal, float least_cosine) {
    const auto* triangle = std::get_if<Triangle>(&solid.shape);
    if (!triangle) return nullptr;
    const vec3 own = triangle->area_normal();
    return std::abs(glm::dot(own, normal)) > least_cosine * glm::length(own) ? triangle : nullptr;
}

struct SurfaceEdge {
    std::array<float, 6> ends{};  ///< The lesser first, so that both its triangles spell it alike.
    bool on_left = false;         ///< Which side of it the triangle lies on, seen along the normal.
    std::size_t solid = 0;
};

SurfaceEdge surface_edge(vec3 from, vec3 to, vec3 third, vec3 normal, std::size_t solid) {
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
    const bool on_left = glm::dot(glm::cross(to - from, third - from), normal) > 0;
    return {{from.x, from.y, from.z, to.x, to.y, to.z}, on_left, solid};
}

}  // namespace

SurfacePatch read_patch(vec3 hit_normal, std::span<const Solid> solids) {
    vec3 sum(0);
    float flat_area = 0;
    int flat_count = 0;
    for (const Solid& solid : solids) {
        if (!std::holds_alternative<Triangle>(solid.shape) && holds_aim(solid)) return {hit_normal, true};
        const Triangle* triangle = facing_triangle(solid, hit_normal, 0.5F);
        if (!triangle || glm::length(closest_point(*triangle, vec3(0))) > patch_radius) continue;
        const vec3 own = triangle->area_normal();
        const float area = glm::length(own) / 2;
        // A large face that only reaches into the patch must not outweigh the rest.
        sum += glm::faceforward(own, -hit_normal, own) * std::min(1.0F, patch_radius * patch_radius / area);
        if (!lies_in_plane(*triangle, hit_normal)) continue;
        flat_area += area;
        ++flat_count;
    }
    // Triangles of a scan are small, and hardly ever share a plane.
    const bool flat = flat_area > (flat_count > 1 ? 0.01F : 0.25F) || sum == vec3(0);
    return {flat ? hit_normal : glm::normalize(sum), flat};
}

std::size_t partition_surface(std::vector<Solid>& solids, vec3 normal, float max_degrees) {
    const float least_cosine = std::cos(glm::radians(max_degrees));
    const std::size_t aim = solids.size();
    DisjointSets patches(solids.size() + 1);
    std::vector<SurfaceEdge> edges;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (!std::holds_alternative<Triangle>(solids[i].shape)) {
            // Not a neighbour that the aim merely grazes: the way out of it has to be along the normal.
            const Piece just_under{Obb{{-normal * (4 * touching_depth)}}};
            if (holds_aim(solids[i]) && Overlap(just_under, solids[i]).depth() > 0) patches.join(i, aim);
        }
        const Triangle* face = facing_triangle(solids[i], normal, least_cosine);
        if (!face) continue;
        if (lies_in_plane(*face, normal) || holds_aim(solids[i])) patches.join(i, aim);
        edges.push_back(surface_edge(face->a, face->b, face->c, normal, i));
        edges.push_back(surface_edge(face->b, face->c, face->a, normal, i));
        edges.push_back(surface_edge(face->c, face->a, face->b, normal, i));
    }

    std::sort(edges.begin(), edges.end(), [](const SurfaceEdge& a, const SurfaceEdge& b) {
        return std::tie(a.ends, a.solid) < std::tie(b.ends, b.solid);
    });
    for (std::size_t i = 1; i < edges.size(); ++i) {
        // Two faces on one side of their edge fold back over each other, as a roof does where it meets a
        // floor.
        const SurfaceEdge& before = edges[i - 1];
        if (before.ends == edges[i].ends && before.on_left != edges[i].on_left) {
            patches.join(before.solid, edges[i].solid);
        }
    }

    std::size_t count = 0;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (patches.root(i) == patches.root(aim)) std::swap(solids[count++], solids[i]);
    }
    return count;
}

}  // namespace diorama
