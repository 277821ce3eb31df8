// The built-in levels: that they are what their scripts make, and that each can be walked.
#include <sstream>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// Numbers may differ by rounding, which depends on the compiler.
void expect_same_file(const Json& made, const Json& shipped) {
    const Json flat_made = made.flatten();
    const Json flat_shipped = shipped.flatten();
    ASSERT_EQ(flat_made.size(), flat_shipped.size());
    for (const auto& field : flat_made.items()) {
        ASSERT_TRUE(flat_shipped.contains(field.key())) << field.key();
        const Json& other = flat_shipped[field.key()];
        if (field.value().is_number() && other.is_number()) {
            EXPECT_NEAR(field.value().get<double>(), other.get<double>(), 1e-4) << field.key();
        } else {
            EXPECT_EQ(field.value(), other) << field.key();
        }
    }
}

class BuiltInLevel : public testing::TestWithParam<std::string>, public Sandbox {};

TEST_P(BuiltInLevel, IsWhatItsScriptMakes) {
    const std::filesystem::path levels = source_folder() / "assets/levels";
    std::istringstream script(read_bytes(levels / (GetParam() + ".txt")));
    for (std::string line; std::getline(script, line);) {
        const Json answer = run("{}", line);
        ASSERT_TRUE(answer.is_null() || (answer.value("placed", true) && answer.value("moved", true)))
            << line;
    }
    const ScratchFolder folder;
    run("save {} as=level", as_word((folder.path() / "made.json").string()));
    expect_same_file(Json::parse(read_bytes(folder.path() / "made.json")),
                     Json::parse(read_bytes(levels / (GetParam() + ".json"))));
}

TEST_P(BuiltInLevel, OpensReadyToPlayAndWithNothingAmiss) {
    EXPECT_EQ(run("load builtin:levels/{}.json", GetParam())["warnings"], Json::array());
    EXPECT_TRUE(simulation.is_on("portals") && simulation.is_on("follow"));
    EXPECT_GE(world().gates().size(), 2U);
    run("step 60");
    EXPECT_LT(glm::distance(position("hero"), world().spawn().feet), 0.01F);
    EXPECT_EQ(run("misfits")["misfits"], Json::array());
}

INSTANTIATE_TEST_SUITE_P(Shipped, BuiltInLevel, testing::Values("house", "tunnel", "cellar"),
                         [](const auto& level) { return level.param; });

class LevelWalk : public testing::Test, public Sandbox {
protected:
    /// By the stick, until it is within `reach` of a point in the plan, or has gone through a portal.
    void walk_to(vec2 goal, float reach = 0.15F) {
        const int crossings = world().find("hero")->teleports;
        for (int tick = 0; tick < 1200; ++tick) {
            const vec3 way = level_part(vec3(goal.x, 0, goal.y) - position("hero"));
            if (glm::length(way) < reach || world().find("hero")->teleports != crossings) {
                run("input move=0,0");
                return;
            }
            const vec3 stick =
                yaw_pitch_roll(-simulation.hero().state().view_yaw) * glm::normalize(way) * 0.8F;
            run("input move={},{}\nstep", stick.x, -stick.z);
        }
        throw std::runtime_error("held up at " + as_word(position("hero")));
    }
};

TEST_F(LevelWalk, TheHouseTakesElevenMetresToCross) {
    run("load builtin:levels/house.json");
    walk_to({0, -1.5});
    walk_to({0, 1});
    EXPECT_NEAR(position("hero").z, -38, 0.1);
    walk_to({0, -26});
    EXPECT_NEAR(position("hero").z, 2.4, 0.1);
    walk_to({0, 4});
    for (const vec2 corner : {vec2(2.2, 3.4), vec2(2.2, -0.8)}) walk_to(corner);
    EXPECT_EQ(state("hero")["teleports"], 2);
    EXPECT_NEAR(position("hero").y, 0, 0.01);
}

TEST_F(LevelWalk, TheTunnelIsTheWayIntoTheDollsHouseAndBack) {
    run("load builtin:levels/tunnel.json");
    walk_to({-3.2, 0.3});
    walk_to({1, 0});
    EXPECT_EQ(state("hero")["scale"], 0.25);
    const std::array<vec2, 4> way{{{0.8, 0}, {1.9, 1.5}, {2.4, 1.5}, {3, 1.5}}};
    for (const vec2 point : way) walk_to(point, 0.04F);
    EXPECT_LT(position("hero").y, 0.01);
    std::for_each(way.rbegin(), way.rend(), [&](vec2 point) { walk_to(point, 0.04F); });
    walk_to({-1, 0});
    EXPECT_EQ(state("hero")["scale"], 1);
}

TEST_F(LevelWalk, TheCellarsStairsAndLiftLeadToTheRoof) {
    run("load builtin:levels/cellar.json");
    for (const vec2 point :
         {vec2(2.4, 3), vec2(3.7, 3), vec2(3.7, -3.2), vec2(1, -3.2), vec2(1, -6), vec2(-0.5, -5.2)})
        walk_to(point);
    EXPECT_NEAR(position("hero").y, 0, 0.01);
    const auto wait_for_lift = [&](float height) {
        for (int tick = 0; tick < 900 && std::abs(position("lift").y - height) < 0.001F; ++tick) run("step");
        for (int tick = 0; tick < 900 && std::abs(position("lift").y - height) > 0.001F; ++tick) run("step");
    };
    wait_for_lift(0.05F);
    walk_to({-2, -5.2});
    wait_for_lift(2.77F);
    walk_to({-2, -2});
    EXPECT_NEAR(position("hero").y, 2.82, 0.01);
}

TEST_F(LevelWalk, TheSunsRaysEndOnTheCellarsFloor) {
    run("load builtin:levels/cellar.json");
    const RenderSettings sun;
    const vec3 to_sun = yaw_pitch_roll(world().wall_yaw() + glm::radians(sun.sun_azimuth_degrees),
                                       glm::radians(sun.sun_elevation_degrees)) *
                        vec3(0, 0, -1);
    const Trace trace = world().ray({position("roof_end") + to_sun * 50.0F, -to_sun}, 100);
    ASSERT_TRUE(trace.hit);
    EXPECT_EQ(trace.gates(), 1);
    EXPECT_LT(glm::distance(trace.hit->point, vec3(-0.8, -3.2, -1.3)), 0.01F);
}

}  // namespace
}  // namespace diorama::test
