// The ways to see past what is in the way, and the measure of how much is seen.
#include "render/pictures.h"

namespace diorama::test {
namespace {

/// From the camera: a red wall at z = 2, a green cube at the origin, a blue wall at z = -2.
/// Orthographic, so that the cube is 20 pixels square.
struct Hidden : testing::Test {
    Frame frame = frame_from(camera_at({0, 0, 10}, vec3(0), {.ortho_half_height = 2.25F}));

    Hidden() {
        add_unlit_box(frame, {0, 0, 2}, {6, 6, 0.2F}, red);
        add_unlit_box(frame, vec3(0), vec3(1), green);
        add_unlit_box(frame, {0, 0, -2}, {10, 6, 0.2F}, blue);
    }
    DrawItem& wall() { return frame.items[0]; }
    DrawItem& cube() { return frame.items[1]; }
    vec3 seen_at(float x, float y) { return color_at(picture_of(frame), frame, {x, y, 0}); }
    Coverage coverage() { return coverage_of(frame, cube().object); }
};

TEST_F(Hidden, FadeBlendsOnceThoughTheWallHasTwoSkins) {
    const vec3 whole = seen_at(0, 0);
    wall().opacity = 0;
    const vec3 behind = seen_at(0, 0);
    ASSERT_TRUE(has_hue(whole, red) && has_hue(behind, green));
    for (const float opacity : {0.25F, 0.5F, 0.9F}) {
        wall().opacity = opacity;
        EXPECT_TRUE(close_to(seen_at(0, 0), glm::mix(behind, whole, opacity), 0.015F));
        EXPECT_NEAR(coverage().unoccluded, 1 - opacity, 0.005F);
    }
}

TEST_F(Hidden, FadeLeavesAloneWhatSharesTheMaterial) {
    DrawItem twin = wall();
    twin.object = {9, 1};
    twin.pose.position.x = 6.2F;
    frame.items.push_back(twin);
    const vec3 before = seen_at(3.6F, 0);
    wall().opacity = 0.3F;
    EXPECT_EQ(seen_at(3.6F, 0), before);
}

TEST_F(Hidden, HoleIsSoftAndCutsNothingBeyondItsCentreOrBelowItsFloor) {
    frame.hole = Hole{.center = vec3(0), .radius = 2, .softness = 0.4F, .floor_y = -0.9F};
    EXPECT_TRUE(has_hue(seen_at(0, 0), red)) << "only what asks for it is cut";
    wall().cut_by_hole = frame.items[2].cut_by_hole = true;
    EXPECT_TRUE(has_hue(seen_at(0, 0), green));
    EXPECT_TRUE(has_hue(seen_at(1, 0), blue));
    EXPECT_TRUE(has_hue(seen_at(1.7F, 0) * vec3(1, 0, 0), red));
    EXPECT_GT(seen_at(1.5F, 0).b, seen_at(1.8F, 0).b + 0.1F);
    EXPECT_TRUE(has_hue(seen_at(2.1F, 0), red));
    EXPECT_TRUE(has_hue(seen_at(0, -1), red));
    EXPECT_FLOAT_EQ(coverage().unoccluded, 1);
}

TEST_F(Hidden, HoleOfAPerspectiveLensIsRoundOnScreen) {
    frame.views[0].camera.lens = {};
    frame.hole = Hole{.center = vec3(0), .radius = 3, .softness = 0.01F, .floor_y = -10};
    wall().cut_by_hole = true;
    wall().scale = {30, 30, 0.2F};
    const float radius = 3 / (10 * std::tan(glm::radians(30.0F))) * picture_height / 2;
    const int open = picture_width * picture_height - count_hue(picture_of(frame), red);
    EXPECT_NEAR(open, glm::pi<float>() * radius * radius, 100);
}

TEST_F(Hidden, SilhouetteShowsOnlyWhereSomethingHidesIt) {
    wall().pose.position.x = 3;
    cube().silhouette = vec4(cyan, 1);
    const Image image = picture_of(frame);
    EXPECT_NEAR(count_hue(image, cyan), 200, 4);
    EXPECT_NEAR(count_hue(image, green), 200, 4);
    EXPECT_TRUE(has_hue(seen_at(0.25F, 0), cyan));
    EXPECT_NEAR(coverage().unoccluded, 0.5F, 0.005F) << "a silhouette is not the thing itself";
}

TEST_F(Hidden, CoverageCountsExactPixels) {
    EXPECT_EQ(coverage().pixels, 0);
    EXPECT_EQ(coverage().unoccluded, 0);
    wall().pose.position.x = 3.25F;
    EXPECT_EQ(coverage().pixels, 300);
    EXPECT_EQ(coverage().through_gates, 0);
    EXPECT_FLOAT_EQ(coverage().unoccluded, 0.75F);
}

TEST_F(Hidden, WhatIsOffScreenIsNotOccluded) {
    cube().pose.position.x = 4;
    EXPECT_EQ(coverage().pixels, 200);
    EXPECT_FLOAT_EQ(coverage().unoccluded, 1);
}

TEST_F(Hidden, MeasuringKeepsTheLastPicture) {
    const Image before = picture_of(frame);
    coverage();
    EXPECT_EQ(renderer().read_picture().rgba, before.rgba);
}

TEST(Fade, KeepsTheShadow) {
    Frame frame = frame_from(camera_at({0, 1, 6}, vec3(0)));
    frame.settings.sun_elevation_degrees = 90;
    add_box(frame, {0, -0.1F, 0}, {10, 0.2F, 10}, vec3(0.6F));
    add_box(frame, {0, 2, 0}, {3, 0.2F, 3}, red);
    const Image whole = picture_of(frame);
    ASSERT_LT(brightness(color_at(whole, frame, vec3(0))),
              brightness(color_at(whole, frame, {4, 0, 0})) - 0.1F);
    frame.items[1].opacity = 0.2F;
    EXPECT_EQ(color_at(picture_of(frame), frame, vec3(0)), color_at(whole, frame, vec3(0)));
}

}  // namespace
}  // namespace diorama::test
