#include "techniques/furniture/detail/contacts.h"

#include <algorithm>

#include "techniques/geometry/detail/bvh.h"

namespace diorama {
namespace {

constexpr float touching_gap = 0.006F;
constexpr float close_gap = 0.025F;

bool has_edge_by(const Triangle& triangle, const Triangle& other) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    for (int i = 0; i < 3; ++i) {
        if (proximity({corners[i], corners[(i + 1) % 3], 0}, other).gap < touching_gap) return true;
    }
    return false;
}

float closeness_of(const std::vector<Shell>& shells, std::uint32_t first, std::uint32_t second) {
    const Aabb& a = shells[first].bounds;
    const Aabb& b = shells[second].bounds;
    const float shared =
        bulk_of(a) < bulk_of(b) ? fraction_within(a, b, 0.015F) : fraction_within(b, a, 0.015F);
    return (shared + 0.1F) * (shells[first].group == shells[second].group ? 2.0F : 1.0F) /
           static_cast<float>(second - first);
}

/// Builds the tree of a shell when it is first needed.
class TouchTester {
public:
    explicit TouchTester(const RoomShells& room) : room_(room), trees_(room.shells().size()) {}

    bool touch(std::uint32_t lesser, std::uint32_t greater) {
        const std::vector<Shell>& shells = room_.shells();
        if (shells[lesser].triangles.size() > shells[greater].triangles.size()) std::swap(lesser, greater);
        for (const std::uint32_t index : shells[lesser].triangles) {
            const Triangle triangle = room_.mesh().triangle(index);
            const Aabb reach = triangle.bounds().grown(touching_gap);
            if (!reach.overlaps(shells[greater].bounds)) continue;
            found_.clear();
            tree_of(greater).find(reach, found_);
            for (const Triangle& other : found_) {
                if (has_edge_by(triangle, other) || has_edge_by(other, triangle)) return true;
            }
        }
        return false;
    }

private:
    struct Tree {
        std::vector<std::uint32_t> indices;
        std::unique_ptr<Bvh> bvh;
    };

    const Bvh& tree_of(std::uint32_t shell) {
        Tree& tree = trees_[shell];
        if (tree.bvh) return *tree.bvh;
        for (const std::size_t triangle : room_.shells()[shell].triangles) {
            const auto corners = room_.mesh().indices.subspan(3 * triangle, 3);
            tree.indices.insert(tree.indices.end(), corners.begin(), corners.end());
        }
        tree.bvh = std::make_unique<Bvh>(MeshView{room_.mesh().positions, tree.indices});
        return *tree.bvh;
    }

    const RoomShells& room_;
    std::vector<Tree> trees_;
    std::vector<Triangle> found_;
};

}  // namespace

std::vector<ShellContact> find_contacts(const RoomShells& room) {
    // Foliage has thousands of leaves in one place, and each needs only some of its neighbours.
    constexpr int most_contacts = 24;
    const std::vector<Shell>& shells = room.shells();
    std::vector<std::uint32_t> order;
    for (std::uint32_t shell = 0; shell < shells.size(); ++shell) {
        if (!shells[shell].is_building) order.push_back(shell);
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t shell) { return shells[shell].bounds.min.x; });
    TouchTester tester(room);
    std::vector<int> counts(shells.size());
    std::vector<ShellContact> contacts;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Aabb reach = shells[order[i]].bounds.grown(close_gap);
        for (std::size_t j = i + 1; j < order.size() && shells[order[j]].bounds.min.x <= reach.max.x; ++j) {
            const auto [first, second] = std::minmax(order[i], order[j]);
            if (!reach.overlaps(shells[order[j]].bounds)) continue;
            if (std::min(counts[first], counts[second]) >= most_contacts && second != first + 1) continue;
            contacts.push_back(
                {first, second, tester.touch(first, second), closeness_of(shells, first, second)});
            ++counts[first];
            ++counts[second];
        }
    }
    std::ranges::stable_sort(contacts, std::greater(), &ShellContact::closeness);
    return contacts;
}

float bulk_of(const Aabb& box) {
    const vec3 size = box.size() + 0.02F;
    return size.x * size.y * size.z;
}

float fraction_within(const Aabb& box, const Aabb& other, float margin) {
    const Aabb own = box.grown(margin);
    const Aabb around = other.grown(margin);
    const vec3 shared = glm::max(glm::min(own.max, around.max) - glm::max(own.min, around.min), 0.0F);
    const vec3 fractions = shared / own.size();
    return fractions.x * fractions.y * fractions.z;
}

}  // namespace diorama
