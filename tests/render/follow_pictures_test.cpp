// The follow camera's fades, cuts and figures, against the pixels.
#include "modes/follow/follow_mode.h"
#include "render/staged.h"
#include "sim/trial/camera_figures.h"
#include "support/random_walk.h"

namespace diorama::test {
namespace {

class FollowPicture : public testing::Test, public Staged {
protected:
    FollowPicture() { run("mode follow on\nbox ground at=0,-0.55,0 size=60,1,60 color=0,0,1"); }

    Coverage coverage(std::string_view name) const { return coverage_of(frame(), world().find(name)->id); }

    ShotQuality quality() const {
        return judge_shot(simulation.mode<FollowMode>()->follower(), simulation.stage().camera.now);
    }

    /// Red inside, and blue outside.
    void build_two_coloured_room(vec3 size) {
        for (int side = 0; side < 12; ++side) {
            const int axis = side / 2 % 3;
            const bool outer = side >= 6;
            vec3 at(0, size.y / 2, 0);
            vec3 slab = size + (outer ? 0.2F : 0.02F);
            slab[axis] = outer ? 0.09F : 0.01F;
            at[axis] += (side % 2 == 0 ? -0.5F : 0.5F) * (size[axis] + (outer ? 0.11F : 0.01F));
            run("box side{} at={} size={} color={}", side, as_word(at), as_word(slab),
                as_word(outer ? blue : red));
        }
    }
};

TEST_F(FollowPicture, OwnRoomAgreesWithThePixelsOfATwoColouredRoom) {
    build_two_coloured_room({4, 2.5F, 3});
    for (const auto& [strategy, least, most] :
         {std::tuple{"auto", 0.95F, 1.0F}, {"cutout", 0.1F, 0.7F}, {"none", 0.0F, 0.7F}}) {
        SCOPED_TRACE(strategy);
        run("set follow.occlusion {}\nmove hero at=0,0,0", strategy);
        vec2 sum(0);
        int ticks = 0;
        float pictures = 0;
        walk_at_random(*this, 1, 20, [&] {
            if (++ticks % 20 != 0) return;
            Frame drawn = frame();
            std::erase_if(drawn.items,
                          [&](const DrawItem& item) { return item.object == simulation.hero().id(); });
            const int inside =
                count_pixels(picture_of(drawn), [](vec3 color) { return color.r > 1.3F * color.b; });
            sum += vec2(quality().own_room, static_cast<float>(inside) / (picture_width * picture_height));
            ++pictures;
        });
        EXPECT_NEAR(sum.x / pictures, sum.y / pictures, 0.03);
        EXPECT_GE(sum.y / pictures, least);
        EXPECT_LE(sum.y / pictures, most);
    }
}

TEST_F(FollowPicture, FillAgreesWithThePixels) {
    for (const float distance : {1.3F, 2.0F, 3.5F, 6.0F}) {
        run("set follow.distance {}\nmove hero at=0,0,0\nstep", distance);
        const float covered = static_cast<float>(coverage("hero").pixels) / (picture_width * picture_height);
        EXPECT_NEAR(quality().fill / covered, 1, 0.25) << distance;
    }
}

TEST_F(FollowPicture, WhatHidesNothingStaysWholeUnderEveryStrategy) {
    run("box wall at=0,1.5,2.5 size=8,3,0.1\nbox crate at=0.9,0.4,0.6 size=0.6,0.8,0.6");
    for (const auto* strategy : {"fade", "cutout", "auto", "cutaway"}) {
        run("set follow.occlusion {}\nmove hero at=0,0,0 rot=0,0,0\nstep 60", strategy);
        const int pixels = coverage("crate").pixels;
        Frame alone = frame();
        alone.hole.reset();
        const ObjectId crate = world().find("crate")->id;
        std::erase_if(alone.items, [&](const DrawItem& item) { return item.object != crate; });
        // The tube of `cutaway` just holds the character, so the wall beside it hides a part of the crate.
        const float share = strategy == std::string_view("cutaway") ? 0.1F : 0.95F;
        EXPECT_GT(static_cast<float>(pixels), share * static_cast<float>(coverage_of(alone, crate).pixels))
            << strategy;
        EXPECT_EQ(state("crate")["opacity"], 1) << strategy;
    }
}

TEST_F(FollowPicture, SeveralFadedWallsHideNoMoreThanOne) {
    run("set follow.occlusion fade");
    for (int wall = 0; wall < 4; ++wall) {
        const Json sight = run("box wall{} at=0,1.5,{} size=6,3,0.1\nstep 60\nsight", wall, 1 + 0.5 * wall);
        EXPECT_NEAR(coverage("hero").unoccluded, 0.5, 0.02) << wall;
        EXPECT_NEAR(sight["in_sight"], 0.5, 0.02) << wall;
    }
}

TEST_F(FollowPicture, TheFourthWallGoesAndTheSideWallsStay) {
    build_room({2, 2.5F, 6});
    run("move hero at=0,0,2.6 rot=0,0,0\nstep 60");
    ASSERT_GT(simulation.stage().camera.now.pose.position.z, 3.2);
    EXPECT_LT(coverage("south").pixels, picture_width * picture_height / 4);  // Beyond the side walls.
    EXPECT_GT(coverage("hero").unoccluded, 0.98);
    Frame without = frame();
    without.hole.reset();
    std::erase_if(without.items, [&](const DrawItem& item) { return world()[item.object].name == "south"; });
    for (const char* side : {"west", "east"}) {
        const ObjectId wall = world().find(side)->id;
        EXPECT_GT(coverage(side).pixels, 0.6 * coverage_of(without, wall).pixels) << side;
    }
}

TEST_F(FollowPicture, TheCharacterLeavesNoHaloOnAWall) {
    run("set render.sun_azimuth 180\nbox wall at=0,1.5,-0.42 size=8,3,0.2 color=1,1,1\nmove hero at=0,0,0 "
        "rot=0,0,0\nstep");
    Frame drawn = frame();
    const Image with = picture_of(drawn);
    std::erase_if(drawn.items, [&](const DrawItem& item) { return item.object == simulation.hero().id(); });
    const Image without = picture_of(drawn);
    for (const float y : {0.6F, 1.0F, 1.4F}) {
        const vec3 beside(0.42F, y, -0.32F);
        EXPECT_NEAR(brightness(color_at(with, drawn, beside)), brightness(color_at(without, drawn, beside)),
                    0.005);
    }
}

}  // namespace
}  // namespace diorama::test
