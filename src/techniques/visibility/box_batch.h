// The exact `partial` test for many boxes at once.
//
// A first pass in float reads only each box's centre and radius, eight at a time with AVX2. It settles a
// box whose centre is inside, or whose sphere is outside a plane, by more than its own rounding. The few
// that are left go to `is_partly_inside`. So every path gives that function's answers, to the last box.
//
// Boxes are in the world. The camera's conventions are those of geometry/camera.h.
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

/// Finite boxes, laid out for the test. There is no tree, so any of them may move in any frame.
class BoxBatch {
public:
    static constexpr std::size_t block_size = 64;

    /// The spheres around `block_size` boxes.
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
    /// Holds every centre.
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

/// The best that this processor runs. On Windows that is always `portable`.
BatchPath fastest_batch_path();

/// The boxes of which some point is in the frustum. A path that the processor lacks gives way to `portable`.
BoxSet find_on_screen(const Frustum& frustum, const BoxBatch& batch, BatchPath path = fastest_batch_path());

}  // namespace diorama
