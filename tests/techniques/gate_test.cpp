#include "techniques/portal/gate.h"

#include "support/geometry.h"

namespace diorama::test {

TEST(Gate, WhatGoesInAtTheFrontComesOutAtTheFront) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Opening entry{random.pose(10), {0.6F, 1}};
        const Opening exit{random.pose(10), {0.6F, 1}};
        const Gate gate = link(entry, exit);
        const vec3 local = random.point(2);
        EXPECT_TRUE(close_to(gate.map.point(entry.pose.point(local)),
                             exit.pose.point({-local.x, local.y, -local.z}), 1e-4F));
        EXPECT_TRUE(close_to(link(exit, entry).map.point(gate.map.point(local)), local, 1e-4F));
    }
}

TEST(Gate, IsCrossedOnlyInsideTheRimAndFromTheFront) {
    const Opening opening{{}, {0.5F, 1}};
    EXPECT_EQ(crossing(opening, {0, 0, 1}, {0, 0, -3}), 0.25F);
    EXPECT_FALSE(crossing(opening, {0, 0, -1}, {0, 0, 3}));
    EXPECT_FALSE(crossing(opening, {0.6F, 0, 1}, {0.6F, 0, -1}));
    EXPECT_FALSE(crossing(opening, {0, 0, 2}, {0, 0, 1}));
}

TEST(Gate, OneMovePassesFacingGatesManyTimes) {
    const Opening here{{}, {1, 1}};
    const Opening there{{{0, 0, 3}, yaw_pitch_roll(glm::pi<float>())}, {1, 1}};
    const std::array gates{link(here, there), link(there, here)};
    const Passage passage = pass_through(gates, {0, 0, 1}, {0, 0, -10});
    EXPECT_EQ(passage.gates, 4);
    EXPECT_TRUE(close_to(passage.map.point({0, 0, -10}), {0, 0, 2}, 1e-4F));
}

}  // namespace diorama::test
