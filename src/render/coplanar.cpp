#include "render/coplanar.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

namespace diorama {
namespace {

constexpr float least_face_area = 0.002F;
constexpr float plane_step = 0.0005F;
constexpr float least_overlap = 0.002F;

/// The direction of a normal, in coarse steps, and the plane's offset in steps of `plane_step`.
using PlaneKey = std::pair<std::array<int, 3>, std::int64_t>;

/// The triangles that one surface has in one plane.
struct Patch {
    std::size_t surface = 0;
    Aabb bounds;
};

using Patches = std::map<PlaneKey, std::vector<Patch>>;

// Returns the surface's area.
float add_patches(const SceneItem& entry, const GpuSurface& surface, std::size_t number, Patches& patches) {
    float area = 0;
    const auto add = [&](const Triangle& triangle) {
        const vec3 normal = triangle.area_normal();
        const float length = glm::length(normal);
        if (!(length > 2 * least_face_area) || !std::isfinite(length)) return;
        area += length / 2;
        const glm::ivec3 way = glm::round(normal * (32 / length));
        auto& in_plane = patches[{{way.x, way.y, way.z},
                                  std::llround(glm::dot(normal, triangle.a) / length / plane_step)}];
        if (in_plane.empty() || in_plane.back().surface != number) in_plane.push_back({number});
        in_plane.back().bounds.add(triangle.bounds());
    };
    const float scale = max_component(glm::abs(entry.item->scale));
    for (const Chunk& chunk : surface.chunks) {
        if (chunk.largest_facet * scale * scale > least_face_area / 2)
            for_each_triangle(entry, {&chunk, 1}, mat4(1), add);
    }
    return area;
}

// Patches that only meet along an edge overlap on one axis at most.
bool share_area(const Aabb& a, const Aabb& b) {
    const vec3 common = glm::min(a.max, b.max) - glm::max(a.min, b.min);
    const glm::ivec3 wide = glm::greaterThan(common, vec3(least_overlap));
    return a.grown(least_overlap).overlaps(b) && wide.x + wide.y + wide.z >= 2;
}

std::vector<std::vector<std::size_t>> find_rivals(const Patches& patches, std::size_t surface_count) {
    std::vector<std::vector<std::size_t>> rivals(surface_count);
    for (const auto& [plane, own] : patches) {
        std::vector<Patch> all = own;
        // Rounding may have put one plane under two keys.
        if (const auto next = patches.find({plane.first, plane.second + 1}); next != patches.end()) {
            all.insert(all.end(), next->second.begin(), next->second.end());
        }
        std::ranges::sort(all, {}, [](const Patch& patch) { return patch.bounds.min.x; });
        for (auto a = all.begin(); a != all.end(); ++a) {
            for (auto b = a + 1; b != all.end() && b->bounds.min.x <= a->bounds.max.x + least_overlap; ++b) {
                if (a->surface == b->surface || !share_area(a->bounds, b->bounds)) continue;
                rivals[a->surface].push_back(b->surface);
                rivals[b->surface].push_back(a->surface);
            }
        }
    }
    return rivals;
}

}  // namespace

std::vector<std::uint8_t> find_layers(std::span<const SceneItem> items) {
    Patches patches;
    std::vector<float> areas;
    for (const SceneItem& entry : items) {
        if (!entry.item->fixed) continue;
        for (const GpuSurface& surface : entry.surfaces())
            areas.push_back(add_patches(entry, surface, areas.size(), patches));
    }
    const auto rivals = find_rivals(patches, areas.size());
    std::vector<std::size_t> order(areas.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t surface) { return areas[surface]; });

    std::vector<std::uint8_t> layers(areas.size());
    std::vector<unsigned> taken(areas.size());  // A bit for each layer that a larger rival has.
    for (const std::size_t surface : order) {
        // If the layers run out, any free one still prevents z-fighting.
        auto layer = static_cast<int>(std::bit_width(taken[surface]));
        if (layer > max_layer) layer = std::min(std::countr_one(taken[surface]), max_layer);
        layers[surface] = static_cast<std::uint8_t>(layer);
        for (const std::size_t rival : rivals[surface]) taken[rival] |= 1U << layer;
    }
    return layers;
}

}  // namespace diorama
