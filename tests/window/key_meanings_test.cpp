// In every mix of modes, a key or a click has one meaning, and the hints say which.
#include <set>

#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
#include "modes/placement/placement_mode.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

constexpr std::array<std::string_view, 4> mode_names{"visibility", "follow", "placement", "portals"};

/// Each is a state in which keys change their meaning. A line fails, harmlessly, where its mode is off.
const std::vector<std::vector<std::string>> situations{
    {},
    {"pick stool"},
    {"select seat"},
    {"inspect seat"},
    {"dragging on", "choose seat", "keep seat fit=total"},
    {"sketch start"},
    {"prop ball"},
    {"dragging on", "sketch start", "pick stool", "prop ball"},
    {"observer on"},
    {"mouse on"},
    {"set input.key.forward E", "set input.key.back H", "set input.key.jump V", "set input.key.run M"}};

/// A room with a stool behind the camera, and the pointer on the bare wall ahead.
struct MixedWindow : Sandbox {
    MixedWindow(int modes, const std::vector<std::string>& situation) {
        build_room({8, 3, 12});
        run("mode placement on\npick stool\nplace seat from=3,1,5 dir=0,-1,0\nput_away\nmode placement off");
        run("camera at=0,1.5,0 look=0,1.5,-1");
        for (std::size_t i = 0; i < mode_names.size(); ++i) {
            if ((modes >> i & 1) != 0) app.run({fmt::format("toggle {}", mode_names[i])});
        }
        for (const std::string& line : situation) (void)app.execute(line);
        const Area game = app.state.layout.picture;
        player.handle(
            {.type = InputEvent::Type::motion, .position = game.min + game.size * vec2(0.6F, 0.4F)});
        player.settle(true);
        player.show_guides();
    }

    /// What the hints say of a key; empty if nothing.
    std::string hint(std::string_view key) const {
        const auto found = std::ranges::find(app.state.hints, key, &WindowState::Hint::keys);
        return found == app.state.hints.end() ? "" : found->help;
    }
    void click() {
        for (const auto type : {InputEvent::Type::button_down, InputEvent::Type::button_up})
            player.handle({.type = type, .button = MouseButton::left});
    }

    Application app{session, {}};
    PlayerInput player{app};
};

/// The single keys that a hint stands for.
std::vector<std::string> keys_of(const std::string& keys) {
    if (keys == "Arrows") return {"Left", "Right", "Up", "Down"};
    if (keys == "Wheel") return {"Wheel up", "Wheel down"};
    if (keys == "Page up / down") return {"Page up", "Page down"};
    if (keys == "Click an item") return {"Click"};
    if (keys == "Drag on the floor") return {"Drag"};
    if (const std::size_t slash = keys.find(" / "); slash != std::string::npos)
        return {keys.substr(0, slash), keys.substr(slash + 3)};
    std::vector<std::string> each;
    if (keys.size() == 3 && keys[1] == '-') {
        for (char digit = keys[0]; digit <= keys[2]; ++digit) each.emplace_back(1, digit);
    } else if (keys.size() == 4 && std::ranges::all_of(keys, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        for (const char letter : keys) each.emplace_back(1, letter);
    }
    return each.empty() ? std::vector{keys} : each;
}

class KeyMeanings : public testing::TestWithParam<int> {};

TEST_P(KeyMeanings, NoKeyIsBoundOrShownTwiceAndEveryActionOfTheToolIsShown) {
    for (const auto& situation : situations) {
        SCOPED_TRACE(testing::PrintToString(situation));
        const MixedWindow window(GetParam(), situation);
        std::set<std::string> shown;
        for (const WindowState::Hint& hint : window.app.state.hints) {
            for (const std::string& key : keys_of(hint.keys)) EXPECT_TRUE(shown.insert(key).second) << key;
        }
        std::set<std::string_view> bound{window.simulation.hero().player().key(Move::forward),
                                         window.simulation.hero().player().key(Move::jump)};
        std::set<std::string_view> commands_shown;
        const std::vector<const KeyBinding*> bindings = window.player.bindings();
        for (const KeyBinding* binding : bindings) {
            EXPECT_TRUE(bound.insert(binding->key).second) << binding->key;
            // The help has the variants with Shift.
            const std::string_view key = binding->key.substr(binding->key.starts_with("Shift+") ? 6 : 0);
            if (shown.contains(std::string(key))) commands_shown.insert(binding->command);
        }
        const Section* in_hand = mode_named(window.simulation, window.app.state.tool);
        if (in_hand == nullptr) continue;
        for (const KeyBinding& binding : in_hand->keys) {
            if (binding.key != "Pointer" && std::ranges::find(bindings, &binding) != bindings.end()) {
                EXPECT_TRUE(commands_shown.contains(binding.command)) << binding.key;
            }
        }
    }
}

TEST_P(KeyMeanings, AClickDoesWhatItsHintSaysAndNothingElse) {
    const std::map<std::string, std::string> effect_by_hint{
        {"Blue portal", "portal"}, {"Place", "item"}, {"Choose and drag", "choice"}, {"Corner", "zone"}};
    for (const std::vector<std::string>& situation :
         {std::vector<std::string>{},
          {"pick tv"},
          {"dragging on", "pick tv"},
          {"sketch start", "sketch corner from=1,1,1 dir=0,-1,0"}}) {
        SCOPED_TRACE(testing::PrintToString(situation));
        MixedWindow window(GetParam(), situation);
        (void)window.app.execute("portal orange from=0,1,0 dir=1,0,0");
        const std::string hint = window.hint("Left click");
        if (hint == "Corner") {
            const Area game = window.app.state.layout.game;
            window.player.handle({.position = game.min + game.size * vec2(0.3F, 0.9F)});
        }
        const std::size_t objects = window.run("list")["names"].size();
        window.click();
        window.player.show_guides();

        std::vector<std::string> effects;
        if (!window.world().gates().empty()) effects.emplace_back("portal");
        if (window.run("list")["names"].size() > objects) effects.emplace_back("item");
        if (!window.hint("Z").empty()) effects.emplace_back("choice");
        if (const Reply zones = window.app.execute("zones"); zones && !zones->at("zones").empty())
            effects.emplace_back("zone");
        EXPECT_EQ(effects, hint.empty() ? std::vector<std::string>() : std::vector{effect_by_hint.at(hint)});
    }
}

INSTANTIATE_TEST_SUITE_P(EveryMix, KeyMeanings, testing::Range(0, 16));

TEST(KeyHints, AClickOnAnItemIsNotOfferedWhileAnotherToolHasTheButton) {
    constexpr int all_modes = 15;
    EXPECT_EQ(MixedWindow(all_modes, {"use_tool placement"}).hint("Click an item"), "Select, drag");
    for (const char* line : {"dragging on", "sketch start", "mouse on", "use_tool portals", "use_tool walk"})
        EXPECT_EQ(MixedWindow(all_modes, {"use_tool placement", line}).hint("Click an item"), "") << line;
}

struct Tools : testing::Test, MixedWindow {
    Tools() : MixedWindow(15, {}) {}

    void act(const std::string& line) {
        app.run({line});
        player.show_guides();
    }
    void press(const char* key) {
        for (const auto type : {InputEvent::Type::key_down, InputEvent::Type::key_up})
            player.handle({.type = type, .name = key});
        player.show_guides();
    }
    void point_at(vec3 place) {
        const Camera& camera = simulation.stage().camera.now;
        const vec3 seen = camera.pose.local_point(place);
        const Area& game = app.state.layout.game;
        player.handle({.position = game.center() + vec2(seen) / camera.lens.half_size_at(-seen.z) *
                                                       game.size * vec2(0.5F, -0.5F)});
    }
    std::size_t lines_drawn() const { return simulation.frame({.overlays = true}).lines.size(); }
    bool has_selection() const { return !simulation.mode<PlacementMode>()->state().selection.ids.empty(); }
};

TEST_F(Tools, AClickOnAnItemSelectsItOrShootsAndNeverBoth) {
    act("move seat at=1,0,-2");
    act("step 30");
    act("portal orange from=0,1,0 dir=1,0,0");
    act("use_tool placement");
    point_at({-1, 1.2F, -6});
    click();
    EXPECT_TRUE(world().gates().empty()) << "a click that misses every item must not shoot";
    point_at(world().bounds(world().find("seat")->id).center() + vec3(0, 0.2F, 0));
    click();
    EXPECT_TRUE(has_selection());

    act("use_tool portals");
    EXPECT_FALSE(has_selection());
    click();
    EXPECT_FALSE(has_selection());
    point_at({-1, 1.2F, -6});
    click();
    EXPECT_FALSE(world().gates().empty());
}

TEST_F(Tools, TheHintsAreThoseOfTheToolInHandAlone) {
    const std::map<std::string, std::string> key_of_tool{
        {"walk", "V"}, {"placement", "Click an item"}, {"portals", "Q"}};
    for (const auto& [tool, unused] : key_of_tool) {
        act("use_tool " + tool);
        for (const auto& [owner, key] : key_of_tool)
            EXPECT_EQ(hint(key).empty(), owner != tool) << tool << ": " << key;
    }
}

TEST_F(Tools, F6GoesRoundAllToolsAndEachIsPutDownBehindIt) {
    act("use_tool walk");
    const std::size_t lines = lines_drawn();
    std::vector<std::string_view> taken;
    for (int i = 0; i < 5; ++i) {
        press("F6");
        taken.push_back(app.state.tool);
        if (app.state.tool == "placement") act("select seat");
        if (app.state.tool == "visibility") act("choose seat");
    }
    EXPECT_THAT(taken, testing::ElementsAre("visibility", "follow", "placement", "portals", "walk"));
    EXPECT_EQ(lines_drawn(), lines) << "an outline or a zone's sketch is left";
}

TEST_F(Tools, AModeTakesTheMouseWhenItNeedsItAndGivesItBack) {
    EXPECT_EQ(app.state.tool, "portals");
    press("T");
    EXPECT_EQ(app.state.tool, "visibility");
    press("Escape");
    EXPECT_EQ(app.state.tool, "portals");
    act("select seat");
    EXPECT_EQ(app.state.tool, "placement");
    act("use_tool portals");
    press("2");
    EXPECT_EQ(hint("Left click"), "Place");
    act("toggle placement");
    EXPECT_EQ(hint("Left click"), "Blue portal");
    EXPECT_FALSE(app.execute("use_tool placement"));
}

TEST_F(Tools, AReplayOfPuttingAnItemAwayLeavesTheToolAlone) {
    for (const char* line :
         {"step 5", "pick stool", "step 5", "use_tool walk", "step 5", "seek 7", "use_tool walk"})
        act(line);
    press("F6");
    EXPECT_EQ(app.state.tool, "placement") << "the two before it would change the run";
    act("use_tool walk");
    for (int i = 0; i < 8; ++i) app.tick();
    app.refresh();
    EXPECT_FALSE(simulation.mode<PlacementMode>()->state().hand);
    EXPECT_EQ(app.state.tool, "walk");
    EXPECT_EQ(session.timeline().difference(), "");
}

TEST_F(Tools, DeleteRemovesFurnitureOnlyUnderItsOwnTool) {
    act("move seat at=1,0,-2");
    act("step 30");
    point_at(world().bounds(world().find("seat")->id).center() + vec3(0, 0.2F, 0));
    for (const std::string tool : {"walk", "portals", "placement"}) {
        act("use_tool " + tool);
        press("Backspace");
        EXPECT_NE(world().find("seat"), nullptr) << "it is not selected";
        press("Delete");
        EXPECT_EQ(world().find("seat") == nullptr, tool == "placement") << tool;
    }
}

TEST_F(Tools, AScriptKeepsWhatItHoldsAsItWouldWithNoWindow) {
    for (const char* line : {"pick stool", "sketch start", "place other from=-3,1,5 dir=0,-1,0"})
        ASSERT_TRUE(app.execute(line)) << line;
    EXPECT_NE(world().find("other"), nullptr);
}

TEST_F(Tools, TheOutlineGoesWithItsSelection) {
    const std::vector<std::pair<std::string, std::function<void()>>> endings{
        {"Escape", [&] { press("Escape"); }},
        {"a click elsewhere", [&] { click(); }},
        {"choosing another", [&] { act("choose"); }},
        {"switching the mode off", [&] { act("toggle visibility"); }},
        {"Escape with the mode off", [&] { press("Escape"); }},
        {"removing it", [&] { act("remove seat"); }}};
    act("use_tool walk");
    for (const auto& [name, end] : endings) {
        act("highlight seat");
        ASSERT_EQ(app.state.selected, "seat");
        end();
        player.show_guides();
        EXPECT_EQ(app.state.selected, "") << name;
        EXPECT_EQ(hint("Z"), "") << name;
    }
}

}  // namespace
}  // namespace diorama::test
