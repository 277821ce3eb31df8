#include "techniques/room/survey.h"

#include <algorithm>
#include <cassert>

#include "techniques/room/detail/proportions.h"
#include "techniques/room/detail/scenery.h"
#include "techniques/room/detail/site.h"

namespace diorama {
namespace surveying {
namespace {

/// The ground plane closes the holes that a scan has in its lowest floor.
Mask with_holes_filled(const FloorLevel& level, const Grid& grid) {
    Mask holes(grid.count());
    grid.for_each_cell([&](int cell) { holes[cell] = level.indoors[cell] && !level.plan[cell]; });
    Mask plan = level.plan;
    const auto floor_cells = static_cast<std::size_t>(std::ranges::count(plan, 1));
    for (const Region& hole : regions_of(grid, std::move(holes))) {
        if (2 * hole.size() > floor_cells) continue;
        for (const int cell : hole) plan[cell] = 1;
    }
    // Near a missing wall, a few cells see out between the furniture in too many directions.
    Mask outdoors(grid.count());
    grid.for_each_cell([&](int cell) { outdoors[cell] = !plan[cell]; });
    for (const Region& pocket : regions_of(grid, std::move(outdoors))) {
        if (50 * pocket.size() > floor_cells || grid.in_margin(pocket.front() - 1)) continue;
        for (const int cell : pocket) plan[cell] = 1;
    }
    return plan;
}

/// Resamples a level from the room's frame onto the world's axes.
FloorPlan floor_plan(const Site& site, std::size_t storey) {
    const Grid& grid = site.field.grid();
    const FloorLevel& level = site.floors.storeys[storey];
    const Mask indoors = storey == 0 ? with_holes_filled(level, grid) : level.plan;
    Aabb local;
    grid.for_each_cell([&](int cell) {
        if (indoors[cell]) local.add(vec3(grid.center(cell).x, 0, grid.center(cell).y));
    });
    if (local.empty()) local.add(vec3(0));
    Aabb world;
    for (const vec3 corner : Obb::of(local.grown(1.5F * grid.cell_size)).corners()) {
        world.add(site.basis.world(corner));
    }

    // A long, thin building that lies askew covers far more of the world's grid than of its own.
    const vec2 size = plan_of(world.size());
    const float cell_size = std::max(grid.cell_size, std::sqrt(size.x * size.y / 500'000));
    const glm::ivec2 cells = glm::max(glm::round(size / cell_size), 1.0F);
    FloorPlan plan{plan_of(world.min), cell_size, cells.x, cells.y, {}};
    const Grid world_grid{plan.origin, cell_size, cells.x, cells.y};
    plan.indoors.resize(world_grid.count());
    for (int cell = 0; cell < world_grid.count(); ++cell) {
        const vec2 at = world_grid.center(cell);
        plan.indoors[cell] = indoors[grid.cell_at(plan_of(site.basis.local({at.x, 0, at.y}))).value_or(0)];
    }
    return plan;
}

/// `heights` are sorted.
float distance_to_nearest(std::span<const float> heights, float y) {
    const auto above = std::ranges::lower_bound(heights, y);
    return std::min(above == heights.end() ? open_sky : *above - y,
                    above == heights.begin() ? open_sky : y - *std::prev(above));
}

/// Under the sky, and outside every storey's walls.
bool is_roof(const Site& site, int cell, float y) {
    const auto& storeys = site.floors.storeys;
    if (y < storeys.front().y + figure_height || !site.field.column_from(cell, y + 1).empty()) return false;
    return std::ranges::none_of(storeys, [&](const FloorLevel& storey) {
        return storey.plan[cell] && std::abs(storey.y - y) < figure_height;
    });
}

bool is_floor(const Triangle& triangle, const Site& site, std::span<const float> heights) {
    const vec3 center = (triangle.a + triangle.b + triangle.c) / 3.0F;
    const float off_level = distance_to_nearest(heights, center.y);
    if (off_level > 0.15F) return false;
    const vec3 normal = triangle.area_normal();
    if (normal.y * normal.y <= normal.x * normal.x + normal.z * normal.z) return false;
    const int cell = site.field.grid().cell_at(plan_of(center)).value_or(0);
    if (is_roof(site, cell, center.y)) return false;
    if (off_level < 0.005F) return true;
    const Aabb box = triangle.bounds();
    const bool rough = box.size().y > 1e-4F;
    if (rough && off_level < 0.04F) return true;
    // A floor off its level is told from a slab's underside or a skirting by the air over and beside it.
    const auto is_exposed = [&](int at) {
        const auto spans = site.field.column_from(at, box.min.y - 0.04F);
        return !spans.empty() && spans[0].top < box.max.y + 0.04F && ceiling_over(spans, 0) > center.y + 0.5F;
    };
    if (!is_exposed(cell)) return false;
    const auto around = site.field.grid().neighbours(cell);
    return rough || std::ranges::all_of(around, is_exposed);
}

std::optional<float> height_at(const Triangle& triangle, vec2 point) {
    const auto weight = [point](vec3 from, vec3 to) {
        const glm::dvec2 a = glm::dvec2(plan_of(from)) - glm::dvec2(point);
        const glm::dvec2 b = glm::dvec2(plan_of(to)) - glm::dvec2(point);
        return a.x * b.y - a.y * b.x;
    };
    dvec3 weights{weight(triangle.b, triangle.c), weight(triangle.c, triangle.a),
                  weight(triangle.a, triangle.b)};
    const double sum = weights.x + weights.y + weights.z;
    if (sum == 0) return std::nullopt;
    weights /= sum;
    if (min_component(weights) < 0) return std::nullopt;
    return static_cast<float>(glm::dot(weights, dvec3(triangle.a.y, triangle.b.y, triangle.c.y)));
}

/// The grid knows only the highest point of a cell. This is the surface under `feet` itself.
float exact_floor(MeshView mesh, const Site& site, vec3 feet) {
    const float depth = std::max(floor_tolerance, site.field.grid().cell_size);
    const Aabb reach{feet - vec3(0, depth, 0), feet + vec3(0, 0.01F, 0)};
    std::optional<float> highest;
    for_each_triangle(mesh, site.basis, [&](std::size_t, const Triangle& triangle) {
        if (!triangle.bounds().overlaps(reach)) return;
        const auto y = height_at(triangle, plan_of(feet));
        if (y && *y >= reach.min.y && *y <= reach.max.y) highest = std::max(*y, highest.value_or(*y));
    });
    return highest.value_or(feet.y);
}

/// Just under the lowest floor: near enough to step out of a hole, and not so near that the two flicker.
float ground_height(const Site& site) {
    const float floor = site.floors.lowest_y;
    return site.floorless ? floor : std::clamp(site.bounds.min.y, floor - 0.1F, floor - 0.01F);
}

/// At too small a unit the figure stands beside the room. Its true ceiling is what the unit is corrected by.
std::optional<float> ceiling_of_miniature(MeshView mesh) {
    const Bulk bulk = bulk_of(mesh);
    const Basis basis = bulk.basis();
    const Proportions seen = measure_proportions(mesh, basis, sample_facets(mesh, basis));
    const auto ceiling = static_cast<float>(seen.ceiling * bulk.radius);
    return seen.is_room && ceiling < figure_height ? std::optional(ceiling) : std::nullopt;
}

}  // namespace
}  // namespace surveying

RoomSurvey survey_room(MeshView mesh) {
    assert(mesh.indices.size() % 3 == 0);
    using namespace surveying;
    const auto kept = without_scenery(mesh, figure_height);
    const MeshView building = kept ? MeshView{mesh.positions, *kept} : mesh;
    // Heights stay as they are in the mesh, to the bit.
    const Site site = Site::of(building, {bulk_of(building).center * vec3(1, 0, 1)});
    const Grid& grid = site.field.grid();

    RoomSurvey survey;
    survey.wall_yaw = site.wall_yaw;
    survey.main_storey = site.main_storey;
    for (const FloorLevel& level : site.floors.storeys) {
        survey.storeys.push_back({level.y, ceiling_of(level, site.field),
                                  area_of(grid, level.standable, level.indoors),
                                  floor_plan(site, survey.storeys.size())});
    }

    if (const auto ceiling = site.floorless ? ceiling_of_miniature(building) : std::nullopt) {
        survey.storeys.front().ceiling_y = survey.storeys.front().floor_y + *ceiling;
    }

    std::vector<float> heights = site.floors.heights;
    std::ranges::sort(heights);
    if (!site.floorless) {
        for_each_triangle(mesh, site.basis, [&](std::size_t index, const Triangle& triangle) {
            if (is_floor(triangle, site, heights)) {
                survey.floor_triangles.push_back(static_cast<std::uint32_t>(index));
            }
        });
    }

    const FloorLevel& main = site.floors.storeys[site.main_storey];
    if (site.walkable.empty()) {
        survey.spawn.feet = site.basis.world({site.bounds.max.x + 1, main.y, site.bounds.center().z});
        survey.spawn.feet.y = main.y;
        survey.spawn.yaw = yaw_of(undo_yaw(-site.wall_yaw) * vec3(-1, 0, 0));
        survey.ground_y = main.y;
        return survey;
    }
    const Stance stance = choose_stance(main, site.field, site.walkable, site.focus);
    const vec3 feet{grid.center(stance.cell).x, main.air[stance.cell].bottom, grid.center(stance.cell).y};
    survey.spawn.feet = site.basis.world(feet);
    survey.spawn.feet.y = exact_floor(mesh, site, feet);
    survey.spawn.yaw = yaw_of(undo_yaw(-site.wall_yaw) * vec3(stance.facing.x, 0, stance.facing.y));
    if (site.floorless || leaks(site.field, stance.cell, feet.y)) survey.ground_y = ground_height(site);
    return survey;
}

}  // namespace diorama
