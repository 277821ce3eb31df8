#include "render/light/light_transport.h"

#include <algorithm>
#include <cmath>

#include "core/tasks.h"
#include "render/color.h"
#include "techniques/geometry/detail/float4.h"

namespace diorama {
namespace {

// An octant has three directions, each leaning toward one axis. Their cosines, scaled to a sum of 1, weigh
// both the upwind neighbours and the faces that the light falls on.
constexpr float each_axis = 0.2231F;
constexpr float own_axis = 1 - 3 * each_axis;
constexpr float occlusion_reach = 0.55F;  // Metres, over which a wall's effect on openness falls to 1/e.

constexpr vec4 ceiling_glow{0.1F, 0.094F, 0.084F, 0};

using Beams = std::array<Float4, 3>;
using WallLight = std::array<vec4, face_count>;

Beams same_beams(const vec4& light) {
    const Float4 beam = Float4::load(&light.x);
    return {beam, beam, beam};
}

// Bit `axis` of an octant is set if its light comes from the negative side.
bool from_negative(int octant, int axis) {
    return ((octant >> axis) & 1) != 0;
}

vec4 sky_light(int octant, vec3 toward_sun) {
    if (from_negative(octant, 1)) return {0.62F, 0.6F, 0.56F, 1};
    const vec3 from(from_negative(octant, 0) ? -1 : 1, 1, from_negative(octant, 2) ? -1 : 1);
    const float sunward = std::max(glm::dot(glm::normalize(from), toward_sun), 0.0F);
    return {vec3(0.74F, 0.84F, 1) + vec3(1.1F, 0.9F, 0.6F) * sunward * sunward, 1};
}

/// The cells that have walls.
struct Bounce {
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> slots;  ///< For each cell of the grid, its place in the other three.
    std::vector<WallLight> arrived;    ///< As in `FaceLight`.
    std::vector<WallLight> sent;       ///< By each wall, into the cell.

    explicit Bounce(const LightGrid& grid) : slots(grid.cells.size()) {
        for (std::uint32_t i = 0; i < slots.size(); ++i) {
            if (grid.cells[i].walls == 0) continue;
            slots[i] = static_cast<std::uint32_t>(cells.size());
            cells.push_back(i);
        }
        arrived.resize(cells.size());
        sent.resize(cells.size());
    }

    void start_from(const FaceLight& light) {
        for (std::size_t slot = 0; slot < cells.size(); ++slot) {
            for (int face = 0; face < face_count; ++face) arrived[slot][face] = light[face][cells[slot]];
        }
    }

    void reflect(const LightGrid& grid) {
        for (std::size_t slot = 0; slot < cells.size(); ++slot) {
            const vec4 albedo(vec3(grid.cells[cells[slot]].albedo) / 255.0F, 0);
            for (int face = 0; face < face_count; ++face) sent[slot][face] = albedo * arrived[slot][face ^ 1];
            // A faint glow from every ceiling lights a closed room from above, and so gives it shadows.
            sent[slot][face_of(1, false)] +=
                ceiling_glow * glm::smoothstep(0.65F, 0.9F, arrived[slot][face_of(1, true)].a);
        }
    }
};

// Adds to `light`. Without that it adds to `bounce.arrived`, which is all that a further pass needs.
void sweep_octant(const LightGrid& grid, int octant, vec4 sky, Bounce& bounce, FaceLight* light) {
    const float kept = std::exp(-0.64F * grid.cell_size / occlusion_reach);
    const Float4 keep(1, 1, 1, kept);
    const Float4 gain(0, 0, 0, 1 - kept);
    ivec3 faces;
    ivec3 first;
    ivec3 step;
    for (int axis = 0; axis < 3; ++axis) {
        faces[axis] = face_of(axis, from_negative(octant, axis));
        first[axis] = from_negative(octant, axis) ? 0 : grid.size[axis] - 1;
        step[axis] = from_negative(octant, axis) ? 1 : -1;
    }
    std::array<vec4*, 3> lit{};
    for (int axis = 0; light && axis < 3; ++axis) lit[axis] = (*light)[faces[axis]].data();
    const Beams open = same_beams(sky);
    std::vector<Beams> last_layer(static_cast<std::size_t>(grid.size.x) * grid.size.y, open);
    std::vector<Beams> last_row;
    for (int z = 0; z < grid.size.z; ++z) {
        last_row.assign(grid.size.x, open);
        for (int y = 0; y < grid.size.y; ++y) {
            Beams along_x = open;
            int i = grid.index(first + step * ivec3(0, y, z));
            for (int x = 0; x < grid.size.x; ++x, i += step.x) {
                Beams& along_y = last_row[x];
                Beams& along_z = last_layer[y * grid.size.x + x];
                const GridCell cell = grid.cells[i];
                if (cell.walls != 0) {
                    const WallLight& sent = bounce.sent[bounce.slots[i]];
                    if (cell.walled(faces.x)) along_x = same_beams(sent[faces.x]);
                    if (cell.walled(faces.y)) along_y = same_beams(sent[faces.y]);
                    if (cell.walled(faces.z)) along_z = same_beams(sent[faces.z]);
                }
                const auto beam = [&](int k, const Beams& own) {
                    return ((along_x[k] + along_y[k] + along_z[k]) * each_axis + own[k] * own_axis) * keep +
                           gain;
                };
                const Beams here{beam(0, along_x), beam(1, along_y), beam(2, along_z)};
                along_x = here;
                along_y = here;
                along_z = here;
                if (!light && cell.walls == 0) continue;
                const Float4 shared = (here[0] + here[1] + here[2]) * (each_axis / 4);
                const auto fall_on = [&](int axis) {
                    vec4& sum = light ? lit[axis][i] : bounce.arrived[bounce.slots[i]][faces[axis]];
                    (Float4::load(&sum.x) + (shared + here[axis] * (own_axis / 4))).store(&sum.x);
                };
                fall_on(0);
                fall_on(1);
                fall_on(2);
            }
        }
    }
}

// Outward from the lamp, a cell sees as much of it as its three neighbours on that side do.
void add_lamp(const LightGrid& grid, const Lamp& lamp, std::vector<float>& seen, FaceLight& light) {
    constexpr float faintest = 0.008F;
    constexpr float lamp_size_squared = 0.2F;
    const vec3 center = grid.pose.local_point(lamp.position) / grid.cell_size;
    const float strength = luminance(lamp.intensity);
    const bool is_spot = lamp.axis != vec3(0);
    const vec3 spot_axis = grid.pose.local_direction(lamp.axis);
    const float cone_edge = std::cos(lamp.cone);
    const int reach = static_cast<int>(std::sqrt(strength / faintest) / grid.cell_size) + 1;
    const ivec3 home = glm::clamp(ivec3(glm::round(center)), ivec3(0), grid.size - 1);
    const ivec3 low = glm::max(home - reach, 0);
    const ivec3 high = glm::min(home + reach, grid.size - 1);
    const ivec3 strides = grid.strides();
    const auto outward = [&](int axis, int count) {
        return home[axis] + count <= high[axis] ? home[axis] + count : high[axis] - count;
    };
    const auto visit = [&](ivec3 at) {
        const int i = grid.index(at);
        const ivec3 away = at - home;
        const int steps = std::abs(away.x) + std::abs(away.y) + std::abs(away.z);
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (away[axis] == 0 || grid.cells[i].walled(face_of(axis, away[axis] > 0))) continue;
            sum += static_cast<float>(std::abs(away[axis])) *
                   seen[away[axis] > 0 ? i - strides[axis] : i + strides[axis]];
        }
        seen[i] = steps == 0 ? 1 : sum < 1e-3F ? 0 : sum / static_cast<float>(steps);
        if (seen[i] == 0) return;
        const vec3 toward = (center - vec3(at)) * grid.cell_size;
        const float squared = glm::dot(toward, toward) + lamp_size_squared;
        const vec3 cosines = toward / std::sqrt(squared);
        const float in_cone =
            is_spot ? glm::smoothstep(cone_edge - 0.1F, cone_edge + 0.05F, -glm::dot(cosines, spot_axis)) : 1;
        const vec4 arriving(
            lamp.intensity * (in_cone * seen[i] * std::max(1 / squared - faintest / strength, 0.0F)), 0);
        // A lamp has a size, so some of its light wraps round to what it only grazes.
        for (int face = 0; face < face_count; ++face) {
            const float weight = 0.2F + (face % 2 == 0 ? 0.8F : -0.8F) * cosines[face / 2];
            if (weight > 0) light[face][i] += arriving * weight;
        }
    };
    for (int z = 0; z <= high.z - low.z; ++z) {
        for (int y = 0; y <= high.y - low.y; ++y) {
            for (int x = 0; x <= high.x - low.x; ++x) visit({outward(0, x), outward(1, y), outward(2, z)});
        }
    }
}

}  // namespace

FaceLight transport_light(const LightGrid& grid, std::span<const Lamp> lamps, vec3 toward_sun, int passes) {
    FaceLight light;
    parallel_for(face_count, [&](int face) { light[face].assign(grid.cells.size(), vec4(0)); });
    std::vector<float> seen(grid.cells.size());
    for (const Lamp& lamp : lamps) add_lamp(grid, lamp, seen, light);
    Bounce bounce(grid);
    bounce.start_from(light);
    for (int pass = 1; pass <= passes; ++pass) {
        bounce.reflect(grid);
        if (pass < passes) bounce.start_from(light);
        // Opposite octants light different faces, so two threads never add to one sum.
        for (int pair = 0; pair < 4; ++pair) {
            parallel_for(2, [&](int side) {
                const int octant = side == 0 ? pair : 7 - pair;
                sweep_octant(grid, octant, sky_light(octant, grid.pose.local_direction(toward_sun)), bounce,
                             pass == passes ? &light : nullptr);
            });
        }
    }
    return light;
}

std::array<vec4, face_count> open_air_light(const LightGrid& grid, vec3 toward_sun) {
    std::array<vec4, face_count> light{};
    for (int octant = 0; octant < 8; ++octant) {
        const vec4 sky = sky_light(octant, grid.pose.local_direction(toward_sun));
        for (int axis = 0; axis < 3; ++axis) light[face_of(axis, from_negative(octant, axis))] += sky / 4.0F;
    }
    return light;
}

}  // namespace diorama
