#include "techniques/room/detail/proportions.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "techniques/room/detail/height_field.h"

namespace diorama::surveying {
namespace {

using Column = std::vector<Span>;

/// The level surfaces met by vertical lines through the box, one list for each line.
std::vector<Column> probe_columns(MeshView mesh, const Basis& basis, const Aabb& box, int count) {
    const float least_cell = std::max(std::max(box.size().x, box.size().z) / 1000, 1e-9F);
    const vec3 size = box.size();
    const Aabb around = box.grown(max_component(size));
    const HeightField field(mesh, basis,
                            {.box = box,
                             .cell_size = least_cell,
                             .max_cells = count,
                             .merge_gap = 0.002F * size.y,
                             .skip_steep = true,
                             .heights = {around.min.y, around.max.y}});
    std::vector<Column> columns;
    field.grid().for_each_cell([&](int cell) {
        const auto spans = field.column(cell);
        columns.emplace_back(spans.begin(), spans.end());
    });
    return columns;
}

/// From one component of a unit normal: 1 along that axis or across it, and 0 at 45°.
float squareness(float component) {
    const float cosine = 2 * component * component - 1;
    return cosine * cosine * cosine * cosine;
}

template <typename Test>
float fraction_of(const std::vector<Column>& columns, Test&& test) {
    return static_cast<float>(std::ranges::count_if(columns, test)) / static_cast<float>(columns.size());
}

/// How much of the box its surfaces hide when it is seen from the front, and from the side. Least first.
std::pair<float, float> wall_cover(MeshView mesh, const Basis& basis, const Aabb& box) {
    const auto cover = [&](const mat3& swap) {
        const Aabb swapped{swap * box.min, swap * box.max};
        return fraction_of(probe_columns(mesh, basis.then(swap), swapped, 2000),
                           [](const Column& column) { return !column.empty(); });
    };
    const float front = cover({1, 0, 0, 0, 0, 1, 0, 1, 0});
    const float side = cover({0, 1, 0, 1, 0, 0, 0, 0, 1});
    return {std::min(front, side), std::max(front, side)};
}

/// The height of the air between surfaces, by volume, so that slabs and shelves count for little.
float usual_gap(const std::vector<Column>& columns) {
    std::vector<Weighted> gaps;
    for (const Column& column : columns) {
        for (std::size_t i = 1; i < column.size(); ++i) {
            const float gap = column[i].bottom - column[i - 1].top;
            gaps.push_back({gap, gap});
        }
    }
    return quantile(gaps, 0.6F);
}

/// The heights at which much of the room's air begins, lowest first.
std::vector<float> floor_heights(const std::vector<Column>& columns, float ceiling) {
    std::map<long, std::pair<float, int>> bins;
    int most = 0;
    for (const Column& column : columns) {
        for (std::size_t i = 1; i < column.size(); ++i) {
            const float y = column[i - 1].top;
            if (column[i].bottom - y < 0.6F * ceiling) continue;
            auto& [sum, count] = bins[std::lround(y / (0.03F * ceiling))];
            sum += y;
            most = std::max(most, ++count);
        }
    }
    std::vector<float> floors;
    for (const auto& entry : bins) {
        const auto [sum, count] = entry.second;
        const float y = sum / static_cast<float>(count);
        if (count * 4 >= most && (floors.empty() || y > floors.back() + 0.6F * ceiling)) floors.push_back(y);
    }
    return floors;
}

void measure_ceiling_range(const std::vector<Column>& columns, std::span<const float> floors,
                           Proportions& seen) {
    const float ceiling = seen.ceiling;
    const float slack = 0.03F * ceiling;
    std::vector<Weighted> gaps;
    float air = 0;
    for (const Column& column : columns) {
        for (std::size_t i = 1; i < column.size(); ++i) {
            const float y = column[i - 1].top;
            const auto floor = std::ranges::lower_bound(floors, y - slack);
            const float gap = column[i].bottom - y;
            air += gap;
            if (floor == floors.end() || *floor >= y + slack || gap <= 0.35F * ceiling) continue;
            gaps.push_back({gap});
            seen.evenness += gap;
        }
    }
    seen.evenness /= air;
    seen.low_ceiling = gaps.empty() ? ceiling : std::min(ceiling, quantile(gaps, 0.12F));
    seen.high_ceiling = std::max(ceiling, quantile(gaps, 0.9F));
}

void measure_furniture(const std::vector<Column>& columns, std::span<const float> floors, Proportions& seen) {
    std::vector<Weighted> tops;
    float hanging = 0;
    for (const Column& column : columns) {
        for (std::size_t i = 0; i + 1 < column.size(); ++i) {
            const auto above = std::ranges::upper_bound(floors, column[i].top);
            if (above == floors.begin()) continue;
            const float height = column[i].top - *std::prev(above);
            const float fraction = height / seen.ceiling;
            const bool air_above = column[i + 1].bottom - column[i].top > 0.4F * seen.ceiling;
            const bool air_below = i > 0 && column[i].bottom - column[i - 1].top > 0.4F * seen.ceiling;
            if (air_above && fraction > 0.05F && fraction < 0.45F) tops.push_back({height});
            if (air_below && fraction > 0.55F && fraction < 0.93F) ++hanging;
        }
    }
    const auto standing = static_cast<float>(tops.size());
    const float few = 0.02F * static_cast<float>(columns.size());
    if (standing > few) seen.furniture = quantile(tops, 0.5F);
    seen.settledness = (standing - hanging) / (standing + hanging + 2 * few);
}

/// Furniture touches the floor exactly, and a wall only by chance.
float measure_footing(std::span<const Facet> facets, std::span<const float> floors, const Proportions& seen) {
    const float slack = 0.004F * seen.ceiling;
    const auto is_at_floor = [&](float y) {
        const auto floor = std::ranges::lower_bound(floors, y - slack);
        return floor != floors.end() && *floor < y + slack;
    };
    float standing = 0;
    float hanging = 0;
    for (const Facet& facet : facets) {
        const Aabb box = facet.triangle.bounds();
        if (!facet.is_upright() || box.size().y < 2 * slack || box.size().y > 0.7F * seen.ceiling) continue;
        if (is_at_floor(box.min.y)) standing += std::sqrt(facet.area);
        if (is_at_floor(box.max.y - seen.ceiling)) hanging += std::sqrt(facet.area);
    }
    return std::max(standing - hanging, 0.0F);
}

/// A point of the plan, rounded, and the index of a floor.
using Footing = std::array<long long, 3>;

struct Lintel {
    Footing left;
    Footing right;
    float height = 0;
};

/// A level edge of a wall: its ends in order, and its rounded height.
using Seam = std::tuple<Footing, Footing, long long>;

/// Finds doorways by their shape alone, in any unit: a level edge with wall over it, whose two ends each have
/// a vertex straight below them on the floor. A cupboard of that shape has no wall over it, and the seam
/// between two wall panels has wall under it too.
///
/// Gives a height for each face of each doorway. `floors` are sorted heights; `ceiling` is relative.
std::vector<Weighted> door_heights(MeshView mesh, const Basis& basis, std::span<const float> floors,
                                   float ceiling) {
    const float slack = 0.002F * ceiling;
    const float threshold = 0.03F * ceiling;
    const auto floor_under = [&](float y) {
        return std::ranges::upper_bound(floors, y + threshold) - floors.begin() - 1;
    };
    const auto footing = [&](vec3 point, long long floor) {
        return Footing{std::llround(point.x / slack), std::llround(point.z / slack), floor};
    };

    const auto seam_of = [&](const Lintel& edge) {
        return Seam{std::min(edge.left, edge.right), std::max(edge.left, edge.right),
                    std::llround(edge.height / slack)};
    };

    std::vector<Footing> footings;
    std::vector<Lintel> lintels;
    std::vector<Seam> over_wall;
    for_each_triangle(mesh, basis, [&](std::size_t, const Triangle& triangle) {
        if (triangle.bounds().size().y < 0.04F * ceiling) return;
        const vec3 normal = triangle.area_normal();
        if (std::abs(normal.y) > 0.02F * glm::length(normal)) return;
        std::array corners{triangle.a, triangle.b, triangle.c};
        for (int turn = 0; turn < 3;
             ++turn, std::rotate(corners.begin(), corners.begin() + 1, corners.end())) {
            const auto [from, to, apex] = corners;
            const auto floor = floor_under(from.y);
            if (floor < 0) continue;
            const float height = from.y - floors[floor];
            if (height < threshold) footings.push_back(footing(from, floor));
            if (std::abs(to.y - from.y) > slack) continue;
            const float width = glm::distance(from, to);
            if (height > 0.12F * ceiling && height < 0.95F * ceiling && width > 0.28F * height &&
                width < 0.8F * height) {
                const Lintel edge{footing(from, floor), footing(to, floor), height};
                if (apex.y > from.y) {
                    lintels.push_back(edge);
                } else {
                    over_wall.push_back(seam_of(edge));
                }
            }
        }
    });

    std::ranges::sort(footings);
    std::ranges::sort(over_wall);
    std::vector<Weighted> heights;
    for (const Lintel& lintel : lintels) {
        if (std::ranges::binary_search(over_wall, seam_of(lintel))) continue;
        if (std::ranges::binary_search(footings, lintel.left) &&
            std::ranges::binary_search(footings, lintel.right)) {
            heights.push_back({lintel.height});
        }
    }
    return heights;
}

/// Keeps the columns that pass through rooms. An open room is first closed at the ends of its walls.
void keep_rooms(std::vector<Column>& columns, const Aabb& walls, float upright_area, Proportions& seen) {
    const float column_area = seen.width * seen.length / static_cast<float>(columns.size());
    std::vector<Column> tall;
    float volume = 0;
    for (const Column& column : columns) {
        const float height = column.empty() ? 0 : column.back().bottom - column.front().top;
        if (height < 0.5F * seen.height) continue;
        tall.push_back(column);
        volume += height * column_area;
    }
    std::erase_if(columns, [](const Column& column) { return column.empty(); });
    // Houses scattered on a plate make few tall columns. So do the tops of thick walls, but those hold
    // little volume for so much wall.
    const float gap = usual_gap(tall);
    const bool scattered = gap > 0.6F * seen.height && volume > 0.15F * upright_area * gap;
    seen.roofed = scattered || 5 * tall.size() > 2 * columns.size();
    if (seen.roofed) {
        columns = std::move(tall);
        return;
    }
    if (columns.empty()) columns.emplace_back();
    for (Column& column : columns) {
        if (column.empty() || column.front().bottom > walls.center().y) {
            column.insert(column.begin(), {walls.min.y, walls.min.y});
        }
        if (column.back().top < walls.max.y) column.push_back({walls.max.y, walls.max.y});
    }
}

}  // namespace

Proportions measure_proportions(MeshView mesh, Basis basis, std::vector<Facet> facets) {
    const mat3 square = undo_yaw(dominant_yaw(facets));
    transform(facets, square);
    basis = basis.then(square);
    const Aabb walls = wall_bounds(facets);
    const vec3 whole = bounds_of(facets).size();

    Proportions seen;
    seen.width = std::min(walls.size().x, walls.size().z);
    seen.length = std::max(walls.size().x, walls.size().z);
    seen.height = walls.size().y;
    seen.size = max_component(whole);

    // A ground plate says nothing of the house on it, so no facet counts for more than the house's plan.
    const float largest = std::max(seen.length * std::max(seen.width, seen.height), 1e-18F);
    double total = 0;
    double plumb = 0;
    float upright_area = 0;
    float exact_area = 0;
    float whole_area = 1e-18F;
    for (const Facet& facet : facets) {
        const float area = std::min(facet.area, largest);
        if (facet.is_level()) seen.level_area += area;
        if (facet.is_upright()) upright_area += area;
        if (std::abs(facet.normal.y) < 0.002F || std::abs(facet.normal.y) > 0.99999F) exact_area += area;
        whole_area += area;
        // Roofs and vaults lean in any house.
        if (facet.triangle.bounds().center().y > walls.min.y + 0.55F * seen.height) continue;
        total += area;
        plumb += area * squareness(facet.normal.y);
    }

    seen.upright_fraction = upright_area / whole_area;
    seen.exact_fraction = exact_area / whole_area;
    if (total > 0) seen.plumb_fraction = static_cast<float>(plumb / total);
    if (seen.height <= 1e-4F * seen.length || seen.width <= 1e-4F * seen.height) return seen;

    std::vector<Column> columns = probe_columns(mesh, basis, walls, 6000);
    seen.floor_cover = fraction_of(columns, [&](const Column& column) {
        return !column.empty() && column.front().bottom < walls.min.y + 0.15F * seen.height;
    });
    keep_rooms(columns, walls, upright_area, seen);
    seen.ceiling = usual_gap(columns);
    if (seen.ceiling < 1e-3F * seen.height || seen.width < 0.25F * seen.ceiling) return seen;

    seen.is_room = seen.roofed && seen.floor_cover > 0.4F;
    if (!seen.is_room) {
        const auto [least, most] = wall_cover(mesh, basis, walls);
        seen.is_room = least > 0.72F || (most > 0.65F && seen.floor_cover > 0.75F);
    }
    if (!seen.is_room) return seen;

    const std::vector<float> floors = floor_heights(columns, seen.ceiling);
    measure_ceiling_range(columns, floors, seen);
    measure_furniture(columns, floors, seen);
    seen.footing = measure_footing(facets, floors, seen);
    const std::vector<Weighted> doors = door_heights(mesh, basis, floors, seen.ceiling);
    seen.doors = static_cast<int>(doors.size());
    seen.door = quantile(doors, 0.7F);
    return seen;
}

}  // namespace diorama::surveying
