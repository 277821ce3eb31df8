#include <gmock/gmock.h>

#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

/// Two free-standing portals on open ground. Going along -Z into `a` at the origin leads on along -Z from
/// `b`.
class FixedPortals : public testing::Test, public PortalSandbox {
protected:
    void add_pair(float scale = 1, std::string_view more = "") {
        run("box ground at=20,-0.5,0 size=200,1,200");
        run("add_portal a at=0,1.25,0 rot=180,0,0 size=2,2.5 {}", more);
        run("add_portal b at=40,{},0 size={},{}\nlink a b", 1.25F * scale, 2 * scale, 2.5F * scale);
    }
    float scale_of(std::string_view name) { return state(name)["scale"].get<float>(); }
};

TEST_F(FixedPortals, AreOpenOnlyWhileLinkedAndTheModeIsOn) {
    add_pair();
    const auto gates_on_ray = [&] { return run("ray from=0,1,3 dir=0,-0.1,-1")["portals"].get<int>(); };
    EXPECT_EQ(gates_on_ray(), 1);
    for (const auto& [command, gates] :
         {std::pair{"unlink b", 0},
          {"undo", 1},
          {"remove b", 0},
          {"undo", 1},
          {"mode portals off", 0},
          {"mode portals on", 1},
          {"restart", 1},
          {"take_away b", 0},
          {"put_back b", 1},
          {"box block at=9,1,9 size=1,1,1\ngroup both block a\nflag both loose on", 0},
          {"undo", 1}}) {
        run("{}", command);
        EXPECT_EQ(gates_on_ray(), gates) << command;
    }
    run("add_portal c at=0,1.25,30 size=2,2.5\nlink c b");
    EXPECT_EQ(state("a")["linked"], nullptr);
    EXPECT_EQ(gates_on_ray(), 0);
}

TEST_F(FixedPortals, BadInputIsRefusedWithItsCause) {
    add_pair();
    run("add_portal wide at=9,1,9 size=3,1\nbox crate at=5,1,5 size=1,1,1 mass=1");
    EXPECT_THAT(error_of("link a wide"), HasSubstr("one shape"));
    EXPECT_THAT(error_of("link a a"), HasSubstr("itself"));
    EXPECT_THAT(error_of("link a crate"), HasSubstr("not a fixed portal"));
    EXPECT_THAT(error_of("add_portal thin at=0,0,0 size=0,1"), HasSubstr("size"));
    EXPECT_THAT(error_of("add_portal rider at=0,0,0 size=1,1 parent=crate"), HasSubstr("moves freely"));
    EXPECT_EQ(state("a")["linked"], "b");
}

TEST_F(FixedPortals, ABallPassesThirtyTwoPairsInARowAndAThirtyThirdIsRefused) {
    run("set physics.gravity 0");
    for (int pair = 0; pair < 32; ++pair) {
        run("add_portal in{0} at={1},0,-1 rot=180,0,0 size=1,1\nadd_portal out{0} at={2},0,0 size=1,1\nlink "
            "in{0} out{0}",
            pair, 3 * pair, 3 * pair + 3);
    }
    EXPECT_THAT(error_of("add_portal more at=0,9,0 size=1,1"), HasSubstr("at most 64"));
    EXPECT_EQ(run("ray from=0,0,-0.5 dir=0,0,-1")["portals"], 32);
    run("sphere ball at=0.1,0.2,-0.5 radius=0.1 mass=1 vel=0,0,-20\nstep 120");
    EXPECT_EQ(teleports("ball"), 32);
    EXPECT_TRUE(close_to(position("ball"), {96.1F, 0.2F, -8.5F}, 5e-3F));
}

TEST_F(FixedPortals, FromBehindOneIsNotThere) {
    add_pair();
    // Beyond the exit, where the rear halves would be if they counted as in the gate.
    run("box bystander at=40,0.5,-0.6 size=1.8,1,1 mass=1");
    run("box plank at=-0.6,0.1,-2 size=0.2,0.2,2 mass=2 friction=0 vel=0,0,2\nmove hero at=0.3,0,-2 "
        "rot=180,0,0");
    run("input move=0,1");
    for (int i = 0; i < 120; ++i) {
        tick();
        ASSERT_TRUE(state("plank")["clones"].empty() && state("hero")["clones"].empty()) << "tick " << i;
    }
    EXPECT_TRUE(close_to(position("plank"), {-0.6F, 0.1F, 2}, 0.01F));
    EXPECT_TRUE(close_to(position("bystander"), {40, 0.5F, -0.6F}, 2e-3F));
    EXPECT_GT(position("hero").z, 1.5F);
    run("remove bystander\ninput move=0,-1\nstep 90");
    EXPECT_EQ(teleports("hero"), 1);
}

TEST_F(FixedPortals, TwoBackToBackLeadEachItsOwnWay) {
    add_pair();
    run("add_portal c at=40,1.25,0 rot=180,0,0 size=2,2.5\nadd_portal d at=80,1.25,0 size=2,2.5\nlink c d");
    EXPECT_EQ(run("ray from=0,1,3 dir=0,-0.1,-1")["portals"], 1);
    run("sphere ball at=-0.5,0.2,1 radius=0.2 mass=1 vel=0,0,-2\nmove hero at=0.4,0,1 rot=0,0,0\ninput "
        "move=0,1\nstep 90");
    for (const char* name : {"ball", "hero"}) {
        EXPECT_EQ(teleports(name), 1) << name;
        EXPECT_NEAR(position(name).x, 40, 1) << name;
        EXPECT_LT(position(name).z, -0.5F) << name;
    }
}

TEST_F(FixedPortals, AnotherOneJustBehindIsNotMet) {
    add_pair();
    run("add_portal c at=0,0.3,-0.1 size=0.4,0.6\nadd_portal d at=0,1.25,-0.2 rot=180,0,0 size=2,2.5");
    run("add_portal e at=60,0.3,0 size=0.4,0.6\nadd_portal f at=80,1.25,0 size=2,2.5\nlink c e\nlink d f");
    run("box wall at=80,1,-0.1 size=4,2,0.1\nmove hero at=0,0,2 rot=0,0,0\ninput move=0,1\nstep 120");
    EXPECT_EQ(teleports("hero"), 1);
    EXPECT_TRUE(close_to(position("hero"), {40, 0, -1.8F}, 0.05F));
}

TEST_F(FixedPortals, TheCameraKeepsItsDistanceWhereTheEndsAreClose) {
    run("mode follow on\nbox ground at=0,-0.5,0 size=200,1,200\nadd_portal a at=0,1.6,0.7 rot=180,0,0 "
        "size=3.2,3.2");
    run("add_portal b at=0,0.4,0 size=0.8,0.8\nlink a b\nmove hero at=0,0,5 rot=0,0,0\nstep 30\ninput "
        "move=0,1");
    const auto seen_distance = [&] {
        const GameCamera& camera = simulation.stage().camera;
        const vec3 eye = camera.hero_map.local_point(camera.now.pose.position);
        return glm::distance(eye, simulation.hero().center()) / simulation.hero().scale();
    };
    float last = seen_distance();
    for (int i = 0; i < 300; ++i) {
        tick();
        ASSERT_NEAR(std::exchange(last, seen_distance()), seen_distance(), 0.15F) << "tick " << i;
    }
    EXPECT_EQ(scale_of("hero"), 0.25F);
    EXPECT_EQ(simulation.stage().camera.teleports, 1);
}

TEST_F(FixedPortals, WhatWouldLeaveTheRangeOfScalesFindsThePortalSolid) {
    for (const float factor : {0.5F, 2.0F}) {
        SCOPED_TRACE(factor);
        PortalSandbox game;
        game.run("box ground at=0,-0.5,0 size=200,1,200");
        // Whatever goes in at z = -10 comes out again at z = 0.
        game.run(
            "add_portal a at=0,4.5,-10 rot=180,0,0 size=9,9\nadd_portal b at=0,{},0 size={},{}\nlink a b",
            4.5F * factor, 9 * factor, 9 * factor);
        game.run("sphere ball at=0,0.1,-9 radius=0.1 mass=1 vel=0,0,-12 friction=0 bounce=0\nstep 600");
        game.run("move hero at=0.8,0,-9 rot=0,0,0\ninput move=0,1 run=1\nstep 1200");
        for (const char* name : {"ball", "hero"}) {
            EXPECT_EQ(game.teleports(name), 2) << name;
            EXPECT_FLOAT_EQ(game.state(name)["scale"].get<float>(), factor * factor) << name;
        }
        EXPECT_NEAR(game.position("hero").z, -10 + 0.3F * factor * factor, 0.01F);
        EXPECT_NEAR(game.position("ball").z, -10 + 0.1F * factor * factor, 0.01F);
        EXPECT_FLOAT_EQ(game.state("ball")["mass"].get<float>(), std::pow(factor, 6.0F));
    }
}

TEST_F(FixedPortals, ACompoundBodyIsScaledAsOne) {
    add_pair(0.5F);
    run("set physics.gravity 0\nbox head at=0,1,2 size=0.4,0.2,0.2 mass=2\nsphere knob at=0,1.6,2 radius=0.1 "
        "mass=1");
    run("group tool head knob\nflag tool loose on\nmove tool vel=0,0,-4\nstep 60");
    EXPECT_TRUE(close_to(position("head"), {40, 0.5F, -1}, 1e-3F));
    EXPECT_TRUE(close_to(position("knob"), {40, 0.8F, -1}, 1e-3F));
    EXPECT_NEAR(state("tool")["mass"].get<float>(), 3.0F / 8, 1e-5F);
    EXPECT_NEAR(run("ray from=40,2,-1 dir=0,-1,0")["distance"].get<float>(), 1.15F, 2e-3F);
}

TEST_F(FixedPortals, ScaleIsPlayUntilItIsAdopted) {
    add_pair(0.5F);
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "now.json";
    run("spawn at=500,0,0\nbox crate at=0,1,1 size=0.4,0.4,0.4 mass=8 vel=0,0,-6\nstep 120\nsave {}",
        as_word(file.string()));
    run("paint crate color=1,0,0\nundo");
    EXPECT_EQ(scale_of("crate"), 0.5F);
    run("redo\nrestart");
    EXPECT_EQ(scale_of("crate"), 1);
    EXPECT_EQ(world().find("crate")->size, vec3(0.4F));
    run("step 120\nadopt crate\nrestart");
    EXPECT_EQ(world().find("crate")->size, vec3(0.2F));

    Sandbox other;
    other.load(file);
    EXPECT_EQ(other.state("crate")["scale"], 0.5F);
    EXPECT_EQ(other.state("crate")["mass"], 1);
    EXPECT_EQ(other.world().gates().size(), 2U);
}

TEST_F(FixedPortals, AnEditOfAScaledBodyIsUndoneAndRestartedAtTheSizeThatWasSeen) {
    add_pair(0.5F);
    run("spawn at=500,0,0\nbox crate at=0,1,1 size=0.4,0.4,0.4 mass=8 vel=0,0,-6\nstep 120");
    for (const char* edit : {"remove crate", "move crate at=45,1,0", "stretch crate size=0.3,0.3,0.3"}) {
        run("{}\nundo", edit);
        EXPECT_TRUE(close_to(world().find("crate")->size, vec3(0.2F), 1e-6F)) << edit;
        EXPECT_EQ(scale_of("crate"), 0.5F) << edit;
    }
    run("redo\nrestart");
    EXPECT_TRUE(close_to(world().find("crate")->size, vec3(0.3F), 1e-6F));
}

TEST_F(FixedPortals, APropIsNotPutThroughOneThatIsSolidForIt) {
    add_pair(0.125F);
    run("box wall at=0,2,-0.1 size=8,4,0.2\nmove hero at=0,0,0.31 rot=0,0,0\nprop box\nstep 30");
    EXPECT_GT(position("box_1").z, 0.1F);
}

TEST_F(FixedPortals, ACharacterThatIsLostComesBackAtItsFirstSize) {
    add_pair(0.5F);
    run("spawn at=5,0,5\nmove hero at=0,0,1 rot=0,0,0\ninput move=0,1\nstep 60\ninput move=0,0");
    ASSERT_EQ(scale_of("hero"), 0.5F);
    run("move hero at=0,-500,0\nstep 2");
    EXPECT_EQ(scale_of("hero"), 1);
    EXPECT_NEAR(world().bounds(simulation.hero().id()).size().y, 1.75F, 1e-4F);
}

TEST_F(FixedPortals, OneThatIsPutOnABlockGoesWithItAndIsNotTurnedIntoIt) {
    run("box block at=0,1.5,-0.1 size=6,3,0.2\nput_portal a on=surface from=0,1.5,3 dir=0,0,-1");
    EXPECT_THAT(error_of("turn_portal a by=15"), HasSubstr("lies on a wall"));
    run("move block at=10,1.5,-0.1");
    EXPECT_NEAR(position("a").x, 10, 1e-3F);
}

TEST_F(FixedPortals, OneThatSweepsOverARestingBoxThrowsItOut) {
    for (const float speed : {0.5F, 4.0F, 30.0F}) {
        SCOPED_TRACE(speed);
        PortalSandbox game;
        game.run(
            "box ground at=20,-0.5,0 size=200,1,200 friction=0\nbox crate at=0,0.2,1 size=0.4,0.4,0.4 "
            "mass=2");
        game.run(
            "box door at=0,1.25,-0.1 size=3,2.5,0.2\nadd_portal a at=0,1.25,0 rot=180,0,0 size=2,2.5 "
            "parent=door");
        game.run("add_portal b at=40,1.25,0 size=2,2.5\nlink a b\nstep 240\nmove door vel=0,0,{}", speed);
        const int ticks = static_cast<int>(120 / speed);
        game.tick(ticks);
        EXPECT_EQ(game.teleports("crate"), 1);
        EXPECT_TRUE(close_to(game.velocity("crate"), {0, 0, -speed}, 0.01F * speed));
        EXPECT_TRUE(close_to(game.position("crate"), {40, 0.2F, -1}, 0.01F));
    }
}

TEST_F(FixedPortals, OneThatSweepsOverTheCharacterPutsItOut) {
    add_pair();
    run("move hero at=0,0,1\nmove a vel=0,0,3\nstep 60");
    EXPECT_EQ(teleports("hero"), 1);
    EXPECT_NEAR(position("hero").x, 40, 1e-3F);
    EXPECT_LT(position("hero").z, -0.2F);
}

TEST_F(FixedPortals, OneOnASwingingDoorGivesWhatItMeetsTheSpeedOfThatPoint) {
    run("set physics.gravity 0\nbox hinge at=0,5,0 size=0.1,0.1,0.1\nadd_portal a at=2,0,0 size=2,2 "
        "parent=hinge");
    run("add_portal b at=40,0,0 size=2,2\nlink a b\nsphere ball at=0,0,-2 radius=0.05 mass=1\nmove hinge "
        "spin=0,90,0");
    tick(90);
    EXPECT_EQ(teleports("ball"), 1);
    EXPECT_TRUE(close_to(velocity("ball"), {0, 0, -glm::pi<float>()}, 0.03F));
    EXPECT_TRUE(close_to(vec3_of(state("ball")["spin"]), {0, -90, 0}, 0.1F));
}

TEST_F(FixedPortals, OneThatIsPutElsewhereTakesNothingWithItAndLeavesNothingInTheWall) {
    add_pair();
    run("box wall at=0,2,-0.25 size=8,4,0.5\nbox plank at=0,0.1,0.3 size=0.2,0.2,2 mass=2");
    run("sphere ball at=0,0.2,5 radius=0.2 mass=1\nstep 30\nmove a at=0,1.25,9\nstep 30");
    EXPECT_EQ(teleports("ball"), 0);
    EXPECT_GT(position("plank").z, 0.99F);
    run("restart");
    EXPECT_EQ(position("plank").z, 0.3F);
}

TEST_F(FixedPortals, AShotGoesThroughOneAndNeverLandsOnOne) {
    add_pair();
    run("box wall at=0,2,-0.1 size=12,4,0.2\nbox target at=40,2,-5.1 size=8,4,0.2");
    EXPECT_NEAR(vec3_of(open("blue", {0, 1.2F, 3}, {0, 0, -1})["pos"]).x, 40, 1e-3F);
    EXPECT_GE(vec3_of(open("orange", {1.1F, 1.2F, 3}, {0, 0, -1})["pos"]).x, 1.6F - 1e-3F);
}

TEST_F(FixedPortals, AShotPortalRidesOnAPlatform) {
    run("set physics.gravity 0\nbox lift at=0,0,-0.1 size=4,4,0.2 vel=0,2,0\nbox wall at=40,0,0.1 "
        "size=4,4,0.2");
    open("blue", {0, 0, 1}, {0, 0, -1});
    open("orange", {40, 0, -1}, {0, 0, 1});
    run("step 120\nsphere ball at=0,4,1 radius=0.1 mass=1 vel=0,2,-4\nstep 30");
    EXPECT_TRUE(close_to(position("ball"), {40, 0, -1}, 2e-3F));
    EXPECT_TRUE(close_to(velocity("ball"), {0, 0, -4}, 1e-3F));
}

}  // namespace
}  // namespace diorama::test
