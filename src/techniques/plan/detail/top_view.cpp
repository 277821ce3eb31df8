#include "techniques/plan/detail/top_view.h"

#include <algorithm>
#include <map>
#include <set>

#include "techniques/plan/detail/height_map.h"
#include "techniques/plan/detail/segments.h"

namespace diorama::planning {
namespace {

/// What begins above this hangs, and hides nothing.
float overhead_y(const PlanStorey& storey) {
    return storey.floor_y + 1.3F * storey.scale();
}

/// An edge with one level face on both sides is a seam, unless its own piece does not `cover` both.
template <typename Covers>
void add_seen_parts(const SharpEdge& edge, const HeightMap& heights, Covers covers,
                    std::vector<PlanLine>& lines) {
    const PlanLine line = edge.line();
    const vec2 aside = line.normal() * (1.2F * heights.cell_size());
    const int steps = static_cast<int>(line.length() / (2 * heights.cell_size())) + 1;
    const auto fraction = [&](float step) { return step / static_cast<float>(steps); };
    const auto is_seen = [&](int step) {
        const vec3 at = glm::mix(edge.from, edge.to, fraction(static_cast<float>(step) + 0.5F));
        const auto [low, high] =
            std::minmax({heights.at(in_plan(at) + aside), heights.at(in_plan(at) - aside)});
        const bool is_seam = std::abs(low - at.y) < 0.001F && high - low < 0.001F &&
                             covers(edge, in_plan(at) + aside) && covers(edge, in_plan(at) - aside);
        return low < at.y + 0.004F && !is_seam;
    };
    for (int step = 0; step < steps; ++step) {
        const int first = step;
        while (step < steps && is_seen(step)) ++step;
        if (step == first) continue;
        lines.push_back({glm::mix(line.from, line.to, fraction(static_cast<float>(first))),
                         glm::mix(line.from, line.to, fraction(static_cast<float>(step)))});
    }
}

/// Adds each line once, and of very many only the longest.
void add_distinct(std::vector<PlanLine> lines, std::vector<PlanLine>& out) {
    constexpr std::size_t most_lines = 20'000;
    constexpr float grain = 0.008F;
    std::ranges::stable_sort(lines, {}, [](const PlanLine& line) { return -line.length(); });
    std::set<std::array<int, 4>> seen;
    for (const PlanLine& line : lines) {
        const glm::ivec2 a = glm::round(line.from / grain);
        const glm::ivec2 b = glm::round(line.to / grain);
        if (a == b || seen.size() == most_lines) continue;
        if (seen.insert(std::min(std::array{a.x, a.y, b.x, b.y}, std::array{b.x, b.y, a.x, a.y})).second)
            out.push_back(line);
    }
}

template <typename Shows, typename Hides, typename Covers>
void add_top_view(const Soup& soup, Shows shows, Hides hides, Covers covers, std::vector<PlanLine>& out) {
    PlanRect bounds;
    for (const SharpEdge& edge : soup.edges) {
        if (shows(edge)) bounds.add(edge.line());
    }
    HeightMap heights(bounds, 0.006F);
    for (const SoupPiece& piece : soup.pieces) {
        for (const std::uint32_t index : piece.triangles) {
            if (hides(piece, soup.triangles[index])) heights.add(soup.triangles[index]);
        }
    }
    std::vector<PlanLine> lines;
    for (const SharpEdge& edge : soup.edges) {
        if (shows(edge)) add_seen_parts(edge, heights, covers, lines);
    }
    add_distinct(std::move(lines), out);
}

/// Andrew's monotone chain.
void add_convex_hull(std::vector<vec2> points, std::vector<PlanLine>& out) {
    std::ranges::sort(points, {}, [](vec2 point) { return std::pair(point.x, point.y); });
    for (int half = 0; half < 2; ++half) {
        std::vector<vec2> chain;
        for (const vec2 point : points) {
            while (chain.size() > 1 &&
                   cross(chain.back() - chain[chain.size() - 2], point - chain.back()) <= 1e-9)
                chain.pop_back();
            chain.push_back(point);
        }
        for (std::size_t i = 1; i < chain.size(); ++i) out.push_back({chain[i - 1], chain[i]});
        std::ranges::reverse(points);
    }
}

void add_names(PlanFurniture& furniture, const Soup& soup, std::span<const PlanMesh> meshes,
               const PlanStorey& storey) {
    std::vector<Aabb> bounds(meshes.size());
    std::vector<bool> has_wall(meshes.size());
    for (const SoupPiece& piece : soup.pieces) {
        bounds[piece.mesh].add(piece.bounds);
        has_wall[piece.mesh] = has_wall[piece.mesh] || piece.is_wall;
    }
    std::vector<std::size_t> pieces;
    std::size_t fragments = 0;
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        const Aabb& box = bounds[mesh];
        if (has_wall[mesh] || box.max.y < storey.floor_y + 0.004F || box.min.y > overhead_y(storey)) continue;
        const vec3 size = box.size();
        const bool is_fragment =
            meshes[mesh].name_is_doubtful && (min_component(size) < 0.15F || max_component(size) < 0.4F);
        fragments += is_fragment ? 1 : 0;
        if (!is_fragment && !meshes[mesh].name.empty()) pieces.push_back(mesh);
    }
    for (const std::size_t mesh : pieces) {
        if (!meshes[mesh].name_is_doubtful || fragments < pieces.size())
            furniture.names.push_back({meshes[mesh].name, in_plan(bounds[mesh])});
    }
}

}  // namespace

PlanFurniture outline_fittings(const Soup& soup, std::span<const PlanMesh> meshes, const PlanStorey& storey) {
    const auto shows = [&](const SharpEdge& edge) {
        const SoupPiece& piece = soup.pieces[edge.piece];
        const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
        if (piece.is_wall)
            return low > storey.floor_y + 0.12F && high < storey.cut_y() && edge.line().length() > 0.3F;
        return piece.bounds.min.y < overhead_y(storey) && high > storey.floor_y + 0.004F;
    };
    const auto hides = [&](const SoupPiece& piece, const Triangle& triangle) {
        return piece.is_wall ? triangle.bounds().max.y < storey.cut_y()
                             : piece.bounds.min.y < overhead_y(storey);
    };
    PlanFurniture furniture;
    add_top_view(
        soup, shows, hides, [](const auto&...) { return true; }, furniture.lines);
    add_names(furniture, soup, meshes, storey);
    return furniture;
}

}  // namespace diorama::planning

namespace diorama {

void add_furniture(PlanFurniture& furniture, std::span<const PlanMesh> meshes, const PlanStorey& storey) {
    using namespace planning;
    std::map<std::pair<std::size_t, std::string_view>, std::vector<const PlanMesh*>> pieces;
    for (const PlanMesh& mesh : meshes) pieces[{mesh.item, mesh.name}].push_back(&mesh);
    std::vector<PlanMesh> standing;
    std::vector<std::vector<PlanLine>> hulls;  // By the `item` of those.
    for (const auto& [key, parts] : pieces) {
        std::vector<vec2> points;
        Aabb bounds;
        for (const PlanMesh* part : parts) {
            for (const std::uint32_t index : part->mesh.indices) {
                const vec3 at = part->transform * vec4(part->mesh.positions[index], 1);
                bounds.add(at);
                points.push_back(in_plan(at));
            }
        }
        if (bounds.max.y < storey.floor_y + 0.001F || bounds.min.y > storey.ceiling_y - 0.001F) continue;
        furniture.names.push_back({std::string(key.second), in_plan(bounds)});
        if (bounds.min.y > overhead_y(storey)) {
            add_convex_hull(std::move(points), furniture.overhead);
        } else {
            for (const PlanMesh* part : parts)
                standing.push_back({.mesh = part->mesh, .transform = part->transform, .item = hulls.size()});
            add_convex_hull(std::move(points), hulls.emplace_back());
        }
    }
    const auto all = [](const auto&...) { return true; };
    const Soup soup = make_soup(standing, HeightMap::nothing, -HeightMap::nothing);
    const auto covers = [&](const SharpEdge& edge, vec2 at) {
        return std::ranges::all_of(
            hulls[standing[soup.pieces[edge.piece].mesh].item],
            [&](const PlanLine& side) { return cross(side.to - side.from, at - side.from) >= 0; });
    };
    add_top_view(soup, all, all, covers, furniture.lines);
}

}  // namespace diorama
