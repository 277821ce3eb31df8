// The mesh is sorted into a grid, cut into more blocks than are wanted, and those are joined again, the
// cheapest pair first. Cutting alone could not make one box of a leg that a cut through the rails has parted.
#include "techniques/placement/box_fit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "techniques/geometry/polygon.h"

namespace diorama {
namespace {

constexpr int cells_per_axis = 32;
constexpr std::size_t blocks_per_box = 4;
/// A box has to free this fraction of the volume of the mesh's bounds.
constexpr float least_gain = 0.015F;

template <typename Visit>
void for_each_finite_triangle(MeshView mesh, const Visit& visit) {
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle triangle = mesh.triangle(i);
        const vec3 sum = glm::abs(triangle.a) + glm::abs(triangle.b) + glm::abs(triangle.c);
        if (std::isfinite(sum.x + sum.y + sum.z)) visit(triangle);
    }
}

/// The bounds of what lies in one cell of a grid over the mesh.
struct MeshCell {
    glm::ivec3 index{0};
    Aabb bounds;
};

using Block = std::vector<MeshCell>;

class CellGrid {
public:
    // Shifted by an odd fraction of a cell, so that no face at a round height lies in two cells.
    explicit CellGrid(const Aabb& bounds)
        : bounds_(bounds),
          cell_size_(glm::max(bounds.size(), 1e-6F) / (cells_per_axis - 1.0F)),
          origin_(bounds.min - cell_size_ * 0.4371F) {
        for (int i = 0; i < cells_per_axis * cells_per_axis * cells_per_axis; ++i) {
            const int row = i / cells_per_axis;
            cells_.push_back({{i % cells_per_axis, row % cells_per_axis, row / cells_per_axis}});
        }
    }

    vec3 cell_size() const { return cell_size_; }

    /// Slices it along this axis and the later ones.
    void add(Polygon rest, int axis = 0, glm::ivec3 index = glm::ivec3(0)) {
        Aabb extent;
        for (const vec3 corner : rest) extent.add(glm::clamp(corner, bounds_.min, bounds_.max));
        if (extent.empty()) return;
        if (axis == 3) return cells_[slot_of(index)].bounds.add(extent);
        const auto cell_at = [&](vec3 point) {
            return std::clamp(static_cast<int>((point - origin_)[axis] / cell_size_[axis]), 0,
                              cells_per_axis - 1);
        };
        Plane border{vec3(0), 0};
        border.normal[axis] = 1;
        for (index[axis] = cell_at(extent.min); index[axis] < cell_at(extent.max); ++index[axis]) {
            border.offset = -(origin_[axis] + cell_size_[axis] * static_cast<float>(index[axis] + 1));
            add(rest.clipped(border.flipped()), axis + 1, index);
            rest = rest.clipped(border);
        }
        add(rest, axis + 1, index);
    }

    /// Without this, a closed cupboard would be worth taking apart into its faces.
    void fill_enclosed() {
        const std::vector<bool> outside = reached_from_outside();
        std::vector<glm::ivec3> enclosed;
        for (const MeshCell& cell : cells_) {
            if (cell.bounds.empty() && !outside[slot_of(cell.index)]) enclosed.push_back(cell.index);
        }
        for (const glm::ivec3 index : enclosed) {
            const vec3 corner = origin_ + cell_size_ * vec3(index);
            const Aabb whole{corner, corner + cell_size_};
            cells_[slot_of(index)].bounds = whole;
            for_each_neighbour(index, [&](std::size_t slot) {
                Aabb& skin = cells_[slot].bounds;
                if (!skin.empty()) skin.add(glm::clamp(skin.center(), whole.min, whole.max));
            });
        }
    }

    Block filled_cells() const {
        Block block = cells_;
        std::erase_if(block, [](const MeshCell& cell) { return cell.bounds.empty(); });
        return block;
    }

private:
    static std::size_t slot_of(glm::ivec3 index) {
        return index.x + cells_per_axis * (index.y + cells_per_axis * index.z);
    }

    template <typename Visit>
    static void for_each_neighbour(glm::ivec3 index, const Visit& visit) {
        for (int side = 0; side < 6; ++side) {
            glm::ivec3 next = index;
            const int moved = next[side / 2] += side % 2 == 0 ? -1 : 1;
            if (moved >= 0 && moved < cells_per_axis) visit(slot_of(next));
        }
    }

    /// The floor counts as closed, since models often have no underside.
    std::vector<bool> reached_from_outside() const {
        std::vector<bool> reached(cells_.size());
        std::vector<glm::ivec3> front;
        const auto enter = [&](std::size_t slot) {
            if (reached[slot] || !cells_[slot].bounds.empty()) return;
            reached[slot] = true;
            front.push_back(cells_[slot].index);
        };
        for (const MeshCell& cell : cells_) {
            const glm::ivec3 at = cell.index;
            if (std::min(at.x, at.z) == 0 || max_component(at) == cells_per_axis - 1) enter(slot_of(at));
        }
        while (!front.empty()) {
            const glm::ivec3 index = front.back();
            front.pop_back();
            for_each_neighbour(index, enter);
        }
        return reached;
    }

    Aabb bounds_;
    vec3 cell_size_;
    vec3 origin_;
    Block cells_;
};

/// Sheets count as having some thickness, or a board would be worth taking apart into its faces.
float padded_volume(const Aabb& box, vec3 padding) {
    const vec3 size = box.size() + padding;
    return size.x * size.y * size.z;
}

/// The bounds of some cells, layer by layer along each axis.
struct BlockLayers {
    std::array<std::array<Aabb, cells_per_axis>, 3> along;

    void add(const MeshCell& cell) {
        for (int axis = 0; axis < 3; ++axis) along[axis][cell.index[axis]].add(cell.bounds);
    }
    void add(const BlockLayers& other) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int i = 0; i < cells_per_axis; ++i) along[axis][i].add(other.along[axis][i]);
        }
    }
    Aabb bounds() const {
        Aabb all;
        for (const Aabb& layer : along[0]) all.add(layer);
        return all;
    }

    /// Its volume, less most of what slicing it would free: parting a table's top from its legs frees
    /// nothing by itself.
    float hoped_volume(vec3 padding) const {
        const Aabb all = bounds();
        const float whole = padded_volume(all, padding);
        float sliced = whole;
        for (int axis = 0; axis < 3; ++axis) {
            vec3 across = padding;
            across[axis] = 0;
            float sum = whole - padded_volume(all, across);
            for (const Aabb& layer : along[axis]) sum += layer.empty() ? 0 : padded_volume(layer, across);
            sliced = std::min(sliced, sum);
        }
        return glm::mix(whole, sliced, 0.7F);
    }
};

/// Between the cells before `first` along an axis, and the rest.
struct BlockCut {
    int axis = 0;
    int first = 0;
    float gain = 0;
};

BlockCut best_cut(const Block& block, vec3 padding) {
    BlockCut best;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<BlockLayers> slices(cells_per_axis);
        for (const MeshCell& cell : block) slices[cell.index[axis]].add(cell);
        std::vector<BlockLayers> from_here = slices;
        for (int i = cells_per_axis - 2; i >= 0; --i) from_here[i].add(from_here[i + 1]);
        const float whole = padded_volume(from_here[0].bounds(), padding);
        BlockLayers before;
        for (int first = 0; first < cells_per_axis; ++first) {
            if (slices[first].bounds().empty()) continue;
            if (!before.bounds().empty()) {
                const float gain =
                    whole - before.hoped_volume(padding) - from_here[first].hoped_volume(padding);
                if (gain > best.gain) best = {axis, first, gain};
            }
            before.add(slices[first]);
        }
    }
    return best;
}

std::vector<Aabb> cut_into_blocks(Block whole, vec3 padding, std::size_t most_blocks) {
    std::vector<BlockCut> cuts{best_cut(whole, padding)};
    std::vector<Block> blocks{std::move(whole)};
    while (blocks.size() < most_blocks) {
        const auto best = std::ranges::max_element(cuts, {}, &BlockCut::gain);
        if (best->gain <= 0) break;
        Block& block = blocks[static_cast<std::size_t>(best - cuts.begin())];
        std::array<Block, 2> halves;
        for (const MeshCell& cell : block)
            halves[cell.index[best->axis] < best->first ? 0 : 1].push_back(cell);
        *best = best_cut(halves[0], padding);
        block = std::move(halves[0]);
        cuts.push_back(best_cut(halves[1], padding));
        blocks.push_back(std::move(halves[1]));
    }
    std::vector<Aabb> bounds(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (const MeshCell& cell : blocks[i]) bounds[i].add(cell.bounds);
    }
    return bounds;
}

void join_blocks(std::vector<Aabb>& boxes, vec3 padding, std::size_t most_boxes, float cheap) {
    while (boxes.size() > 1) {
        std::tuple<float, std::size_t, std::size_t> cheapest{std::numeric_limits<float>::max(), 0, 1};
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            for (std::size_t j = i + 1; j < boxes.size(); ++j) {
                Aabb both = boxes[i];
                both.add(boxes[j]);
                const float apart = padded_volume(boxes[i], padding) + padded_volume(boxes[j], padding);
                cheapest = std::min(cheapest, {padded_volume(both, padding) - apart, i, j});
            }
        }
        const auto [cost, kept, gone] = cheapest;
        if (boxes.size() <= most_boxes && cost > cheap) return;
        boxes[kept].add(boxes[gone]);
        boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(gone));
    }
}

}  // namespace

std::vector<Obb> fit_boxes(MeshView mesh, std::size_t most_boxes) {
    Aabb bounds;
    for_each_finite_triangle(mesh, [&](const Triangle& triangle) { bounds.add(triangle.bounds()); });
    if (bounds.empty()) return {};
    CellGrid grid(bounds);
    for_each_finite_triangle(mesh, [&](const Triangle& triangle) { grid.add(Polygon(triangle)); });
    grid.fill_enclosed();

    const vec3 padding = glm::max(1.5F * grid.cell_size(), 0.01F * glm::length(bounds.size()));
    std::vector<Aabb> blocks = cut_into_blocks(grid.filled_cells(), padding, blocks_per_box * most_boxes);
    join_blocks(blocks, padding, most_boxes, least_gain * padded_volume(bounds, padding));
    std::ranges::stable_sort(blocks, std::greater(),
                             [&](const Aabb& box) { return padded_volume(box, padding); });

    std::vector<Obb> boxes;
    boxes.reserve(blocks.size());
    for (const Aabb& block : blocks)
        boxes.push_back(Obb::of({glm::max(block.min, bounds.min), glm::min(block.max, bounds.max)}));
    return boxes;
}

std::vector<Obb> box_each_mesh(std::span<const MeshView> meshes, quat axes, std::size_t most_boxes) {
    const Pose frame{vec3(0), axes};
    std::vector<Aabb> extents;
    Aabb all;
    for (const MeshView mesh : meshes) {
        Aabb extent;
        for_each_finite_triangle(mesh, [&](const Triangle& triangle) {
            for (const vec3 corner : {triangle.a, triangle.b, triangle.c})
                extent.add(frame.local_point(corner));
        });
        if (!extent.empty()) all.add(extents.emplace_back(extent));
    }
    const auto volume_of = [padding = vec3(0.01F * glm::length(all.size()))](const Aabb& box) {
        return padded_volume(box, padding);
    };
    std::ranges::stable_sort(extents, std::greater(), volume_of);
    most_boxes = std::max<std::size_t>(most_boxes, 1);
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
