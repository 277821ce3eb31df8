// The timeline and the camera comparison, as a person at the window meets them.
#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
#include "app/window/playback/comparison.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class TimelineInWindow : public testing::Test {
protected:
    using Type = InputEvent::Type;

    void SetUp() override {
        ASSERT_TRUE(
            app.execute("load " + as_word(folder.write("room.obj", box_room_obj(12, 3, 12)).string())));
        ASSERT_TRUE(app.execute("mode follow on"));
        point_at({0.5F, 0.8F});
    }

    /// As the window's loop, with one tick in each turn.
    void turns(int count) {
        for (int i = 0; i < count; ++i) {
            app.update(now += tick_seconds);
            player.steer(tick_seconds);
            if (!box.simulation.time().paused) app.tick();
            player.settle(true);
            player.show_guides();
            app.continue_seek();
            app.playback.update_comparison(std::nullopt);
        }
    }
    void press(const std::string& key) { player.handle({Type::key_down, key}); }
    void release(const std::string& key) { player.handle({Type::key_up, key}); }
    void hold(const std::string& key, int ticks) {
        press(key);
        turns(ticks);
        release(key);
    }
    void point_at(vec2 share) {
        const Area picture = app.state.layout.picture;
        player.handle({.type = Type::motion, .position = picture.min + picture.size * share});
    }
    void click() {
        for (const Type type : {Type::button_down, Type::button_up})
            player.handle({.type = type, .button = MouseButton::left});
    }
    void scrub(std::int64_t tick) {
        app.run({fmt::format("scrub {}", tick)});
        turns(1);
    }
    void play(int ticks) {
        app.run({"pause off"});
        turns(ticks);
    }
    std::vector<std::string> notice_texts() { return app.execute("window")->at("notices"); }
    const Timeline& timeline() { return box.session.timeline(); }

    ScratchFolder folder;
    std::filesystem::path settings = folder.path() / "config" / "settings.json";
    Sandbox box;
    Application app{box.session, settings};
    PlayerInput player{app};
    double now = 0;
};

TEST_F(TimelineInWindow, ThePastPlaysOnWhateverThePointerTheObserverAndTheWindowDo) {
    for (const char* line : {"toggle placement", "toggle visibility", "pick stool"}) app.run({line});
    hold("W", 40);
    turns(19);
    const std::uint64_t hash = box.simulation.hash();
    const float aspect = box.simulation.stage().camera.now.lens.aspect;
    turns(1);

    scrub(10);
    for (const char* line : {"show panel off", "highlight hero", "set render.exposure 2"}) app.run({line});
    point_at({0.2F, 0.9F});
    play(20);
    const Area game = app.state.layout.game;
    EXPECT_NEAR(game.size.x / game.size.y, aspect, 0.01F);
    app.run({"observer on"});
    click();
    turns(29);
    EXPECT_EQ(timeline().length(), 60);
    EXPECT_EQ(timeline().difference(), "");
    EXPECT_EQ(box.simulation.hash(), hash);
}

TEST_F(TimelineInWindow, ALongSeekGoesInSlicesAndAnyCommandWaitsForIt) {
    hold("W", 30);
    const vec3 there = box.position("hero");
    turns(30);
    app.run({"scrub 30"});
    const Timeline::Deadline long_ago;
    for (int i = 0; i < 5; ++i) app.continue_seek(long_ago);
    for (const char* line : {"pause off", "show help", "pause on"}) app.run({line});
    app.tick();
    EXPECT_EQ(timeline().now(), 5);
    EXPECT_EQ(vec3_of(app.execute("state hero")->at("pos")), there);
}

TEST_F(TimelineInWindow, AParameterKeepsTheRecordedInputAndOnlyThatOneIsRemembered) {
    ASSERT_TRUE(app.execute("step 5"));
    ASSERT_TRUE(app.execute("set follow.height 2.5"));
    hold("W", 60);
    turns(30);
    const vec3 end = box.position("hero");
    app.run({"seek 0"});
    app.run({"set follow.distance 2"});
    play(94);
    EXPECT_TRUE(timeline().has_future());
    EXPECT_TRUE(close_to(box.position("hero"), end, 0.01F));
    EXPECT_NEAR(glm::length((end - box.position("camera")) * vec3(1, 0, 1)), 2, 0.1F);
    app.settings.save_tuned();
    EXPECT_EQ(read_settings(settings)->parameters, (ParameterValues{{"follow.distance", "2"}}));
}

TEST_F(TimelineInWindow, AMovementKeyTakesOverFromTheRecordedOne) {
    hold("W", 60);
    scrub(30);
    press("D");
    turns(10);
    EXPECT_EQ(timeline().length(), 40);
    EXPECT_EQ(box.simulation.hero().stick(), vec2(1, 0));
}

TEST_F(TimelineInWindow, AModesKeyOnlyTakesOverAndTheCharacterStops) {
    app.run({"toggle portals"});
    const std::size_t objects = box.run("list")["names"].size();
    hold("W", 40);
    turns(1);
    scrub(20);
    EXPECT_THAT(app.state.hints, testing::Not(Contains(WindowState::Hint{"B", "New box"})));
    click();
    EXPECT_TRUE(timeline().has_future() && box.world().gates().empty());
    press("B");
    EXPECT_FALSE(timeline().has_future());
    EXPECT_EQ(box.simulation.hero().stick(), vec2(0));
    EXPECT_EQ(box.run("list")["names"].size(), objects);
}

TEST_F(TimelineInWindow, ADragInAReplayPausesAndLooksAndPlayingOnTakesThatBack) {
    hold("W", 40);
    turns(1);
    const Json end = box.run("hash");
    scrub(10);
    play(5);
    const Pose before = box.simulation.stage().camera.now.pose;
    player.handle({.type = Type::button_down, .button = MouseButton::right});
    player.handle({.type = Type::motion, .position = app.state.pointer, .delta = {80, 0}});
    player.handle({.type = Type::button_up, .button = MouseButton::right});
    EXPECT_NE(box.simulation.stage().camera.now.pose, before);
    EXPECT_TRUE(box.simulation.time().paused && timeline().has_future());
    for (play(0); timeline().in_the_past();) turns(1);
    EXPECT_EQ(box.run("hash"), end);
}

TEST_F(TimelineInWindow, AKeyThatWasHeldAllAlongNeitherTakesOverNorSticks) {
    press("W");
    turns(30);
    scrub(10);
    play(5);
    release("W");
    turns(5);
    EXPECT_EQ(timeline().now(), 20);
    EXPECT_EQ(timeline().length(), 30);
    turns(12);
    EXPECT_EQ(box.simulation.hero().stick(), vec2(0));
}

TEST_F(TimelineInWindow, WorkThatLiesAheadIsAutosavedAndCanBeRedoneAfterATakeOver) {
    turns(20);
    app.run({"box shelf at=2,1,2 size=1,1,1"});
    turns(20);
    scrub(10);
    app.unsaved.autosave();
    std::string autosaved;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(settings.parent_path() / "autosave"))
        autosaved += entry.is_regular_file() ? read_bytes(entry) : "";
    EXPECT_THAT(autosaved, HasSubstr("shelf"));

    hold("W", 5);
    EXPECT_TRUE(!app.state.question && app.unsaved.has_edits_to_redo() && !timeline().has_future());
    EXPECT_THAT(notice_texts(), Contains(HasSubstr("Ctrl+Y")));
    player.handle({.type = Type::key_down, .name = "Y", .modifiers = {.ctrl = true}});
    EXPECT_NE(box.world().find("shelf"), nullptr);
    EXPECT_THAT(notice_texts(), Contains(HasSubstr("add shelf")));
}

TEST_F(TimelineInWindow, AnotherLevelWithUnsavedWorkAheadIsNotDroppedUnasked) {
    turns(20);
    app.run({"new"});
    app.run({"box shelf at=2,1,2 size=1,1,1"});
    turns(20);
    scrub(10);
    press("W");
    ASSERT_TRUE(app.state.question);
    app.run({"answer discard"});
    EXPECT_EQ(timeline().length(), 10);
}

TEST_F(TimelineInWindow, ADroppedRecordingPlaysAndANoticeNamesTheTickThatDiffers) {
    const std::filesystem::path file = folder.path() / "a walk.jsonl";
    hold("W", 20);
    app.run({"record " + as_word(file.string())});
    hold("A", 20);
    app.run({"record off"});
    const vec3 end = box.position("hero");
    player.handle({Type::drop, file.string()});
    EXPECT_EQ(timeline().now(), 0);
    turns(40);
    EXPECT_EQ(box.position("hero"), end);
    EXPECT_THAT(notice_texts(), Contains(HasSubstr("no tick that differs")));

    std::string text = read_bytes(file);
    text.replace(text.find("move=-1,0"), 9, "move=1,0");
    player.handle({Type::drop, folder.write("changed.jsonl", text).string()});
    turns(40);
    EXPECT_THAT(notice_texts(), Contains(HasSubstr("tick 21 is the first")));
    EXPECT_THAT(notice_texts(), testing::Not(Contains(HasSubstr("no tick that differs"))));
}

TEST_F(TimelineInWindow, OwnItemsAreThereAgainAfterGoingBackToBeforeTheImport) {
    turns(10);
    ASSERT_TRUE(
        app.execute("add_items " + as_word(folder.write("crate.obj", box_room_obj(1, 1, 1)).string())));
    turns(10);
    scrub(5);
    app.run({"toggle placement"});
    EXPECT_TRUE(app.execute("pick crate"));
}

TEST_F(TimelineInWindow, TheComparisonLoopsTheLastWalkWithTheFiguresOfVersus) {
    EXPECT_FALSE(app.execute("compare_cameras"));
    hold("W", 30);
    turns(400);
    hold("A", 60);
    turns(200);
    const Json span = *app.execute("compare_cameras");
    EXPECT_EQ(span["from"], 430);
    EXPECT_EQ(span["to"], 550);
    app.run({"set follow.distance 1.5"});
    EXPECT_FALSE(app.execute("compare_cameras a=sholder"));
    hold("W", 150);
    EXPECT_EQ(timeline().length(), 690);
    EXPECT_LT(app.state.comparing->now, 470);
    EXPECT_EQ(app.state.comparing->differences, (std::array<std::string, 2>{"distance 3.5", "distance 1.5"}));

    const Json figures = app.execute("window")->at("figures")["Median boom"];
    const Json expected = box.run("versus \"distance=3.5\" now from=430 to=550");
    EXPECT_NEAR(std::stod(figures[0].get<std::string>()), expected["a"]["median_boom"].get<double>(), 0.006);
    EXPECT_NEAR(std::stod(figures[1].get<std::string>()), expected["b"]["median_boom"].get<double>(), 0.006);

    // Each loop shows the same, although the two runs change places.
    const vec3 first_loop = app.playback.comparison()->cameras()->back().camera().now.pose.position;
    turns(121);
    EXPECT_EQ(app.playback.comparison()->cameras()->back().camera().now.pose.position, first_loop);

    press("Escape");
    turns(1);
    EXPECT_EQ(timeline().length(), 691);
    EXPECT_EQ(app.state.layout.game, app.state.layout.picture);
}

using TimelineOnDesktop = Desktop;

TEST_F(TimelineOnDesktop, TheBarScrubsComparesAndRecordsAndAKeyTakesOver) {
    start({"--mode", "all"});
    for (const char* line : {"input move=1,0", "step 100", "input move=0,0", "step 100", "pause on"})
        ask(line);
    const int length = ask("timeline")["length"];
    click_on("Timeline");
    click_on("track");
    wait_until("the seek", [&] { return ask("timeline")["now"] < length; });
    EXPECT_NEAR(ask("timeline")["now"].get<int>(), length / 2.0, length / 100.0);

    click_on("Compare");
    wait_until("the figures", [&] { return !ask("window")["figures"].is_null(); });
    keys({"Escape"});
    wait_for("window", "comparing", false);
    EXPECT_EQ(ask("timeline")["length"], length);

    const std::string file = (folder.path() / "run.jsonl").string();
    click_on("Record…");
    keys({"ctrl+a"});
    type(file + "\n");
    wait_for("timeline", "recording", file);
    keys({"w"});
    wait_for("window", "paused", false);
    wait_for_ticks(10);
    click_on("Stop");
    wait_for("timeline", "recording", nullptr);
    const Outcome replayed = Process(diorama_with({"--headless", "--replay", file})).finish();
    EXPECT_EQ(replayed.status, 0) << replayed.errors;
}

TEST_F(TimelineOnDesktop, AReplayThatDiffersPlaysOnForAPersonButFailsAScreenshot) {
    const std::filesystem::path file = folder.path() / "walk.jsonl";
    Sandbox box;
    box.load(room);
    box.run("mode follow on\nstep 5\ninput move=0,1\nstep 5\nrecord {}\nrecord off", as_word(file.string()));
    std::string text = read_bytes(file);
    const std::string changed =
        folder.write("changed.jsonl", text.replace(text.find("move=0,1"), 8, "move=1,0"));
    const Words replay{room, "--size", "320x200", "--replay", changed};

    Words pictured = replay;
    pictured.insert(pictured.end(), {"--screenshot", folder.path() / "end.png"});
    const Outcome failed = Process(diorama_with(pictured), environment()).finish();
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.errors, HasSubstr("tick 6 is the first"));

    const std::filesystem::path again = folder.write("again.jsonl", "");
    Words watched = replay;
    watched.insert(watched.end(), {"--record", again});
    Process window(diorama_with(watched), environment());
    wait_until("ticks past the end",
               [&] { return read_bytes(again).find("\"tick\":20") != std::string::npos; });
    xdotool({"search", "--sync", "--onlyvisible", "--name", "Diorama", "windowfocus", "--sync"});
    keys({"ctrl+q"});
    const Outcome closed = window.finish();
    EXPECT_EQ(closed.status, 0);
    EXPECT_THAT(closed.errors, HasSubstr("tick 6 is the first"));
}

}  // namespace
}  // namespace diorama::test
