#include "follow/playground.h"
#include "formats/text_file.h"

namespace diorama::test {
namespace {

class Character : public testing::Test, public Playground {
protected:
    Character() { add_ground(); }

    float speed() const { return glm::length(level_part(hero().velocity)); }

    /// A slope that rises toward -Z from the line z = -1.
    void add_ramp(float degrees) {
        const Pose foot{{0, 0, -1}, yaw_pitch_roll(0, glm::radians(degrees))};
        run("box ramp at={} size=8,1,40 rot=0,{},0", as_word(foot.point({0, -0.5F, -19})), degrees);
    }

    /// The furthest that it gets from where it is now.
    float drift_over(int ticks) {
        const vec3 start = feet();
        float furthest = 0;
        for (int i = 0; i < ticks; ++i) {
            step();
            furthest = std::max(furthest, glm::distance(feet(), start));
        }
        return furthest;
    }
};

TEST_F(Character, WalksThenTrotsAndRunsWhenAsked) {
    EXPECT_EQ(state("hero")["gait"], "idle");
    EXPECT_EQ(state("hero")["grounded"], true);
    run("input move=0,1\nstep 6");
    EXPECT_NEAR(speed(), 2 * (1 - std::exp(-1.0F)), 0.01);
    run("step 170");
    EXPECT_NEAR(speed(), 2, 1e-3);
    EXPECT_EQ(state("hero")["gait"], "walk");
    run("step 70");
    EXPECT_NEAR(speed(), 4, 1e-2);
    EXPECT_EQ(state("hero")["gait"], "trot");
    run("input run=1\nstep 70");
    EXPECT_TRUE(close_to(velocity("hero"), {0, 0, -6}, 1e-2F));
    EXPECT_EQ(state("hero")["gait"], "run");
    EXPECT_NEAR(feet().y, 0, 1e-4);
}

TEST_F(Character, IsNoFasterOnADiagonal) {
    run("input move=1,1\nstep 90");
    EXPECT_NEAR(speed(), 2, 1e-3);
}

TEST_F(Character, TurnsAtOnceFromRestAndAtItsRateOnTheMove) {
    run("preset overhead\ninput move=1,0\nstep");
    EXPECT_NEAR(glm::degrees(hero().yaw), -90, 0.01);
    run("step 60\ninput move=0,1\nstep 6");
    EXPECT_NEAR(glm::degrees(hero().yaw), -40, 0.01);
}

TEST_F(Character, JumpsHalfAMetreOnceForEachPress) {
    run("input jump=1");
    EXPECT_NEAR(drift_over(120), 0.5, 0.002);
    std::vector<std::string> types;
    for (const Json& event : Json(run("events")["events"])) types.push_back(event["type"]);
    EXPECT_EQ(types, (std::vector<std::string>{"jumped", "apex", "landed"}));
    run("input jump=0\ninput jump=1\ninput jump=0\nstep 2");
    EXPECT_EQ(state("hero")["gait"], "jump");
}

TEST_F(Character, APressCountsShortlyBeforeLanding) {
    // From 2 m it lands in the 27th tick.
    for (const auto& [wait, jumps] : {std::pair{20, 1}, {15, 0}}) {
        put({0, 2, 0});
        run("step {}\ninput jump=1\ninput jump=0\nstep 60", wait);
        EXPECT_EQ(take_events("jumped"), jumps) << wait;
    }
}

TEST_F(Character, APressCountsShortlyAfterAnEdge) {
    run("box ledge at=0,5,0 size=2,10,2");
    for (const auto& [wait, jumps] : {std::pair{12, 1}, {17, 0}}) {
        put({0, 10, 0});
        run("input move=0,1");
        for (int i = 0; i < 120 && hero().grounded; ++i) step();
        run("step {}\ninput jump=1\ninput jump=0\nstep 2", wait);
        EXPECT_EQ(take_events("jumped"), jumps) << wait;
    }
}

TEST_F(Character, ClimbsStepsUpToItsLimitAtAnySpeedAndAngle) {
    for (const float height : {0.05F, 0.18F, 0.25F, 0.3F, 0.32F, 0.45F}) {
        run("box step at=0,{},-21 size=80,{},40", height / 2, height);
        for (const std::string_view input : {"move=0,0.3 run=0", "move=0,1 run=0", "move=0,1 run=1"}) {
            for (const float yaw : {0.0F, 30.0F, 60.0F}) {
                put({0, 0, -0.5F}, yaw);
                run("input {}\nstep 170", input);
                EXPECT_NEAR(feet().y, height <= 0.3F ? height : 0, 1e-3)
                    << height << " " << input << " " << yaw;
            }
        }
        run("remove step");
    }
}

TEST_F(Character, StandsStillOnSlopesThatItCanClimb) {
    for (const float degrees : {10.0F, 20.0F, 35.0F, 44.0F}) {
        add_ramp(degrees);
        put(vec3(0));
        run("input move=0,1\nstep 150\ninput move=0,0\nstep 60");
        EXPECT_LT(feet().z, -3) << degrees;
        EXPECT_EQ(drift_over(600), 0) << degrees;
        run("input move=0,-1 run=1");
        for (int i = 0; i < 60; ++i) {
            step();
            ASSERT_TRUE(hero().grounded) << degrees;
        }
        run("input run=0\nremove ramp");
    }
}

TEST_F(Character, NeitherWalksNorJumpsUpASteepSlope) {
    add_ramp(50);
    run("input move=0,1 run=1\nstep 120");
    EXPECT_LT(feet().y, 0.05);
    for (int i = 0; i < 20; ++i) run("input jump=0\ninput jump=1\nstep 13");
    EXPECT_LT(feet().y, 0.6);
    put({0, 4, -4});
    run("input move=0,0\nstep 180");
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_F(Character, StandsWhereItIsWedgedBetweenASteepSlopeAndAWall) {
    add_ramp(65);
    run("box wall at=0,3,-1.3 size=8,6,0.2");
    put({0, 4, -1.8F});
    step(90);
    EXPECT_GT(feet().y, 1);
    EXPECT_TRUE(hero().grounded);
    run("input move=1,0\nstep 60");
    EXPECT_GT(feet().x, 1);
}

TEST_F(Character, RestsInASharpCorner) {
    for (const float side : {-1.0F, 1.0F}) {
        const Pose wall{{0, 1.5F, -5}, yaw_pitch_roll(glm::radians(15 * side))};
        run("box wall{} at={} size=0.2,3,10 rot={},0,0", side, as_word(wall.point({0.1F * side, 0, 4})),
            15 * side);
    }
    put({0.4F, 0, 0});
    run("input move=0,1 run=1\nstep 240");
    EXPECT_NEAR(feet().z, -5 + 0.3F / std::sin(glm::radians(15.0F)), 0.005);
    EXPECT_LT(drift_over(240), 1e-4);
    EXPECT_LT(depth_in_walls(), 1e-3);
}

TEST_F(Character, SlipsThroughANarrowDoorOffCentre) {
    run("box left at=-2.35,1.5,-2 size=4,3,0.2\nbox right at=2.35,1.5,-2 size=4,3,0.2");
    run("box lintel at=0,2.5,-2 size=1,1,0.2\nbox sill at=0,0.02,-2 size=1,0.04,0.2");
    for (const float x : {-0.2F, -0.05F, 0.0F, 0.12F, 0.25F}) {
        put({x, 0, 0});
        run("input move=0,1\nstep 150");
        EXPECT_LT(feet().z, -3) << x;
    }
}

TEST_F(Character, ItsSizeDecidesWhereItFitsAndHowItIsDrawn) {
    run("box floor at=0,-0.5,0 size=20,1,20\nbox lintel at=0,2,-2 size=4,1,0.2");
    run("box left at=-2.25,1,-2 size=4,2,0.2\nbox right at=2.25,1,-2 size=4,2,0.2");
    for (const auto& [height, radius, passes] :
         {std::tuple{1.75F, 0.2F, false}, {1.4F, 0.3F, false}, {1.4F, 0.2F, true}}) {
        run("set hero.height {}\nset hero.radius {}\nmove hero at=0,0,0 rot=0,0,0", height, radius);
        const Json bounds = state("hero")["bounds"];
        EXPECT_TRUE(close_to(vec3_of(bounds["max"]), {radius, height, radius}, 1e-4F));
        Aabb figure;
        for (const DrawItem& item : simulation.frame({}).items) {
            if (item.object == simulation.hero().id()) figure.add(item.box().bounds());
        }
        EXPECT_NEAR(figure.max.y, height, 0.05);
        run("input move=0,1\nstep 120\ninput move=0,0");
        EXPECT_EQ(feet().z < -2.5F, passes) << height << ' ' << radius;
    }
}

TEST_F(Character, DoesNotTunnelThroughAThinWall) {
    run("box sheet at=0,5,-20 size=10,10,0.002\nmove hero at=0,3,0 vel=0,0,-300\nstep 30");
    EXPECT_NEAR(feet().z, -19.699, 0.005);
}

TEST_F(Character, PushesLightPropsAndIsStoppedByHeavyOnes) {
    run("box crate at=0,0.3,-1.5 size=0.6,0.6,0.6 mass=10\ninput move=0,1\nstep 150");
    EXPECT_LT(position("crate").z, -3.5);
    EXPECT_NEAR(feet().y, 0, 1e-3);
    run("remove crate\nbox safe at=0,0.5,-1.5 size=1,1,1 mass=500");
    put(vec3(0));
    step(150);
    EXPECT_NEAR(position("safe").z, -1.5, 0.02);
    EXPECT_NEAR(feet().z, -0.7, 0.03);
}

TEST_F(Character, RidesMovingPlatforms) {
    for (const vec3 motion : {vec3(1.5F, 0, 0), vec3(0, 1, 0), vec3(0.5F, -1.5F, 1)}) {
        run("box lift at=0,9.9,0 size=2,0.2,2 vel={}", as_word(motion));
        put({0, 10, 0});
        step(180);
        EXPECT_TRUE(close_to(feet(), vec3(0, 10, 0) + motion * 3.0F, 0.03F));
        EXPECT_EQ(hero().gait, Gait::idle);
        run("remove lift");
    }
    run("box turntable at=0,0.9,0 size=6,0.2,6 spin=0,90,0");
    put({2, 1, 0});
    step(60);
    EXPECT_TRUE(close_to(feet(), {0, 1, -2}, 0.03F));
    EXPECT_NEAR(glm::degrees(hero().yaw), 90, 1);
}

TEST_F(Character, ComesBackWhenItFallsOutOfTheWorld) {
    put({150, 0, 0});
    step(300);
    EXPECT_EQ(take_events("returned"), 1);
    EXPECT_TRUE(close_to(feet(), vec3(0), 1e-3F));
}

TEST_F(Character, IsRefusedWhileAbsent) {
    run("mode follow off");
    EXPECT_NE(error_of("input move=0,1"), "");
    EXPECT_NE(error_of("state hero"), "");
}

/// An 8 m square of floor with walls, in 5 cm triangles with 1.5 cm of noise, random winding and holes.
std::string noisy_scan() {
    constexpr int cells = 200;
    Random random(5);
    std::string text;
    const auto folded = [](int cell) {
        const float flat = 0.05F * (static_cast<float>(cell) - std::floor(cells / 2.0F));
        return vec2(std::clamp(flat, -4.0F, 4.0F), std::max(0.0F, std::abs(flat) - 4) * 2.5F);
    };
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const vec2 x = folded(column);
            const vec2 z = folded(row);
            const vec3 at = vec3(x.x, std::max(x.y, z.y), z.x) + random.point(0.015F);
            text += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        }
    }
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column) {
            if ((row % 23 < 3 && column % 17 < 3) || random.between(0, 1) < 0.03F) continue;
            const int a = row * (cells + 1) + column + 1;
            const int c = a + cells + 2;
            text += random.between(0, 1) < 0.5F ? fmt::format("f {} {} {} {}\n", a, a + 1, c, c - 1)
                                                : fmt::format("f {} {} {} {}\n", a, c - 1, c, a + 1);
        }
    }
    return text;
}

TEST_F(Character, WalksSmoothlyOverANoisyScanWithHoles) {
    const ScratchFolder folder;
    run("load {} unit=m up=y", as_word(path_text(folder.write("scan.obj", noisy_scan()))));
    run("set follow.occlusion none");  // The default camera also moves for the walls.
    put({-3, 0.05F, 3}, -45);
    run("step 30\ninput move=0,1\nstep 40");
    const vec3 start = feet();
    float shake = 0;
    for (int i = 0; i < 120; ++i) {
        const quat before = camera().now.pose.rotation;
        step();
        ASSERT_TRUE(hero().grounded) << i;
        shake = std::max(shake, degrees_between(before, camera().now.pose.rotation));
    }
    EXPECT_NEAR(glm::distance(feet(), start), 4, 0.1);
    EXPECT_LT(shake, 0.1);

    // Along a rough wall, and into a corner.
    EXPECT_TRUE(walk_to({3.55F, 0}));
    for (int i = 0; i < 240; ++i) {
        steer(glm::normalize(vec3(0.5F, 0, 1)));
        step();
        ASSERT_LT(std::abs(feet().y), 0.1) << i;
    }
    EXPECT_TRUE(close_to(feet(), {3.7F, 0, 3.7F}, 0.1F));
    run("input move=0,0\nstep 60");
    EXPECT_EQ(drift_over(120), 0);
}

TEST_F(Character, ClimbsSteepOpenStairsAndComesDownOnItsFeet) {
    constexpr float rise = 0.218F;
    constexpr float going = 0.181F;
    for (int i = 1; i <= 12; ++i) {
        const auto n = static_cast<float>(i);
        run("box tread{} at=0,{},{} size=0.79,0.03,0.21", i, n * rise - 0.015F, -1 - n * going);
    }
    run("box landing at=0,{},-5.25 size=0.79,0.03,4", 12 * rise - 0.015F);
    run("box left at=-0.445,3,-4 size=0.1,6,6\nbox right at=0.445,3,-4 size=0.1,6,6");
    for (const int running : {0, 1}) {
        run("input run={}", running);
        const auto stays_grounded = [&] { EXPECT_TRUE(hero().grounded) << feet().z; };
        EXPECT_TRUE(walk_to({0, -5}, stays_grounded));
        EXPECT_NEAR(feet().y, 12 * rise, 1e-3);
        EXPECT_TRUE(walk_to({0, 0}, stays_grounded));
        EXPECT_NEAR(feet().y, 0, 1e-3);
    }
    EXPECT_TRUE(walk_to({0, -2}));
    run("input move=0,0 run=0\nstep 60");
    EXPECT_EQ(drift_over(120), 0);
}

TEST_F(Character, ReachesTheApartmentsGallery) {
    load(source_folder() / "assets/apartment/apartment.json");
    for (const vec2 goal : {vec2(0, -3), vec2(0.2F, -5), vec2(6.5F, -5)}) ASSERT_TRUE(walk_to(goal));
    EXPECT_NEAR(feet().y, 3.06, 0.005);
}

TEST_F(Character, ClimbsToTheAtticOfARealHouseAndBack) {
    SKIP_WITHOUT_SHARED_FOLDER();
    load(shared_folder() / "rooms/sh3d_attic_house_empty/attic.obj");
    const std::vector<vec2> route{{3.72F, 4.2F}, {3.72F, 0.7F}, {2.85F, 0.7F},
                                  {2.85F, 3},    {3.7F, 3},     {3.72F, 0.7F}};
    put({3.72F, 0, 4.2F});
    for (const vec2 goal : route) ASSERT_TRUE(walk_to(goal)) << as_word(feet());
    EXPECT_NEAR(feet().y, 5.24, 0.01);
    for (const vec2 goal : std::vector(route.rbegin(), route.rend()))
        ASSERT_TRUE(walk_to(goal)) << as_word(feet());
    EXPECT_NEAR(feet().y, 0, 0.01);
}

}  // namespace
}  // namespace diorama::test
