#include "techniques/plan/detail/soup.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama::planning {
namespace {

vec3 corner_of(const Soup& soup, std::uint32_t corner) {
    const Triangle& triangle = soup.triangles[corner / 3];
    return corner % 3 == 0 ? triangle.a : corner % 3 == 1 ? triangle.b : triangle.c;
}

/// Makes the pieces and their contacts. Gives each corner a number, which it shares with those at its place
/// in the same mesh.
std::vector<std::uint32_t> weld(Soup& soup, const std::vector<std::uint32_t>& mesh_of,
                                std::vector<std::uint32_t>& piece_of) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(3 * soup.triangles.size());
    for (std::uint32_t corner = 0; corner < sorted.size(); ++corner) {
        const glm::u64vec3 cell(glm::i64vec3(glm::floor(dvec3(corner_of(soup, corner)) * 1e4 + 0.37)));
        sorted[corner] = {
            cell.x * 0x9E3779B97F4A7C15U + cell.y * 0xC2B2AE3D27D4EB4FU + cell.z * 0x165667B19E3779F9U,
            corner};
    }
    std::ranges::sort(sorted);
    std::vector<std::uint32_t> vertex_of(sorted.size());
    DisjointSets sets(soup.triangles.size());
    for (std::uint32_t i = 0, first = 0; i < sorted.size(); ++i) {
        const auto [place, corner] = sorted[i];
        const std::uint32_t before = sorted[i > 0 ? i - 1 : 0].second;
        const bool same_place = i > 0 && sorted[i - 1].first == place;
        if (!same_place) first = corner;
        const bool joins = same_place && mesh_of[before / 3] == mesh_of[corner / 3];
        vertex_of[corner] = joins ? vertex_of[before] : corner;
        if (joins) sets.join(corner / 3, before / 3);
        if (same_place && !joins) soup.contacts.emplace_back(first / 3, corner / 3);
    }
    constexpr auto none = std::numeric_limits<std::uint32_t>::max();
    piece_of.assign(soup.triangles.size(), none);
    for (std::uint32_t triangle = 0; triangle < piece_of.size(); ++triangle) {
        std::uint32_t& index = piece_of[sets.root(triangle)];
        if (index == none) {
            index = static_cast<std::uint32_t>(soup.pieces.size());
            soup.pieces.push_back({.mesh = mesh_of[triangle]});
        }
        piece_of[triangle] = index;
        soup.pieces[index].triangles.push_back(triangle);
        soup.pieces[index].bounds.add(soup.triangles[triangle].bounds());
    }
    for (auto& [one, other] : soup.contacts) std::tie(one, other) = std::pair(piece_of[one], piece_of[other]);
    return vertex_of;
}

std::uint32_t next_corner(std::uint32_t corner, std::uint32_t by) {
    return corner - corner % 3 + (corner + by) % 3;
}

void find_sharp_edges(Soup& soup, const std::vector<std::uint32_t>& vertex_of,
                      const std::vector<std::uint32_t>& piece_of) {
    constexpr float flattest_crease = 0.8F;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(vertex_of.size());
    for (std::uint32_t corner = 0; corner < sorted.size(); ++corner) {
        const auto [low, high] = std::minmax(vertex_of[corner], vertex_of[next_corner(corner, 1)]);
        sorted[corner] = {std::uint64_t{low} << 32U | high, corner};
    }
    std::ranges::sort(sorted);
    for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
        while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
        const std::uint32_t corner = sorted[first].second;
        SharpEdge edge{corner_of(soup, corner), corner_of(soup, next_corner(corner, 1)),
                       piece_of[corner / 3]};
        if (edge.line().length() < 0.001F) continue;
        const vec2 across = edge.line().normal();
        const auto normal_at = [&](std::uint32_t at) {
            return glm::normalize(soup.triangles[at / 3].area_normal());
        };
        // Which side of the edge a triangle covers in the plan: 0 if it is upright.
        const auto side_at = [&](std::uint32_t at) {
            const float aside = glm::dot(in_plan(corner_of(soup, next_corner(at, 2)) - edge.from), across);
            return std::abs(normal_at(at).y) < 0.01F ? 0 : aside > 0 ? 1 : -1;
        };
        bool alone = true;
        bool sharp = false;
        for (std::size_t i = first; i < end; ++i) {
            const std::uint32_t other = sorted[i].second;
            edge.is_rim |= std::abs(normal_at(other).y) > 0.999F;
            if (vertex_of[next_corner(other, 2)] == vertex_of[next_corner(corner, 2)]) continue;
            alone = false;
            sharp |= side_at(corner) + side_at(other) != 0 ||
                     std::abs(glm::dot(normal_at(corner), normal_at(other))) < flattest_crease;
        }
        if (alone || sharp) soup.edges.push_back(edge);
    }
}

/// Its length and thickness, along and across its largest upright face.
vec2 slab_size(const Soup& soup, const SoupPiece& piece) {
    vec2 across(0);
    for (const std::uint32_t triangle : piece.triangles) {
        const vec2 normal = in_plan(soup.triangles[triangle].area_normal());
        if (glm::length(normal) > glm::length(across)) across = normal;
    }
    if (across == vec2(0)) return vec2(1e6F);
    across = glm::normalize(across);
    PlanRect extent;
    for (const std::uint32_t triangle : piece.triangles) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            const vec2 at = in_plan(corner_of(soup, 3 * triangle + corner) - piece.bounds.min);
            extent.add(vec2(at.y * across.x - at.x * across.y, glm::dot(at, across)));
        }
    }
    return extent.size();
}

}  // namespace

Soup make_soup(std::span<const PlanMesh> meshes, float low, float high) {
    Soup soup;
    std::vector<std::uint32_t> mesh_of;
    for (std::uint32_t index = 0; index < meshes.size(); ++index) {
        const PlanMesh& each = meshes[index];
        const auto moved = [&](vec3 point) { return vec3(each.transform * vec4(point, 1)); };
        for (std::size_t i = 0; i < each.mesh.triangle_count(); ++i) {
            const Triangle own = each.mesh.triangle(i);
            const Triangle triangle{moved(own.a), moved(own.b), moved(own.c)};
            const Aabb bounds = triangle.bounds();
            const float area = glm::length(triangle.area_normal());
            if (bounds.max.y < low || bounds.min.y > high || !(area > 1e-12F && area < 1e15F)) continue;
            soup.triangles.push_back(triangle);
            mesh_of.push_back(index);
        }
    }
    std::vector<std::uint32_t> piece_of;
    const std::vector<std::uint32_t> vertex_of = weld(soup, mesh_of, piece_of);
    find_sharp_edges(soup, vertex_of, piece_of);
    return soup;
}

void mark_walls(Soup& soup, std::span<const PlanMesh> meshes, const PlanStorey& storey) {
    constexpr float tallest_furniture = 2.45F;
    constexpr float thickest_pole = 0.09F;
    constexpr std::size_t most_triangles_of_slab = 100;
    const float tall_y =
        std::min(storey.ceiling_y - 0.12F * storey.scale(), storey.floor_y + tallest_furniture);
    std::vector<bool> is_sheet;
    for (SoupPiece& piece : soup.pieces) {
        const vec2 size = slab_size(soup, piece);
        is_sheet.push_back(size.y < 0.002F);
        const bool is_slab = piece.triangles.size() <= most_triangles_of_slab && size.x >= 2 &&
                             (is_sheet.back() || (size.y > 0.05F && size.y < 0.45F)) &&
                             piece.bounds.min.y < storey.floor_y + 0.1F &&
                             piece.bounds.max.y > storey.cut_y();
        const bool is_tall = piece.bounds.max.y >= tall_y && std::max(size.x, size.y) > thickest_pole;
        piece.is_wall = meshes[piece.mesh].is_wall || is_tall || is_slab;
    }
    // Some exporters make each face of a wall a mesh of its own: a reveal, or the part under a window.
    std::vector<std::vector<std::uint32_t>> neighbours(soup.pieces.size());
    for (const auto& [one, other] : soup.contacts) {
        neighbours[one].push_back(other);
        neighbours[other].push_back(one);
    }
    std::vector<std::uint32_t> reached;
    for (std::uint32_t piece = 0; piece < soup.pieces.size(); ++piece) {
        if (soup.pieces[piece].is_wall) reached.push_back(piece);
    }
    while (!reached.empty()) {
        const std::uint32_t piece = reached.back();
        reached.pop_back();
        for (const std::uint32_t other : neighbours[piece]) {
            if (is_sheet[other] && !std::exchange(soup.pieces[other].is_wall, true)) reached.push_back(other);
        }
    }
}

bool is_in_solid(const Soup& soup, std::span<const PlanMesh> meshes, vec3 point) {
    // Off the diagonal of a face, which the middle of a region is likely to lie on.
    const vec2 at = in_plan(point) + vec2(0.00031F, 0.00017F);
    const auto is_under = [&](std::uint32_t index) {
        const Triangle& triangle = soup.triangles[index];
        const auto side = [&](vec3 from, vec3 to) {
            return (to.x - from.x) * (at.y - from.z) > (to.z - from.z) * (at.x - from.x);
        };
        const vec3 normal = triangle.area_normal();
        const bool first = side(triangle.a, triangle.b);
        return first == side(triangle.b, triangle.c) && first == side(triangle.c, triangle.a) &&
               glm::dot(point - triangle.a, normal) * normal.y > 0 &&
               std::abs(normal.y) > 0.01F * glm::length(normal);
    };
    return std::ranges::any_of(soup.pieces, [&](const SoupPiece& piece) {
        return piece.is_wall && meshes[piece.mesh].is_solid && piece.bounds.contains(point) &&
               std::ranges::count_if(piece.triangles, is_under) % 2 == 1;
    });
}

}  // namespace diorama::planning
