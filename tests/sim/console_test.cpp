#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class Console : public testing::Test, public Sandbox {};

TEST_F(Console, QuotesHoldSpacesAndCommentsEndALine) {
    run("box \"my #1 = \"\"box\"\"\" at=0,0,0 size=1,1,1 # at=9,9,9");
    EXPECT_EQ(run("list")["names"], Json::array({"my #1 = \"box\""}));
    EXPECT_TRUE(session.execute("  # only a comment\r")->is_null());
}

TEST_F(Console, ANoBreakSpacePartsWordsUnlessItIsQuoted) {
    run("box\u00A0{}\u00A0at=0,0,0 size=1,1,1", as_word("à\u00A0moi"));
    EXPECT_EQ(run("list")["names"], Json::array({"à\u00A0moi"}));
}

TEST_F(Console, AnyTextSurvivesAsAWord) {
    Random random(3);
    constexpr std::string_view letters = "a =#\"\\%{},'";
    for (int i = 0; i < 500; ++i) {
        std::string text;
        while (random.between(0, 1) < 0.85F)
            text += letters[static_cast<std::size_t>(random.between(0, letters.size()))];
        const auto words = split_words("verb " + as_word(text));
        ASSERT_TRUE(words) << text;
        ASSERT_EQ(words->size(), 2U) << text;
        EXPECT_EQ(words->back().key, "");
        EXPECT_EQ(words->back().text, text);
    }
}

TEST_F(Console, NumbersReadBackExactly) {
    Random random(4);
    run("sphere ball at=0,0,0 radius=1");
    for (int i = 0; i < 200; ++i) {
        const vec3 at = random.point(std::pow(10.0F, random.between(-6, 5)));
        run("move ball at={}", as_word(at));
        EXPECT_EQ(vec3_of(Json::parse(to_line(state("ball")))["pos"]), at);
    }
    EXPECT_EQ(to_line(run("move ball at=0.1,0.2,0.3 spin=90,10,0.7\nstate ball")["spin"]), "[90.0,10.0,0.7]");
}

TEST_F(Console, AFailureNamesItsCauseAndChangesNothing) {
    run("box a at=0,1,0 size=1,1,1 mass=1\nbox b at=0,2,0 size=1,1,1 parent=a\nstep 3");
    const Json before = run("hash");
    const std::vector<std::pair<std::string_view, std::string_view>> faults{
        {"stpe", "did you mean 'step'"},
        {"box a at=0,0,0 size=1,1,1", "already"},
        {"box hero at=0,0,0 size=1,1,1", "taken"},
        {"box c at=0,0 size=1,1,1", "at"},
        {"box c at=0,0,nan size=1,1,1", "nan"},
        {"box c at=0,0,1e40 size=1,1,1", "at"},
        {"box c at=0,0,0 size=1,-1,1", "size"},
        {"box c at=0,0,0 size=1,1,1 mas=1", "did you mean 'mass'"},
        {"box c at=0,0,0 size=1,1,1 parent=z", "no object named 'z'"},
        {"box \"c at=0,0,0 size=1,1,1", "quote"},
        {"sphere c at=0,0,0 radius=0", "radius"},
        {"group g a missing", "missing"},
        {"flag a sold off", "solid"},
        {"set portal.depth 33", "32"},
        {"set portal.dept 3", "did you mean 'portal.depth'"},
        {"ray from=0,0,0 dir=0,0,0", "dir"},
        {"camera at=0,0,0 look=0,0,0", "look"},
        {"step -1", "N"},
        {"load missing.obj", "missing.obj"},
        {"portal close", "portals is off"},
        {"input move=0,1", "follow"}};
    for (const auto& [line, cause] : faults) {
        EXPECT_THAT(error_of(line), HasSubstr(std::string(cause))) << line;
        EXPECT_EQ(run("hash"), before) << line;
    }
}

TEST_F(Console, ScriptsCanRelyOnTheseDefaults) {
    const Json defaults{{"physics.gravity", 9.81},    {"follow.distance", 3.5},   {"follow.height", 2},
                        {"follow.occlusion", "auto"}, {"follow.fade_alpha", 0.5}, {"place.grid", 0.1},
                        {"place.turn_step", "item"},  {"portal.width", 1.2},      {"portal.height", 2.1},
                        {"portal.depth", 6},          {"portal.max_speed", 50}};
    for (const auto& [key, value] : defaults.items()) EXPECT_EQ(run("get {}", key)["value"], value) << key;
    EXPECT_EQ(run("get render.quality")["value"], "low");
}

TEST_F(Console, EveryParameterHasHelpAndTakesItsOwnDefault) {
    for (const Parameter& parameter : simulation.parameters().all()) {
        EXPECT_THAT(std::string(parameter.help), testing::EndsWith(".")) << parameter.key();
        run("set {} {}", parameter.key(), parameter.text_of(parameter.initial));
        EXPECT_FALSE(parameter.changed()) << parameter.key();
        EXPECT_EQ(*simulation.parameters().find(parameter.key()), &parameter)
            << parameter.key() << " is there twice";
    }
}

TEST_F(Console, RotIsYawThenPitchThenRoll) {
    run("box a at=0,0,0 size=1,1,1 rot=90,30,0");
    EXPECT_TRUE(close_to(quat_of(state("a")["rot"]) * vec3(0, 0, -1), {-std::sqrt(0.75F), 0.5F, 0}, 1e-6F));
    run("move a rot=0,90,90");
    EXPECT_TRUE(close_to(quat_of(state("a")["rot"]) * vec3(1, 0, 0), {0, 0, 1}, 1e-6F));
}

TEST_F(Console, ChildrenMoveWithTheirParentAndCountInItsBounds) {
    run("box a at=1,0,0 size=1,1,1\nsphere b at=3,0,0 radius=0.5 parent=a\nmove a rot=90,0,0");
    EXPECT_TRUE(close_to(position("b"), {1, 0, -2}, 1e-6F));
    EXPECT_TRUE(close_to(vec3_of(state("a")["bounds"]["min"]), {0.5F, -0.5F, -2.5F}, 1e-5F));
    run("remove a");
    EXPECT_TRUE(run("list")["names"].empty());
}

TEST_F(Console, GroupsMoveAsOneAndComeApartInPlace) {
    run("box a at=-1,0,0 size=1,1,1\nbox b at=1,0,0 size=1,1,1\ngroup g a b\nmove g at=0,5,0\nungroup g");
    EXPECT_EQ(position("a"), vec3(-1, 5, 0));
    EXPECT_EQ(run("list")["names"], Json::array({"a", "b"}));
}

TEST_F(Console, RaysSeeEachChangeAtOnce) {
    run("box wall at=0,0,-3 size=2,2,2\nsphere ball at=0,0,-1 radius=0.25 mass=1");
    const auto cast = [&] { return run("ray from=0,0,0 dir=0,0,-5"); };
    EXPECT_EQ(cast()["object"], "ball");
    run("move ball at=5,0,0");
    EXPECT_EQ(vec3_of(cast()["point"]), vec3(0, 0, -2));
    EXPECT_EQ(vec3_of(cast()["normal"]), vec3(0, 0, 1));
    run("flag wall solid off");
    EXPECT_EQ(cast()["hit"], false);
}

TEST_F(Console, ClearKeepsModesAndParameters) {
    run("mode portals on\nset portal.depth 2\nbox a at=0,0,0 size=1,1,1\nclear");
    EXPECT_EQ(run("list")["names"], Json::array({"hero"}));
    EXPECT_EQ(run("get portal.depth")["value"], 2);
}

TEST_F(Console, CameraOverridesFirstPersonUntilTheNextInput) {
    run("camera at=1,2,3 look=0,0,0 fov=40");
    const Json placed = state("camera");
    for (const char* line : {"mode portals on", "step 2", "clear", "move hero at=5,0,0", "mode portals off",
                             "mode portals on"}) {
        run("{}", line);
        EXPECT_EQ(state("camera"), placed) << line;
    }
    run("input move=0,0");
    EXPECT_EQ(position("camera").x, 0);
    run("mode portals off\nspawn at=7,0,0\nmode portals on");
    EXPECT_EQ(position("camera").x, 7);
}

TEST_F(Console, AChoiceThatIsANumberTakesAnySpellingOfIt) {
    EXPECT_EQ(run("set place.turn_step 90.0")["value"], "90");
    EXPECT_EQ(run("set place.turn_step 22.50")["value"], "22.5");
    EXPECT_THAT(error_of("set place.turn_step 30"), HasSubstr("not one of"));
    EXPECT_THAT(error_of("step -1"), HasSubstr("0 to 1000000"));
}

TEST_F(Console, AllSixteenSetsOfModesLeaveNothingBehind) {
    load(source_folder() / "assets/apartment/apartment.json");
    const Json names = run("list");
    constexpr std::array modes{"visibility", "follow", "placement", "portals"};
    // A Gray code, so that each step toggles one mode.
    for (unsigned step = 1; step <= 16; ++step) {
        const unsigned set = (step % 16) ^ (step % 16 >> 1U);
        for (unsigned i = 0; i < modes.size(); ++i)
            run("mode {} {}", modes[i], (set >> i & 1U) != 0 ? "on" : "off");
        run("step 5");
        EXPECT_EQ(world().find("hero") != nullptr, (set & 0b1010U) != 0);
    }
    EXPECT_EQ(run("list"), names);
}

TEST(TickClockTest, KeepsTimeAtAnyFrameRate) {
    for (const int rate : {5, 24, 60, 144, 1000}) {
        TickClock clock;
        int ticks = 0;
        for (int frame = 0; frame < 10 * rate; ++frame) ticks += clock.advance(1.0 / rate, {.speed = 0.5F});
        EXPECT_NEAR(ticks + clock.blend(), 300, 1e-3) << rate;
    }
}

TEST(TickClockTest, DropsAStallAndStandsStillWhilePaused) {
    TickClock clock;
    EXPECT_EQ(clock.advance(30, {}), 15);
    EXPECT_EQ(clock.advance(1, {.paused = true}), 0);
}

TEST(TickClockTest, GoesOnFromWhatAPauseHasShown) {
    TickClock clock;
    EXPECT_EQ(clock.advance(0.25, {.speed = 0.01F}), 0);
    clock.advance(0.25, {.paused = true});
    const float shown = clock.blend();
    const int ticks = clock.advance(0.25, {.speed = 0.01F});
    EXPECT_NEAR(ticks + clock.blend(), shown + 0.15F, 1e-4);
}

TEST_F(Console, FramesAreDrawnBetweenTicks) {
    run("set physics.gravity 0\nbox a at=0,0,0 size=1,1,1 mass=1 vel=6,0,0\nstep");
    EXPECT_NEAR(simulation.frame({.blend = 0.25F}).items.front().pose.position.x, 0.025F, 1e-6F);
}

}  // namespace
}  // namespace diorama::test
