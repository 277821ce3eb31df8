// The panel, the console and the file browser in the real window.
#include <gmock/gmock.h>

#include "formats/image_file.h"
#include "program/desktop.h"

namespace diorama::test {
namespace {

using PanelOnDesktop = Desktop;

TEST_F(PanelOnDesktop, NoKeyOrClickIsLostHoweverSlowAFrameIs) {
    start({"--mode", "none"});
    ask("pause on");
    const int tick = ask("window")["tick"];
    const glm::ivec2 first_mode = place_of("toggle visibility");
    program().freeze();
    for (int i = 0; i < 3; ++i) click(first_mode);
    keys(Words(7, "period"));
    keys({"F4", "grave"});
    type("box \"aabb 100%s##\" at=0,1,0 size=1,1,1\n");
    keys({"Escape", "period"});
    program().resume();
    catch_up();
    Json window = ask("window");
    EXPECT_EQ(window["modes"], Json::array({"visibility", "portals"}));
    EXPECT_EQ(window["tick"], tick + 8);
    EXPECT_EQ(window["console"], false);
    EXPECT_EQ(position("\"aabb 100%s##\""), vec3(0, 1, 0));
}

TEST_F(PanelOnDesktop, TypingAndClickingInItNeverReachTheGame) {
    start({"--mode", "all"});
    ask("pause on");
    ask("portal orange from=0,1,0 dir=1,0,0");
    const Json hash = ask("hash");
    const Json window = ask("window");
    const glm::ivec2 settings_tab = place_of("Settings");
    for (const int button : {1, 3, 4}) click(settings_tab, button);
    xdotool({"mousedown", "1", "mousemove", "700", "300", "mouseup", "1"});
    click_on("Search all parameters");
    type("wasd 1bnxvpohm.");
    catch_up();
    EXPECT_EQ(ask("hash"), hash);
    for (const char* field : {"tick", "paused", "observer", "help", "mouse"}) {
        EXPECT_EQ(ask("window")[field], window[field]) << field;
    }

    keys({"Escape", "b"});
    wait_until("the keys to play again", [&] { return ask("hash") != hash; });
}

TEST_F(PanelOnDesktop, SliderActsAtOnceIsRememberedAndResets) {
    const auto find_gravity = [&] {
        click_on("Settings");
        click_on("Search all parameters");
        type("physics.grav\n");
    };
    start({"--mode", "none", "--set", "place.grid=0.5"});
    find_gravity();
    click(place_of("physics.gravity", 0, 0.85F));
    wait_until("more gravity", [&] { return ask("get physics.gravity")["value"] > 20; });
    const Json gravity = ask("get physics.gravity");
    keys({"ctrl+q"});
    EXPECT_EQ(program().finish().status, 0);

    start({"--mode", "none"});
    EXPECT_EQ(ask("get physics.gravity"), gravity);
    EXPECT_EQ(ask("get place.grid")["value"], 0.1) << "--set is for one run";
    find_gravity();
    click_on("reset physics.gravity");
    wait_for("get physics.gravity", "value", 9.81);
}

TEST_F(PanelOnDesktop, SceneTreeTakesAPartAway) {
    start({"--mode", "none"});
    click_on("Scene");
    click_on("Filter by name");
    type("north\n");
    click_on("room/north");
    wait_for("window", "selected", "room/north");
    ASSERT_EQ(ask("ray from=0,1,0 dir=0,0,-1")["object"], "room/north");
    click_on("Take it away");
    wait_for("ray from=0,1,0 dir=0,0,-1", "hit", false);
}

TEST_F(PanelOnDesktop, ConsoleCompletesAndRecalls) {
    start({"--mode", "none"});
    click_on("Pause");
    wait_for("window", "paused", true);
    const int tick = ask("window")["tick"];
    keys({"grave"});
    type("set physics.grav\t4\nstep 10\n");
    keys({"Up", "Return"});
    wait_for("window", "tick", tick + 20);
    EXPECT_EQ(ask("get physics.gravity")["value"], 4);
}

TEST_F(PanelOnDesktop, BrowserOpensATypedPathAndAsksBeforeReplacing) {
    const std::string other = folder.write("my rooms/other.obj", box_room_obj(5, 2.6F, 4));
    const std::filesystem::path taken = folder.write("my rooms/other.json", "precious");
    start({"--mode", "none"});
    keys({"ctrl+o"});
    type("my rooms\nother.obj\n");
    wait_until("the other room", [&] { return ask("state room")["bounds"]["max"][0] == 2.5; });
    keys({"ctrl+s", "Return"});
    catch_up();
    EXPECT_EQ(read_bytes(taken), "precious");
    keys({"Return"});
    wait_for("window", "browsing", false);
    EXPECT_THAT(read_bytes(taken), testing::HasSubstr("other.obj"));
}

TEST_F(PanelOnDesktop, ScreenshotIncludesThePanelAndEndsTheRun) {
    const std::filesystem::path file = folder.path() / "window.png";
    Process run(
        diorama_with({room, "--size", "1024x640", "--mode", "none", "--script", "-", "--screenshot", file}),
        environment());
    run.write("camera at=0,1,2 look=0,1,0\nbox red at=0,1,0 size=1,1,1 color=1,0,0\n");
    // Letters that the font is given only now, when the panel has been drawn already, must not upset it.
    run.read_line();
    run.read_line();
    wait_until("a picture", [&] { return run.ask("window")["pictures_drawn"] > 0; });
    run.write("box 椅子é at=9,9,9 size=1,1,1\nhighlight 椅子é\n");
    run.read_line();
    run.read_line();
    const Json controls = run.ask("controls")["controls"];
    const auto scene_tab = std::find_if(controls.begin(), controls.end(),
                                        [](const Json& control) { return control["name"] == "Scene"; });
    ASSERT_TRUE(scene_tab != controls.end());
    const std::array<int, 4> tab = scene_tab->at("area");
    const Outcome outcome = run.finish();
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const auto image = read_image(file);
    ASSERT_TRUE(image);
    ASSERT_EQ(glm::ivec2(image->width, image->height), glm::ivec2(1024, 640));
    const auto color = [&](glm::ivec2 at) {
        const std::uint8_t* pixel = &image->rgba[4 * (at.y * image->width + at.x)];
        return glm::ivec3(pixel[0], pixel[1], pixel[2]);
    };
    const glm::ivec3 box = color(picture_center);
    EXPECT_GT(box.r, box.g + 40);
    int dark = 0;
    int letters = 0;
    for (int i = 0; i < 300 * 640; ++i) {
        const int green = color({i % 300, i / 300}).g;
        dark += green < 70 ? 1 : 0;
        letters += green > 180 ? 1 : 0;
    }
    EXPECT_GT(dark, 300 * 640 * 3 / 4);
    EXPECT_GT(letters, 500);
    const glm::ivec3 scene_tab_mark = color({tab[0] + tab[2] / 2, tab[1] + tab[3] - 1});
    EXPECT_GT(scene_tab_mark.b, 150) << "the panel is of this frame, not an earlier one";
}

TEST_F(PanelOnDesktop, BadFirstFileEndsTheRun) {
    const std::string broken = folder.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    const Outcome outcome = Process(diorama_with({broken}), environment()).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, testing::HasSubstr(broken + ":2: "));
}

}  // namespace
}  // namespace diorama::test
