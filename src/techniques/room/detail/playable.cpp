#include "techniques/room/detail/playable.h"

#include <algorithm>
#include <map>

#include "techniques/room/detail/walk.h"

namespace diorama::surveying {
namespace {

/// Less than this is a shelf, a bed or a shed's roof.
constexpr float least_playable_area = 40;

/// The span whose top is the level's floor in a standable cell.
int span_at(const HeightField& field, const FloorLevel& level, int cell) {
    return field.index_of(field.column_from(cell, level.air[cell].bottom).front());
}

/// What the walk says of the walkable area that the storeys gave.
struct Start {
    Walk::Region own;                ///< That area alone.
    Walk::Region around{.area = 1};  ///< The best region that it is a part of.
    float area_under_best = 0;
};

Start judge_start(const Site& site, const Walk& walk) {
    const HeightField& field = site.field;
    const FloorLevel& level = site.floors.storeys[site.main_storey];
    const float cell_area = field.grid().cell_area();
    const auto is_best = [&](const Span& span) { return walk.region_of[field.index_of(span)] == walk.best; };
    Start start;
    for (const int cell : site.walkable) {
        const int span = span_at(field, level, cell);
        const int region = walk.region_of[span];
        start.own.area += cell_area;
        start.own.front += walk.front[span];
        start.own.back += walk.back[span];
        if (level.air[cell].top != open_sky) start.own.roofed_area += cell_area;
        if (region != walk.best && std::ranges::any_of(field.column_from(cell, level.air[cell].top), is_best))
            start.area_under_best += cell_area;
        if (region != Walk::nowhere && walk.regions[region].merit() > start.around.merit())
            start.around = walk.regions[region];
    }
    return start;
}

/// The merit that a region needs to take the start from one of the model's own floors.
float merit_to_beat(const Start& start, const Walk::Region& best) {
    constexpr float clear_margin = 3;
    const auto& [own, around, area_under_best] = start;
    const bool is_open = 2 * best.roofed_area < best.area;
    // In a level, the storeys' liking for a roof may pick a nook.
    const bool is_nook =
        (is_open || own.area < least_playable_area) && own.front + own.back < 0.08F * best.front;
    if (is_nook && around.merit() == best.merit()) return 0;

    // What is seen from behind is a solid, or a room whose faces are turned outward. Only the room has much
    // wall, and only a plinth has about as much standing on it.
    const bool is_plinth =
        2 * area_under_best > own.area && best.front_of_walls > 0.4F * around.back_of_walls;
    const float as_a_room = around.front + (is_plinth ? 0 : around.back_of_walls);
    if (2 * own.roofed_area < own.area) return clear_margin * as_a_room;
    if (around.back > 2 * around.front) return (is_open ? 1.0F : 2.0F) * as_a_room;

    // It may be joined to the playable space round an open edge, and still be under it.
    const bool is_under = own.back > 3 * own.front && around.front > around.back;
    return clear_margin * (is_under ? own.detail() : around.merit());
}

/// The same for ground that was added, which must see more than the model's own floors do.
float merit_of_ground(const Site& site, const Walk& walk) {
    const FloorLevel& level = site.floors.storeys[site.main_storey];
    Walk::Region ground = judge_start(site, walk).own;
    site.field.grid().for_each_cell([&](int cell) {
        if (level.standable[cell] && !level.indoors[cell])
            ground.front += walk.front[span_at(site.field, level, cell)];
    });
    return ground.detail() / 2;
}

/// Calls `visit(cell, index of the span, air over it)` for all of the walk's best region.
template <typename Visit>
void for_each_foothold(const HeightField& field, const Walk& walk, Visit&& visit) {
    field.grid().for_each_cell([&](int cell) {
        const auto spans = field.column(cell);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const int index = field.index_of(spans[i]);
            if (walk.region_of[index] == walk.best)
                visit(cell, index, Span{spans[i].top, ceiling_over(spans, i)});
        }
    });
}

/// A place in the best region with much floor and much detail around it.
vec3 heart_of(const HeightField& field, const Walk& walk, float block_side) {
    struct Block {
        float cells = 0;
        float detail = 0;
        vec3 sum{0};
    };
    std::map<std::array<int, 3>, Block> blocks;
    for_each_foothold(field, walk, [&](int cell, int span, Span air) {
        const vec2 center = field.grid().center(cell);
        const vec3 at{center.x, air.bottom, center.y};
        const glm::ivec3 key = glm::floor(at / (block_side * vec3(1, 0.25F, 1)) + 0.37F);
        Block& block = blocks[{key.x, key.y, key.z}];
        block = {block.cells + 1, block.detail + walk.front[span] - walk.back[span], block.sum + at};
    });
    vec3 heart(0);
    float best = -open_sky;
    for (const auto& [key, block] : blocks) {
        float detail = 1e-6F;
        for (int side = 0; side < 27; ++side) {
            const auto found =
                blocks.find({key[0] + side % 3 - 1, key[1] + side / 3 % 3 - 1, key[2] + side / 9 - 1});
            if (found != blocks.end()) detail += found->second.detail;
        }
        if (block.cells * detail <= best) continue;
        best = block.cells * detail;
        heart = block.sum / block.cells;
    }
    return heart;
}

/// In each cell, the floor of the best region that is nearest to `y`.
FloorLevel layer_of(const HeightField& field, const Walk& walk, float y) {
    FloorLevel level = map_level(field, y);
    Mask held(field.grid().count());
    for_each_foothold(field, walk, [&](int cell, int, Span air) {
        if (held[cell] && std::abs(level.air[cell].bottom - y) < std::abs(air.bottom - y)) return;
        held[cell] = 1;
        level.air[cell] = air;
    });
    level.floor = level.standable = level.indoors = level.plan = held;
    level.is_layer = true;
    return level;
}

bool is_playable(const FloorLevel& level, const HeightField& field, const Walk& walk) {
    int balance = 0;
    field.grid().for_each_cell([&](int cell) {
        if (!level.standable[cell] || !level.indoors[cell]) return;
        balance += walk.region_of[span_at(field, level, cell)] == walk.best ? 2 : -1;
    });
    return balance > 0;
}

}  // namespace

bool move_to_playable_space(Site& site, const HeightField& bare, std::span<const Facet> facets) {
    const auto walk_on = [&](const HeightField& field) {
        return walk_through(field, sightings_of(field, facets), figure_height);
    };
    const Walk walk = walk_on(bare);
    if (walk.best == Walk::nowhere || walk.regions[walk.best].area < least_playable_area) return false;
    const float least = site.floorless ? merit_of_ground(site, walk_on(site.field))
                                       : merit_to_beat(judge_start(site, walk), walk.regions[walk.best]);
    if (walk.regions[walk.best].merit() <= least) return false;

    const Grid& grid = bare.grid();
    const float block_side = std::max(8.0F, 8 * grid.cell_size);
    const vec3 heart = heart_of(bare, walk, block_side);
    FloorLevel layer = layer_of(bare, walk, heart.y);
    Region near_heart;
    grid.for_each_cell([&](int cell) {
        const vec2 center = grid.center(cell);
        const vec3 off = vec3(center.x, layer.air[cell].bottom, center.y) - heart;
        if (layer.standable[cell] && glm::length(off * vec3(1, 3, 1)) < 1.5F * block_side)
            near_heart.push_back(cell);
    });
    if (near_heart.empty()) return false;
    std::vector<Weighted> heights;
    for (const int cell : near_heart) heights.push_back({layer.air[cell].bottom});
    layer.y = quantile(heights, 0.5F);

    std::vector<FloorLevel>& storeys = site.floors.storeys;
    std::erase_if(storeys, [&](const FloorLevel& storey) {
        return site.floorless || std::abs(storey.y - layer.y) < least_storey_height ||
               !is_playable(storey, bare, walk);
    });
    site.floors.heights.push_back(layer.y);
    site.floors.lowest_y = site.bounds.min.y;
    const auto place = std::ranges::lower_bound(storeys, layer.y, {}, &FloorLevel::y);
    site.main_storey = place - storeys.begin();
    storeys.insert(place, std::move(layer));
    site.walkable = std::move(near_heart);
    return true;
}

}  // namespace diorama::surveying
