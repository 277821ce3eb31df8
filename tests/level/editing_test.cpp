// Edits change the level and play does not; one history holds every edit.
#include "level/level_sandbox.h"

namespace diorama::test {
namespace {

using Editing = InRoom;
using testing::HasSubstr;

TEST_F(Editing, ARestartKeepsEveryEditAndPutsEverythingAtItsStart) {
    for (int i = 0; i < 6; ++i) put("stool", fmt::format("seat{}", i), static_cast<float>(i) - 3, 0);
    const vec3 seat = position("seat5");
    run("box crate at=0,2,-2 size=0.4,0.4,0.4 mass=3\nmode portals on\nprop ball\ninput move=0,1\nstep 90");
    EXPECT_THAT(run("level")["played"], testing::UnorderedElementsAre("crate", "ball_1"));
    run("restart");
    EXPECT_EQ(position("seat5"), seat);
    EXPECT_EQ(position("crate"), vec3(0, 2, -2));
    EXPECT_TRUE(close_to(position("hero"), {3, 0, 2}, 0.01F));
    EXPECT_FALSE(has("ball_1"));
    EXPECT_TRUE(run("level")["played"].empty());
    EXPECT_EQ(run("undo")["step"], "add crate");
}

TEST_F(Editing, TheSavedLevelIsWhatARestartGivesAndAPlainSaveIsTheMoment) {
    run("box lift at=0,0.1,0 size=1,0.2,1 vel=0,0.3,0\nmode portals on\nstep 120");
    run("save {} as=level\nsave {}", file("level.json"), file("now.json"));
    const Json restarted = run("restart\nstep 30\nhash");
    EXPECT_EQ(run("load {}\nstep 30\nhash", file("level.json")), restarted);
    run("reset");
    EXPECT_EQ(position("lift"), vec3(0, 0.1F, 0));
    EXPECT_EQ(velocity("lift"), vec3(0, 0.3F, 0));
    run("load {}", file("now.json"));
    EXPECT_NEAR(position("lift").y, 0.7F, 1e-3F);
}

TEST_F(Editing, AnEditOfSomethingThatHasMovedChangesOnlyWhatItNames) {
    run("box lift at=0,0.1,0 size=1,0.2,1 vel=0,0.3,0\nstep 120\nflag lift shown off");
    run("box rail at=0,1.2,0 size=0.1,0.8,0.1 parent=lift\nrestart");
    EXPECT_EQ(position("lift"), vec3(0, 0.1F, 0));
    EXPECT_FALSE(world().find("lift")->flags.shown);
    EXPECT_TRUE(close_to(position("rail"), {0, 0.6F, 0}, 1e-3F));
}

TEST_F(Editing, ALiftThatIsTurnedNudgedOrLoadedOnItsWayStillStartsAtTheBottom) {
    run("box lift at=0,0.1,0 size=2,0.2,2 vel=0,0.3,0\nbox crate at=-3,2,0 size=0.4,0.4,0.4 mass=3\nstep "
        "200");
    run("move lift rot=90,0,0\nmove crate rot=45,0,0\nmove lift at={}",
        as_word(position("lift") + vec3(0.5F, 0, 0)));
    put("stool", "seat", 0.5F, 0);
    run("restart");
    EXPECT_EQ(position("lift"), vec3(0.5F, 0.1F, 0));
    EXPECT_EQ(position("crate"), vec3(-3, 2, 0));
    EXPECT_NEAR(position("seat").y, 0.2F, 0.002F);
}

TEST_F(Editing, AdoptingTakesInTheMomentOrOneObject) {
    run("mode portals on\nbox a at=-2,2,0 size=0.4,0.4,0.4 mass=3\nbox b at=-1,2,0 size=0.4,0.4,0.4 "
        "mass=3\nstep 120");
    run("adopt a\nrestart");
    EXPECT_NEAR(position("a").y, 0.2F, 0.01F);
    EXPECT_EQ(position("b").y, 2);

    const std::string before = level_text();
    run("portal blue from=0,1.2,0 dir=0,0,-1\nportal orange from=0,1.2,-1 dir=1,0,0\nprop box\ndrop\nstep "
        "120");
    EXPECT_EQ(level_text(), before);
    run("adopt\nrestart");
    EXPECT_NEAR(position("b").y, 0.2F, 0.01F);
    EXPECT_TRUE(has("box_1"));
    EXPECT_EQ(world().gates().size(), 2U);
    run("undo");
    EXPECT_EQ(level_text(), before);
    EXPECT_TRUE(world().gates().empty());
    EXPECT_THAT(error_of("adopt hero"), HasSubstr("spawn"));
}

TEST_F(Editing, EveryKindOfEditIsUndoneInTurnWhateverModesAreOn) {
    run("mode follow on");
    const std::string part = world()[world().find("room")->children.front()].name;
    const std::vector<std::pair<std::string, std::string>> edits{
        {"pick stool\nplace seat from=0,2,0 dir=0,-1,0\nput_away", "add seat"},
        {"zone hall at=0,1,0 size=2,2,2 preset=overhead", "add hall"},
        {"flag " + part + " shown off", "hide " + part},
        {"spawn at=1,0,1", "move the start"},
        {"room_frame yaw=10", "change room frame"},
        {"zone hall at=1,1,0 size=2,2,2 preset=overhead", "change hall"},
        {"take_away seat " + part, "take away seat and 1 more"},
        {"box wall at=2,1,0 size=0.1,2,2", "add wall"},
        {"group pair seat wall", "group pair"},
        {"remove " + part, "remove " + part},
        {"unzone hall", "remove hall"}};
    std::vector<std::string> levels;
    std::vector<Json> zones;
    for (const auto& [script, label] : edits) {
        levels.push_back(level_text());
        zones.push_back(run("zones"));
        run("{}", script);
    }
    const std::string last = level_text();
    for (std::size_t i = edits.size(); i-- > 0;) {
        EXPECT_EQ(run("mode placement off\nmode follow off\nundo")["step"], edits[i].second);
        run("mode placement on\nmode follow on");
        EXPECT_EQ(level_text(), levels[i]) << edits[i].first;
        EXPECT_EQ(run("zones"), zones[i]);
        // No time has passed, so the world is the level.
        run("save {}", file("home/now.json"));
        EXPECT_EQ(read_bytes(path("home/now.json")), levels[i]) << edits[i].first;
    }
    EXPECT_THAT(error_of("undo"), HasSubstr("nothing to undo"));
    for (std::size_t i = 0; i < edits.size(); ++i) run("redo");
    EXPECT_EQ(level_text(), last);
}

TEST_F(Editing, ALevelBringsItsModesAndParametersAndLeavesPersonalOnesAlone) {
    run("mode placement off\nmode portals on\nset physics.gravity 3\nset render.exposure 2\nsave {}",
        file("puzzle.json"));
    EXPECT_THAT(read_bytes(path("puzzle.json")), testing::Not(HasSubstr("exposure")));
    run("mode portals off\nmode follow on\nset physics.gravity 20\nset portal.depth 1\nset render.exposure "
        "3");
    run("load {}", file("puzzle.json"));
    EXPECT_EQ(simulation.setup(), (SceneSetup{{"portals"}, {{"physics.gravity", "3"}}}));
    EXPECT_EQ(run("get render.exposure")["value"], 3);
    run("set physics.gravity 4\nreset");
    EXPECT_EQ(run("get physics.gravity")["value"], 4);
}

TEST_F(Editing, TheCommandLineWinsOverALevelUntilItIsChanged) {
    run("set physics.gravity 3\nset portal.depth 1\nsave {}", file("puzzle.json"));
    Sandbox other;
    other.session.given = {{{"follow"}}, {{"physics.gravity", "5"}}};
    other.load(path("puzzle.json"));
    EXPECT_EQ(other.simulation.setup(),
              (SceneSetup{{"follow"}, {{"physics.gravity", "5"}, {"portal.depth", "1"}}}));
    other.load(path("puzzle.json"));
    EXPECT_EQ(other.run("get physics.gravity")["value"], 5);
    other.run("set physics.gravity 6\nmode follow off\nload {}", file("puzzle.json"));
    EXPECT_EQ(other.simulation.setup(), simulation.setup());
}

TEST_F(Editing, ASetupThatCannotBeUsedIsNamed) {
    const auto write = [&](std::string_view fields) {
        folder.write("odd.json",
                     fmt::format("{{\"format\": \"diorama-scene\", \"version\": 2,\n{}}}", fields));
        return "load " + file("odd.json");
    };
    put("stool", "seat", 0, 0);
    EXPECT_THAT(error_of(write(R"("parameters": {"physics.gravity": -4})")),
                HasSubstr("odd.json:2: parameters.physics.gravity"));
    EXPECT_TRUE(has("seat"));
    const Json reply = run(
        "{}",
        write(
            R"("on": ["folow", "portals"], "parameters": {"physics.gravty": 4, "render.quality": "high", "portal.blue": [1, 0, 0]})"));
    EXPECT_THAT(
        reply["warnings"].get<std::vector<std::string>>(),
        testing::ElementsAre(HasSubstr("follow"), HasSubstr("physics.gravity"), HasSubstr("personal")));
    EXPECT_EQ(simulation.setup(), (SceneSetup{{"portals"}, {{"portal.blue", "1,0,0"}}}));
}

}  // namespace
}  // namespace diorama::test
