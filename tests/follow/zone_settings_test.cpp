// What a zone does to the camera.
#include <gmock/gmock.h>

#include "follow/playground.h"
#include "formats/text_file.h"
#include "modes/follow/follow_mode.h"

namespace diorama::test {
namespace {

class InAZone : public testing::Test, public Playground {
protected:
    InAZone() { add_ground(); }

    vec3 offset() const { return eye() - feet(); }
};

TEST_F(InAZone, WhatIsNotNamedFollowsTheLiveParameters) {
    run("zone a at=0,1,0 size=4,2,4 preset=\"distance=2\"\nset follow.height 3\nmove hero at=0,0,0");
    EXPECT_TRUE(close_to(offset(), {0, 3, 2}, 1e-3F));
    EXPECT_THAT(simulation.mode<FollowMode>()->report().overridden, testing::ElementsAre("follow.distance"));
    run("zone a at=0,1,0 size=4,2,4 preset=\"classic distance=4\"\nmove hero at=0,0,0");
    EXPECT_TRUE(close_to(offset(), {0, 5, 4}, 1e-3F));
    EXPECT_EQ(run("get follow.distance")["value"], 3.5);
    EXPECT_THAT(error_of("zone b at=0,1,0 size=4,2,4 preset=\"distnace=2\""),
                testing::HasSubstr("follow.distance"));
}

TEST_F(InAZone, AStrategyOfItsOwnHolds) {
    run("box wall at=0,2,1 size=6,4,0.2\nzone a at=0,1,0 size=4,2,4 preset=\"occlusion=none\"\nmove hero "
        "at=0,0,0");
    EXPECT_TRUE(close_to(offset(), {0, 2, 3.5F}, 1e-3F));
    EXPECT_FALSE(simulation.frame({}).hole);
}

TEST_F(InAZone, PriorityComesBeforeSize) {
    run("zone small at=0,1,0 size=2,2,2 preset=shoulder\nzone large at=0,1,0 size=9,2,9 preset=classic");
    EXPECT_EQ(run("sight")["zone"], "small");
    run("zone large at=0,1,0 size=9,2,9 preset=classic priority=1");
    EXPECT_EQ(run("sight")["zone"], "large");
}

TEST_F(InAZone, ATurnedBoxHoldsWhatLiesAlongIt) {
    run("zone a at=0,1,0 size=1,2,10 yaw=45 preset=classic");
    EXPECT_EQ(run("move hero at=-3,0,-3\nsight")["zone"], "a");
    EXPECT_EQ(run("move hero at=0,0,-3\nsight")["zone"], nullptr);
}

TEST_F(InAZone, TheBlendTakesItsTimeInAndOut) {
    for (const int seconds : {1, 4}) {
        const auto left_after = [&](int ticks, float goal) {
            const float whole = std::abs(offset().z - goal);
            step(ticks);
            return std::abs(offset().z - goal) / whole;
        };
        run("move hero at=0,0,0\nzone a at=0,1,0 size=4,2,4 preset=\"distance=5\" blend={}", seconds);
        EXPECT_NEAR(left_after(seconds * ticks_per_second, 5), 0.02, 0.005) << seconds;
        run("unzone a");
        EXPECT_NEAR(left_after(seconds * ticks_per_second, 3.5F), 0.02, 0.005) << seconds;
    }
}

TEST_F(InAZone, TheCameraStaysOnItsRailAndLooksAtTheCharacter) {
    run("zone a at=0,1,0 size=40,2,6 camera=-3,3,4 rail=3,3,4");
    for (const float x : {-9.0F, 1.0F, 9.0F}) {
        put({x, 0, 0});
        EXPECT_TRUE(close_to(eye(), {std::clamp(x, -3.0F, 3.0F), 3, 4}, 1e-3F)) << x;
        EXPECT_TRUE(
            close_to(camera().now.pose.forward(), glm::normalize(feet() + world_up * 1.5F - eye()), 1e-3F));
    }
}

TEST_F(InAZone, AFixedCameraDoesNotBendTheWalkThatLedIntoIt) {
    run("zone a at=0,1,-8 size=6,2,10 camera=5,3,-8\nmove hero at=0,0,0 rot=0,0,0\ninput move=0,1");
    bool was_fixed = false;
    for (int tick = 0; tick < 500; ++tick) {
        const vec3 before = eye();
        step();
        ASSERT_LT(glm::distance(before, eye()), 0.4) << tick;
        was_fixed = was_fixed || close_to(eye(), {5, 3, -8}, 1e-3F);
    }
    EXPECT_TRUE(was_fixed);
    EXPECT_NEAR(feet().x, 0, 1e-3);
    EXPECT_TRUE(close_to(offset(), {0, 2, 3.5F}, 0.02F));
}

TEST_F(InAZone, AllOfItIsSaved) {
    const ScratchFolder folder;
    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    const Json zones =
        run("zone a at=0,1,0 size=4,2,8 preset=\"now fov=40\" yaw=30 priority=2 blend=3 camera=1,2,3 "
            "rail=4,2,3\nzones");
    EXPECT_EQ(zones["zones"][0].size(), 9U);
    EXPECT_EQ(run("save {0}\nclear\nload {0}\nzones", file), zones);
}

}  // namespace
}  // namespace diorama::test
