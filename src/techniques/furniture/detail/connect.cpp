#include "techniques/furniture/detail/connect.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {
namespace {

struct EdgeUse {
    std::uint64_t ends = 0;
    std::uint32_t member = 0;
    std::uint32_t opposite = 0;  ///< The triangle's third vertex.
};

}  // namespace

std::vector<std::uint32_t> welded_indices(MeshView mesh) {
    // Off any round number, so that no edge of a cell runs through the coordinates that people type.
    const auto cell = [](float value) { return std::llround(double{value} * 20'000 + 0.237); };
    std::vector<std::pair<std::array<long long, 3>, std::uint32_t>> cells;
    cells.reserve(mesh.positions.size());
    for (const vec3 at : mesh.positions)
        cells.push_back({{cell(at.x), cell(at.y), cell(at.z)}, static_cast<std::uint32_t>(cells.size())});
    std::ranges::sort(cells);
    std::vector<std::uint32_t> first(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool repeats = i > 0 && cells[i].first == cells[i - 1].first;
        first[cells[i].second] = repeats ? first[cells[i - 1].second] : cells[i].second;
    }
    std::vector<std::uint32_t> indices(mesh.indices.begin(), mesh.indices.end());
    for (std::uint32_t& index : indices) index = first[index];
    return indices;
}

std::vector<std::vector<std::uint32_t>> connected_sets(MeshView mesh,
                                                       std::span<const std::uint32_t> triangles,
                                                       bool coplanar) {
    std::vector<EdgeUse> uses;
    uses.reserve(3 * triangles.size());
    for (std::uint32_t member = 0; member < triangles.size(); ++member) {
        const auto corners = mesh.indices.subspan(3 * std::size_t{triangles[member]}, 3);
        for (int i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
            uses.push_back({(std::uint64_t{low} << 32U) | high, member, corners[(i + 2) % 3]});
        }
    }
    std::ranges::sort(uses, {}, [](const EdgeUse& use) { return std::pair(use.ends, use.member); });

    DisjointSets sets(triangles.size());
    const auto join = [&](const EdgeUse& a, const EdgeUse& b) {
        const auto normal = [&](const EdgeUse& use) {
            return unit_normal_of(mesh.triangle(triangles[use.member]));
        };
        if (!coplanar || std::abs(glm::dot(normal(a), normal(b))) > 0.9995F) sets.join(b.member, a.member);
    };
    for (std::size_t begin = 0, end = 0; begin < uses.size(); begin = end) {
        while (end < uses.size() && uses[end].ends == uses[begin].ends) ++end;
        const std::span<const EdgeUse> around(&uses[begin], end - begin);
        // A face that is written once for each side is no solid.
        const auto are_twins = [](const EdgeUse& a, const EdgeUse& b) { return a.opposite == b.opposite; };
        bool in_pairs = around.size() % 2 == 0;
        for (std::size_t i = 0; in_pairs && i < around.size(); i += 2)
            in_pairs = !are_twins(around[i], around[i + 1]);
        if (around.size() == 3) {
            // An open surface ends on a solid's edge, and is further off in the file.
            const std::size_t first =
                around[1].member - around[0].member <= around[2].member - around[1].member ? 0 : 1;
            join(around[first], around[first + 1]);
            continue;
        }
        for (std::size_t i = 0; i + 1 < around.size(); i += in_pairs ? 2 : 1) join(around[i], around[i + 1]);
    }

    std::vector<std::vector<std::uint32_t>> found;
    std::vector<std::uint32_t> place_after(triangles.size());
    for (std::uint32_t member = 0; member < triangles.size(); ++member) {
        std::uint32_t& place = place_after[sets.root(member)];
        if (place == 0) {
            found.emplace_back();
            place = static_cast<std::uint32_t>(found.size());
        }
        found[place - 1].push_back(triangles[member]);
    }
    return found;
}

}  // namespace diorama
