// In every mix of modes, a key or a click has one meaning, and the hints say which.
#include <set>

#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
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

TEST_P(KeyMeanings, NoKeyIsBoundOrShownTwiceAndEveryActionIsShown) {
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
        for (const KeyBinding* binding : window.simulation.active_keys()) {
            if (binding->key != "Pointer" && std::ranges::find(bindings, binding) != bindings.end()) {
                EXPECT_TRUE(commands_shown.contains(binding->command)) << binding->key;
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
    EXPECT_EQ(MixedWindow(all_modes, {}).hint("Click an item"), "Select, drag");
    for (const char* line : {"dragging on", "sketch start", "mouse on"})
        EXPECT_EQ(MixedWindow(all_modes, {line}).hint("Click an item"), "") << line;
}

}  // namespace
}  // namespace diorama::test
