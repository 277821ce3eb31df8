// Exact frustum culling of many boxes at once, with SIMD. It gives `Visibility::partial` for each box.
//
// A first pass in float tests only bounding spheres, eight at a time with AVX2. It accepts a box whose centre
// is inside and rejects one whose sphere is outside a plane, in both cases by more than the rounding error.
// The few remaining boxes go to `is_partly_inside`, so every code path gives exactly that function's answers.
//
// Boxes are in world space. The camera's conventions are those of geometry/camera.h.
//
//     BoxBatch batch;
//     for (const Obb& box : boxes) batch.add(box);
//     const BoxSet seen = find_on_screen(Frustum(camera), batch);
//     for (std::size_t i = 0; i < batch.size(); ++i) if (seen.contains(i)) draw(i);
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "techniques/visibility/frustum.h"

namespace diorama {

/// Boxes in a SIMD-friendly layout. They must be finite. There is no tree, so any box may move in any frame.
class BoxBatch {
public:
    static constexpr std::size_t block_size = 64;

    /// The bounding spheres of `block_size` boxes.
    struct alignas(64) Block {
        std::array<float, block_size> x{};
        std::array<float, block_size> y{};
        std::array<float, block_size> z{};
        std::array<float, block_size> radius{};
    };

    void add(const Obb& box);
    void set(std::size_t index, const Obb& box);

    std::size_t size() const { return boxes_.size(); }
    std::span<const Obb> boxes() const { return boxes_; }
    std::span<const Block> blocks() const { return blocks_; }
    /// Bounds that contain the centres of all the boxes.
    const Aabb& centers() const { return centers_; }

private:
    std::vector<Obb> boxes_;
    std::vector<Block> blocks_;
    Aabb centers_;
};

/// One bit for each box of a batch.
struct BoxSet {
    std::vector<std::uint64_t> words;

    bool contains(std::size_t index) const { return (words[index / 64] >> (index % 64) & 1U) != 0; }
    void insert(std::size_t index) { words[index / 64] |= std::uint64_t{1} << (index % 64); }
    std::size_t count() const;
    bool operator==(const BoxSet&) const = default;
};

enum class BatchPath { portable, avx2 };

/// The fastest path that this processor supports. Always `portable` on Windows.
BatchPath fastest_batch_path();

/// The boxes that are at least partly in the frustum. An unsupported `path` falls back to `portable`.
BoxSet find_on_screen(const Frustum& frustum, const BoxBatch& batch, BatchPath path = fastest_batch_path());

}  // namespace diorama
