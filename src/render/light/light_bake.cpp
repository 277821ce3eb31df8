#include "render/light/light_bake.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "core/tasks.h"
#include "render/color.h"
#include "render/light/gate_shade.h"
#include "render/light/light_transport.h"

namespace diorama {
namespace {

using Texel = glm::u8vec4;

constexpr float texel_range = 1.5F;  // The light that 255 stands for; shaders/light.glsl has the same.
// Even where light is the same from all sides, faces that look different ways have to differ.
constexpr std::array<vec3, face_count> face_shades{vec3(0.92F, 0.91F, 0.89F), vec3(1.02F, 1, 0.97F),
                                                   vec3(1.06F, 1.03F, 0.98F), vec3(1.3F, 1.29F, 1.27F),
                                                   vec3(1.16F, 1.14F, 1.1F),  vec3(0.81F, 0.8F, 0.8F)};

// The eye adapts to a range of light that a screen cannot show. So the dark is filled in, and the bright
// saturates: a cellar and a terrace are both readable in one picture. What that takes from the contrast
// between the lit and the shaded side of a thing is given back, from the mean light `around` the place.
Texel to_texel(vec4 light, float around, int face) {
    constexpr float brightest_shown = 1.45F;
    constexpr float half_lit = 0.45F;
    constexpr float dusk = 0.04F;  // Below this, the direction of light matters less and less.
    const float level = luminance(light);
    const float fill = 0.72F + 0.2F * dusk / (around + dusk);
    const vec3 adapted = (fill * half_lit + brightest_shown * vec3(light)) / (level + half_lit);
    const float contrast = std::clamp(0.27F + 0.73F * (level + dusk) / (around + dusk), 0.6F, 1.2F);
    const float occlusion = 0.46F + 0.54F * light.a * light.a * light.a;
    const float room_for_sun = 1 - 0.3F * glm::smoothstep(0.3F, 0.8F, around);
    const vec3 shown = adapted * face_shades[face] * (contrast * occlusion * room_for_sun);
    return {glm::min(shown * (255 / texel_range) + 0.5F, 255.0F), 255};
}

int brightness(Texel texel) {
    return texel.r + texel.g + texel.b;
}

// In the proportions 1, 2, 1. Two channels at a time have room to be summed in one word.
Texel blend_three(Texel last, Texel middle, Texel next) {
    constexpr std::uint32_t even_bytes = 0x00FF00FF;
    const auto mean = [&](int shift) {
        const auto half = [&](Texel texel) {
            return std::bit_cast<std::uint32_t>(texel) >> shift & even_bytes;
        };
        return ((half(last) + 2 * half(middle) + half(next) + 0x00020002) >> 2 & even_bytes) << shift;
    };
    return std::bit_cast<Texel>(mean(0) | mean(8));
}

// Takes the steps out of the shade beside a slanted or curved surface. No light crosses a wall.
void blur(std::span<Texel> slab, const LightGrid& grid) {
    std::vector<Texel> copy;
    for (int round = 0; round < 6; ++round) {
        const int axis = round % 3;
        copy.assign(slab.begin(), slab.end());
        const std::span<const Texel> before = copy;
        const std::span<const GridCell> cells = grid.cells;
        const int stride = grid.strides()[axis];
        for (int i = stride; i + stride < std::ssize(slab); ++i) {
            slab[i] = blend_three(before[cells[i].walled(face_of(axis, true)) ? i : i - stride], before[i],
                                  before[cells[i].walled(face_of(axis, false)) ? i : i + stride]);
        }
    }
}

// A gate that turns makes a wall which runs through it look another way, and so gives it another of
// `face_shades`. Toward the gate, each side's shade goes half the way to the other's.
void meet_shade_beyond(std::span<Texel> slab, int face, const LightGrid& grid, const Gate& gate) {
    vec3 way(0);
    way[face / 2] = face % 2 == 0 ? 1 : -1;
    way = grid.pose.direction(way);
    const vec3 turned = grid.pose.local_direction(gate.map.direction(way));
    vec3 beyond(0);
    for (int axis = 0; axis < 3; ++axis)
        beyond += turned[axis] * turned[axis] * face_shades[face_of(axis, turned[axis] < 0)];
    const Opening& entry = gate.entry;
    const float across = glm::dot(way, entry.normal());
    const vec3 change = (beyond / face_shades[face] - 1.0F) * (1 - across * across) / 2.0F;
    if (max_component(glm::abs(change)) < 0.005F) return;
    tint_toward(slab, grid, entry, change);
}

// A cell counts as air if it is near open space. All others are inside walls or furniture.
std::vector<bool> find_air(const LightGrid& grid, std::span<const vec2> around) {
    constexpr float roomy = 0.78F;
    constexpr float short_way = 2;
    std::vector<bool> air(grid.cells.size());
    std::vector<int> front;
    for (int i = 0; i < std::ssize(air); ++i) {
        air[i] = around[i].y > roomy;
        if (air[i]) front.push_back(i);
    }
    for (int steps = static_cast<int>(short_way / grid.cell_size); steps > 0; --steps) {
        for (const int i : std::exchange(front, {})) {
            for (int face = 0; face < face_count; ++face) {
                const int next = i + grid.step_through(face);
                if (grid.cells[i].walled(face) || next < 0 || next >= std::ssize(air) || air[next]) continue;
                air[next] = true;
                front.push_back(next);
            }
        }
    }
    return air;
}

// Filtering blends the cells on both sides of a wall, so those beyond it must not differ much. The inside of
// a solid takes the light of the air beside it; where there is air on both sides, the side with a gate wins,
// or else indoors, or else the darker.
// Returns which cells have light now.
std::vector<bool> seal_walls(std::span<Texel> slab, int face, const LightGrid& grid, const GateLinks& links,
                             const std::vector<bool>& air, std::span<const vec2> around) {
    constexpr float outdoors = 0.3F;
    const std::vector<Texel> before(slab.begin(), slab.end());
    // The lowest wins. A cell that looks straight at a wall is dark, but stands for no visible surface.
    const auto rank = [&](int i) {
        return std::tuple(grid.cells[i].walled(face), !links.is_at_gate(grid, i), around[i].x > outdoors,
                          brightness(before[i]));
    };
    std::vector<int> sources(slab.size());
    std::iota(sources.begin(), sources.end(), 0);
    std::vector<bool> has_light = air;
    for (int i = 0; i < std::ssize(slab); ++i) {
        const GridCell cell = grid.cells[i];
        if (cell.walls == 0 || !air[i]) continue;
        // Each set of its walls leads to one cell: across a face, an edge or a corner.
        const unsigned walls = cell.walls & ~(1U << face);
        for (unsigned some = walls; some != 0; some = (some - 1) & walls) {
            int beyond = i;
            for (unsigned left = some; left != 0; left &= left - 1)
                beyond += grid.step_through(std::countr_zero(left));
            if (has_light[beyond] && rank(i) >= rank(sources[beyond])) continue;
            slab[beyond] = before[i];
            sources[beyond] = i;
            has_light[beyond] = true;
        }
    }
    return has_light;
}

// Soft light creeps in under furniture from the sides, which leaves it seeming to float. So what looks up
// is shaded by whatever is close above it, and that shade spreads a cell or two past the edge.
void shade_from_above(std::span<Texel> slab, const LightGrid& grid) {
    constexpr float reach = 1.3F;
    const float strength = 0.5F * (1 - glm::smoothstep(0.25F, 0.4F, grid.cell_size));
    const ivec3 strides = grid.strides();
    const int count = static_cast<int>(slab.size());
    std::vector<float> cover(slab.size());
    for (int i = count - strides.y - 1; i >= 0; --i) {
        const bool covered = grid.cells[i].walled(face_of(1, false));
        cover[i] = covered ? 1 : std::max(cover[i + strides.y] - grid.cell_size / reach, 0.0F);
    }
    for (float& value : cover) value = glm::smoothstep(0.0F, 0.7F, value);
    for (const int stride : {strides.x, strides.z}) {
        const std::vector<float> before = cover;
        for (int i = stride; i + stride < count; ++i)
            cover[i] = (before[i - stride] + 2 * before[i] + before[i + stride]) / 4;
    }
    for (int i = 0; i < count; ++i) slab[i] = vec4(slab[i]) * (1 - strength * cover[i]) + 0.5F;
}

// The cell right behind a surface repeats the one before it, whatever it holds. So does one in a dent: a
// rough wall has many, and each would be a dark spot.
void back_surfaces(std::span<Texel> slab, int face, const LightGrid& grid, std::vector<bool> has_light) {
    for (int count = 0; count < std::ssize(slab); ++count) {
        const int i = face % 2 == 0 ? static_cast<int>(slab.size()) - 1 - count : count;
        const GridCell cell = grid.cells[i];
        const bool in_dent = cell.walled(face ^ 1) && std::popcount(cell.walls) > 1;
        const int ahead = i + grid.step_through(face);
        if ((cell.walled(face) || in_dent) && ahead >= 0 && ahead < std::ssize(slab) && has_light[ahead]) {
            slab[i] = slab[ahead];
            has_light[i] = true;
        }
    }
}

// The outermost cells stand for all that lies outside the grid.
void open_the_border(std::span<Texel> slab, const LightGrid& grid, Texel open_air) {
    for (int z = 0; z < grid.size.z; ++z) {
        for (int y = 0; y < grid.size.y; ++y) {
            const auto row = slab.subspan(grid.index({0, y, z}), grid.size.x);
            row.front() = row.back() = open_air;
            if (z == 0 || y == 0 || z == grid.size.z - 1 || y == grid.size.y - 1)
                std::ranges::fill(row, open_air);
        }
    }
}

}  // namespace

BakedLight bake_light(const LightGrid& grid, std::span<const Lamp> lamps, std::span<const Gate> gates,
                      vec3 toward_sun, int passes) {
    const GateLinks links(grid, gates);
    FaceLight light = transport_light(grid, lamps, links, toward_sun, passes);
    for (std::vector<vec4>& slab : light) links.repeat_behind(grid, std::span(slab));
    const auto open_air = open_air_light(grid, toward_sun);

    const std::size_t count = grid.cells.size();
    std::vector<vec2> around(count);  // The mean over the faces, of light and of openness.
    float around_in_the_open = 0;
    for (int face = 0; face < face_count; ++face) {
        for (std::size_t i = 0; i < count; ++i)
            around[i] += vec2(luminance(light[face][i]), light[face][i].a) / static_cast<float>(face_count);
        around_in_the_open += luminance(open_air[face]) / face_count;
    }
    const std::vector<bool> air = find_air(grid, around);
    // Cells as large as furniture would only stain the walls, so a vast scene gets even light.
    const float evenness = glm::smoothstep(0.5F, 1.2F, grid.cell_size);

    BakedLight baked{grid.from_world(), grid.pose.rotation, grid.size, std::vector<Texel>(count * face_count),
                     glm::smoothstep(0.3F, 0.6F, grid.cell_size)};
    parallel_for(face_count, [&](int face) {
        const auto slab = std::span(baked.texels).subspan(count * face, count);
        for (std::size_t i = 0; i < count; ++i) {
            slab[i] = to_texel(glm::mix(light[face][i], open_air[face], evenness),
                               glm::mix(around[i].x, around_in_the_open, evenness), face);
        }
        blur(slab, grid);
        for (const Gate& gate : gates) meet_shade_beyond(slab, face, grid, gate);
        links.repeat_behind(grid, slab);
        std::vector<bool> has_light = seal_walls(slab, face, grid, links, air, around);
        if (face == face_of(1, false)) shade_from_above(slab, grid);
        back_surfaces(slab, face, grid, std::move(has_light));
        open_the_border(slab, grid, to_texel(open_air[face], around_in_the_open, face));
    });
    even_out_scaled_gates(baked.texels, grid, links);
    return baked;
}

}  // namespace diorama
