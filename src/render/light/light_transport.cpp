#include "render/light/light_transport.h"

#include <algorithm>
#include <cmath>

#include "core/tasks.h"
#include "render/light/lamp_light.h"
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

/// What passes through the gates. Each round of sweeps takes what the round before brought to their far ends.
class GateLight {
public:
    GateLight(const LightGrid& grid, const GateLinks& links, vec3 toward_sun) : links_(links) {
        for (int octant = 0; octant < 8; ++octant) sky_[octant] = same_beams(sky_light(octant, toward_sun));
        Octants dark;
        dark.fill(same_beams(vec4(0)));
        brought_.assign(links.slot_count(), dark);
        bringing_ = brought_;
        for (const Gate& gate : links.gates())
            turns_.push_back(
                turn_by(glm::conjugate(grid.pose.rotation) * gate.map.rotation * grid.pose.rotation));
    }

    int slot_of(int cell) const { return links_.slot_of(cell); }
    void record(int slot, int octant, const Beams& beams) { bringing_[slot][octant] = beams; }
    void next_round() { brought_.swap(bringing_); }

    /// Replaces what comes into a cell through a face that is at a gate.
    void enter(int slot, int face, bool walled, int octant, Beams& beams) const {
        const int index = links_.faces(slot)[face];
        if (index == GateLinks::back_of_gate && !walled) {
            // The light has gone into the gate, but the space is as open as it looks.
            for (Float4& beam : beams) beam = beam * Float4(0, 0, 0, 1);
        }
        if (index < 0) return;
        const GateLink& link = links_.links()[index];
        const Octants& source = link.source < 0 ? sky_ : brought_[links_.slot_of(link.source)];
        for (int k = 0; k < 3; ++k) {
            const int turned = turns_[link.gate][3 * octant + k];
            beams[k] = source[turned / 3][turned % 3];
        }
    }

private:
    using Octants = std::array<Beams, 8>;
    /// For each of the 24 directions, the nearest to what a gate makes of it.
    using Turn = std::array<int, 24>;

    static Turn turn_by(const quat& rotation) {
        Turn turn{};
        for (int i = 0; i < std::ssize(turn); ++i) {
            vec3 way(each_axis);
            way[i % 3] += own_axis;
            for (int axis = 0; axis < 3; ++axis) way[axis] *= from_negative(i / 3, axis) ? -1 : 1;
            way = rotation * way;
            const vec3 size = glm::abs(way);
            const int octant = (way.x < 0 ? 1 : 0) + (way.y < 0 ? 2 : 0) + (way.z < 0 ? 4 : 0);
            turn[i] = 3 * octant + (size.x == max_component(size) ? 0 : size.y > size.z ? 1 : 2);
        }
        return turn;
    }

    const GateLinks& links_;
    Octants sky_;
    std::vector<Turn> turns_;
    std::vector<Octants> brought_;  ///< By slot.
    std::vector<Octants> bringing_;
};

/// Where a sweep adds up what falls on each face. With neither, it only brings light to the gates.
struct Sums {
    FaceLight* light = nullptr;
    bool bounce = false;  ///< In `Bounce::arrived`, which is all that a further pass needs.
};

void sweep_octant(const LightGrid& grid, int octant, vec4 sky, Bounce& bounce, GateLight& gates, Sums sums) {
    FaceLight* const light = sums.light;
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
                const int slot = gates.slot_of(i);
                if (slot >= 0) {
                    gates.enter(slot, faces.x, cell.walled(faces.x), octant, along_x);
                    gates.enter(slot, faces.y, cell.walled(faces.y), octant, along_y);
                    gates.enter(slot, faces.z, cell.walled(faces.z), octant, along_z);
                }
                const auto beam = [&](int k, const Beams& own) {
                    return ((along_x[k] + along_y[k] + along_z[k]) * each_axis + own[k] * own_axis) * keep +
                           gain;
                };
                const Beams here{beam(0, along_x), beam(1, along_y), beam(2, along_z)};
                along_x = here;
                along_y = here;
                along_z = here;
                if (slot >= 0) gates.record(slot, octant, here);
                if (!light && (cell.walls == 0 || !sums.bounce)) continue;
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

}  // namespace

FaceLight transport_light(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links,
                          vec3 toward_sun, int passes) {
    FaceLight light;
    parallel_for(face_count, [&](int face) { light[face].assign(grid.cells.size(), vec4(0)); });
    add_lamps(grid, lamps, links, light);
    Bounce bounce(grid);
    bounce.start_from(light);
    const vec3 sun_in_grid = grid.pose.local_direction(toward_sun);
    GateLight gates(grid, links, sun_in_grid);
    const auto sweep = [&](Sums sums) {
        // Opposite octants light different faces, so two threads never add to one sum.
        for (int pair = 0; pair < 4; ++pair) {
            parallel_for(2, [&](int side) {
                const int octant = side == 0 ? pair : 7 - pair;
                sweep_octant(grid, octant, sky_light(octant, sun_in_grid), bounce, gates, sums);
            });
        }
        gates.next_round();
    };
    for (int pass = 1; pass <= passes; ++pass) {
        bounce.reflect(grid);
        if (pass < passes) bounce.start_from(light);
        // So light crosses a gate within the pass, as it does a doorway.
        if (!links.links().empty()) sweep({});
        sweep(pass == passes ? Sums{.light = &light} : Sums{.bounce = true});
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
