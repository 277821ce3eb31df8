#include "sim/trial/camera_trial.h"

#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// A walk that turns, jumps, looks about, passes a screen and goes through a portal.
class CameraTrialUse : public testing::Test, public Sandbox {
protected:
    CameraTrialUse() {
        build_room({8, 3, 8});
        run("box screen at=0,1.5,1 size=2,3,0.1\nmode follow on\nmode portals on\nzone nook at=-2,1,1 "
            "size=2,2,8 preset=shoulder");
        run("portal blue from=0,1,0 dir=0,0,-1\nportal orange from=2,1,-1 dir=1,0,0\ninput move=0,1");
        for (int tick = 0; tick < 420; ++tick) {
            if (tick == 250) run("input move=-0.7,0.7 jump=1");
            if (tick == 330) run("look by=40,-10\ninput move=1,0");
            run("step");
            path.push_back(position("hero"));
            shots.push_back(simulation.stage().camera.now.pose);
        }
    }

    std::vector<vec3> path;
    std::vector<Pose> shots;
};

TEST_F(CameraTrialUse, UnderTheSameParametersItIsTheCameraThatWasThere) {
    ASSERT_EQ(state("camera")["teleports"], 1);
    CameraTrial trial(session, {0, 420});
    trial.restart(16.0F / 9);
    ASSERT_TRUE(trial.ready());
    for (std::size_t tick = 0; tick < shots.size(); ++tick) {
        trial.tick();
        if (tick == 329)
            continue;  // the trial has taken the look that follows this tick, and the shot has not
        ASSERT_TRUE(close_to(trial.cameras()[0].camera().now.pose.position, shots[tick].position, 1e-4F))
            << tick;
    }
}

TEST_F(CameraTrialUse, AnotherCameraSeesTheSamePathThoughItWouldHaveSteeredAnother) {
    CameraTrial trial(session, {0, 420});
    ASSERT_TRUE(trial.cameras()[1].change_parameters("overhead heading=90"));
    trial.restart(1);
    ASSERT_TRUE(trial.ready());
    for (std::size_t tick = 0; tick < 100; ++tick) {
        trial.tick();
        // Three metres to the east of the feet, and eight above them.
        ASSERT_TRUE(
            close_to(trial.cameras()[1].camera().now.pose.position, path[tick] + vec3(3, 8, 0), 0.01F))
            << tick;
    }
    run("seek 0\npreset overhead\nset follow.heading 90\nmove hero at=0,0,0\ninput move=0,1\nstep 100");
    EXPECT_GT(glm::distance(position("hero"), path[99]), 2);
}

TEST_F(CameraTrialUse, ItsFiguresTellTheStrategiesApartAndTheRunIsLeftAlone) {
    const Json hash = run("hash");
    const Json reply = run("versus \"occlusion=none\" \"follow.occlusion=pull\" to=60");
    EXPECT_EQ(reply["ticks"], 60);
    // The screen stands between the two for all of that second.
    EXPECT_EQ(reply["a"]["in_sight"], 0);
    EXPECT_NEAR(reply["a"]["longest_hidden"].get<double>(), 1, 1e-4);
    EXPECT_EQ(reply["a"]["lens_in_geometry"], 100);
    EXPECT_NEAR(reply["a"]["median_boom"].get<double>(), std::hypot(3.5, 0.5), 0.01);
    EXPECT_EQ(reply["a"]["mean_turn"], 0);
    EXPECT_EQ(reply["b"]["lens_in_geometry"], 0);
    EXPECT_LT(reply["b"]["shortest_boom"], 1);
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(run("timeline")["now"], 420);
}

TEST_F(CameraTrialUse, SaysWhatIsWrongWithARequest) {
    EXPECT_THAT(error_of("versus now clasic"), testing::HasSubstr("did you mean 'classic'"));
    EXPECT_THAT(error_of("versus now \"distanse=2\""), testing::HasSubstr("follow.distance"));
    EXPECT_THAT(error_of("versus now now to=421"), testing::HasSubstr("ends at tick 420"));
    Sandbox empty;
    empty.run("step 5");
    EXPECT_THAT(empty.error_of("versus now classic"), testing::HasSubstr("the character is in none"));
}

TEST_F(CameraTrialUse, KeepsToThePathThatWasWalkedAfterThePastIsRetuned) {
    const Json before = run("versus classic shoulder");
    EXPECT_EQ(run("seek 20\nset hero.walk_speed 0.5\nzoom 0.5\nstep 50\nversus classic shoulder"), before);
    EXPECT_NE(run("seek\nstep\nversus classic shoulder to=420"), before);
}

TEST(CameraFigures, InTheOpenEveryPresetHasTheCharacterInSight) {
    Sandbox open;
    open.run("box floor at=0,-0.5,0 size=40,1,40\nmode follow on\ninput move=0.2,1\nstep 90");
    for (const FramingPreset& preset : framing_presets)
        EXPECT_EQ(open.run("versus now {}", preset.name)["b"]["in_sight"], 100) << preset.name;
}

}  // namespace
}  // namespace diorama::test
