// Which of many boxes overlap.
//
//     for (const auto& [first, second] : broadphase.find_pairs(bounds)) collide(first, second);
#pragma once

#include <span>
#include <vector>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// The set of pairs depends on the boxes alone. What it keeps between calls, a wider box around each in
/// Bullet's AABB tree and the pairs of those, only makes it fast where most boxes are near where they were.
class Broadphase {
public:
    struct Pair {
        int first;  ///< The lesser index.
        int second;
    };

    /// In an order that nothing may depend on. They last until the next call.
    std::span<const Pair> find_pairs(std::span<const Aabb> boxes);

private:
    struct Leaf {
        Aabb wide;
        vec3 center{0};  ///< Of the box that it was made for.
        btDbvtNode* node = nullptr;
    };

    void refit(int index, const Aabb& box);
    void add_neighbours(int index);

    btDbvt tree_;
    std::vector<Leaf> leaves_;
    std::vector<char> has_moved_;
    std::vector<int> moved_;
    std::vector<Pair> neighbours_;  ///< Those whose wide boxes overlap.
    std::vector<Pair> pairs_;
    std::vector<const btDbvtNode*> unvisited_;
};

}  // namespace diorama
