// What a game may hand to a technique, though the sandbox refuses it sooner.
#include "support/geometry.h"
#include "techniques/camera/boom.h"
#include "techniques/character/animation.h"
#include "techniques/placement/box_fit.h"
#include "techniques/placement/slide.h"
#include "techniques/room/detail/grid.h"

namespace diorama::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(OddArguments, APointThatIsNotANumberPassesNoGate) {
    const Opening here{{}, {1, 1}};
    const Opening there{{{0, 0, 3}, yaw_pitch_roll(glm::pi<float>())}, {1, 1}};
    const std::array gates{link(here, there), link(there, here)};
    EXPECT_EQ(pass_through(gates, vec3(not_a_number), {0, 0, -1}).gates, 0);
    EXPECT_EQ(pass_through(gates, {0, 0, 1}, vec3(not_a_number)).gates, 0);
}

TEST(OddArguments, AWayThatIsNotANumberHitsNothing) {
    const Triangle floor{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}};
    for (const Ray& ray : {Ray{world_up, vec3(not_a_number)}, Ray{vec3(not_a_number), -world_up}}) {
        EXPECT_FALSE(intersect(ray, floor));
        EXPECT_FALSE(intersect_sphere(ray, vec3(0), 0.5F));
    }
    EXPECT_FALSE(sweep(Capsule::sphere(0.5F * world_up, 0.5F), vec3(not_a_number), floor, 1));
}

TEST(OddArguments, APointThatIsNotANumberIsInNoCell) {
    EXPECT_FALSE(surveying::Grid::over({vec3(0), vec3(1)}, 0.1F, 1000).cell_at(vec2(not_a_number)));
}

// A sanitizer, or the library's assertions, would stop these two.

TEST(OddArguments, APaceThatIsNotANumberReadsNoTablePastItsEnd) {
    EXPECT_TRUE(std::isnan(pose_joints({.pace = not_a_number}).hips.position.y));
}

TEST(OddArguments, ABoomWithNoRadiusKeepsToItsLens) {
    const BoomQueries nothing{[](const Ray&, float, float length) { return length; },
                              [](vec3, float limit) { return limit; }};
    const BoomInput input{.shot = follow_shot({}, {}), .lens = {.near_distance = 1e-4F}, .pull = true};
    BoomState state;
    EXPECT_NEAR(step_boom({.radius = 0}, state, input, {}, nothing, 0.01F).radius, lens_radius(input.lens),
                1e-5F);
}

TEST(OddArguments, AnItemOfNoPiecesStaysWhereItIs) {
    const Polygon allowed{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}};
    EXPECT_EQ(slide_free({}, vec3(0), allowed, world_up, {}), vec3(0));
}

TEST(OddArguments, BoxesHoldTheFiniteTrianglesEvenIfNoneIsAskedFor) {
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 1, 3};
    for (const float odd : {not_a_number, std::numeric_limits<float>::infinity()}) {
        const std::array positions{vec3(0), vec3(2, 0, 0), vec3(0, 2, 2), vec3(odd)};
        const std::array meshes{MeshView{positions, indices}, MeshView{positions, indices}};
        for (const auto& boxes : {fit_boxes(meshes[0], 0), box_each_mesh(meshes, no_rotation, 0)}) {
            ASSERT_EQ(boxes.size(), 1U);
            EXPECT_TRUE(close_to(boxes[0].half_size, vec3(1), 1e-5F));
        }
    }
}

}  // namespace
}  // namespace diorama::test
