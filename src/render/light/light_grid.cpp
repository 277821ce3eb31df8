#include "render/light/light_grid.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

#include "render/color.h"
#include "render/light/lamps.h"

namespace diorama {
namespace {

constexpr float least_cell_size = 0.07F;
constexpr float max_cells_along = 320;  // Six times this fits in a 3D texture.
// In cells. The odd fractions keep round coordinates off the cells' centres.
constexpr vec3 air_border{2.513F, 1.809F, 2.537F};

// Marks a wall between each two cells along `axis` that the triangle separates, by rasterising the triangle.
void add_walls(LightGrid& grid, const Triangle& triangle, const Aabb& bounds, int axis, glm::u8vec3 albedo) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const vec2 low = glm::max(glm::ceil(vec2(bounds.min[u], bounds.min[v])), 0.0F);
    const vec2 high = glm::min(vec2(bounds.max[u], bounds.max[v]), vec2(grid.size[u] - 1, grid.size[v] - 1));
    if (!(low.x <= high.x && low.y <= high.y)) return;
    const vec3 ab = triangle.b - triangle.a;
    const vec3 ac = triangle.c - triangle.a;
    const float area = ab[u] * ac[v] - ab[v] * ac[u];
    if (std::abs(area) < 1e-9F) return;

    constexpr float seam = 1e-4F;
    ivec3 at;
    for (at[v] = static_cast<int>(low.y); at[v] <= static_cast<int>(high.y); ++at[v]) {
        for (at[u] = static_cast<int>(low.x); at[u] <= static_cast<int>(high.x); ++at[u]) {
            const vec2 offset = vec2(at[u], at[v]) - vec2(triangle.a[u], triangle.a[v]);
            const float b = (offset.x * ac[v] - offset.y * ac[u]) / area;
            const float c = (ab[u] * offset.y - ab[v] * offset.x) / area;
            if (b < -seam || c < -seam || b + c > 1 + seam) continue;
            const float depth = triangle.a[axis] + b * ab[axis] + c * ac[axis];
            if (!(depth >= 0 && depth < static_cast<float>(grid.size[axis] - 1))) continue;
            at[axis] = static_cast<int>(depth);
            for (const bool upper : {false, true}) {
                GridCell& cell = grid.cells[grid.index(at) + (upper ? grid.strides()[axis] : 0)];
                cell.walls |= 1 << face_of(axis, upper);
                cell.albedo = albedo;
            }
        }
    }
}

// Half of the hue is kept: in full, a wooden floor would dye the whole room.
glm::u8vec3 bounce_color(const SceneItem& entry, const GpuSurface& surface) {
    const vec3 color =
        to_linear(entry.color_over(surface).value_or(surface.material->color)) * surface.mean_texel;
    return glm::mix(color, vec3(luminance(color)), 0.5F) * 255.0F;
}

}  // namespace

LightGrid LightGrid::around(std::span<const SceneItem> items, const quat& axes, int max_cells) {
    LightGrid grid;
    const Aabb bounds = fixed_bounds(items, axes);
    const vec3 extent = bounds.size();
    if (bounds.empty() || !std::isfinite(extent.x + extent.y + extent.z)) return grid;
    const auto size_for = [&](float edge) { return glm::ceil(extent / edge + 2.0F * air_border) + 1.0F; };
    const auto too_many = [&](vec3 count) {
        return count.x * count.y * count.z > static_cast<float>(max_cells) ||
               max_component(count) > max_cells_along;
    };
    grid.cell_size = least_cell_size;
    while (too_many(size_for(grid.cell_size))) grid.cell_size *= 1.04F;
    grid.size = size_for(grid.cell_size);
    grid.pose = {axes * (bounds.min - air_border * grid.cell_size), axes};
    grid.cells.assign(static_cast<std::size_t>(grid.size.x) * grid.size.y * grid.size.z, {});

    const mat4 from_world = grid.from_world();
    for (const SceneItem& entry : items) {
        if (!entry.item->casts_shadow) continue;
        for (const GpuSurface& surface : entry.surfaces()) {
            if (!blocks_light(surface) || is_lamp(entry, surface)) continue;
            const glm::u8vec3 albedo = bounce_color(entry, surface);
            for_each_triangle(entry, surface.chunks, from_world, [&](const Triangle& triangle) {
                const Aabb around = triangle.bounds();
                for (int axis = 0; axis < 3; ++axis) add_walls(grid, triangle, around, axis, albedo);
            });
        }
    }
    return grid;
}

mat4 LightGrid::from_world() const {
    return glm::scale(mat4(1), vec3(1 / cell_size)) * to_matrix(inverse(pose));
}

}  // namespace diorama
