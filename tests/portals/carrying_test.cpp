#include <gmock/gmock.h>

#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

/// The character stands in the middle of a room, facing blue; orange is in the east wall.
class Carrying : public testing::Test, public PortalSandbox {
protected:
    Carrying() {
        build_room({8, 3, 6});
        open("blue", {0, 1, 0}, {0, 0, -1});
        open("orange", {0, 1, 0}, {1, 0, 0});
        run("move hero at=0,0,0 rot=0,0,0\nbox crate at=0.2,0.2,-1 size=0.4,0.4,0.4 mass=5");
    }

    bool carried() { return state("crate")["carried"].get<bool>(); }
};

TEST_F(Carrying, HoldsABodyStillInFront) {
    run("carry crate\nstep 90");
    EXPECT_TRUE(close_to(position("crate"), {0, 1.2F, -0.75F}, 0.1F));
    EXPECT_LT(speed("crate"), 0.1F);
    run("drop\nstep 90");
    EXPECT_NEAR(position("crate").y, 0.2F, 0.005F);
}

TEST_F(Carrying, ThrowsAlongTheGaze) {
    run("carry crate\nstep 60\nthrow");
    EXPECT_TRUE(close_to(velocity("crate"), {0, 0, -8}, 0.01F));
    tick(30);
    EXPECT_EQ(teleports("crate"), 1);
}

TEST_F(Carrying, GoesThroughAheadOfTheCharacterAndComesBack) {
    run("carry crate\nmove hero at=0,0,-1.5\nstep 60\ninput move=0,1");
    for (int step = 0; step < 120 && position("hero").z > -2.4F; ++step) tick();
    run("input move=0,0\nstep 60");
    EXPECT_EQ(teleports("crate"), 1);
    EXPECT_EQ(teleports("hero"), 0);
    EXPECT_TRUE(carried());

    run("input move=0,-1\nstep 50\ninput move=0,1\nstep 150\ninput move=0,0\nstep 60");
    EXPECT_EQ(teleports("crate"), 3);
    EXPECT_EQ(teleports("hero"), 1);
    EXPECT_TRUE(close_to(position("crate") - position("hero"), {-0.75F, 1.2F, 0}, 0.1F));
}

TEST_F(Carrying, ABoxCaughtOnTheRimSlidesThroughOrIsLetGo) {
    for (const float width : {0.4F, 0.8F, 1.1F, 1.6F}) {
        for (const float x : {0.0F, 0.15F, 0.28F}) {
            SCOPED_TRACE(fmt::format("{} wide at {}", width, x));
            run("remove crate\nmove hero at={0},0,-1 rot=0,0,0\nbox crate at={0},1.2,-1.8 size={1},0.4,0.4 "
                "mass=5",
                x, width);
            run("carry crate\ninput move=0,1");
            const int crossings = teleports("hero");
            int ticks_caught = 0;
            for (int step = 0; step < 130 && carried(); ++step) {
                tick();
                const vec3 ahead = position("crate") - position("hero");
                const bool lagging =
                    speed("crate") < 0.5F && (teleports("hero") - crossings > teleports("crate") ||
                                              glm::length(ahead * vec3(1, 0, 1)) < 0.55F);
                ticks_caught = lagging ? ticks_caught + 1 : 0;
                ASSERT_LE(ticks_caught, 30);
                ASSERT_LT(depth_in_walls("crate"), 0.015F);
            }
            EXPECT_TRUE(!carried() || teleports("crate") % 2 == 1);
            EXPECT_TRUE(width > 0.5F || carried());
            run("input move=0,0");
        }
    }
}

TEST_F(Carrying, CannotPushABodyIntoAWall) {
    run("move hero at=2,0,0\ncarry crate\ninput move=0,1\nstep 180");
    EXPECT_GT(position("crate").z, -2.81F);
}

TEST_F(Carrying, WhatMayNotPassStaysOnThisSide) {
    run("flag crate passes_portals off\nmove hero at=0,0,-2.6\ncarry crate\nstep 30");
    EXPECT_LT(glm::distance(position("crate"), position("hero")), 1.5F);
    run("remove crate\nflag hero passes_portals off\ninput move=0,1\nstep 60");
    EXPECT_EQ(teleports("hero"), 0);
    EXPECT_GT(position("hero").z, -2.71F);
}

TEST_F(Carrying, SaysWhatItCannotDo) {
    EXPECT_THAT(error_of("carry north"), testing::HasSubstr("not loose"));
    EXPECT_THAT(error_of("throw"), testing::HasSubstr("nothing"));
    run("carry crate\nremove crate\nstep");
    EXPECT_THAT(error_of("drop"), testing::HasSubstr("nothing"));
}

}  // namespace
}  // namespace diorama::test
