#include "techniques/room/spawn.h"

namespace diorama::surveying {
namespace {

/// Without winding, the inside of a block differs from a room only in having nothing to show: one flat
/// ceiling, and unbroken sides with no door, sill, skirting or furniture.
bool is_featureless(const Level& level, const HeightField& field, const Region& region) {
    constexpr float slack = 0.03F;
    const Span first = level.air[region.front()];
    for (const int cell : region) {
        const Span air = level.air[cell];
        if (air.top > first.top + slack || air.top < first.top - slack) return false;
        const float side_top = air.top == open_sky ? air.bottom + figure_height : air.top - slack;
        for (const int neighbour : field.grid().neighbours(cell)) {
            if (level.standable[neighbour]) continue;
            const auto spans = field.column_from(neighbour, air.bottom + slack);
            if (spans.empty() || spans[0].bottom > air.bottom + slack || spans[0].top < side_top) {
                return false;
            }
        }
    }
    return true;
}

/// Standable, and with no step or rim beside it.
Mask even_floor(const Level& level, const Grid& grid) {
    const float rise = 0.45F * grid.cell_size;
    Mask even(grid.count());
    grid.for_each_cell([&](int cell) {
        even[cell] = level.standable[cell];
        for (const int neighbour : grid.neighbours(cell)) {
            if (level.standable[neighbour] && level.air[cell].bottom - level.air[neighbour].bottom > rise) {
                even[cell] = 0;
            }
        }
    });
    return even;
}

struct Outlook {
    vec2 direction{0, -1};
    float ahead = 0;
    float behind = 0;
};

/// `open` marks the cells that one can see across.
Outlook longest_view(const Grid& grid, const Mask& open, int cell) {
    constexpr int rays = 48;
    constexpr int most_steps = 500;
    const auto direction = [](int ray) {
        const float angle = glm::two_pi<float>() * static_cast<float>(ray) / rays;
        return vec2(-std::sin(angle), -std::cos(angle));
    };
    std::array<float, rays> lengths{};
    const float step_length = 0.7F * grid.cell_size;
    for (int ray = 0; ray < rays; ++ray) {
        const vec2 step = direction(ray) * step_length;
        vec2 at = grid.center(cell) + step;
        for (int i = 0; i < most_steps && open[grid.cell_at(at).value_or(0)]; ++i, at += step) {
            lengths[ray] += step_length;
        }
    }
    // A view has some width: a glimpse through a gap is none.
    const auto view = [&](int ray) {
        return std::min({lengths[(ray + rays - 1) % rays], lengths[ray % rays], lengths[(ray + 1) % rays]});
    };
    Outlook best;
    for (int ray = 0; ray < rays; ++ray) {
        if (view(ray) > best.ahead) best = {direction(ray), view(ray), view(ray + rays / 2)};
    }
    return best;
}

}  // namespace

WalkableArea best_walkable_area(const Level& level, const HeightField& field) {
    const Grid& grid = field.grid();
    Mask doubtful(grid.count());
    for (const Region& region : regions_of(grid, level.standable)) {
        if (!is_featureless(level, field, region)) continue;
        for (const int cell : region) doubtful[cell] = 1;
    }
    // Cells overstate what stands in them, so a door that the figure fits through looks narrower than it.
    const std::vector<float> radius = clearance(grid, level.standable);
    Mask passable(grid.count());
    grid.for_each_cell([&](int cell) { passable[cell] = level.indoors[cell] && radius[cell] > 0.2F; });

    WalkableArea best;
    for (Region& region : regions_of(grid, passable)) {
        float merit = 0;
        float widest = 0;
        for (const int cell : region) {
            merit += (level.air[cell].top == open_sky ? 0.2F : 1) * (doubtful[cell] ? 0.15F : 1);
            widest = std::max(widest, radius[cell]);
        }
        merit *= grid.cell_area();
        if (widest >= figure_radius && merit > best.merit) best = {std::move(region), merit};
    }
    return best;
}

Stance choose_stance(const Level& level, const HeightField& field, const Region& area) {
    const Grid& grid = field.grid();
    const std::vector<float> radius = clearance(grid, even_floor(level, grid));
    Mask open(grid.count());
    grid.for_each_cell([&](int cell) {
        open[cell] = level.indoors[cell] && !field.solid_between(cell, level.y + 1, level.y + figure_height);
    });

    // Scores are in metres of clearance. Past 1.2 m more of it counts for little, and the view decides.
    std::vector<std::pair<float, int>> places;
    places.reserve(area.size());
    for (const int cell : area) {
        float score = std::min(radius[cell], 1.2F) + 0.05F * std::min(radius[cell], 4.0F);
        if (radius[cell] < figure_radius) score -= 10;
        if (level.air[cell].top == open_sky) score -= 2;
        if (std::abs(level.air[cell].bottom - level.y) > 0.08F) score -= 1.5F;
        places.emplace_back(-score, cell);
    }
    std::sort(places.begin(), places.end());
    const auto contenders = static_cast<std::size_t>(
        std::lower_bound(places.begin(), places.end(), std::pair(places.front().first + 0.35F, 0)) -
        places.begin());

    Stance best;
    float best_score = -open_sky;
    for (std::size_t i = 0; i < contenders; i += 1 + contenders / 100) {
        const Outlook outlook = longest_view(grid, open, places[i].second);
        const float score = -places[i].first + 0.25F * std::min(outlook.behind, 3.5F) +
                            0.04F * std::min(outlook.ahead, 12.0F);
        if (score > best_score) {
            best_score = score;
            best = {places[i].second, outlook.direction};
        }
    }
    return best;
}

}  // namespace diorama::surveying
