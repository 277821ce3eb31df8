#include "techniques/plan/detail/wall_section.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "techniques/plan/detail/known_openings.h"
#include "techniques/plan/detail/openings.h"

namespace diorama::planning {
namespace {

/// The heights at which a wall's plane may be filled.
enum Band : std::size_t { foot, knee, cut, chest, head, lintel, band_count };

struct Cuts {
    std::vector<PlanSegment> upright;
    std::vector<Band> bands;  ///< One for each of those.
    std::vector<PlanSegment> leaning;
};

std::optional<PlanSegment> cut_at(const Triangle& triangle, double y) {
    const std::array<dvec3, 3> corners{triangle.a, triangle.b, triangle.c};
    std::array<dvec2, 2> ends{};
    std::size_t count = 0;
    for (std::size_t i = 0, j = 2; i < 3; j = i++) {
        if ((corners[i].y > y) == (corners[j].y > y)) continue;
        const dvec3 at = glm::mix(corners[i], corners[j], (y - corners[i].y) / (corners[j].y - corners[i].y));
        ends.at(count++) = {at.x, at.z};
    }
    return count == 2 && ends[0] != ends[1] ? std::optional(PlanSegment{ends[0], ends[1]}) : std::nullopt;
}

Cuts cut_pieces(const Soup& soup, const PlanStorey& storey) {
    const auto above_floor = [&](float height) { return storey.floor_y + height * storey.scale(); };
    std::vector<std::pair<float, Band>> levels{{above_floor(0.1713F), foot},
                                               {above_floor(0.5213F), knee},
                                               {storey.cut_y(), cut},
                                               {above_floor(1.4213F), chest},
                                               {above_floor(1.7113F), head}};
    for (const float height : {1.9313F, 2.1713F, 2.4313F, 2.9313F, 4.0F})
        levels.emplace_back(std::min(above_floor(height), storey.ceiling_y - 0.0213F), lintel);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    Cuts cuts;
    for (const SoupPiece& piece : soup.pieces) {
        // A low block in line with a wall is the part under a window.
        if (!piece.is_wall && piece.bounds.max.y > storey.cut_y()) continue;
        for (const std::uint32_t index : piece.triangles) {
            const Triangle& triangle = soup.triangles[index];
            const vec3 normal = triangle.area_normal();
            const bool upright = std::abs(normal.y) < 0.0003F * glm::length(normal);
            for (const auto& [y, band] : levels) {
                if ((!upright && band != cut) || (!piece.is_wall && band != knee)) continue;
                const auto segment = cut_at(triangle, y);
                if (!segment || (!piece.is_wall && segment->length() < 0.05)) continue;
                (upright ? cuts.upright : cuts.leaning).push_back(*segment);
                if (upright) cuts.bands.push_back(band);
            }
        }
    }
    return cuts;
}

enum class Filling { nothing, wall, window, doorway, parapet };

Filling filling_of(const std::array<int, band_count>& counts) {
    const auto has = [&](Band band) { return counts[band] > 0; };
    if (has(cut)) return has(lintel) && !(has(chest) && has(head)) ? Filling::window : Filling::wall;
    if (!has(lintel)) return has(foot) ? Filling::parapet : Filling::nothing;
    return has(foot) || has(knee) ? Filling::window : Filling::doorway;
}

struct Run {
    double from = 0;
    double to = 0;
    Filling filling = Filling::nothing;
};

/// They follow each other with no gap.
std::vector<Run> runs_along(const Collinear& line, const std::vector<Band>& bands) {
    constexpr double least_run = 0.0008;
    std::vector<std::tuple<double, Band, int>> events;
    for (const Collinear::Member& member : line.members) {
        events.emplace_back(member.from, bands[member.segment], 1);
        events.emplace_back(member.to, bands[member.segment], -1);
    }
    std::ranges::sort(events);
    std::vector<Run> runs;
    std::array<int, band_count> counts{};
    for (std::size_t i = 0; i + 1 < events.size(); ++i) {
        const auto [from, band, change] = events[i];
        counts[band] += change;
        const double to = std::get<0>(events[i + 1]);
        const Filling filling = filling_of(counts);
        if (!runs.empty() && (runs.back().filling == filling || to - from < least_run)) {
            runs.back().to = to;
        } else if (to - from >= least_run) {
            runs.push_back({from, to, filling});
        }
    }
    return runs;
}

void add_runs(const Collinear& line, const std::vector<Run>& runs, std::vector<PlanSegment>& segments) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto [from, to, filling] = runs[i];
        const auto is_wall = [&](std::size_t at) {
            return at < runs.size() && runs[at].filling == Filling::wall;
        };
        const int jambs = static_cast<int>(is_wall(i - 1)) + static_cast<int>(is_wall(i + 1));
        const double width = to - from;
        PlanSegment segment{line.at(from), line.at(to)};
        const bool is_slot = jambs == 2 && width > 0.05;
        // A beam is like a lintel, but is in line with no wall.
        if (filling == Filling::doorway &&
            (is_slot || (width > 0.45 && (jambs > 0 || width < widest_door)))) {
            segment.type = PlanSegment::Type::doorway;
        } else if ((filling == Filling::window && (is_slot || width > 0.2)) ||
                   (filling == Filling::parapet && is_slot)) {
            segment.type = PlanSegment::Type::window;
        } else if (filling != Filling::wall) {
            continue;
        }
        segments.push_back(segment);
    }
}

/// A section of a large scan, with its corners moved onto a grid that leaves few enough segments.
void thin_out(std::vector<PlanSegment>& segments) {
    constexpr std::size_t most_segments = 12'000;
    const auto key = [](const PlanSegment& segment) {
        return std::tie(segment.from.x, segment.from.y, segment.to.x, segment.to.y);
    };
    for (double step = 0.02; segments.size() > most_segments; step *= 2) {
        for (PlanSegment& segment : segments) {
            segment.from = glm::round(segment.from / step) * step;
            segment.to = glm::round(segment.to / step) * step;
            if (std::tie(segment.to.x, segment.to.y) < std::tie(segment.from.x, segment.from.y))
                std::swap(segment.from, segment.to);
        }
        std::erase_if(segments, [](const PlanSegment& segment) { return segment.from == segment.to; });
        std::ranges::stable_sort(segments, {}, key);
        const auto same = [&](const PlanSegment& a, const PlanSegment& b) { return key(a) == key(b); };
        segments.erase(std::unique(segments.begin(), segments.end(), same), segments.end());
    }
}

}  // namespace

WallSection cut_walls(const Soup& soup, const PlanStorey& storey, std::span<const PlanDoor> doors,
                      std::span<const PlanOpening> known) {
    Cuts cuts = cut_pieces(soup, storey);
    WallSection section{std::move(cuts.leaning)};
    for (const Collinear& line : group_by_line(cuts.upright))
        add_runs(line, runs_along(line, cuts.bands), section.segments);
    thin_out(section.segments);
    add_known_openings(section, known);
    close_openings(section, doors);
    return section;
}

void add_floor_edges(WallSection& section, const Soup& soup, const FloorMap& floor,
                     const PlanStorey& storey) {
    constexpr double wall_reach = 0.3;
    constexpr std::size_t most_edges = 2000;
    const SegmentGrid grid(section.segments);
    std::vector<PlanSegment> edges;
    for (const SharpEdge& edge : soup.edges) {
        const PlanLine line = edge.line();
        if (!edge.is_rim || std::abs(edge.from.y - storey.floor_y) > 0.08F || line.length() < 0.05F) continue;
        // One edge may run along a wall for a part of its length.
        const auto is_open_at = [&](float fraction) {
            const vec2 at = glm::mix(line.from, line.to, fraction);
            const vec2 aside = line.normal() * (1.5F * floor.cell_size());
            if (floor.is_level(at + aside) == floor.is_level(at - aside)) return false;
            return std::ranges::none_of(grid.around(at, wall_reach), [&](std::size_t index) {
                return std::abs(glm::dot(section.segments[index].direction(), dvec2(line.normal()))) < 0.7;
            });
        };
        if (edges.size() < most_edges &&
            std::ranges::any_of(std::array{0.1F, 0.3F, 0.5F, 0.7F, 0.9F}, is_open_at))
            edges.push_back({line.from - line.direction() * 0.02F, line.to + line.direction() * 0.02F,
                             PlanSegment::Type::floor_edge});
    }
    section.segments.insert(section.segments.end(), edges.begin(), edges.end());
}

}  // namespace diorama::planning
