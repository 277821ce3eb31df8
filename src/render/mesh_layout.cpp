#include "render/mesh_layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "render/shells.h"
#include "techniques/room/detail/scenery.h"

namespace diorama {
namespace {

constexpr std::uint32_t triangles_per_chunk = 256;
constexpr std::uint32_t triangles_per_panel = 64;
constexpr std::size_t least_sorted_triangles = 100 * triangles_per_chunk;
constexpr float least_panel_facet = 0.05F;  // Square metres.
constexpr float thickest_pane = 0.05F;
constexpr float least_room_side = 2;
// A larger model would wait too long for them.
constexpr std::size_t most_triangles_with_shells = 300'000;

/// Triangles, by their number in the model.
using TriangleList = std::vector<std::uint32_t>;

// Empty, or a flag for each triangle.
std::vector<bool> find_sky(const Model& model) {
    constexpr float least_sky_height = 8;
    if (model.bounds.size().y < least_sky_height) return {};
    const auto kept = surveying::without_scenery(model.mesh(), 0);
    if (!kept) return {};
    std::vector<bool> sky(model.mesh().triangle_count());
    Aabb scenery;
    Aabb rest;
    auto next = kept->begin();
    for (std::size_t i = 0; i < sky.size(); ++i) {
        sky[i] = next == kept->end() || !std::equal(next, next + 3, &model.indices[3 * i]);
        if (!sky[i]) next += 3;
        (sky[i] ? scenery : rest).add(model.mesh().triangle(i).bounds());
    }
    // The sides of a slab of ground are scenery too, but no sky.
    return scenery.max.y > rest.center().y ? sky : std::vector<bool>();
}

class LayoutBuilder {
public:
    explicit LayoutBuilder(const Model& model) : model_(model) {
        layout_.indices.reserve(model.indices.size());
    }

    MeshLayout build() && {
        const std::vector<bool> sky = find_sky(model_);
        for (const Part& part : model_.parts) {
            auto& surfaces = layout_.parts.emplace_back();
            for (const Surface& surface : part.surfaces) {
                std::array<TriangleList, 2> lists;
                lists[0].reserve(surface.index_count / 3);
                for (std::uint32_t i = surface.first_index / 3;
                     3 * i < surface.first_index + surface.index_count; ++i)
                    lists[!sky.empty() && sky[i] ? 1 : 0].push_back(i);
                for (const bool is_sky : {false, true}) {
                    if (lists[is_sky].empty()) continue;
                    surfaces.push_back(
                        add_surface(std::move(lists[is_sky]), model_.materials[surface.material]));
                    surfaces.back().is_sky = is_sky;
                }
            }
        }
        return std::move(layout_);
    }

private:
    /// A normal and the distance from the origin, in steps.
    using PanelKey = std::array<int, 4>;

    /// Perpendicular to it on the side of its normals, and twice as long as its area.
    vec3 facing(std::uint32_t triangle) const {
        const vec3 across = model_.mesh().triangle(triangle).area_normal();
        return is_wound_against_normals(triangle, across) ? -across : across;
    }

    bool is_wound_against_normals(std::uint32_t triangle, vec3 area_normal) const {
        const std::uint32_t* corner = &model_.indices[3 * triangle];
        const auto& normals = model_.normals;
        return glm::dot(area_normal, normals[corner[0]] + normals[corner[1]] + normals[corner[2]]) < 0;
    }

    std::optional<PanelKey> key_of(std::uint32_t triangle) const {
        const vec3 normal = glm::normalize(facing(triangle));
        const float offset = glm::dot(normal, model_.mesh().triangle(triangle).a - model_.bounds.center());
        // The odd fractions keep round numbers away from the steps.
        const vec4 steps = glm::floor(vec4(normal * 512.0F, offset * 500) + 0.43F);
        if (!glm::all(glm::lessThan(glm::abs(steps), vec4(1e9F)))) return std::nullopt;
        return PanelKey{int(steps.x), int(steps.y), int(steps.z), int(steps.w)};
    }

    // Each large triangle starts a panel, which then collects all triangles in its plane.
    std::map<PanelKey, TriangleList> take_panels(TriangleList& triangles) const {
        std::map<PanelKey, TriangleList> panels;
        for (const std::uint32_t triangle : triangles) {
            const vec3 across = model_.mesh().triangle(triangle).area_normal();
            if (!(glm::dot(across, across) > 4 * least_panel_facet * least_panel_facet)) continue;
            if (const auto key = key_of(triangle)) panels[*key];
        }
        if (panels.empty()) return panels;
        std::erase_if(triangles, [&](std::uint32_t triangle) {
            const auto key = key_of(triangle);
            const auto panel = key ? panels.find(*key) : panels.end();
            if (panel != panels.end()) panel->second.push_back(triangle);
            return panel != panels.end();
        });
        return panels;
    }

    // A scan often comes in long strips, which no view could cull. This is a counting sort along a Z-order
    // curve.
    void sort_by_place(TriangleList& triangles) const {
        constexpr std::uint32_t cells_along = 32;
        const float cells_per_unit = cells_along / std::max(max_component(model_.bounds.size()), 1e-30F);
        std::array<std::uint16_t, cells_along> spread{};  // Each bit moved to three times its place.
        for (std::uint32_t i = 1; i < cells_along; ++i) spread[i] = spread[i / 2] * 8 + i % 2;
        std::vector<std::uint16_t> cells(triangles.size());
        std::vector<std::uint32_t> starts(cells_along * cells_along * cells_along + 1);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const vec3 place =
                (model_.positions[model_.indices[3 * triangles[i]]] - model_.bounds.min) * cells_per_unit;
            const auto bits = [&](float along) {
                return spread[along > 0 ? int(std::min(along, cells_along - 1.0F)) : 0];
            };
            cells[i] = bits(place.x) + 2 * bits(place.y) + 4 * bits(place.z);
            ++starts[cells[i] + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        TriangleList sorted(triangles.size());
        for (std::size_t i = 0; i < triangles.size(); ++i) sorted[starts[cells[i]]++] = triangles[i];
        triangles = std::move(sorted);
    }

    void note_shells(const TriangleList& numbers) {
        if (model_.mesh().triangle_count() > most_triangles_with_shells) return;
        std::vector<Triangle> triangles;
        triangles.reserve(numbers.size());
        for (const std::uint32_t number : numbers) {
            Triangle& triangle = triangles.emplace_back(model_.mesh().triangle(number));
            if (is_wound_against_normals(number, triangle.area_normal())) std::swap(triangle.b, triangle.c);
        }
        const std::vector<Aabb> found = find_shells(triangles);
        shells_.resize(model_.mesh().triangle_count());
        for (std::size_t i = 0; i < numbers.size(); ++i) shells_[numbers[i]] = found[i];
    }

    bool is_in_shell(std::uint32_t triangle) const { return !shells_.empty() && !shells_[triangle].empty(); }

    Chunk add_chunk(std::span<const std::uint32_t> triangles) {
        std::vector<std::uint32_t>& indices = layout_.indices;
        Chunk chunk{static_cast<std::uint32_t>(indices.size()),
                    static_cast<std::uint32_t>(3 * triangles.size())};
        indices.resize(indices.size() + chunk.index_count);
        const bool in_shells =
            std::ranges::all_of(triangles, [&](std::uint32_t i) { return is_in_shell(i); });
        std::uint32_t* out = &indices[chunk.first_index];
        for (const std::uint32_t number : triangles) {
            const Triangle triangle = model_.mesh().triangle(number);
            const vec3 across = triangle.area_normal();
            const int flip = is_wound_against_normals(number, across) ? 1 : 0;
            for (const int corner : {0, 1 + flip, 2 - flip}) *out++ = model_.indices[3 * number + corner];
            chunk.bounds.add(triangle.bounds());
            if (in_shells) chunk.shells.add(shells_[number]);
            const float area = glm::length(across) / 2;
            chunk.area += area;
            chunk.largest_facet = std::max(chunk.largest_facet, area);
        }
        return chunk;
    }

    Chunk add_panel(std::span<const std::uint32_t> triangles) {
        Chunk chunk = add_chunk(triangles);
        vec3 sum(0);
        for (const std::uint32_t triangle : triangles) sum += facing(triangle);
        const vec3 normal = glm::normalize(sum);
        chunk.normal = normal;
        chunk.shaded_flat = std::all_of(
            layout_.indices.begin() + chunk.first_index, layout_.indices.end(),
            [&](std::uint32_t index) { return glm::dot(model_.normals[index], normal) > 0.9999F; });
        return chunk;
    }

    // A closed surface that encloses almost no volume.
    bool is_pane(const TriangleList& triangles) const {
        const vec3 origin = model_.mesh().triangle(triangles[0]).a;
        vec3 sum(0);
        float area = 0;
        float volume = 0;
        for (const std::uint32_t triangle : triangles) {
            const vec3 across = facing(triangle) / 2.0F;
            sum += across;
            area += glm::length(across);
            volume += glm::dot(across, model_.mesh().triangle(triangle).a - origin) / 3;
        }
        return glm::length(sum) < 0.02F * area && 2 * std::abs(volume) < thickest_pane * area;
    }

    SurfaceLayout add_surface(TriangleList triangles, const Material& material) {
        SurfaceLayout surface{.material = &material, .opacity = material.opacity};
        if (material.opacity < 1 && is_pane(triangles)) surface.opacity = 1 - std::sqrt(1 - material.opacity);
        const auto count = static_cast<float>(triangles.size());
        const auto add_runs = [&](std::span<const std::uint32_t> all, std::size_t longest, auto add) {
            for (std::size_t i = 0; i < all.size(); i += longest)
                surface.chunks.push_back((this->*add)(all.subspan(i, std::min(longest, all.size() - i))));
        };
        note_shells(triangles);
        for (const auto& panel : take_panels(triangles))
            add_runs(panel.second, triangles_per_panel, &LayoutBuilder::add_panel);
        if (triangles.size() >= least_sorted_triangles) sort_by_place(triangles);
        const auto open = shells_.empty()
                              ? triangles.begin()
                              : std::stable_partition(triangles.begin(), triangles.end(),
                                                      [&](std::uint32_t i) { return is_in_shell(i); });
        add_runs({triangles.begin(), open}, triangles_per_chunk, &LayoutBuilder::add_chunk);
        add_runs({open, triangles.end()}, triangles_per_chunk, &LayoutBuilder::add_chunk);
        float flat_area = 0;
        for (const Chunk& chunk : surface.chunks) {
            if (chunk.normal) flat_area += chunk.area;
            surface.bounds.add(chunk.bounds);
            surface.area += chunk.area;
        }
        surface.facet_area = surface.area / count;
        surface.is_scan = flat_area < 0.1F * surface.area &&
                          glm::all(glm::greaterThan(surface.bounds.size(), vec3(least_room_side)));
        return surface;
    }

    const Model& model_;
    MeshLayout layout_;
    std::vector<Aabb> shells_;  ///< For each triangle, or none.
};

}  // namespace

MeshLayout lay_out_mesh(const Model& model) {
    return LayoutBuilder(model).build();
}

}  // namespace diorama
