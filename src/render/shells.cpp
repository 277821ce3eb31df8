#include "render/shells.h"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

namespace diorama {
namespace {

struct ShellEdge {
    std::uint64_t ends = 0;  ///< The numbers of its two places, the lesser first.
    std::uint32_t triangle = 0;
    bool rises = false;  ///< The triangle runs from the lesser to the greater.
};

std::vector<ShellEdge> sorted_edges(std::span<const Triangle> triangles) {
    static_assert(sizeof(Triangle) == 3 * sizeof(vec3));
    // Places are compared by their bits, and adding 0 makes -0 into 0.
    std::vector<Triangle> corners(triangles.begin(), triangles.end());
    for (Triangle& each : corners) each = {each.a + 0.0F, each.b + 0.0F, each.c + 0.0F};
    std::vector<std::uint32_t> places(3 * corners.size());
    meshopt_generateVertexRemap(places.data(), nullptr, places.size(), corners.data(), places.size(),
                                sizeof(vec3));
    std::vector<ShellEdge> edges;
    edges.reserve(places.size());
    for (std::uint32_t i = 0; i < places.size(); ++i) {
        const std::uint64_t from = places[i];
        const std::uint64_t to = places[i - i % 3 + (i + 1) % 3];
        if (from != to) edges.push_back({std::min(from, to) << 32U | std::max(from, to), i / 3, from < to});
    }
    std::ranges::sort(edges, {}, &ShellEdge::ends);
    return edges;
}

}  // namespace

std::vector<Aabb> find_shells(std::span<const Triangle> triangles) {
    std::vector<std::uint32_t> parents(triangles.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](std::uint32_t i) {
        while (parents[i] != i) i = parents[i] = parents[parents[i]];
        return i;
    };
    // An edge that more than two triangles share joins none: of two solids that touch, one may be inside out.
    const std::vector<ShellEdge> edges = sorted_edges(triangles);
    for (std::size_t i = 0, end = 0; i < edges.size(); i = end) {
        while (end < edges.size() && edges[end].ends == edges[i].ends) ++end;
        if (end == i + 2) parents[root_of(edges[i].triangle)] = root_of(edges[i + 1].triangle);
    }

    struct Piece {
        Aabb bounds;
        float volume = 0;
        int balance = 0;  ///< On the edge in hand.
        bool is_open = false;
    };
    std::vector<Piece> pieces(triangles.size());
    // A closed piece runs along each of its edges as often one way as the other.
    for (std::size_t i = 0, end = 0; i < edges.size();) {
        for (; end < edges.size() && edges[end].ends == edges[i].ends; ++end)
            pieces[root_of(edges[end].triangle)].balance += edges[end].rises ? 1 : -1;
        for (; i < end; ++i) {
            Piece& piece = pieces[root_of(edges[i].triangle)];
            piece.is_open |= piece.balance != 0;
        }
    }
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const std::uint32_t root = root_of(i);
        pieces[root].bounds.add(triangles[i].bounds());
        pieces[root].volume += glm::dot(triangles[i].area_normal(), triangles[i].a - triangles[root].a);
    }
    std::vector<Aabb> shells(triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Piece& piece = pieces[root_of(i)];
        if (!piece.is_open && piece.volume > 0) shells[i] = piece.bounds;
    }
    return shells;
}

}  // namespace diorama
