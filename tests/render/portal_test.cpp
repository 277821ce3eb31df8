// Portals as the console shoots them, in walls with thickness and skirting.
#include "render/staged.h"

namespace diorama::test {
namespace {

struct PortalPictures : testing::Test, Staged {
    /// Blue on the north wall, at z = -3.
    void build_pair(vec3 toward_orange) {
        build_room({6, 3, 6});
        run("box skirting at=0,0.05,-2.99 size=6,0.1,0.02 color=1,1,0");
        start();
        shoot("blue", {0, 1, 0}, {0, 0, -1});
        shoot("orange", {0, 1, 0}, toward_orange);
        run("step 30");
    }
    void start() { run("mode portals on\nbox perch at=0,-0.5,40 size=2,1,2\nmove hero at=0,0,40"); }
    void shoot(std::string_view colour, vec3 from, vec3 direction) {
        if (!try_shot(colour, from, direction)) throw std::runtime_error("the portal was refused");
    }
    bool try_shot(std::string_view colour, vec3 from, vec3 direction) {
        return run("portal {} from={} dir={}", colour, as_word(from), as_word(direction))["placed"]
            .get<bool>();
    }

    /// The most pixels that one millimetre changes, as a camera is carried through the blue portal.
    int largest_jump(float yaw_degrees) const {
        const Gate gate = world().gates()[0];
        int largest = 0;
        Image last;
        // The near plane meets the opening at 0.08 m at most; from 0.04 on the eye is in what was skirting.
        for (int millimetres = 85; millimetres >= -45; --millimetres) {
            const Pose local{{0.05F, 0.3F, static_cast<float>(millimetres) / 1000},
                             yaw_pitch_roll(glm::radians(yaw_degrees), -0.35F)};
            const Pose pose = millimetres < 0 ? gate.map * gate.entry.pose * local : gate.entry.pose * local;
            Image image = picture_of(frame({pose}));
            if (last.width > 0) largest = std::max(largest, count_differences(last, image, 0.15F));
            last = std::move(image);
        }
        return largest;
    }
};

// Edges that move by a pixel, and the rim as it turns edge on. A flash is many times as much.
constexpr int most_pixels_a_millimetre = picture_width * picture_height / 50;

TEST_F(PortalPictures, CameraPassesThickWallsWithoutAFlash) {
    build_pair({1, 0, 0});
    run("box behind at=3.3,1,0 size=0.5,2,3 color=1,0,1\nbox crate at=0,0.5,1 size=1,1,1 color=0,1,0");
    for (const float yaw : {0, 90, 180}) EXPECT_LT(largest_jump(yaw), most_pixels_a_millimetre) << yaw;
}

TEST_F(PortalPictures, CameraPassesTheApartmentsWallsWithoutAFlash) {
    load_apartment();
    run("mode portals on");
    shoot("blue", {1.5F, 1, 7.5F}, {-1, 0, 0});
    shoot("orange", {4.4F, 1, 5.15F}, {0, 0, -1});
    run("step 30");
    EXPECT_LT(largest_jump(70), most_pixels_a_millimetre);
}

TEST_F(PortalPictures, CameraPassesOtherPeoplesWallsWithoutAFlash) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* room : {"sh3d_attic_house_empty/attic.obj", "sketchup_bedroom/bedroom.obj"}) {
        load(shared_folder() / "rooms" / room);
        run("mode portals on");
        const vec3 eye = position("hero") + vec3(0, 1.2F, 0);
        int placed = 0;
        for (int turn = 0; turn < 12 && placed < 2; ++turn) {
            const vec3 direction = yaw_pitch_roll(2.4F * static_cast<float>(turn)) * vec3(0, 0, -1);
            placed += try_shot(placed == 0 ? "blue" : "orange", eye, direction) ? 1 : 0;
        }
        ASSERT_EQ(placed, 2) << room;
        run("step 30");
        EXPECT_LT(largest_jump(70), most_pixels_a_millimetre) << room;
    }
}

TEST_F(PortalPictures, EachLevelShowsTheRoomOnceMore) {
    build_pair({0, 0, 1});
    run("camera at=0,1,2.9 look=0,1,-3 fov=8");
    for (const int depth : {0, 1, 6, 32}) {
        run("set portal.depth {}", depth);
        EXPECT_EQ(renderer().draw(frame(), 640, 360).views, depth + 1);
    }
    // A marker is 2.9 m from the eye, and 6 m further in each level.
    run("box marker at=0.3,1,0 size=0.1,0.1,0.1 color=0,1,0\ncamera at=0,1,2.9 look=0,1,-3 fov=12");
    for (const int depth : {0, 1, 2, 3}) {
        run("set portal.depth {}", depth);
        const Image image = picture();
        for (int level = 0; level <= 3; ++level) {
            const vec3 color = color_at(image, frame(), {0.3F, 1, -5.98F * static_cast<float>(level)});
            EXPECT_EQ(color.g > color.r + 0.25F && color.g > color.b + 0.25F, level <= depth)
                << depth << " " << level;
        }
    }
}

TEST_F(PortalPictures, LastLevelAndLonePortalAreFilledWithTheirColour) {
    build_pair({0, 0, 1});
    look({0, 1, 2}, {0, 1, -3});
    const auto is_portal_blue = [](vec3 color) { return color.b > 0.5F && color.b > 2 * color.r; };
    run("set portal.depth 2");
    EXPECT_TRUE(is_portal_blue(seen_at({0, 1, -3})));
    EXPECT_FALSE(is_portal_blue(seen_at({0.42F, 1.8F, -3})));
    run("portal close");
    shoot("blue", {0, 1, 0}, {0, 0, -1});
    run("step 30");
    EXPECT_TRUE(is_portal_blue(seen_at({0.42F, 1.8F, -3})));
}

TEST_F(PortalPictures, RimHasThePortalsColour) {
    build_pair({1, 0, 0});
    run("set portal.rim_width 0.2\nset portal.orange 1,0,0");
    look({1, 1.05F, 0}, {3, 1.05F, 0});
    EXPECT_TRUE(has_hue(seen_at({3, 1, 0.5F}), red) || has_hue(seen_at({3, 1, 0.58F}), red));
    EXPECT_FALSE(has_hue(seen_at({3, 1, 0.3F}), red));
    EXPECT_FALSE(has_hue(seen_at({3, 1, 0.7F}), red));
}

TEST_F(PortalPictures, WhatIsBehindTheExitShowsOnlyWithoutTheClip) {
    build_pair({1, 0, 0});
    run("box behind at=3.6,1,0 size=0.5,2,2 color=1,0,1");
    look({0, 1, -1}, {0, 1, -3});
    EXPECT_EQ(count_hue(picture(), magenta), 0);
    run("set portal.remedy.exit_clip off");
    EXPECT_GT(count_hue(picture(), magenta), 1000);
}

TEST_F(PortalPictures, ClonesAndSlicingCanBeSwitchedOff) {
    build_pair({1, 0, 0});
    run("set physics.gravity 0\nbox plank at=0,1,-2 size=0.3,0.3,1.6 mass=1 color=0,1,0 vel=0,0,-1\nstep 50");
    const auto green_from = [&](vec3 eye, vec3 target) {
        look(eye, target);
        return count_hue(picture(), green);
    };
    const auto behind_the_wall = [&] { return green_from({1.5F, 1, -3.5F}, {0, 1, -3.5F}); };
    const auto at_the_exit = [&] { return green_from({2.7F, 1, -1.5F}, {2.7F, 1, 0}); };
    EXPECT_EQ(behind_the_wall(), 0);
    const int with_clone = at_the_exit();
    run("set portal.remedy.slicing off");
    EXPECT_GT(behind_the_wall(), 100);
    run("set portal.remedy.slicing on\nset portal.remedy.clones off");
    EXPECT_LT(at_the_exit(), with_clone - 200);
}

}  // namespace
}  // namespace diorama::test
