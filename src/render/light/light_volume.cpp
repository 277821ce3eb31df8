#include "render/light/light_volume.h"

#include <algorithm>
#include <bit>

#include "render/color.h"
#include "render/light/light_transport.h"

namespace diorama {
namespace {

using Texel = glm::u8vec4;

constexpr float texel_range = 1.5F;  // The light that 255 stands for; shaders/light.glsl has the same.
// Even where light is the same from all sides, faces that look different ways have to differ.
constexpr std::array<float, face_count> face_shades{0.84F, 0.92F, 1, 0.95F, 1.03F, 0.77F};

// The eye adapts to a range of light that a screen cannot show. So the dark is filled in, and the bright
// saturates: a cellar and a terrace are both readable in one picture.
Texel to_texel(vec4 light, int face) {
    constexpr vec3 fill{0.62F, 0.61F, 0.61F};
    constexpr float half_lit = 0.14F;
    const float level = luminance(light);
    const float lit = level / (level + half_lit);
    const float open = light.a;
    const vec3 shown = fill * ((1 - lit) * (0.2F + 0.8F * open)) + vec3(light) * ((0.55F + 0.55F * open) / (level + half_lit));
    return {glm::min(shown * (face_shades[face] * 255 / texel_range) + 0.5F, 255.0F), 255};
}

int brightness(Texel texel) {
    return texel.r + texel.g + texel.b;
}

// Air is what lies within a short way of a roomy place. The rest is the inside of walls and furniture.
std::vector<bool> find_air(const LightGrid& grid, const FaceLight& light) {
    constexpr float roomy = 0.78F;
    constexpr float short_way = 2;
    std::vector<bool> air(grid.cells.size());
    std::vector<int> front;
    for (int i = 0; i < std::ssize(air); ++i) {
        float open = 0;
        for (const auto& face : light) open += face[i].a / face_count;
        air[i] = open > roomy;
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
// a solid takes the light of the air beside it; where there is air on both sides, the darker side wins.
void seal_walls(std::span<Texel> slab, int face, const LightGrid& grid, const std::vector<bool>& air) {
    const std::vector<Texel> before(slab.begin(), slab.end());
    std::vector<bool> has_light = air;
    for (int i = 0; i < std::ssize(slab); ++i) {
        const GridCell cell = grid.cells[i];
        if (cell.walls == 0 || !air[i]) continue;
        // Each set of its walls leads to one cell: across a face, an edge or a corner.
        const unsigned walls = cell.walls & ~(1U << face);
        for (unsigned some = walls; some != 0; some = (some - 1) & walls) {
            int beyond = i;
            for (unsigned left = some; left != 0; left &= left - 1) beyond += grid.step_through(std::countr_zero(left));
            if (!has_light[beyond] || brightness(before[i]) < brightness(slab[beyond])) slab[beyond] = before[i];
            has_light[beyond] = true;
        }
    }
    // The cell right behind a surface repeats the one before it, whatever it holds.
    for (int count = 0; count < std::ssize(slab); ++count) {
        const int i = face % 2 == 0 ? static_cast<int>(slab.size()) - 1 - count : count;
        if (grid.cells[i].walled(face) && has_light[i + grid.step_through(face)]) {
            slab[i] = slab[i + grid.step_through(face)];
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
            if (z == 0 || y == 0 || z == grid.size.z - 1 || y == grid.size.y - 1) std::fill(row.begin(), row.end(), open_air);
        }
    }
}

}  // namespace

void LightVolume::bake(std::span<const SceneItem> items, const quat& axes, vec3 toward_sun, const QualityBudget& budget) {
    LightGrid grid = LightGrid::around(items, axes, budget.light_cells);
    // Cells as large as furniture would only stain the walls, so a vast scene gets even light.
    const float evenness = glm::smoothstep(0.5F, 1.2F, grid.cell_size);
    const FaceLight light = transport_light(grid, find_lamps(items), toward_sun, budget.light_passes);
    const auto open_air = open_air_light(grid, toward_sun);
    const std::vector<bool> air = find_air(grid, light);

    bind();
    set_clamped_filter(GL_TEXTURE_3D, GL_LINEAR);
    const ivec3 size = grid.size;
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, size.x, size.y, size.z * face_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    std::vector<Texel> slab(grid.cells.size());
    for (int face = 0; face < face_count; ++face) {
        for (std::size_t i = 0; i < slab.size(); ++i) {
            slab[i] = to_texel(glm::mix(light[face][i], open_air[face], evenness), face);
        }
        seal_walls(slab, face, grid, air);
        open_the_border(slab, grid, to_texel(open_air[face], face));
        glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, size.z * face, size.x, size.y, size.z, GL_RGBA, GL_UNSIGNED_BYTE, slab.data());
    }
    cell_from_world_ = grid.from_world();
    axes_from_world_ = glm::mat3_cast(glm::conjugate(grid.pose.rotation));
    size_ = size;
}

void LightVolume::set_uniforms(Program& program) const {
    program.set("u_cell_from_world", cell_from_world_);
    program.set("u_axes_from_world", axes_from_world_);
    program.set("u_last_cell", size_ - 1.0F);
    program.set("u_cell_extent", 1.0F / (size_ * vec3(1, 1, face_count)));
}

}  // namespace diorama
