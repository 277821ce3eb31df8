// The window's state and files, which need no display: loading, reloading, rescaling and saved settings.
#include <thread>

#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
#include "app/window/pictures/coverage_survey.h"
#include "app/window/pictures/frame_pacer.h"
#include "program/process.h"
#include "support/sandbox.h"
#include "support/walker_file.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class WindowApp : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path settings = folder.path() / "config" / "settings.json";
    std::filesystem::path room = folder.write("a room.obj", box_room_obj(6, 2.5F, 4));
    Sandbox sandbox;
    Application app{sandbox.session, settings};
    PlayerInput player{app};
    double now = 0;

    /// Lets the window's clock run on, and waits for whatever that starts to load.
    void pass_seconds(int seconds) {
        for (int i = 0; i < seconds; ++i) {
            app.update(++now);
            while (app.state.loading) {
                std::this_thread::yield();
                app.update(now);
            }
        }
    }
    void drop(const std::filesystem::path& file) {
        player.handle({InputEvent::Type::drop, file.string()});
        pass_seconds(1);
    }
    vec3 room_corner() { return vec3_of(sandbox.state("room")["bounds"]["max"]); }
};

TEST_F(WindowApp, CoverageIsMeasuredForWhatIsChosenWhereverItIs) {
    sandbox.run("mode visibility on\ncamera at=0,0,0 look=0,0,-1");
    sandbox.run("box ahead at=0,0,-5 size=1,1,1\nbox aside at=9,0,-5 size=1,1,1");
    EXPECT_THAT(worth_measuring(sandbox.simulation, ""), testing::ElementsAre("ahead"));
    sandbox.run("choose aside");
    EXPECT_THAT(worth_measuring(sandbox.simulation, ""), testing::ElementsAre("ahead", "aside"));
}

TEST_F(WindowApp, DroppedFileOpensAndABadOneKeepsTheScene) {
    drop(room);
    EXPECT_EQ(room_corner(), vec3(3, 2.5F, 2));
    const Json hash = sandbox.run("hash");
    drop(folder.write("broken.obj", "v 0 0 0\nf 1 2 3\n"));
    EXPECT_EQ(sandbox.run("hash"), hash);
    ASSERT_TRUE(app.state.message);
    EXPECT_THAT(app.state.message.value_or(Report::Line()).text, HasSubstr("broken.obj:2: "));
    EXPECT_THAT(app.state.recent_files, testing::ElementsAre(room));
}

TEST_F(WindowApp, AFileThatOpensTakesAwayTheErrorOfTheLast) {
    for (const std::string verb : {"open ", "load "}) {
        drop(folder.write("broken.obj", "v 0 0 0\nf 1 2 3\n"));
        ASSERT_TRUE(app.state.message);
        app.run({verb + as_word(room.string())});
        pass_seconds(1);
        EXPECT_FALSE(app.state.message) << verb;
        EXPECT_EQ(app.state.load_error, "") << verb;
    }
}

TEST_F(WindowApp, PortalsKeyGivesFirstPersonAfterAFlight) {
    drop(room);
    app.run({"camera at=20,20,20 look=0,0,0"});
    player.handle({InputEvent::Type::key_down, "F4"});
    EXPECT_LT(glm::distance(sandbox.position("camera"), sandbox.position("hero")), 1.75F);
}

TEST_F(WindowApp, CancelledOrOvertakenLoadNeverArrives) {
    app.document.open(room);
    app.run({"cancel"});
    pass_seconds(2);
    EXPECT_EQ(sandbox.world().room(), nullptr);
    app.document.open(room);
    drop(folder.write("second.obj", box_room_obj(8, 3, 8)));
    pass_seconds(2);
    EXPECT_EQ(room_corner(), vec3(4, 3, 4));
}

TEST_F(WindowApp, ChangedRoomReloadsUnderTheSceneEvenAfterABadSave) {
    drop(room);
    sandbox.run("box crate at=1,0.5,1 size=1,1,1\nflag room/north solid off");
    folder.write("a room.obj", "v 0 0\n");
    pass_seconds(3);
    EXPECT_EQ(room_corner(), vec3(3, 2.5F, 2));
    EXPECT_THAT(app.state.load_error, HasSubstr("a room.obj:1: "));
    folder.write("a room.obj", box_room_obj(10, 2.5F, 4));
    pass_seconds(3);
    EXPECT_EQ(room_corner(), vec3(5, 2.5F, 2));
    EXPECT_EQ(app.state.load_error, "");
    EXPECT_EQ(sandbox.position("crate"), vec3(1, 0.5F, 1));
    EXPECT_EQ(sandbox.run("ray from=0,2,0 dir=0,0,-1")["hit"], false);
}

TEST_F(WindowApp, GuessIsCorrectedByUnitAxisOrCeiling) {
    drop(room);
    const auto corner_after = [&](const char* command) {
        app.run({command});
        pass_seconds(1);
        return room_corner();
    };
    EXPECT_NEAR(glm::distance(corner_after("reread ceiling=5"), vec3(6, 5, 4)), 0, 1e-3);
    EXPECT_NEAR(glm::distance(corner_after("reread unit=ft"), 0.3048F * vec3(3, 2.5F, 2)), 0, 1e-3);
    EXPECT_NEAR(glm::distance(corner_after("reread unit=m up=z"), vec3(3, 2, 0)), 0, 1e-3);
}

TEST_F(WindowApp, AnyAxisCanBeMadeUpAndIsSaved) {
    drop(room);
    const std::uint64_t upright = sandbox.session.simulation().stage().history.level.fingerprint();
    for (const auto& [up, corner] :
         {std::pair("x", vec3(0, 3, 2)), {"-y", {3, 0, 2}}, {"-x", {2.5F, 3, 2}}}) {
        app.run({fmt::format("reread up={}", up)});
        pass_seconds(1);
        EXPECT_EQ(room_corner(), corner) << up;
        EXPECT_NE(sandbox.session.simulation().stage().history.level.fingerprint(), upright);
    }
    const std::string level = as_word((folder.path() / "level.json").string());
    EXPECT_EQ(sandbox.run("save {0}\nclear\nload {0}", level)["up"], "-x");
    EXPECT_EQ(room_corner(), vec3(2.5F, 3, 2));
}

TEST_F(WindowApp, OneAnswerChoosesBetweenTwoCloseReadings) {
    drop(room);
    EXPECT_FALSE(app.state.question);
    EXPECT_FALSE(app.execute("readings"));

    // A ceiling of 2.08 m in centimetres, or of 5.3 m in inches.
    drop(folder.write("doubtful.obj", box_room_obj(700, 208, 500)));
    const float first = room_corner().y;
    EXPECT_THAT(sandbox.session.simulation().scene().warnings, testing::ElementsAre(HasSubstr("--unit")));
    ASSERT_TRUE(app.state.question);
    EXPECT_EQ(app.state.question->pictures.size(), 2U);
    app.run({app.state.question->answers.at(0).command});
    pass_seconds(1);
    EXPECT_FALSE(app.state.question);
    EXPECT_EQ(room_corner().y, first);

    app.run({"readings"});
    ASSERT_TRUE(app.state.question);
    app.run({app.state.question->answers.at(1).command});
    pass_seconds(1);
    EXPECT_FALSE(app.state.question);
    EXPECT_NEAR(first + room_corner().y, 208 * (0.01 + 0.0254), 1e-3);
    EXPECT_THAT(sandbox.session.simulation().scene().room->warnings, testing::IsEmpty());
}

TEST_F(WindowApp, StartHereOutlastsARestartAndASave) {
    drop(room);
    sandbox.run("mode follow on\nmove hero at=2,0,-1");
    app.run({"start_here"});
    sandbox.run("flag room/north solid off\nbox litter at=0,1,0 size=1,1,1\nmove hero at=-2,0,0");
    app.run({"restart"});
    EXPECT_NE(sandbox.world().find("litter"), nullptr);
    EXPECT_EQ(sandbox.run("ray from=0,2,0 dir=0,0,-1")["hit"], false) << "an opened door stays open";
    EXPECT_NEAR(glm::distance(sandbox.position("hero"), vec3(2, 0, -1)), 0, 0.02);
    const std::filesystem::path saved = folder.path() / "scene.json";
    app.run({"save " + as_word(saved.string())});
    EXPECT_EQ(app.state.recent_files.front(), saved);
    drop(room);
    drop(saved);
    EXPECT_NEAR(glm::distance(sandbox.position("hero"), vec3(2, 0, -1)), 0, 0.02);
}

TEST_F(WindowApp, PointerSkipsAWallBetweenTheCameraAndTheCharacter) {
    drop(room);
    sandbox.run("mode follow on\nset follow.occlusion fade\nmove hero at=0,0,1.2 rot=0,0,0\nstep 60");
    ASSERT_GT(sandbox.position("camera").z, 2.5) << "the camera is outside";
    EXPECT_EQ(sandbox.run("ray {}", as_words(app.view.ray_at(app.state.layout.game.center())))["object"],
              "room/north");
}

TEST_F(WindowApp, PointerPassesAWallOnlyWhereTheHoleIs) {
    drop(room);
    sandbox.run("mode follow on\nset follow.occlusion cutout\nmove hero at=0,0,1.2 rot=0,0,0\nstep 60");
    const Area& picture = app.state.layout.game;
    const auto object_at = [&](float x) {
        return sandbox.run("ray {}",
                           as_words(app.view.ray_at(picture.min + picture.size * vec2(x, 0.5F))))["object"];
    };
    EXPECT_EQ(object_at(0.5F), "room/north");
    EXPECT_EQ(object_at(0.01F), "room/south");
}

TEST_F(WindowApp, ADroppedRigBecomesTheCharacterAndCostsNoWork) {
    drop(room);
    app.run({"box crate at=0,1,0 size=1,1,1"});
    const auto walker = write_walker(folder);
    drop(walker);
    EXPECT_FALSE(app.state.question);
    EXPECT_EQ(sandbox.simulation.stage().character.file, walker);
    EXPECT_TRUE(sandbox.simulation.hero().present() && sandbox.world().find("crate"));

    drop(write_walker(folder, {.idle = "", .walk = ""}));
    EXPECT_EQ(app.state.question.value_or(WindowState::Question()).title, "Save your work?");
    EXPECT_TRUE(sandbox.world().find("crate"));
}

TEST_F(WindowApp, AuditIsASwitchLikeTheOthers) {
    drop(room);
    for (const bool on : {true, false}) {
        app.run({"audit"});
        EXPECT_EQ(app.audit.running(), on);
    }
}

TEST_F(WindowApp, AnAuditGoesStaleWhenAParameterChanges) {
    drop(room);
    for (const char* line : {"mode follow on", "audit"}) app.run({line});
    while (app.audit.running()) app.audit.update(sandbox.simulation);
    const auto headline_after = [&](const std::string& line) {
        app.run({line});
        app.audit.update(sandbox.simulation);
        return app.audit.report().lines.front().text;
    };
    EXPECT_THAT(headline_after("step"), testing::Not(HasSubstr("stale")));
    EXPECT_THAT(headline_after("set follow.distance 5"), HasSubstr("stale"));
    EXPECT_THAT(headline_after("set follow.distance 3.5"), testing::Not(HasSubstr("stale")));
}

TEST_F(WindowApp, OnlyWhatAPersonChangedIsSavedAndOtherWindowsAreRespected) {
    Sandbox second;
    Application other(second.session, settings);
    other.run({"set portal.depth 2"});
    other.settings.save_tuned();
    ASSERT_TRUE(app.execute("set place.grid 0.5"));
    for (const char* line :
         {"set physics.gravity 3", "set time.speed 0.5", "set follow.height 1", "set follow.height 2"}) {
        app.run({line});
    }
    pass_seconds(2);
    EXPECT_EQ(Json::parse(read_bytes(settings))["parameters"],
              Json::parse(R"({"physics.gravity": "3", "portal.depth": "2"})"));
}

TEST_F(WindowApp, TuningBringsBackEveryParameter) {
    for (const char* line : {"set physics.gravity 1.62", "tuning save \"the moon\"", "set physics.gravity 5",
                             "set place.grid 1"}) {
        app.run({line});
    }
    pass_seconds(2);
    Sandbox later;
    Application next(later.session, settings);
    ASSERT_EQ(later.run("get place.grid")["value"], 1);
    ASSERT_TRUE(next.execute("tuning load \"the moon\""));
    EXPECT_EQ(later.run("get physics.gravity")["value"], 1.62);
    EXPECT_EQ(later.run("get place.grid")["value"], 0.1);
    ASSERT_TRUE(next.execute("tuning forget \"the moon\""));
    EXPECT_FALSE(next.execute("tuning load \"the moon\""));
}

TEST_F(WindowApp, DamagedSettingsAreSetAsideEachTime) {
    const std::vector<std::string> damaged{"{\"format\": \"diorama-se",
                                           R"({"format": "diorama-settings", "version": 1, "tunings": [3]})"};
    for (const std::string& text : damaged) {
        folder.write("config/settings.json", text);
        const Application next(sandbox.session, settings);
        EXPECT_THAT(next.state.message.value_or(Report::Line()).text, HasSubstr("set aside"));
    }
    std::vector<std::string> kept;
    for (const auto& entry : std::filesystem::directory_iterator(settings.parent_path()))
        kept.push_back(read_bytes(entry));
    EXPECT_THAT(kept, testing::UnorderedElementsAreArray(damaged));
}

TEST_F(WindowApp, EveryKeyRunsAKnownCommandAndTheWindowHidesNone) {
    std::set<std::string_view> verbs;
    for (const Command* command : all_commands(sandbox.simulation, app.state)) {
        EXPECT_TRUE(verbs.insert(command->verb).second) << command->verb;
    }
    std::set<std::string_view> window_keys{"W", "A", "S", "D", "C", "Space"};
    const auto verb_of = [](const KeyBinding& key) { return key.command.substr(0, key.command.find(' ')); };
    for (const KeyBinding& key : app.state.keys) {
        EXPECT_TRUE(verbs.contains(verb_of(key))) << key.command;
        if (!key.applies) window_keys.insert(key.key);
    }
    for (const Section& section : sandbox.simulation.sections()) {
        for (const KeyBinding& key : section.keys) {
            EXPECT_TRUE(verbs.contains(verb_of(key))) << key.command;
            EXPECT_FALSE(window_keys.contains(key.key)) << key.key;
        }
    }
}

TEST_F(WindowApp, ACommandThatOnlyAsksOrViewsLeavesTheRunAlone) {
    drop(room);
    sandbox.run("mode follow on\nmode visibility on\nmode placement on\nstep 20\nseek 10");
    const std::uint64_t hash = sandbox.simulation.hash();
    int tried = 0;
    for (const Command* command : all_commands(sandbox.simulation, app.state)) {
        if (command->effect != Effect::asks && command->effect != Effect::views) continue;
        tried += app.execute(command->verb) ? 1 : 0;
        EXPECT_EQ(sandbox.simulation.hash(), hash) << command->verb;
        EXPECT_EQ(sandbox.session.timeline().now(), 10) << command->verb;
        EXPECT_EQ(sandbox.session.timeline().length(), 20) << command->verb;
        EXPECT_FALSE(app.unsaved.any()) << command->verb;
    }
    EXPECT_GT(tried, 20);
}

TEST_F(WindowApp, SplitViewGivesEachCameraItsOwnHalfAndKeepsTheGamesShape) {
    const Camera game = sandbox.simulation.stage().camera.now;
    ASSERT_TRUE(app.execute("split"));
    const Layout& layout = app.state.layout;
    EXPECT_EQ(layout.observer.max().x, layout.game.min.x);
    EXPECT_EQ(sandbox.simulation.stage().camera.now, game);
    EXPECT_NEAR(layout.game.size.x / layout.game.size.y, game.lens.aspect, 0.01F);
    EXPECT_TRUE(close_to(app.view.ray_at(layout.game.center()).direction, game.pose.forward(), 1e-4F));
    EXPECT_TRUE(close_to(app.view.ray_at(layout.observer.center()).direction,
                         app.view.observer_camera().pose.forward(), 1e-4F));
}

TEST_F(WindowApp, ObserverGoesWhereItIsTold) {
    ASSERT_TRUE(app.execute("plan on"));
    ASSERT_TRUE(app.execute("observer at=1,5,3 look=1,1,0"));
    EXPECT_TRUE(close_to(app.view.observer_camera().pose.position, {1, 5, 3}, 1e-4F));
    EXPECT_TRUE(close_to(app.view.observer_camera().pose.forward(), {0, -0.8F, -0.6F}, 1e-4F));
    EXPECT_FALSE(app.execute("observer at=1,5,3"));
    EXPECT_FALSE(app.execute("observer at=1,5,3 look=1,5,3"));
}

TEST(Pacing, GoesBelowHalfOnlyWhereThatIsUnplayableAndComesBack) {
    FramePacer pacer;
    double now = 0;
    const auto settled_at = [&](double seconds_when_sharp, int frames) {
        float resolution = 1;
        for (int frame = 0; frame < frames; ++frame) {
            resolution = pacer.next(now, FramePacer::Change::motion).value_or(0);
            const double seconds = seconds_when_sharp * resolution * resolution;
            pacer.drawn(now += seconds, resolution, seconds);
        }
        return resolution;
    };
    EXPECT_EQ(settled_at(0.6, 7), 0.375F);
    EXPECT_EQ(settled_at(3, 7), 0.25F);
    EXPECT_EQ(settled_at(0.3, 100), 0.5F);
    EXPECT_EQ(settled_at(0.1, 10), 0.75F);
    EXPECT_EQ(settled_at(0.045, 10), 1);
    EXPECT_EQ(settled_at(2, 2), 1) << "a hitch, as when a shader is compiled";
    EXPECT_EQ(settled_at(0.045, 10), 1);
}

TEST(Pacing, SlowMotionIsCoarseAndRestIsSharpOnce) {
    FramePacer pacer;
    double now = 0;
    float resolution = 1;
    for (int frame = 0; frame < 30; ++frame) {
        resolution = pacer.next(now, FramePacer::Change::motion).value_or(0);
        const double seconds = 0.2 * resolution * resolution;
        pacer.drawn(now += seconds, resolution, seconds);
    }
    EXPECT_EQ(resolution, 0.625F);
    EXPECT_EQ(pacer.next(now += 1, FramePacer::Change::none), 1.0F);
    pacer.drawn(now, 1, 0.2);
    EXPECT_EQ(pacer.next(now + 100, FramePacer::Change::none), std::nullopt);
}

}  // namespace
}  // namespace diorama::test
