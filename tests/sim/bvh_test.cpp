// The tree against a test of every triangle.
#include "techniques/geometry/detail/bvh.h"

#include <algorithm>
#include <numeric>

#include "support/geometry.h"

namespace diorama::test {
namespace {

class TriangleSoup : public testing::TestWithParam<int> {
protected:
    TriangleSoup() {
        for (int i = 0; i < GetParam(); ++i) {
            const vec3 center = random.point(2);
            // Every third is level, so that its bounds are flat.
            for (int corner = 0; corner < 3; ++corner)
                positions.push_back(center + random.point(0.3F) * vec3(1, i % 3 == 0 ? 0 : 1, 1));
        }
        indices.resize(positions.size());
        std::iota(indices.begin(), indices.end(), 0);
        for (std::size_t i = 0; i < mesh().triangle_count(); ++i) all.push_back(mesh().triangle(i));
    }

    MeshView mesh() const { return {positions, indices}; }
    /// The triangles that `counts`: each must have been found, and only once.
    template <typename Counts>
    void expect_found(const std::vector<Triangle>& found, const Counts& counts) const {
        EXPECT_EQ(std::ranges::count_if(found, counts), std::ranges::count_if(all, counts));
    }

    Random random{7};
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<Triangle> all;
};

TEST_P(TriangleSoup, FindsWhatABoxOrALineMeets) {
    const Bvh tree(mesh());
    for (int i = 0; i < 200; ++i) {
        const vec3 center = random.point(2);
        const Aabb box = Aabb::around(center, random.between(vec3(0), vec3(1)));
        std::vector<Triangle> found;
        tree.find(box, found);
        const auto overlaps = [&](const Triangle& triangle) { return triangle.bounds().overlaps(box); };
        EXPECT_TRUE(std::ranges::all_of(found, overlaps));
        expect_found(found, overlaps);

        const Ray ray{random.point(2), i % 2 == 0 ? random.direction() : -world_up};
        found.clear();
        tree.find_along(ray.origin, ray.at(3), found);
        expect_found(found,
                     [&](const Triangle& triangle) { return intersect(ray, triangle).value_or(4) <= 3; });
    }
}

TEST_P(TriangleSoup, FindsWhatAMovingCapsuleMeets) {
    const Bvh tree(mesh());
    for (int i = 0; i < 200; ++i) {
        const vec3 start = random.point(2.5F);
        const Capsule capsule{start, start + (i % 2 == 0 ? random.point(0.4F) : world_up),
                              random.between(0.01F, 0.3F)};
        const vec3 move = random.point(1.5F);
        std::vector<Triangle> found;
        tree.find(Reach{capsule, move, 0.05F}, found);
        expect_found(found, [&](const Triangle& triangle) {
            return proximity(capsule, triangle).gap < 0.05F || sweep(capsule, move, triangle, 1);
        });

        found.clear();
        tree.find(Reach{capsule, move, 0, true}, found);
        const auto first = sweep(capsule, move, found);
        const auto expected = sweep(capsule, move, all);
        EXPECT_EQ(first ? first->fraction : -1, expected ? expected->fraction : -1);
    }
}

INSTANTIATE_TEST_SUITE_P(Sizes, TriangleSoup, testing::Values(0, 1, 4, 5, 40, 1000));

}  // namespace
}  // namespace diorama::test
