#include "render/light/gate_shade.h"

#include <algorithm>

namespace diorama {
namespace {

/// The shade of a surface that looks this way, where it would meet the opening's edge.
vec3 shade_at_edge(std::span<const glm::u8vec4> texels, const LightGrid& grid, const Opening& opening,
                   vec3 way) {
    const float inside = 0.7F * grid.cell_size;
    const vec2 edge = -vec2(opening.pose.local_direction(way)) * glm::max(opening.half_size - inside, 0.0F);
    const vec3 place = grid.pose.local_point(opening.pose.point({edge, inside})) / grid.cell_size;
    const std::size_t cell = grid.index(glm::clamp(ivec3(glm::round(place)), ivec3(0), grid.size - 1));
    const vec3 in_grid = grid.pose.local_direction(way);
    vec3 shade(1);  // Never 0, since it is divided by.
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t slab = face_of(axis, in_grid[axis] < 0);
        shade += in_grid[axis] * in_grid[axis] * vec3(texels[slab * grid.cells.size() + cell]);
    }
    return shade;
}

}  // namespace

void tint_toward(std::span<glm::u8vec4> slab, const LightGrid& grid, const Opening& entry, vec3 change) {
    const float depth = 3 * std::min(entry.half_size.x, entry.half_size.y);
    const float fringe = 3 * grid.cell_size;
    const auto [low, high] =
        cells_around(grid, entry.pose * Obb{{{0, 0, depth / 2}}, {entry.half_size + fringe, depth / 2}});
    const Pose from_grid = inverse(entry.pose) * grid.pose;
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec3 local = from_grid.point(vec3(x, y, z) * grid.cell_size);
                if (local.z < 0) continue;
                const float aside = glm::length(glm::max(glm::abs(vec2(local)) - entry.half_size, 0.0F));
                const float weight = (1 - glm::smoothstep(0.0F, depth, local.z)) *
                                     (1 - glm::smoothstep(fringe / 3, fringe, aside));
                glm::u8vec4& texel = slab[grid.index({x, y, z})];
                texel = {glm::min(vec3(texel) * (1.0F + weight * change) + 0.5F, 255.0F), 255};
            }
        }
    }
}

void even_out_scaled_gates(std::span<glm::u8vec4> texels, const LightGrid& grid, const GateLinks& links) {
    struct Tint {
        const Opening* entry;
        int face;
        vec3 change;
    };
    std::vector<Tint> tints;
    for (const Gate& gate : links.gates()) {
        for (int face = 0; gate.map.scale != 1 && face < face_count; ++face) {
            vec3 way(0);
            way[face / 2] = face % 2 == 0 ? 1 : -1;
            way = grid.pose.direction(way);
            if (std::abs(glm::dot(way, gate.entry.normal())) > 0.7F) continue;
            const vec3 ratio = shade_at_edge(texels, grid, gate.exit, gate.map.direction(way)) /
                               shade_at_edge(texels, grid, gate.entry, way);
            tints.push_back({&gate.entry, face, glm::sqrt(glm::clamp(ratio, 0.3F, 1 / 0.3F)) - 1.0F});
        }
    }
    for (const auto& [entry, face, change] : tints) {
        const auto slab = texels.subspan(grid.cells.size() * face, grid.cells.size());
        tint_toward(slab, grid, *entry, change);
        links.repeat_behind(grid, slab);
    }
}

}  // namespace diorama
