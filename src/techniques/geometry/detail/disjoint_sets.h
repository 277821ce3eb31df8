// Union-find over the integers below a count, for example to find connected triangles.
//
//     DisjointSets pieces(triangle_count);
//     pieces.join(first, second);
//     const bool together = pieces.root(first) == pieces.root(third);
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace diorama {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    /// Puts each number in a set of its own.
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), std::size_t{0});
    }

    /// The representative of the member's set.
    std::size_t root(std::size_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// The root of `into` stays the root.
    void join(std::size_t member, std::size_t into) { parents_[root(member)] = root(into); }

private:
    std::vector<std::size_t> parents_;
};

}  // namespace diorama
