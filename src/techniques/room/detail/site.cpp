#include "techniques/room/detail/site.h"

#include "techniques/room/detail/playable.h"

namespace diorama::surveying {
namespace {

/// The walls and their surroundings, so that a ground plate of a square kilometre costs no resolution.
Aabb box_worth_mapping(const Aabb& bounds, const Aabb& walls) {
    const Aabb around = walls.grown(std::max(6.0F, 0.15F * std::max(walls.size().x, walls.size().z)));
    // The bounds come from a sample, and may miss the last small triangles.
    return Aabb{glm::max(bounds.min, around.min), glm::min(bounds.max, around.max)}.grown(0.2F);
}

/// Terrain with no more than a few blocks on it, which are not worth mapping alone.
bool is_landscape(std::span<const Facet> facets) {
    const auto upright = std::ranges::count_if(facets, &Facet::is_upright);
    return upright < 100 && std::ssize(facets) > 20 * upright + 100;
}

vec2 focus_of(std::span<const Facet> facets) {
    constexpr float largest_detail = 3;  // or a ground plate would count
    std::array<std::vector<Weighted>, 2> places;
    for (const Facet& facet : facets) {
        const vec2 at = plan_of(facet.triangle.bounds().center());
        for (const int axis : {0, 1})
            places[axis].push_back({at[axis], std::min(facet.detail, largest_detail)});
    }
    return {quantile(places[0], 0.5F), quantile(places[1], 0.5F)};
}

/// Leaves out strays that hang over the room, or lie under it.
HeightField field_over(MeshView mesh, const Basis& basis, const Aabb& bounds, const Aabb& box,
                       std::optional<float> ground_y = {}) {
    return {mesh, basis, {.box = box, .ground_y = ground_y, .heights = {bounds.min.y - 1, bounds.max.y + 1}}};
}

/// The height of a plate around the building, with sky over it and nothing under it.
std::optional<float> terrain_height(const Site& site) {
    const Grid& grid = site.field.grid();
    const FloorLevel& lowest = site.floors.storeys.front();
    std::vector<Weighted> heights;
    grid.for_each_cell([&](int cell) {
        const auto spans = site.field.column(cell);
        if (!spans.empty() && spans.back().top - spans.front().bottom < 1)
            heights.push_back({spans.back().top});
    });
    const float y = quantile(heights, 0.5F);
    // High up, it may as well be eaves or balconies, unless it is both level and large.
    if (y > lowest.y + 2) {
        std::erase_if(heights, [y](Weighted height) { return std::abs(height.value - y) > floor_tolerance; });
    }
    const float area = static_cast<float>(heights.size()) * grid.cell_area();
    if (area < 0.5F * area_of(grid, lowest.standable, lowest.indoors)) return std::nullopt;
    return y;
}

/// The lowest storey that is about as good as any: people enter a house on its ground floor.
void choose_main_storey(Site& site) {
    std::vector<WalkableArea> areas;
    float most = 0;
    const auto terrain = terrain_height(site);
    for (const FloorLevel& level : site.floors.storeys) {
        areas.push_back(best_walkable_area(level, site.field));
        const bool is_cellar = terrain && level.y < *terrain - 1;
        if (is_cellar) areas.back().merit *= 0.02F;
        most = std::max(most, areas.back().merit);
    }
    site.main_storey = 0;
    while (areas[site.main_storey].merit < 0.5F * most) ++site.main_storey;
    site.walkable = std::move(areas[site.main_storey].cells);
}

/// Where the figure fits nowhere indoors, it may stand outside.
void look_outdoors(Site& site) {
    FloorLevel level = site.floors.storeys[site.main_storey];
    level.indoors = level.floor;
    site.walkable = best_walkable_area(level, site.field).cells;
}

void lay_ground(Site& site, MeshView mesh, const Aabb& walls, const Aabb& mapped) {
    // A stray fragment far below the walls is not what they stand on.
    const float y = walls.min.y - site.bounds.min.y < 0.3F ? site.bounds.min.y : walls.min.y;
    site.field = field_over(mesh, site.basis, site.bounds, mapped.grown(3), y);
    site.floors = {{map_level(site.field, y)}, {y}, y};
    site.floorless = true;
    widen_if_open(site.floors.storeys.front(), site.field.grid(), walls);
}

}  // namespace

Site Site::of(MeshView mesh, const Basis& upright) {
    std::vector<Facet> facets = sample_facets(mesh, upright);
    const float yaw = dominant_yaw(facets);
    transform(facets, undo_yaw(yaw));
    const Basis basis = upright.then(undo_yaw(yaw));
    const Aabb bounds = bounds_of(facets);
    const Aabb walls = wall_bounds(facets);

    const Aabb box = box_worth_mapping(bounds, is_landscape(facets) ? bounds : walls);
    Site site{yaw, basis, bounds, field_over(mesh, basis, bounds, box)};
    site.focus = focus_of(facets);
    site.floors = find_floors(site.field, walls);
    const auto find_footing = [&site] {
        choose_main_storey(site);
        if (site.walkable.empty()) look_outdoors(site);
    };
    if (!site.floors.storeys.empty()) find_footing();
    if (!site.walkable.empty()) {
        move_to_playable_space(site, site.field, facets);
        return site;
    }
    HeightField bare = std::move(site.field);
    lay_ground(site, mesh, walls, box);
    find_footing();
    if (move_to_playable_space(site, bare, facets)) {
        site.field = std::move(bare);
        site.floorless = false;
    }
    return site;
}

}  // namespace diorama::surveying
