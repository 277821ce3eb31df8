#include "gates/twin_worlds.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

constexpr vec3 away{100, 1.5F, -4};
constexpr std::array layouts{
    Layout{"still", {}, {away, 70}},
    Layout{"free_standing", {}, {away, 70}, true},
    Layout{"half", {}, {away, 70, 0.5F}},
    Layout{"quarter", {}, {away, 70, 0.25F}},
    Layout{"threefold", {}, {away, 70, 3}, true},
    Layout{"exit_on_a_lift", {}, {away, 70, 1, {0, 2, 0}}},
    Layout{"entry_draws_away", {.velocity = {0.5F, 0, -3}}, {away, 70}},
    Layout{"both_move_and_double", {.velocity = {1, -1, 3}}, {away, 70, 2, {-2, 0.5F, -3}}}};

/// Gravity is the one thing that does not scale, so bodies are compared without it where the ends differ.
class Twins : public testing::TestWithParam<Layout> {
protected:
    static bool scales() { return GetParam().far.scale != 1; }
};

INSTANTIATE_TEST_SUITE_P(Layouts, Twins, testing::ValuesIn(layouts),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_P(Twins, ThrownBodiesFlyAlike) {
    Random random = sweep_random(1);
    for (int i = 0; i < 10; ++i) {
        TwinWorlds twins(GetParam());
        if (scales()) twins.run("set physics.gravity 0");
        const float side = i % 2 == 0 ? 1 : -1;
        const float rise = scales() ? 0 : 1.5F;
        const vec3 at = random.between({-0.1F, 1.2F, side}, {0.1F, 1.4F, side});
        const vec3 velocity = random.between({-0.4F, rise - 0.5F, -5 * side}, {0.4F, rise + 0.5F, -9 * side});
        const vec3 spin = random.point(400);
        const vec3 angles = random.point(90);
        twins.add("thing", {at, {0.3F, 0.2F, 0.4F}, 2, velocity, spin, angles});
        twins.tick(25);
        EXPECT_EQ(twins.portals.teleports("thing"), 1);
        twins.expect_alike("thing", 2e-3F, 1e-3F);
    }
}

TEST_P(Twins, ASlowBodyCrossesOnce) {
    TwinWorlds twins(GetParam());
    twins.run("set physics.gravity 0");
    twins.add("thing", {{0, 1, 0.3F}, vec3(0.3F), 2, {0, 0, -0.3F}});
    twins.tick(120);
    EXPECT_EQ(twins.portals.teleports("thing"), 1);
    twins.expect_alike("thing", 5e-3F, 1e-3F);
}

TEST_P(Twins, BallsGlanceOffTheRimAlike) {
    for (const float x : {0.47F, 0.52F, 0.58F}) {
        SCOPED_TRACE(x);
        TwinWorlds twins(GetParam());
        twins.run("set physics.gravity 0");
        twins.add("ball", {{x, 1.3F, 0.5F}, {0.3F, 0, 0}, 1, {0, 0, -3}});
        twins.tick(20);
        EXPECT_GT(glm::distance(twins.doorway.velocity("ball"), vec3(0, 0, -3)), 0.3F);
        twins.expect_alike("ball", 0.01F, 0.02F);
    }
}

TEST_P(Twins, APlankStruckOnItsOtherHalfMovesWithinTwoPercent) {
    Random random = sweep_random(2);
    for (int i = 0; i < 16; ++i) {
        SCOPED_TRACE(i);
        TwinWorlds twins(GetParam());
        twins.run("set physics.gravity 0");
        const float side = i % 2 == 0 ? 1 : -1;
        twins.add("plank", {{0, 1, side * random.between(0.05F, 0.2F)}, {0.2F, 0.2F, 2}, 5});
        const vec3 start(-0.41F, 1, -side * random.between(0.3F, 0.7F));
        const vec3 velocity(random.between(3, 5), 0, 0);
        twins.add("shot", {start, i % 4 < 2 ? vec3(0.2F, 0, 0) : vec3(0.2F), 2, velocity});
        twins.tick(10);
        EXPECT_GT(twins.doorway.speed("plank"), 0.2F);
        twins.expect_alike("plank", 3e-3F, 0.02F);
    }
}

TEST_P(Twins, ARowOfBallsPassesOnABlow) {
    TwinWorlds twins(GetParam());
    twins.run("set physics.gravity 0");
    twins.add("first", {{0, 1, 0.1F}, {0.3F, 0, 0}, 1});
    twins.add("second", {{0, 1, -0.2F}, {0.3F, 0, 0}, 3});
    twins.add("third", {{0, 1, -0.5F}, {0.3F, 0, 0}, 2});
    twins.add("shot", {{0, 1, 0.8F}, {0.3F, 0, 0}, 2, {0, 0, -4}});
    twins.tick(20);
    EXPECT_GT(twins.doorway.speed("third"), 0.5F);
    for (const char* name : {"shot", "first", "second", "third"}) twins.expect_alike(name, 0.01F, 0.02F);
}

TEST_P(Twins, FastBodiesMeetInTheOpening) {
    TwinWorlds twins(GetParam());
    twins.run("set physics.gravity 0\nset portal.max_speed 200");
    twins.add("one", {{0, 1, 2}, {0.2F, 0, 0}, 1, {0, 0, -40}});
    twins.add("other", {{0, 1, -2.1F}, {0.2F, 0, 0}, 2, {0, 0, 40}});
    twins.tick(8);
    EXPECT_GT(twins.doorway.velocity("one").z, 10);
    // 100 m from the origin the point of contact is rounded to 8 µm, and 80 N s on that arm is a spin.
    const float spin_rounding = 80 * (8e-6F / std::min(GetParam().far.scale, 1.0F)) / (0.4F * 0.1F * 0.1F);
    for (const char* name : {"one", "other"}) twins.expect_alike(name, 0.02F, 0.02F, spin_rounding);
}

TEST_P(Twins, ABallRollsThroughAndAPlankRestsInTheOpening) {
    TwinWorlds twins(GetParam());
    twins.add("plank", {{0.3F, 0.05F, 0.2F}, {0.3F, 0.1F, 1.6F}, 5});
    twins.add("load", {{0.3F, 0.2F, -0.35F}, vec3(0.2F), 20});
    twins.add("ball", {{-0.3F, 0.15F, 1}, {0.3F, 0, 0}, 1, {0, 0, -2}, {-764, 0, 0}});
    twins.tick(90);
    EXPECT_EQ(twins.portals.teleports("ball"), 1);
    twins.expect_alike("ball", 0.01F, 0.01F);
    for (const char* name : {"plank", "load"}) twins.expect_alike(name, 5e-3F, 0);
}

TEST_P(Twins, TheCharacterWalksRunsAndJumpsAlike) {
    Random random = sweep_random(3);
    for (int i = 0; i < 8; ++i) {
        SCOPED_TRACE(i);
        TwinWorlds twins(GetParam());
        twins.put_hero({random.between(-0.1F, 0.1F), 0, random.between(1, 2)}, 0);
        twins.tick(10);
        twins.run(fmt::format("input move=0,1 run={}", i % 2));
        twins.tick(i % 2 == 0 ? 90 : 45);
        ASSERT_EQ(twins.portals.teleports("hero"), 1);
        twins.expect_alike("hero", 0.01F, 0.01F);
        twins.run("input move=0,0 jump=1");
        twins.tick(12);
        EXPECT_GT(twins.doorway.position("hero").y, 0.4F);
        twins.expect_alike("hero", 0.01F, 0.01F);

        twins.tick(40);
        twins.run("input move=0,-1 run=1 jump=0");
        twins.tick(70);
        EXPECT_EQ(twins.portals.teleports("hero"), 2);
        EXPECT_EQ(twins.portals.state("hero")["scale"], 1);
        twins.expect_alike("hero", 0.02F, 0.01F);
    }
}

TEST_P(Twins, TheCharacterStandsInTheOpening) {
    TwinWorlds twins(GetParam());
    twins.put_hero({0, 0, 0.02F}, 0);
    twins.tick(120);
    EXPECT_EQ(twins.portals.teleports("hero"), 0);
    twins.expect_alike("hero", 2e-3F, 0);
}

TEST_P(Twins, TheCharacterSlidesOffTheRimAlike) {
    for (const float x : {0.35F, 0.45F, 0.55F}) {
        SCOPED_TRACE(x);
        TwinWorlds twins(GetParam());
        twins.put_hero({x, 0, 1}, 0);
        twins.tick(10);
        twins.run("input move=0,1");
        twins.tick(100);
        EXPECT_LT(twins.doorway.position("hero").x, x - 0.04F);
        twins.expect_alike("hero", 0.03F, 0.02F);
    }
}

TEST_P(Twins, WhatIsCarriedComesAlongAtTheCharactersScale) {
    TwinWorlds twins(GetParam());
    twins.put_hero({0, 0, 2}, 0);
    twins.tick(10);
    twins.run("prop box\ninput move=0,1");
    twins.tick(130);
    twins.run("input move=0,0");
    twins.tick(60);
    EXPECT_EQ(twins.portals.state("box_1")["carried"], true);
    EXPECT_EQ(twins.portals.teleports("box_1"), 1);
    twins.expect_alike("box_1", 0.01F, 1e3F);
}

TEST_P(Twins, TheCameraFollowsThroughWithoutACutAndEndsUpAlike) {
    TwinWorlds twins(GetParam());
    twins.run("mode follow on");
    twins.put_hero({0, 0, 3}, 0);
    twins.tick(30);
    twins.run("input move=0,1");
    const Layout& layout = GetParam();
    const auto eye_as_in_doorway = [&](int ticks) {
        const vec3 eye = twins.portals.simulation.stage().camera.now.pose.position;
        const Side& side = eye.x > 50 ? layout.far : layout.near;
        const vec3 origin = side.place(vec3(0), static_cast<float>(ticks) * tick_seconds);
        return glm::conjugate(side.turn()) * (eye - origin) / side.scale;
    };
    vec3 last = eye_as_in_doorway(30);
    for (int tick = 31; tick <= 600; ++tick) {
        if (tick == 270) twins.run("input move=0,0");
        twins.tick(1);
        const vec3 eye = eye_as_in_doorway(tick);
        ASSERT_LT(glm::distance(eye, std::exchange(last, eye)), 0.3F) << "tick " << tick;
    }
    EXPECT_EQ(twins.portals.simulation.stage().camera.teleports, 1);
    // On a lift the camera trails the character's height, as it does with no portal.
    const vec3 expected = twins.doorway.simulation.stage().camera.now.pose.position;
    EXPECT_TRUE(
        close_to(layout.far.velocity.y == 0 ? last : vec3(last.x, expected.y, last.z), expected, 0.3F));
}

}  // namespace
}  // namespace diorama::test
