#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

/// A room 8 by 4 by 6 m with no gravity; blue is in the north wall, at (0, 2, -3).
class Crossing : public testing::Test, public PortalSandbox {
protected:
    Crossing() {
        build_room({8, 4, 6});
        run("set physics.gravity 0");
        blue = open("blue", {0, 2, 0}, {0, 0, -1});
    }

    Json blue;
};

TEST_F(Crossing, HappensWhenTheCentreDoesAndMapsAllMotion) {
    const Json orange = open("orange", {2, 2, 1}, -world_up, "up=1,0,-2");
    const vec3 velocity(0.1F, 0.2F, -1);
    const vec3 spin(10, 20, 30);
    run("box cube at=0.1,2,-2.49 size=0.3,0.3,0.3 mass=1 vel={} spin={}", as_word(velocity), as_word(spin));
    run("box twin at=3,2,2 size=0.3,0.3,0.3 mass=1 spin={}", as_word(spin));
    tick(30);
    EXPECT_EQ(teleports("cube"), 0);
    const Json clones = state("cube")["clones"];
    ASSERT_EQ(clones.size(), 1U);
    EXPECT_TRUE(close_to(vec3_of(clones[0]["pos"]), mapped_point(blue, orange, position("cube")), 1e-4F));

    tick();
    const Json cube = state("cube");
    EXPECT_EQ(cube["teleports"], 1);
    const vec3 unmapped = vec3(0.1F, 2, -2.49F) + velocity * (31 * tick_seconds);
    EXPECT_TRUE(close_to(vec3_of(cube["pos"]), mapped_point(blue, orange, unmapped), 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(cube["vel"]), mapped_direction(blue, orange, velocity), 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(cube["spin"]), mapped_direction(blue, orange, spin), 1e-2F));
    const vec3 twin_axis = quat_of(state("twin")["rot"]) * vec3(1, 0, 0);
    EXPECT_TRUE(
        close_to(quat_of(cube["rot"]) * vec3(1, 0, 0), mapped_direction(blue, orange, twin_axis), 1e-3F));
    EXPECT_EQ(run("events")["events"], (Json{{{"tick", 31}, {"type", "teleported"}, {"name", "cube"}}}));

    tick(30);
    EXPECT_TRUE(state("cube")["clones"].empty());
}

TEST_F(Crossing, TakesChildrenAlong) {
    const Json orange = open("orange", {0, 2, 0}, {1, 0, 0});
    run("box cube at=0,2,-2 size=0.3,0.3,0.3 mass=1 vel=0,0,-2\nsphere knob at=0.1,2.25,-2 radius=0.1 "
        "parent=cube\nstep 60");
    EXPECT_TRUE(close_to(position("knob"), mapped_point(blue, orange, {0.1F, 2.25F, -4}), 1e-3F));
}

TEST_F(Crossing, CanHappenSeveralTimesInATick) {
    run("box partition at=0,2,-2 size=8,4,0.2\nset portal.max_speed 1000");
    open("orange", {0, 2, -2.5F}, {0, 0, 1});
    run("sphere ball at=0,2,-2.6 radius=0.05 mass=1 vel=0,0,-300\nstep");
    // Five metres, on a loop of 0.9.
    EXPECT_EQ(teleports("ball"), 6);
    EXPECT_NEAR(position("ball").z, -2.2F, 1e-3F);
}

TEST_F(Crossing, ABallAt300MetresASecondMissesNeitherThePortalNorWhatIsBeyond) {
    open("orange", {0, 2, 0}, {1, 0, 0});
    run("set portal.max_speed 1000\nbox screen at=3.6,2,0 size=0.01,3,3");
    for (int i = 0; i < 40; ++i) {
        run("sphere ball at=0,2,{} radius=0.05 mass=1 vel=0,0,-300 bounce=0\nstep 3", 2.5 - 0.13 * i);
        EXPECT_EQ(teleports("ball"), 1) << i;
        EXPECT_NEAR(position("ball").x, 3.655F, 0.02F) << i;
        run("remove ball");
    }
}

TEST_F(Crossing, AFastBallStrikesALooseThingBeyond) {
    open("orange", {0, 2, 0}, {1, 0, 0});
    run("set portal.max_speed 1000\nbox target at=3.5,2,0 size=0.1,0.5,0.5 mass=100");
    run("sphere ball at=0,2,0 radius=0.05 mass=1 vel=0,0,-300\nstep 2");
    EXPECT_LT(velocity("target").x, -2.9F);
}

TEST_F(Crossing, CapsTheSpeedOfWhatHasPassed) {
    open("orange", {0, 2, 0}, {0, 0, 1});
    run("sphere ball at=0,2,0 radius=0.05 mass=1 vel=0,0,-80\nstep");
    EXPECT_EQ(speed("ball"), 80);
    tick(5);
    EXPECT_NEAR(speed("ball"), 50, 1e-3F);
}

TEST_F(Crossing, ABodyCanLieInBothPortals) {
    run("box partition at=0,2,-1.9 size=8,4,0.2");
    open("orange", {0, 2, -2.5F}, {0, 0, 1});
    run("box rod at=0,2,-2.5 size=0.05,0.05,1.4 rot=20,0,0 mass=1\nstep 30");
    EXPECT_EQ(state("rod")["clones"].size(), 2U);
    EXPECT_EQ(speed("rod"), 0);
}

TEST_F(Crossing, ABodyCanTouchItsOwnClone) {
    // In a corner, the end that comes out of orange crosses the path of the end that has yet to go in.
    open("blue", {3.4F, 2, 0}, {0, 0, -1});
    open("orange", {0, 2, -2.4F}, {1, 0, 0});
    run("box beam at=3.4,2,-1.9 size=0.2,0.2,2 mass=5 vel=0,0,-1\nstep 50");
    EXPECT_LT(glm::dot(velocity("beam"), vec3(0, 0, -1)), 0.8F);
    const Json beam = state("beam");
    ASSERT_EQ(beam["clones"].size(), 1U);
    const vec3 half(0.1F, 0.1F, 1);
    const Obb clone{{vec3_of(beam["clones"][0]["pos"]), quat_of(beam["clones"][0]["rot"])}, half};
    EXPECT_GT(separation(*world().find("beam")->box(), clone).gap, -0.005F);
}

TEST_F(Crossing, TheRestOfTheWallAndItsBackStaySolid) {
    open("orange", {0, 2, 0}, {1, 0, 0});
    run("sphere beside at=0.8,2,-2 radius=0.1 mass=1 vel=0,0,-5\nsphere behind at=0,2,-4 radius=0.1 mass=1 "
        "vel=0,0,5\nstep 30");
    EXPECT_GT(position("beside").z, -2.9F);
    EXPECT_LT(position("behind").z, -3.3F);
    EXPECT_EQ(teleports("beside") + teleports("behind"), 0);
}

TEST_F(Crossing, EachRemedyCuresItsFault) {
    const Json orange = open("orange", {0, 2, 0}, {1, 0, 0});
    const auto throw_ball = [&](std::string_view remedy, std::string_view ball) {
        run("set portal.remedy.{0} off\nsphere ball radius=0.1 mass=1 {1}\nstep 20\nset portal.remedy.{0} on",
            remedy, ball);
        Json after = state("ball");
        run("remove ball");
        return after;
    };
    EXPECT_TRUE(
        close_to(vec3_of(throw_ball("spin", "at=0,2,-2 vel=0,0,-5 spin=90,0,0")["spin"]), {90, 0, 0}, 0.01F));
    EXPECT_EQ(throw_ball("swept_crossing", "at=0,2,-2.1 vel=0,0,-48")["teleports"], 0);
    EXPECT_TRUE(close_to(vec3_of(throw_ball("cut_opening", "at=0.57,2,-2.5 vel=0,0,-1.4")["vel"]),
                         {0, 0, -1.4F}, 1e-3F));
}

TEST(Tilts, EveryFifteenDegreesPasses) {
    for (int tilt = 0; tilt <= 180; tilt += 15) {
        SCOPED_TRACE(tilt);
        PortalSandbox sandbox;
        const vec3 normal = yaw_pitch_roll(0.5F, glm::radians(static_cast<float>(tilt))) * world_up;
        sandbox.run("box slope at=0,10,0 size=4,0.2,4 rot={},{},0\nbox wall at=20,10,0 size=4,4,0.2",
                    glm::degrees(0.5F), tilt);
        const Json blue = sandbox.open("blue", vec3(0, 10, 0) + normal, -normal);
        const Json orange = sandbox.open("orange", {20, 10, 1}, {0, 0, -1});
        EXPECT_TRUE(close_to(vec3_of(blue["normal"]), normal, 1e-4F));
        sandbox.run("box in at={} size=0.3,0.3,0.3 mass=1 vel={}", as_word(vec3(0, 10, 0) + normal * 0.6F),
                    as_word(normal * -8.0F));
        sandbox.tick(15);
        EXPECT_EQ(sandbox.teleports("in"), 1);
        EXPECT_GT(sandbox.velocity("in").z, 7);
        sandbox.run("box out at=20,10,0.6 size=0.3,0.3,0.3 mass=1 vel=0,0,-8\nstep 15");
        EXPECT_EQ(sandbox.teleports("out"), 1);
        EXPECT_GT(glm::dot(sandbox.velocity("out"), normal), 6);
    }
}

}  // namespace
}  // namespace diorama::test
