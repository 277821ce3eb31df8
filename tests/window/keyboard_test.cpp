// Keyboards other than a US PC's, and displays with a scale.
#include "app/window/input/player_input.h"
#include "program/desktop.h"
#include "support/sandbox.h"
#include "ui/key_names.h"

namespace diorama::test {
namespace {

TEST(PrintedKeys, FollowTheLayoutExceptInShortcuts) {
    const Keyboard french{{{'W', "z"}, {'A', "q"}, {'Z', "w"}, {'M', ","}, {'[', "^"}, {']', "$"}}};
    for (const auto& [keys, printed] : {std::pair{"WASD", "ZQSD"},
                                        {"Drag + W A S D", "Drag + Z Q S D"},
                                        {"Shift+Z", "Shift+W"},
                                        {"Ctrl+Z", "Ctrl+Z"},
                                        {"Ctrl+Shift+Z", "Ctrl+Shift+Z"},
                                        {"[ / ]", "^ / $"},
                                        {"M", ","},
                                        {"Wheel", "Wheel"},
                                        {"1-9", "1-9"},
                                        {"", ""}})
        EXPECT_EQ(printed_keys(keys, french), printed);
    EXPECT_EQ(printed_keys("[", {{{'[', "ü"}}}), "Ü");
    EXPECT_EQ(printed_keys("W", {{{'W', "ц"}}}), "W");
    EXPECT_EQ(printed_keys("Ctrl+Z / Backspace", {.is_mac = true}), "Cmd+Z / Delete");
}

struct OtherKeyboards : testing::Test, Sandbox {
    Application app{session, {}};
    PlayerInput player{app};
};

TEST_F(OtherKeyboards, BackspaceDeletesWhatIsSelected) {
    build_room({8, 3, 8});
    run("mode placement on\npick stool\nplace seat from=1,1,1 dir=0,-1,0\nput_away\nselect seat");
    app.refresh();
    player.handle({InputEvent::Type::key_down, "Backspace"});
    EXPECT_EQ(world().find("seat"), nullptr);
}

TEST_F(OtherKeyboards, ADragOfOneLengthOnTheDeskTurnsAsFarAtAnyScale) {
    const auto turn_at = [&](int scale) {
        run("camera at=0,1,0 look=0,1,-1");
        app.view.resize(glm::ivec2(1280, 720) * scale, static_cast<float>(scale));
        player.handle({.type = InputEvent::Type::button_down, .button = MouseButton::right});
        player.handle({.type = InputEvent::Type::motion, .delta = vec2(glm::ivec2(100 * scale, 0))});
        player.handle({.type = InputEvent::Type::button_up, .button = MouseButton::right});
        return yaw_of(simulation.stage().camera.now.pose.forward());
    };
    EXPECT_LT(turn_at(1), -0.1F);
    EXPECT_FLOAT_EQ(turn_at(2), turn_at(1));
}

class LayoutOnDesktop : public Desktop {
protected:
    /// Keys by their X11 codes, which name a place on the keyboard.
    static constexpr const char* left_of_one = "49";
    static constexpr const char* us_y = "29";

    void start_with(const std::string& layout) {
        start({"--mode", "none"});
        // The X server gives xdotool's keyboard a layout of its own when it is first used.
        keys({"Shift_L"});
        ASSERT_EQ(Process({"setxkbmap", layout}, environment()).finish().status, 0);
    }
};

TEST_F(LayoutOnDesktop, HelpShowsTheFrenchKeys) {
    start_with("fr");
    keys({"h"});
    place_of("Key Z Q S D");
    // This key types a superscript 2 here.
    keys({"Escape", left_of_one});
    catch_up();
    EXPECT_EQ(ask("window")["console"], false);
}

TEST_F(LayoutOnDesktop, UndoWorksInDvorak) {
    start_with("us(dvorak)");
    ask("box a at=0,1,0 size=1,1,1");
    keys({"ctrl+61"});  // The US slash key, which has Dvorak's Z.
    wait_for("state a", "ok", false);
}

TEST_F(LayoutOnDesktop, TheConsoleAndUndoWorkInGerman) {
    start_with("de");
    keys({"F9"});
    type("box a at=0,1,0 size=1,1,1\n");
    keys({"F9"});
    catch_up();
    EXPECT_EQ(ask("window")["console"], false);
    ask("state a");
    // A Z is printed on this key. The Windows key belongs to the desktop.
    keys({std::string("super+") + us_y});
    catch_up();
    ask("state a");
    keys({std::string("ctrl+") + us_y});
    wait_for("state a", "ok", false);
}

}  // namespace
}  // namespace diorama::test
