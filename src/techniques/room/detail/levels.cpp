#include "techniques/room/detail/levels.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace diorama::surveying {
namespace {

constexpr float chest_height = 1.2F;
constexpr float lintel_height = 2.25F;
constexpr float least_storey_area = 2;
/// A raised area of more than this is a part of the floor, not a bed or a table.
constexpr float largest_furniture_area = 6;

/// For each cell, one bit for each of eight directions in which there is a wall, however far.
Mask directions_with_wall(const Grid& grid, const Mask& wall) {
    Mask seen(wall.size());
    const auto look_back = [&](int cell, int sign, unsigned first_bit) {
        unsigned bit = first_bit;
        for (const int step : {1, grid.columns - 1, grid.columns, grid.columns + 1}) {
            const int from = cell - sign * step;
            seen[cell] |= wall[from] ? bit : seen[from] & bit;
            bit <<= 1U;
        }
    };
    grid.for_each_cell([&](int cell) { look_back(cell, 1, 1); });
    grid.for_each_cell([&](int cell) { look_back(grid.count() - 1 - cell, -1, 16); });
    return seen;
}

float median(std::vector<float>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

struct Candidate {
    float y = 0;
    float area = 0;          ///< Level, and with headroom.
    float indoor_floor = 0;  ///< Furniture counts, so that a floor always outweighs the bed on it.
    float indoor_standing = 0;
};

/// The tops of spans that have headroom and are level with their neighbours, in bins of height.
std::map<long, std::vector<float>> level_tops(const HeightField& field, float bin_height) {
    const Grid& grid = field.grid();
    const float rise = steepest_floor * std::min(grid.cell_size, 0.3F);
    std::map<long, std::vector<float>> bins;
    const auto is_level = [&](int cell, float y) {
        const auto spans = field.column_from(cell, y - rise);
        return !spans.empty() && spans.front().top <= y + rise;
    };
    grid.for_each_cell([&](int cell) {
        const auto spans = field.column(cell);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const float y = spans[i].top;
            if (ceiling_over(spans, i) - y < figure_height) continue;
            if (is_level(cell + 1, y) && is_level(cell + grid.columns, y)) {
                bins[std::lround(y / bin_height)].push_back(y);
            }
        }
    });
    return bins;
}

/// The peaks of level area over height, largest first.
std::vector<Candidate> candidate_levels(const HeightField& field) {
    auto bins = level_tops(field, 0.04F);
    std::vector<std::pair<std::size_t, long>> by_size;
    by_size.reserve(bins.size());
    for (const auto& [bin, tops] : bins) by_size.emplace_back(tops.size(), -bin);
    std::sort(by_size.rbegin(), by_size.rend());

    // Each is mapped in full, so their number is bounded by the grid's size.
    const auto most = static_cast<std::size_t>(std::min(8'000'000 / field.grid().count(), 400));
    std::vector<Candidate> candidates;
    for (const auto& entry : by_size) {
        const long peak = -entry.second;
        if (!bins.contains(peak)) continue;
        std::vector<float> tops;
        for (long bin = peak - 3; bin <= peak + 3; ++bin) {
            if (auto node = bins.extract(bin))
                tops.insert(tops.end(), node.mapped().begin(), node.mapped().end());
        }
        const float area = static_cast<float>(tops.size()) * field.grid().cell_area();
        if (area < 0.8F) continue;
        candidates.push_back({median(tops), area});
        if (candidates.size() >= most) break;
    }
    return candidates;
}

/// A ground plate a step below the floor must not set the floor's height.
float indoor_height(const FloorLevel& level) {
    std::vector<float> heights;
    for (std::size_t cell = 0; cell < level.air.size(); ++cell) {
        if (level.standable[cell] && level.indoors[cell]) heights.push_back(level.air[cell].bottom);
    }
    return heights.empty() ? level.y : median(heights);
}

/// The tops of wardrobes may add up to a storey's area, but none is as wide as a gallery.
bool is_wide_enough(const FloorLevel& level, const Grid& grid) {
    const std::vector<float> radius = clearance(grid, level.standable);
    for (int cell = 0; cell < grid.count(); ++cell) {
        if (level.indoors[cell] && radius[cell] > 0.39F) return true;
    }
    return false;
}

Mask cells_within(const Grid& grid, const Aabb& box) {
    Mask within(grid.count());
    grid.for_each_cell([&](int cell) {
        const vec2 at = grid.center(cell);
        within[cell] = box.contains({at.x, box.min.y, at.y});
    });
    return within;
}

/// The floor of a stage set, or a floor alone: a large level near the foot of whatever walls there are.
std::optional<float> open_floor(const HeightField& field, const Aabb& walls,
                                std::span<const Candidate> candidates) {
    const Mask among_walls = cells_within(field.grid(), walls);
    float most = 0.3F * area_of(field.grid(), among_walls, among_walls);
    std::optional<float> best;
    for (const Candidate& candidate : candidates) {
        if (candidate.y > walls.min.y + 0.3F + 0.25F * walls.size().y) continue;
        const float area = area_of(field.grid(), map_level(field, candidate.y).floor, among_walls);
        if (area > most || (!best && area == most)) {
            most = area;
            best = candidate.y;
        }
    }
    return best;
}

/// Where walls are missing, the best-enclosed level may be no more than a bed in a corner.
std::optional<float> better_open_floor(const HeightField& field, const Aabb& walls,
                                       std::span<const Candidate> candidates, const Floors& found) {
    if (found.storeys.empty()) return open_floor(field, walls, candidates);
    const Mask among_walls = cells_within(field.grid(), walls);
    const auto standing = [&](const FloorLevel& level) {
        return area_of(field.grid(), level.standable, among_walls);
    };
    const FloorLevel& first = found.storeys.front();
    if (found.storeys.size() > 1 || standing(first) > largest_furniture_area) return std::nullopt;
    const auto y = open_floor(field, walls, candidates);
    return y && *y < first.y && standing(map_level(field, *y)) > standing(first) ? y : std::nullopt;
}

/// The cells with something to stand on in the lower half of the walls, however it slopes or steps.
Mask cells_with_footing(const HeightField& field, const Aabb& walls) {
    Mask footing(field.grid().count());
    field.grid().for_each_cell([&](int cell) {
        const auto spans = field.column(cell);
        for (std::size_t i = 0; i < spans.size() && spans[i].top < walls.center().y; ++i) {
            if (ceiling_over(spans, i) - spans[i].top >= figure_height) footing[cell] = 1;
        }
    });
    return footing;
}

/// `candidates` are sorted by their indoor floor.
void choose_storeys(const HeightField& field, std::span<const Candidate> candidates, Floors& floors) {
    for (const Candidate& candidate : candidates) {
        const bool is_main = floors.storeys.empty();
        const float least = std::max(least_storey_area, 0.03F * candidates.front().indoor_standing);
        if (!is_main && candidate.indoor_standing < least) continue;
        const auto beside = std::ranges::find_if(floors.storeys, [&](const FloorLevel& storey) {
            return std::abs(storey.y - candidate.y) < least_storey_height;
        });
        const bool is_storey = beside == floors.storeys.end();
        if (!is_storey && candidate.y > beside->y && candidate.indoor_standing < largest_furniture_area)
            continue;
        FloorLevel level = map_level(field, candidate.y);
        if (!is_main && !is_wide_enough(level, field.grid())) continue;
        floors.heights.push_back(candidate.y);
        if (is_storey) {
            floors.storeys.push_back(std::move(level));
        } else {
            field.grid().for_each_cell([&](int cell) { beside->plan[cell] |= level.plan[cell]; });
        }
    }
    std::ranges::sort(floors.storeys, [](const FloorLevel& a, const FloorLevel& b) { return a.y < b.y; });
}

}  // namespace

float area_of(const Grid& grid, const Mask& first, const Mask& second) {
    int cells = 0;
    for (std::size_t i = 0; i < first.size(); ++i) cells += first[i] & second[i];
    return static_cast<float>(cells) * grid.cell_area();
}

FloorLevel map_level(const HeightField& field, float y) {
    const Grid& grid = field.grid();
    const Mask none(grid.count());
    FloorLevel level{y, none, none, none, none, none, std::vector<Span>(none.size())};
    Mask covered = none;
    grid.for_each_cell([&](int cell) {
        const auto spans = field.column_from(cell, y - floor_tolerance);
        if (spans.empty()) return;
        level.floor[cell] = spans.front().bottom <= y + floor_tolerance;
        covered[cell] = spans.back().top > y + figure_height;
        for (std::size_t i = 0; i < spans.size() && spans[i].bottom < y + lintel_height; ++i) {
            const Span air{spans[i].top, ceiling_over(spans, i)};
            if (air.bottom > y + chest_height) level.wall[cell] = 1;
            if (air.bottom > y + floor_tolerance || air.top - air.bottom < figure_height) continue;
            level.standable[cell] = 1;
            level.air[cell] = air;
        }
    });
    // Under eaves there is wall in three directions of eight, and on a wall's outer skin in five.
    const Mask seen = directions_with_wall(grid, level.wall);
    grid.for_each_cell([&](int cell) {
        level.indoors[cell] = std::popcount(seen[cell]) >= (covered[cell] && !level.wall[cell] ? 5 : 7);
        level.plan[cell] = level.indoors[cell] & level.floor[cell];
    });
    return level;
}

void widen_if_open(FloorLevel& level, const Grid& grid, const Aabb& walls) {
    // In a building the indoors ends at walls. In a stage set it ends in the middle of the floor.
    int rim = 0;
    int open_rim = 0;
    int roofed = 0;
    grid.for_each_cell([&](int cell) {
        if (!level.plan[cell]) return;
        if (level.standable[cell]) roofed += level.air[cell].top == open_sky ? -1 : 1;
        for (const int neighbour : grid.neighbours(cell)) {
            if (level.plan[neighbour]) continue;
            ++rim;
            open_rim += level.floor[neighbour] && !level.wall[neighbour];
        }
    });
    // A floor that runs far past walls of a room's size is a ground plate.
    const Mask among_walls = cells_within(grid, walls);
    const float among = area_of(grid, level.floor, among_walls);
    const bool on_plate = among > 4 && area_of(grid, level.floor, level.floor) > 1.5F * among;
    // Low eaves leave an open rim too. The hollow of a thick wall has none, nor a nook between wardrobes.
    const bool is_nook = roofed <= 0 && !on_plate && area_of(grid, level.plan, among_walls) < 0.3F * among;
    if ((roofed > 0 ? 3 : 8) * open_rim < rim && !is_nook && is_wide_enough(level, grid)) return;

    grid.for_each_cell([&](int cell) {
        if (level.floor[cell] && (among_walls[cell] || !on_plate)) level.indoors[cell] = level.plan[cell] = 1;
    });
}

Floors find_floors(const HeightField& field, const Aabb& walls) {
    const Grid& grid = field.grid();
    std::vector<Candidate> candidates = candidate_levels(field);
    Floors floors;
    floors.lowest_y = open_sky;
    for (Candidate& candidate : candidates) {
        floors.lowest_y = std::min(floors.lowest_y, candidate.y);
        const FloorLevel level = map_level(field, candidate.y);
        candidate.y = indoor_height(level);
        candidate.indoor_standing = area_of(grid, level.standable, level.indoors);
        // Walls and furniture reach every height, so what is mostly those is no floor.
        candidate.indoor_floor = std::min(area_of(grid, level.floor, level.indoors),
                                          4 * std::min(candidate.area, candidate.indoor_standing));
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::indoor_floor);

    // In a room with no floor the largest level is a bed, which covers little of what the walls enclose.
    const Mask enclosed = map_level(field, walls.min.y).indoors;
    const float enclosed_area = area_of(grid, enclosed, enclosed);
    const bool floored = area_of(grid, enclosed, cells_with_footing(field, walls)) > 0.8F * enclosed_area;
    const float least = std::max(1.0F, (floored ? 0.05F : 0.35F) * enclosed_area);
    if (!candidates.empty() && candidates.front().indoor_floor >= least) {
        choose_storeys(field, candidates, floors);
    }
    if (const auto y = better_open_floor(field, walls, candidates, floors)) {
        floors.storeys = {map_level(field, *y)};
        floors.heights = {*y};
    }
    if (floors.storeys.size() == 1) {
        FloorLevel& only = floors.storeys.front();
        widen_if_open(only, grid, walls);
        only.y = floors.heights.front() = indoor_height(only);
    }
    return floors;
}

float ceiling_of(const FloorLevel& level, const HeightField& field) {
    std::vector<Weighted> ceilings;
    std::vector<Weighted> wall_tops;
    field.grid().for_each_cell([&](int cell) {
        if (level.standable[cell] && level.indoors[cell] && level.air[cell].top > level.y + 1)
            ceilings.push_back({level.air[cell].top});
        if (level.wall[cell]) wall_tops.push_back({field.column(cell).back().top});
    });
    const std::size_t all = ceilings.size();
    std::erase_if(ceilings, [](Weighted ceiling) { return ceiling.value == open_sky; });
    if (3 * ceilings.size() > all) return quantile(ceilings, 0.5F);
    constexpr float usual_height = 2.5F;
    return wall_tops.empty() ? level.y + usual_height : quantile(wall_tops, 0.75F);
}

bool leaks(const HeightField& field, int cell, float y) {
    constexpr float least_gap = 0.5F;
    // Each pocket of air is known by the span under it.
    Mask visited(field.span_count());
    std::vector<std::pair<int, Span>> pending{{cell, {y, y + figure_height}}};
    while (!pending.empty()) {
        const auto [from, air] = pending.back();
        pending.pop_back();
        for (const int to : field.grid().neighbours(from)) {
            const auto spans = field.column(to);
            if (spans.empty() || std::min(air.top, spans.front().bottom) - air.bottom >= least_gap)
                return true;
            const std::size_t below = spans.size() - field.column_from(to, air.bottom).size();
            for (std::size_t i = below > 0 ? below - 1 : 0; i < spans.size() && spans[i].top < air.top; ++i) {
                const Span next{spans[i].top, ceiling_over(spans, i)};
                if (std::min(air.top, next.top) - std::max(air.bottom, next.bottom) < least_gap) continue;
                if (next.top == open_sky) return true;
                if (!std::exchange(visited[field.index_of(spans[i])], 1)) pending.emplace_back(to, next);
            }
        }
    }
    return false;
}

}  // namespace diorama::surveying
