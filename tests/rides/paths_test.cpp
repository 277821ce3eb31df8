// Platforms on paths, against the closed form of a move that speeds up and slows down evenly.
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

constexpr double ramp_seconds = 0.4;

/// The way that is covered at a top speed of 1 m/s.
double covered(double length, double seconds) {
    const double total = length + ramp_seconds;
    const double t = std::clamp(seconds, 0.0, total);
    const auto from_rest = [](double time) { return time * time / (2 * ramp_seconds); };
    if (t < ramp_seconds) return from_rest(t);
    return t > length ? length - from_rest(total - t) : t - ramp_seconds / 2;
}

/// It waits 1 s, rises 3 m, waits 2 s and comes back.
class Lift : public testing::Test, public Sandbox {
protected:
    static constexpr double period = 1 + 3.4 + 2 + 3.4;

    Lift() {
        run("box floor at=0,-0.1,0 size=20,0.2,20\nbox lift at=0,0.1,0 size=2,0.2,2\nspawn at=4,0,4");
        run("add_stop lift at=0,3.1,0 wait=2");
    }

    static float height_at(int tick) {
        const double t = std::fmod(tick / 60.0, period);
        return static_cast<float>(0.1 + covered(3, t - 1) - covered(3, t - 6.4));
    }

    void expect_round_from(int first_tick, vec3 shift = vec3(0)) {
        for (int tick = first_tick; tick < first_tick + 600; tick += 10) {
            ASSERT_LT(glm::distance(position("lift"), shift + world_up * height_at(tick)), 1e-3F) << tick;
            run("step 10");
        }
    }

    ScratchFolder folder_;
};

TEST_F(Lift, ReachesItsStopWaitsAndComesBack) {
    EXPECT_NEAR(run("path lift")["period"].get<double>(), period, 1e-4);
    expect_round_from(0);
}

TEST_F(Lift, DoesNotDriftInTenMinutes) {
    run("set_stop lift 2 at=1.8,2.5,0 rot=70,0,0\nbox pole at=0.9,0.7,0.9 size=0.1,1,0.1 parent=lift");
    const int ticks = 62 * 588;
    run("step {}\nstep 30", ticks);
    EXPECT_LT(glm::distance(position("lift"), vec3(0, 0.1, 0)), 1e-4F);
    EXPECT_LT(glm::distance(position("pole"), vec3(0.9, 0.7, 0.9)), 1e-3F);
    // Its clock is a float under 16 s, so a tick rounds it by at most half a microsecond.
    run("step 132");
    EXPECT_NEAR(glm::distance(position("lift"), vec3(0, 0.1, 0)), covered(3, 1.7), ticks * 0.5e-6);
}

TEST_F(Lift, ComesBackByItsStopsOrLoops) {
    run("add_stop lift by=4,0,0 wait=0.5");
    const vec3 start(0, 0.1, 0);
    const vec3 middle(0, 3.1, 0);
    const vec3 end(4, 3.1, 0);
    const auto waits = [&](int ticks) {
        std::vector<std::pair<vec3, int>> found;
        for (int tick = 0; tick < ticks; ++tick) {
            const vec3 before = position("lift");
            run("step");
            if (position("lift") != before) continue;
            if (found.empty() || found.back().first != before) found.emplace_back(before, 0);
            ++found.back().second;
        }
        return found;
    };
    const auto expect_waits = [&](int ticks, const std::vector<std::pair<vec3, int>>& wanted) {
        const auto found = waits(ticks);
        ASSERT_EQ(found.size(), wanted.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            EXPECT_LT(glm::distance(found[i].first, wanted[i].first), 1e-4F) << i;
            EXPECT_NEAR(found[i].second, wanted[i].second, 1) << i;
        }
    };
    expect_waits(1400, {{start, 60}, {middle, 120}, {end, 30}, {middle, 120}, {start, 60}});
    run("set_path lift loop=on");
    EXPECT_NEAR(run("path lift")["period"].get<float>(), 3.5F + (3 + 4 + 5) + 3 * 0.4F, 1e-4);
    expect_waits(1100, {{start, 60}, {middle, 120}, {end, 30}, {start, 60}});
}

TEST_F(Lift, KeepsToItsTopSpeedAndTurn) {
    run("set_path lift speed=2.5 turn=30\nadd_stop lift rot=120,0,0");
    float fastest = 0;
    float fastest_turn = 0;
    for (int tick = 0; tick < 900; ++tick) {
        const Json now = (run("step"), state("lift"));
        fastest = std::max(fastest, glm::length(vec3_of(now["vel"])));
        fastest_turn = std::max(fastest_turn, glm::length(vec3_of(now["spin"])));
    }
    EXPECT_NEAR(fastest, 2.5, 0.005);
    EXPECT_NEAR(fastest_turn, 30, 0.06);
}

TEST_F(Lift, CarriesTheCharacterAndACrate) {
    run("add_stop lift by=3,0,0\nadd_stop lift rot=90,0,0\nbox crate at=0.6,0.4,0.5 size=0.4,0.4,0.4 mass=5");
    run("mode follow on\nmove hero at=-0.4,0.2,-0.3\nstep 10");
    for (int tick = 0; tick < 1800; tick += 5) {
        run("step 5");
        const Pose lift = world().find("lift")->pose;
        ASSERT_LT(glm::distance(lift.local_point(position("hero")), vec3(-0.4, 0.1, -0.3)), 0.03F) << tick;
        ASSERT_LT(glm::distance(lift.local_point(position("crate")), vec3(0.6, 0.3, 0.5)), 0.03F) << tick;
    }
}

TEST_F(Lift, WaitsForACharacterUnderItAndThenGoesOn) {
    run("mode follow on\nstep 300\nmove hero at=0,0,0\nevents\nstep 600");
    EXPECT_NEAR(position("lift").y - 0.1F, 1.75, 0.03);
    EXPECT_NEAR(position("hero").y, 0, 0.002);
    EXPECT_THAT(run("events").dump(), HasSubstr(R"("type":"waiting","name":"lift")"));
    run("move hero at=4,0,4\nstep 140");
    EXPECT_LT(glm::distance(position("lift"), vec3(0, 0.1, 0)), 1e-3F);
    run("step 280");
    EXPECT_LT(glm::distance(position("lift"), vec3(0, 3.1, 0)), 1e-3F);
}

TEST_F(Lift, IsSavedOnItsWayOrAtItsStart) {
    const std::string now = as_word((folder_.path() / "now.json").string());
    const std::string level = as_word((folder_.path() / "level.json").string());
    run("step 150\nsave {}\nsave {} as=level\nload {}", now, level, now);
    expect_round_from(150);
    run("load {}", level);
    expect_round_from(0);
    run("step 150\nrestart");
    expect_round_from(0);
}

TEST_F(Lift, AnEditOfItsPathMidwaySendsItBackAndLeavesItsStart) {
    run("step 150\nset_stop lift 2 at=5,0.1,0");
    EXPECT_EQ(position("lift"), vec3(0, 0.1, 0));
    run("step 400");
    EXPECT_NEAR(position("lift").x, 5, 1e-4);
    EXPECT_EQ(run("undo")["step"], "change the path of lift");
    expect_round_from(0);
    run("step 100\nredo\nundo\nrestart");
    expect_round_from(0);
}

TEST_F(Lift, OtherEditsMidwayLeaveItOnItsWay) {
    run("step 150\npaint lift color=1,0,0\nflag lift takes_portals off\nset_path lift speed=1");
    expect_round_from(150);
    run("undo\nundo");
    expect_round_from(750);
    run("restart");
    expect_round_from(0);
}

TEST_F(Lift, MovingItMovesItsStartAndItsPath) {
    run("step 150\nmove lift at=2,0.6,1");
    expect_round_from(0, {2, 0.5, 1});
    run("restart");
    expect_round_from(0, {2, 0.5, 1});
    run("step 100\nundo");
    expect_round_from(0);
}

TEST_F(Lift, AnAdoptedMomentKeepsItsStops) {
    run("step 150\nadopt\nrestart");
    expect_round_from(150);
    run("set_path lift loop=on");
    expect_round_from(0);
    run("restart");
    expect_round_from(0);
}

TEST_F(Lift, ChangingOneStopLeavesTheOthers) {
    const auto stops = [&] {
        std::vector<std::string> places;
        const Json answer = run("path lift");
        for (const Json& stop : answer["stops"])
            places.push_back(as_word(glm::round(vec3_of(stop["pos"]) * 1000.0F) / 1000.0F + 0.0F));
        return places;
    };
    run("step 150\nadd_stop lift at=2,2,2 after=1\nstep 150\nset_stop lift 1 at=-1,0.5,0 "
        "rot=40,0,0\nrestart");
    EXPECT_THAT(stops(), testing::ElementsAre("-1,0.5,0", "2,2,2", "0,3.1,0"));
    run("step 150\nremove_stop lift 1\nrestart");
    EXPECT_THAT(stops(), testing::ElementsAre("2,2,2", "0,3.1,0"));
    run("step 100\nremove_stop lift 2\nstep 200");
    EXPECT_THAT(stops(), testing::IsEmpty());
    EXPECT_LT(glm::distance(position("lift"), vec3(2)), 1e-5F);
    run("undo\nundo\nundo\nundo");
    expect_round_from(0);
}

TEST_F(Lift, WithoutItsPathItStaysAtItsStart) {
    run("step 150\nclear_path lift\nstep 100");
    EXPECT_EQ(position("lift"), vec3(0, 0.1, 0));
    run("undo");
    expect_round_from(0);
}

TEST_F(Lift, OneThatHasSailedOffGetsItsPathAtItsStart) {
    run("clear_path lift\nmove lift vel=0,1,0\nstep 600\nadd_stop lift by=0,3,0 wait=2");
    expect_round_from(0);
    run("undo\nrestart\nstep 60");
    EXPECT_NEAR(position("lift").y, 1.1, 1e-4);
}

TEST_F(Lift, AStopAlongARayLiesAgainstTheSurface) {
    run("box wall at=6.1,2,0 size=0.2,4,8\nadd_stop lift from=0,2.5,1 dir=1,0,0");
    run("add_stop lift from=-3,2,3 dir=0,-1,0");
    const Json stops = run("path lift")["stops"];
    EXPECT_LT(glm::distance(vec3_of(stops[2]["pos"]), vec3(5, 2.5, 1)), 1e-4F);
    EXPECT_LT(glm::distance(vec3_of(stops[3]["pos"]), vec3(-3, 0.1, 3)), 1e-4F);
}

TEST_F(Lift, ItsStopsAreDrawnWhileFurnishing) {
    const auto reaches_top_corner = [&] {
        return std::ranges::any_of(simulation.frame({.overlays = true}).lines, [](const DebugLine& line) {
            return glm::distance(line.to, vec3(1, 3.2, 1)) < 1e-4F;
        });
    };
    run("step 150");
    EXPECT_FALSE(reaches_top_corner());
    run("mode placement on");
    EXPECT_TRUE(reaches_top_corner());
}

TEST_F(Lift, WhatCannotBeDoneIsRefusedAndChangesNothing) {
    run("box crate at=5,0.2,0 size=0.4,0.4,0.4 mass=5\nbox post at=0,1,0 size=0.1,1,0.1 parent=lift");
    run("group shaft lift\nmode follow on\nstep 150");
    const Json before = run("hash");
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"add_stop crate by=0,1,0", "'crate' is loose"},
             {"add_stop post by=0,1,0", "rides on 'lift'"},
             {"add_stop shaft by=0,1,0", "has a path already"},
             {"add_stop hero by=0,1,0", "the character"},
             {"add_stop lifts by=0,1,0", "no object named"},
             {"add_stop lift wait=2", "say where"},
             {"add_stop lift at=0,0,0 by=0,1,0", "give one of"},
             {"add_stop lift from=0,9,0 dir=0,1,0", "nothing there"},
             {"add_stop lift by=0,1,0 after=3", "no stop 3"},
             {"set_stop lift 3 wait=1", "has 2 stops"},
             {"remove_stop floor 1", "has no path"},
             {"set_path floor speed=2", "has no path"},
             {"set_path lift speed=0", "speed"},
             {"clear_path floor", "has no path"},
             {"move lift at=1,1,1 vel=1,0,0", "goes by a path"}})
        EXPECT_THAT(error_of(line), HasSubstr(cause)) << line;
    EXPECT_EQ(run("hash"), before);
}

}  // namespace
}  // namespace diorama::test
