// The broadphase: finds the overlapping pairs among many AABBs.
//
//     for (const auto& [first, second] : broadphase.find_pairs(bounds)) collide(first, second);
#pragma once

#include <span>
#include <vector>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// The set of pairs depends only on the boxes passed in. For speed when most boxes move little, it keeps a
/// fat AABB for each box in Bullet's dynamic tree, and the pairs of those.
class Broadphase {
public:
    struct Pair {
        int first;  ///< The smaller index.
        int second;
    };

    /// The order of the pairs is unspecified. They stay valid until the next call.
    std::span<const Pair> find_pairs(std::span<const Aabb> boxes);

private:
    struct Leaf {
        Aabb wide;
        vec3 center{0};  ///< The centre of the box that `wide` was made for.
        btDbvtNode* node = nullptr;
    };

    void refit(int index, const Aabb& box);
    void add_neighbours(int index);

    btDbvt tree_;
    std::vector<Leaf> leaves_;
    std::vector<char> has_moved_;
    std::vector<int> moved_;
    std::vector<Pair> neighbours_;  ///< Pairs whose fat AABBs overlap.
    std::vector<Pair> pairs_;
    std::vector<const btDbvtNode*> unvisited_;
};

}  // namespace diorama
