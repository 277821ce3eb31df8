// Each routine against a slow one that shares no code with it: dense sampling.
#include "support/geometry.h"

#include "techniques/geometry/separation.h"
#include "techniques/geometry/sweep.h"

namespace diorama::test {
namespace {

Triangle random_triangle(Random& random) {
    return {random.point(1), random.point(1), random.point(1)};
}

/// No point of a triangle from `random_triangle` is farther than this from a sample.
constexpr float sample_spacing = 0.04F;

template <typename Measure>
float least_over(const Triangle& triangle, Measure&& measure) {
    constexpr int steps = 60;
    float least = std::numeric_limits<float>::max();
    for (int u = 0; u <= steps; ++u) {
        for (int v = 0; u + v <= steps; ++v) {
            const vec2 share = vec2(u, v) / static_cast<float>(steps);
            least = std::min(least, measure(triangle.a + (triangle.b - triangle.a) * share.x +
                                            (triangle.c - triangle.a) * share.y));
        }
    }
    return least;
}

float sampled_gap(const Capsule& capsule, const Triangle& triangle) {
    const vec3 axis = capsule.b - capsule.a;
    return least_over(triangle, [&](vec3 point) {
        const float along = std::clamp(glm::dot(point - capsule.a, axis) / glm::dot(axis, axis), 0.0F, 1.0F);
        return glm::distance(point, capsule.a + axis * along) - capsule.radius;
    });
}

TEST(Geometry, ACapsulesGapIsTheLeastDistance) {
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const Triangle triangle = random_triangle(random);
        const Capsule capsule{random.point(2), random.point(2), 0.1F};
        const float sampled = sampled_gap(capsule, triangle);
        if (sampled < 0) continue;
        const float gap = proximity(capsule, triangle).gap;
        EXPECT_LE(gap, sampled + 1e-5F);
        EXPECT_GE(gap, sampled - sample_spacing);
    }
}

TEST(Geometry, ASweepStopsAtTheFirstTouch) {
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 150; ++i) {
        const Triangle triangle = random_triangle(random);
        const vec3 start = random.direction() * 3.0F;
        const Capsule capsule{start, start + random.point(0.4F), 0.25F};
        const vec3 move = (random.point(0.7F) - start) * 2.0F;
        const auto hit = sweep(capsule, move, std::span(&triangle, 1));
        const vec3 free = move * (hit ? hit->fraction : 1);
        for (int step = 1; step <= 20; ++step)
            ASSERT_GT(sampled_gap(capsule.moved(free * (static_cast<float>(step) / 20)), triangle), -1e-3F);
        if (!hit) continue;
        ++hits;
        EXPECT_LT(sampled_gap(capsule.moved(free), triangle), sample_spacing);
    }
    EXPECT_GT(hits, 40);
}

TEST(Geometry, ABoxAndATriangleOverlapWhenTheyShareAPoint) {
    Random random(3);
    int overlaps = 0;
    for (int i = 0; i < 500; ++i) {
        const Triangle triangle = random_triangle(random);
        const Obb box{random.pose(1), random.between(vec3(0.05F), vec3(0.6F))};
        const float outside = least_over(triangle, [&](vec3 point) {
            const vec3 over = glm::abs(box.pose.local_point(point)) - box.half_size;
            return std::max({over.x, over.y, over.z});
        });
        const Separation least = separation(box, triangle);
        if (outside < 0 || outside > sample_spacing) {
            EXPECT_EQ(least.gap < 0, outside < 0);
        }
        if (least.gap >= 0) continue;
        ++overlaps;
        EXPECT_GT(separation(Pose{least.axis * (1e-3F - least.gap)} * box, triangle).gap, 0);
    }
    EXPECT_GT(overlaps, 50);
}

TEST(Geometry, NoRaySlipsThroughASeam) {
    Random random(4);
    for (int i = 0; i < 5000; ++i) {
        const Pose pose = random.pose(50);
        const vec3 a = pose.point({-1, -1, 0});
        const vec3 c = pose.point({1, 1, 0});
        const vec3 origin = pose.point(random.between({-3, -3, 0.5F}, {3, 3, 5}));
        const Ray ray{origin, glm::normalize(glm::mix(a, c, random.between(0.1F, 0.9F)) - origin)};
        ASSERT_TRUE(intersect(ray, {a, pose.point({1, -1, 0}), c}) ||
                    intersect(ray, {a, c, pose.point({-1, 1, 0})}));
    }
}

}  // namespace
}  // namespace diorama::test
