#include "techniques/placement/box_fit.h"

#include <algorithm>
#include <map>

#include "techniques/geometry/polygon.h"

namespace diorama {
namespace {

constexpr int cells_per_axis = 32;
/// A split has to free this share of all the boxes' volume.
constexpr float least_gain = 0.08F;

/// The bounds of what lies in one cell of a grid over the mesh.
struct MeshCell {
    std::array<int, 3> index{};
    Aabb bounds;
};

using Block = std::vector<MeshCell>;

Block cells_of(MeshView mesh, const Aabb& bounds) {
    // Shifted by an odd share of a cell, so that no face at a round height lies in two cells.
    const vec3 cell_size = glm::max(bounds.size(), 1e-6F) / (cells_per_axis - 1.0F);
    const vec3 origin = bounds.min - cell_size * 0.4371F;
    std::map<std::array<int, 3>, Aabb> cells;

    const auto slice = [&](const auto& self, Polygon rest, int axis, std::array<int, 3> index) -> void {
        Aabb extent;
        for (const vec3 corner : rest) extent.add(glm::clamp(corner, bounds.min, bounds.max));
        if (extent.empty()) return;
        if (axis == 3) return cells[index].add(extent);
        const auto cell_at = [&](vec3 point) {
            return std::clamp(static_cast<int>((point - origin)[axis] / cell_size[axis]), 0,
                              cells_per_axis - 1);
        };
        Plane border{vec3(0), 0};
        border.normal[axis] = 1;
        for (index[axis] = cell_at(extent.min); index[axis] < cell_at(extent.max); ++index[axis]) {
            border.offset = -(origin[axis] + cell_size[axis] * static_cast<float>(index[axis] + 1));
            self(self, rest.clipped(border.flipped()), axis + 1, index);
            rest = rest.clipped(border);
        }
        self(self, rest, axis + 1, index);
    };
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) slice(slice, Polygon(mesh.triangle(i)), 0, {});

    Block block;
    for (const auto& [index, extent] : cells) block.push_back({index, extent});
    return block;
}

Aabb block_bounds(const Block& block) {
    Aabb bounds;
    for (const MeshCell& cell : block) bounds.add(cell.bounds);
    return bounds;
}

/// Between the cells before `first` along an axis, and the rest.
struct BlockCut {
    int axis = 0;
    int first = 0;
    float gain = 0;
};

std::array<Block, 2> halves_of(const Block& block, const BlockCut& cut) {
    std::array<Block, 2> halves;
    for (const MeshCell& cell : block) halves[cell.index[cut.axis] < cut.first ? 0 : 1].push_back(cell);
    return halves;
}

/// Sheets count as having some thickness, or a closed box would be worth taking apart into its faces.
float padded_volume(const Aabb& box, vec3 padding) {
    const vec3 size = box.size() + padding;
    return size.x * size.y * size.z;
}

/// Every cut that leaves something on both sides, with the volume that it frees.
std::vector<BlockCut> cuts_of(const Block& block, vec3 padding) {
    const float whole = padded_volume(block_bounds(block), padding);
    std::vector<BlockCut> cuts;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Aabb, cells_per_axis> layers;
        for (const MeshCell& cell : block) layers[cell.index[axis]].add(cell.bounds);
        std::array<Aabb, cells_per_axis> from_here = layers;
        for (int i = cells_per_axis - 2; i >= 0; --i) from_here[i].add(from_here[i + 1]);
        Aabb before;
        for (int first = 0; first < cells_per_axis; ++first) {
            if (!before.empty() && !layers[first].empty()) {
                const float parts = padded_volume(before, padding) + padded_volume(from_here[first], padding);
                cuts.push_back({axis, first, whole - parts});
            }
            before.add(layers[first]);
        }
    }
    return cuts;
}

/// Judged with the cuts that it opens up: parting a table's top from its legs frees nothing by itself.
BlockCut best_cut(const Block& block, vec3 padding) {
    BlockCut best;
    for (BlockCut cut : cuts_of(block, padding)) {
        for (const Block& half : halves_of(block, cut)) {
            float next = 0;
            for (const BlockCut& further : cuts_of(half, padding)) next = std::max(next, further.gain);
            cut.gain += 0.9F * next;
        }
        if (cut.gain > best.gain) best = cut;
    }
    return best;
}

}  // namespace

std::vector<Obb> fit_boxes(MeshView mesh, std::size_t most_boxes) {
    Aabb bounds;
    for (const std::uint32_t index : mesh.indices) bounds.add(mesh.positions[index]);
    if (bounds.empty()) return {};
    const vec3 padding(0.01F * glm::length(bounds.size()));

    std::vector<Block> blocks{most_boxes > 1 ? cells_of(mesh, bounds) : Block{{{}, bounds}}};
    std::vector<BlockCut> cuts{best_cut(blocks[0], padding)};
    while (blocks.size() < most_boxes) {
        float volume = 0;
        for (const Block& block : blocks) volume += padded_volume(block_bounds(block), padding);
        const auto best = std::max_element(
            cuts.begin(), cuts.end(), [](const BlockCut& a, const BlockCut& b) { return a.gain < b.gain; });
        if (best->gain <= least_gain * volume) break;
        Block& block = blocks[static_cast<std::size_t>(best - cuts.begin())];
        std::array<Block, 2> halves = halves_of(block, *best);
        *best = best_cut(halves[0], padding);
        block = std::move(halves[0]);
        cuts.push_back(best_cut(halves[1], padding));
        blocks.push_back(std::move(halves[1]));
    }

    std::vector<Obb> boxes;
    boxes.reserve(blocks.size());
    for (const Block& block : blocks) boxes.push_back(Obb::of(block_bounds(block)));
    return boxes;
}

std::vector<Obb> fit_shape(MeshView whole, std::span<const MeshView> parts, std::size_t most_boxes) {
    std::vector<Obb> together = fit_boxes(whole, most_boxes);
    if (parts.size() < 2 || parts.size() > most_boxes) return together;
    std::vector<Obb> apart;
    for (const MeshView part : parts) {
        for (const Obb& box : fit_boxes(part, most_boxes / parts.size())) apart.push_back(box);
    }
    const auto volume_of = [](std::span<const Obb> boxes) {
        float volume = 0;
        for (const Obb& box : boxes) volume += padded_volume(box.bounds(), vec3(0));
        return volume;
    };
    return volume_of(apart) <= volume_of(together) ? apart : together;
}

std::vector<Obb> box_each_mesh(std::span<const MeshView> meshes, quat axes, std::size_t most_boxes) {
    const Pose frame{vec3(0), axes};
    std::vector<Aabb> extents;
    Aabb all;
    for (const MeshView mesh : meshes) {
        Aabb extent;
        for (const std::uint32_t index : mesh.indices) extent.add(frame.local_point(mesh.positions[index]));
        if (!extent.empty()) all.add(extents.emplace_back(extent));
    }
    const auto volume_of = [padding = vec3(0.01F * glm::length(all.size()))](const Aabb& box) {
        return padded_volume(box, padding);
    };
    std::ranges::stable_sort(extents, std::greater(), volume_of);
    while (extents.size() > most_boxes) {
        const Aabb smallest = extents.back();
        extents.pop_back();
        std::ranges::min_element(std::span(extents).first(most_boxes), {}, [&](Aabb box) {
            const float before = volume_of(box);
            box.add(smallest);
            return volume_of(box) - before;
        })->add(smallest);
    }
    std::vector<Obb> boxes;
    boxes.reserve(extents.size());
    for (const Aabb& extent : extents) boxes.push_back(frame * Obb::of(extent));
    return boxes;
}

}  // namespace diorama
