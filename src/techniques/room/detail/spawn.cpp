#include "techniques/room/detail/spawn.h"

#include <algorithm>

namespace diorama::surveying {
namespace {

/// Without winding, the inside of a block differs from a room only in having nothing to show: one flat
/// ceiling, and unbroken sides with no door, sill, skirting or furniture.
bool is_featureless(const FloorLevel& level, const HeightField& field, const Region& region) {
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
Mask even_floor(const FloorLevel& level, const Grid& grid) {
    const float rise = steepest_floor * grid.cell_size;
    Mask even(grid.count());
    grid.for_each_cell([&](int cell) {
        even[cell] = level.standable[cell];
        for (const int neighbour : grid.neighbours(cell)) {
            const float drop = level.air[cell].bottom - level.air[neighbour].bottom;
            if (level.standable[neighbour] && (level.is_layer ? 1.6F * std::abs(drop) : drop) > rise)
                even[cell] = 0;
        }
    });
    return even;
}

/// What is to be seen and walked on from the places that the figure might start at.
class Lookout {
public:
    struct Outlook {
        vec2 direction{0, -1};
        float score = -1;
    };

    /// `radius` is the clearance of each cell.
    Lookout(const FloorLevel& level, const HeightField& field, std::span<const float> radius)
        : level_(level), field_(field), grid_(field.grid()), radius_(radius) {}

    /// The way to face: with floor to walk on, much of the room in view, and space for a camera behind.
    Outlook best_outlook(int cell, vec2 focus) const {
        constexpr float camera_room = 3.75F;
        constexpr int count = 48;
        constexpr int half_view = 4;  // 30°
        std::array<Sight, count> sights;
        for (int i = 0; i < count; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / count;
            sights[i] = look(cell, {-std::sin(angle), -std::cos(angle)});
        }
        const vec2 way = focus - grid_.center(cell);
        const float distance = std::max(glm::length(way), 1.0F);
        const bool in_the_open = level_.air[cell].top == open_sky;
        const vec2 pull = (in_the_open ? 0.4F : 0) * glm::smoothstep(8.0F, 16.0F, distance) * way / distance;
        Outlook best;
        for (int i = 0; i < count; ++i) {
            const auto turned = [&](int by) { return sights[(i + by + count) % count]; };
            float interest = 0;
            for (int by = -half_view; by <= half_view; ++by)
                interest += turned(by).interest / (2 * half_view + 1);
            // A glimpse through a gap leaves no room for a camera.
            const float behind =
                std::min({turned(count / 2 - 1).clear, turned(count / 2).clear, turned(count / 2 + 1).clear});
            const float score = 0.25F * std::min(sights[i].walk, 2.5F) + 0.01F * sights[i].walk +
                                0.25F * std::min(behind, camera_room) +
                                0.7F * std::min(sights[i].interest, 1.5F) + 0.6F * std::log1p(interest);
            // With its whole boom clear, the first picture has no hole cut in a wall.
            const bool fits_camera = behind > camera_room && sights[i].clear > 1.5F;
            const float total = score + (fits_camera ? 0.8F : 0) + glm::dot(pull, sights[i].direction);
            if (total > best.score) best = {sights[i].direction, total};
        }
        return best;
    }

private:
    struct Sight {
        vec2 direction{0};
        float clear = 0;  ///< Metres, at the height of the eyes.
        float walk = 0;   ///< Metres that the figure can go.
        /// Metres of room in sight. Furniture counts for more, and a missing wall for less.
        float interest = 0;
    };

    Sight look(int from, vec2 direction) const {
        constexpr float reach = 12;
        const float step = 0.7F * grid_.cell_size;
        const float y = level_.is_layer ? level_.air[from].bottom : level_.y;
        Sight sight{direction};
        bool walking = true;
        for (vec2 at = grid_.center(from); sight.clear < reach; sight.clear += step) {
            at += direction * step;
            const auto cell = grid_.cell_at(at);
            if (!cell) return {direction, reach, sight.walk, sight.interest / 4};
            if (field_.solid_between(*cell, y + 1.1F, y + 2.1F)) break;
            // A slope rises through the line of sight between two cells.
            if (level_.is_layer && level_.standable[*cell] && level_.air[*cell].bottom > y + 2.1F) break;
            walking = walking && level_.indoors[*cell] && radius_[*cell] > figure_radius - 0.05F;
            if (walking) sight.walk += step;
            if (level_.indoors[*cell]) sight.interest += level_.standable[*cell] ? step : 2 * step;
        }
        return sight;
    }

    const FloorLevel& level_;
    const HeightField& field_;
    Grid grid_;
    std::span<const float> radius_;
};

}  // namespace

WalkableArea best_walkable_area(const FloorLevel& level, const HeightField& field) {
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
        float room = 0;
        float maybe_room = 0;
        float widest = 0;
        for (const int cell : region) {
            const float weight = (level.air[cell].top == open_sky ? 0.2F : 1) * (doubtful[cell] ? 0.15F : 1);
            (weight < 1 ? maybe_room : room) += weight * grid.cell_area();
            widest = std::max(widest, radius[cell]);
        }
        // However large, a fenced garden or the inside of a block counts for less than a bedroom.
        constexpr float bedroom_area = 8;
        const float merit = room + bedroom_area * maybe_room / (maybe_room + bedroom_area);
        if (widest >= figure_radius && merit > best.merit) best = {std::move(region), merit};
    }
    return best;
}

Stance choose_stance(const FloorLevel& level, const HeightField& field, const Region& area, vec2 focus) {
    const Grid& grid = field.grid();
    const std::vector<float> radius = clearance(grid, even_floor(level, grid));
    const std::vector<float> inset = clearance(grid, level.indoors);
    const Lookout lookout(level, field, radius);

    // Scores are in metres of clearance. Past 1.2 m more of it counts for little, and the view decides.
    std::vector<std::pair<float, int>> places;
    places.reserve(area.size());
    for (const int cell : area) {
        float score = std::min(radius[cell], 1.2F) + 0.05F * std::min(radius[cell], 4.0F);
        score += 0.7F * std::min(inset[cell], 1.2F);
        if (radius[cell] < figure_radius) score -= 10;
        if (!level.is_layer && level.air[cell].top == open_sky) score -= 2;
        if (!level.is_layer && std::abs(level.air[cell].bottom - level.y) > 0.08F) score -= 1.5F;
        places.emplace_back(-score, cell);
    }
    std::ranges::sort(places);
    const auto contenders = static_cast<std::size_t>(
        std::ranges::lower_bound(places, std::pair(places.front().first + 0.7F, 0)) - places.begin());

    Stance best;
    float best_score = -open_sky;
    for (std::size_t i = 0; i < contenders; i += 1 + contenders / 120) {
        const auto outlook = lookout.best_outlook(places[i].second, focus);
        const float score = outlook.score - places[i].first;
        if (score > best_score) {
            best_score = score;
            best = {places[i].second, outlook.direction};
        }
    }
    return best;
}

}  // namespace diorama::surveying
