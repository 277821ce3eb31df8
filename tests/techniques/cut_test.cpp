#include "techniques/portal/cut.h"

#include "support/geometry.h"

namespace diorama::test {
namespace {

TEST(Cut, TakesJustTheOpeningOutOfAWall) {
    Random random(2);
    for (int i = 0; i < 100; ++i) {
        const Pose wall = random.pose(5);
        const Opening opening{
            wall * Pose{{vec2(random.point(0.5F)), 0}, yaw_pitch_roll(0, 0, random.between(0, 7))},
            {0.6F, 1.05F}};
        std::vector<Triangle> left;
        cut_open(opening, wall * Triangle{{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}}, left);
        cut_open(opening, wall * Triangle{{-2, -2, 0}, {2, 2, 0}, {-2, 2, 0}}, left);
        cut_open(opening, wall * Triangle{{-2, -2, -0.2F}, {2, 2, -0.2F}, {-2, 2, -0.2F}}, left);
        float area = 0;
        for (const Triangle& triangle : left) area += glm::length(triangle.area_normal()) / 2;
        EXPECT_NEAR(area, 16 - 1.2F * 2.1F, 0.005F);
    }
}

}  // namespace
}  // namespace diorama::test
