// Unsaved work: what counts as such, the question before it is dropped, the autosave and its recovery.
#include <thread>

#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

constexpr std::string_view place_a_stool = "place seat from=1,1,1 dir=0,-1,0";

/// One window, without its pixels. Its end is that of a killed one: nothing is tidied up.
struct KeptWindow : Sandbox {
    explicit KeptWindow(const std::filesystem::path& folder)
        : app(session, folder / "config" / "settings.json") {}

    void press(std::initializer_list<std::string_view> lines) {
        for (const std::string_view line : lines) app.run({std::string(line)});
        now += 5;
        do {
            app.update(now);
            std::this_thread::yield();
        } while (app.state.loading);
        app.update(now);
    }
    void furnish() { press({"mode placement on", "pick stool", place_a_stool}); }
    bool asks() const { return app.state.question.has_value(); }
    bool has_stool() const { return world().find("seat") != nullptr; }

    Application app;
    double now = 0;
};

class Keeping : public testing::Test {
protected:
    Keeping() { window->press({"open " + room}); }

    int autosaves() const {
        int count = 0;
        std::error_code ignored;
        for (const auto& entry :
             std::filesystem::directory_iterator(folder.path() / "config/autosave", ignored))
            count += entry.path().extension() == ".json" ? 1 : 0;
        return count;
    }
    void start_again() {
        window.emplace(folder.path());
        window->app.questions.offer_recovery();
    }

    ScratchFolder folder;
    std::string room = as_word(folder.write("a room.obj", box_room_obj(6, 2.5F, 6)).string());
    std::filesystem::path scene = folder.path() / "mine.json";
    std::optional<KeptWindow> window{folder.path()};
};

TEST_F(Keeping, PlayIsNotWork) {
    window->press({"sphere ball at=0,2,0 radius=0.2 mass=1", "save " + as_word(scene.string())});
    window->press({"mode follow on", "mode portals on", "mode visibility on", "highlight ball",
                   "input move=0,1", "step 60", "portal blue from=0,1.2,0 dir=1,0,0", "mode placement on",
                   "pick sofa"});
    for (int i = 0; i < 30; ++i) window->session.tick();
    EXPECT_LT(window->position("ball").y, 1);
    for (const Report::Line& line : window->app.state.log)
        EXPECT_NE(line.severity, Report::Severity::bad) << line.text;
    window->press({"mode follow off", "quit"});
    EXPECT_TRUE(window->app.state.quitting);
}

TEST_F(Keeping, EditsAreWorkUntilTheyAreUndoneOrSaved) {
    window->furnish();
    EXPECT_TRUE(window->app.unsaved.any());
    window->press({"undo"});
    EXPECT_FALSE(window->app.unsaved.any());
    for (const char* edit : {"redo", "move seat at=2,0,2", "flag seat loose on", "move seat at=1,0,2",
                             "flag room/north shown off", "spawn at=1,0,-1", "remove seat"}) {
        window->press({edit});
        EXPECT_TRUE(window->app.unsaved.any()) << edit;
        EXPECT_EQ(autosaves(), 1) << edit;
        window->press({"save " + as_word(scene.string())});
        EXPECT_FALSE(window->app.unsaved.any()) << edit;
        EXPECT_EQ(autosaves(), 0) << edit;
    }
}

TEST_F(Keeping, WhateverDropsWorkAsksFirst) {
    const std::vector<std::string> lines{"open " + room, "load " + room, "reset", "new", "clear"};
    for (const std::string& line : lines) {
        window->furnish();
        window->press({line});
        ASSERT_TRUE(window->asks()) << line;
        window->press({"back"});
        EXPECT_TRUE(window->has_stool() && !window->asks()) << line;
        window->press({line, "answer discard"});
        EXPECT_FALSE(window->has_stool() || window->app.unsaved.any()) << line;
    }
}

TEST_F(Keeping, ADroppedFileAsksAndOneThatFailsLosesNothing) {
    window->furnish();
    PlayerInput(window->app).handle({InputEvent::Type::drop, folder.write("bad.obj", "f 1 2 3\n").string()});
    ASSERT_TRUE(window->asks());
    window->press({"answer discard"});
    EXPECT_TRUE(window->has_stool() && window->app.unsaved.any());
    EXPECT_EQ(autosaves(), 1);
}

TEST_F(Keeping, ARestartDropsNothingAndDoesNotAsk) {
    window->furnish();
    window->press({"restart"});
    EXPECT_TRUE(window->has_stool() && !window->asks());
    window->press({"quit"});
    EXPECT_TRUE(window->asks());
}

TEST_F(Keeping, QuitsOnlyOnceTheSaveHasWorked) {
    window->furnish();
    window->press({"quit", "answer save"});
    EXPECT_EQ(window->app.state.browsing, FileAction::save);
    window->press({"browse off", "save " + room});
    EXPECT_FALSE(window->app.state.quitting);
    window->press({"quit", "answer save", "browse off", "save " + as_word(scene.string())});
    EXPECT_TRUE(window->app.state.quitting);
    EXPECT_THAT(read_bytes(scene), testing::HasSubstr("seat"));
}

TEST_F(Keeping, AScriptIsNeverAsked) {
    window->furnish();
    EXPECT_TRUE(window->app.execute("reset"));
    EXPECT_FALSE(window->has_stool() || window->asks());
}

TEST_F(Keeping, WorkComesBackAfterEveryCrashAndTheUsersFileStaysAsItWas) {
    window->press({"save " + as_word(scene.string()), "open " + as_word(scene.string())});
    const std::string saved = read_bytes(scene);
    window->furnish();
    const vec3 place = window->position("seat");
    for (int crash = 0; crash < 2; ++crash) {
        start_again();
        window->press({"answer recover"});
        EXPECT_EQ(window->position("seat"), place);
        EXPECT_EQ(window->simulation.scene().file, scene);
        EXPECT_TRUE(window->app.unsaved.any());
        EXPECT_EQ(autosaves(), 1);
    }
    EXPECT_EQ(read_bytes(scene), saved);
    window->press({"quit", "answer discard"});
    window->app.shut_down();
    EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "config/autosave"));
}

TEST_F(Keeping, OnlyWhatIsLeftBehindIsOfferedAndOnlyDiscardRemovesIt) {
    window->furnish();
    KeptWindow second(folder.path());
    second.app.questions.offer_recovery();
    EXPECT_FALSE(second.asks());

    start_again();
    window->press({"answer cancel"});
    std::filesystem::remove(folder.path() / "a room.obj");
    window->press({"recover"});
    EXPECT_THAT(window->app.state.load_error, testing::HasSubstr("a room.obj"));
    start_again();
    EXPECT_EQ(autosaves(), 1);
    window->press({"answer discard"});
    EXPECT_EQ(autosaves(), 0);
}

TEST_F(Keeping, TheLevelIsSavedToItsOwnFileWithNoDialog) {
    window->furnish();
    window->press({"save_level"});
    EXPECT_EQ(window->app.state.browsing, FileAction::save);
    window->press({"browse off", "save " + as_word(scene.string()) + " as=level", "move seat at=2,0,2",
                   "step 5", "seek 0", "seek 2", "save_level"});
    EXPECT_EQ(window->app.state.document.name(), "mine.json");
    EXPECT_FALSE(window->app.state.browsing || window->app.unsaved.any());
    window->press({"new", "save_level"});
    EXPECT_EQ(window->app.state.document.name(), "Untitled");
    EXPECT_EQ(window->app.state.browsing, FileAction::save);
    window->press({"browse off", "open " + as_word(scene.string())});
    EXPECT_EQ(window->position("seat"), vec3(2, 0, 2));
}

TEST_F(Keeping, ALevelsParametersAreItsOwnAndTheUsersComeBackAfterIt) {
    window->press({"set physics.gravity 5", "save " + as_word(scene.string()) + " as=level",
                   "set physics.gravity 2", "set render.exposure 2"});
    EXPECT_TRUE(window->app.unsaved.any());
    window->press({"save_level", "open " + room});
    EXPECT_EQ(window->run("get physics.gravity")["value"], 5);
    window->press({"set portal.depth 1", "open " + as_word(scene.string())});
    EXPECT_EQ(window->simulation.setup().parameters, (ParameterValues{{"physics.gravity", "2"}}));
    window->app.shut_down();
    start_again();
    EXPECT_EQ(window->run("get physics.gravity")["value"], 5);
    EXPECT_EQ(window->run("get render.exposure")["value"], 2);
}

TEST_F(Keeping, ABranchBeforeALoadSavesToTheEarlierLevelsFile) {
    const std::filesystem::path later = folder.path() / "later.json";
    window->press(
        {"new", "box first at=0,1,0 size=1,1,1", "save " + as_word(scene.string()) + " as=level", "step 10"});
    window->press({"new", "box second at=0,1,0 size=1,1,1", "save " + as_word(later.string()) + " as=level",
                   "step 10"});
    window->press({"seek 5", "take_over", "save_level"});
    EXPECT_EQ(window->app.state.document.name(), "mine.json");
    EXPECT_THAT(read_bytes(later), testing::HasSubstr("second"));
}

TEST_F(Keeping, EditsThatABranchLeftBehindAreAskedAboutAfterASaveToo) {
    window->press({"step 10", "box shelf at=2,1,2 size=1,1,1", "step 10",
                   "save " + as_word(scene.string()) + " as=level"});
    window->press({"seek 5", "take_over", "save_level", "quit"});
    EXPECT_TRUE(window->asks() && !window->app.unsaved.any());
    window->press({"back", "redo", "save_level", "mode portals on"});
    EXPECT_TRUE(window->app.unsaved.any());
    window->press({"quit", "answer save"});
    EXPECT_TRUE(window->app.state.quitting);
}

TEST_F(Keeping, AMissingRoomIsAskedFor) {
    window->furnish();
    window->press({"save " + as_word(scene.string()), "clear"});
    std::filesystem::rename(folder.path() / "a room.obj", folder.path() / "moved.obj");
    window->press({"open " + as_word(scene.string())});
    window->press({"answer relink"});
    ASSERT_EQ(window->app.state.browsing, FileAction::relink);
    window->press({"browse off",
                   window->app.state.relinking.command + as_word((folder.path() / "moved.obj").string())});
    EXPECT_TRUE(window->has_stool() && window->app.unsaved.any());
    window->press({"save_level"});
    EXPECT_THAT(read_bytes(scene), testing::HasSubstr("moved.obj"));
}

TEST_F(Keeping, ARecordingNeverSavesOverTheLevelThatItNames) {
    const std::string recording = as_word((folder.path() / "run.jsonl").string());
    window->press({"save " + as_word(scene.string()), "open " + as_word(scene.string())});
    window->press({"step 5", "record " + recording, "record off", "open " + recording, "seek",
                   "spawn at=1,0,1", "save_level"});
    EXPECT_EQ(window->app.state.browsing, FileAction::save);
}

using KeepingOnDesktop = Desktop;

TEST_F(KeepingOnDesktop, TheQuestionTakesTheKeysAndTheMouse) {
    start({"--mode", "placement"});
    ask("pick stool");
    ask(place_a_stool);
    keys({"ctrl+n"});
    wait_for("window", "question", "Save your work?");
    keys({"p"});
    click_on("Pause");
    keys({"Escape"});
    wait_for("window", "question", Json());
    EXPECT_EQ(ask("window")["paused"], false);
    EXPECT_EQ(ask("window")["unsaved"], true);

    keys({"ctrl+n"});
    wait_for("window", "question", "Save your work?");
    click_on("Discard");
    wait_for("window", "unsaved", false);

    ask("pick stool");
    ask(place_a_stool);
    keys({"ctrl+q", "Return"});
    wait_for("window", "browsing", true);
    type((folder.path() / "level.json").string());
    keys({"Return"});
    wait_until("the file", [&] { return std::filesystem::exists(folder.path() / "level.json"); });
    EXPECT_EQ(program().finish().status, 0);
}

TEST_F(KeepingOnDesktop, KeysSaveRestartAndUndoInAnyMode) {
    start({"--mode", "follow"});
    ask("box crate at=2,2,-2 size=0.4,0.4,0.4 mass=2");
    ask("zone hall at=0,1,0 size=2,2,2 preset=overhead");
    wait_for("window", "played", "1 object");
    keys({"ctrl+z", "ctrl+s"});
    wait_for("window", "browsing", true);
    keys({"Return"});
    wait_for("window", "document", "room.json");
    EXPECT_THAT(
        read_bytes(folder.path() / "room.json"),
        testing::AllOf(testing::HasSubstr("[2.0,2.0,-2.0]"), testing::Not(testing::HasSubstr("hall"))));

    wait_until("the crate to land", [&] { return position("crate").y < 0.21F; });
    click_on("Level");
    click_on("Adopt");
    wait_for("window", "unsaved", true);
    keys({"p", "F5", "ctrl+s"});
    wait_for("window", "unsaved", false);
    EXPECT_LT(position("crate").y, 0.5F);
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "room.json.bak"));
    click_on("Level");
    click_on("As it was opened");
    wait_for("level", "done", Json::array());
}

}  // namespace
}  // namespace diorama::test
