// The pointer, the gamepad and chosen keys, as events: no display is needed.
#include "app/window/input/player_input.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class HeroControls : public testing::Test, public Sandbox {
protected:
    using Type = InputEvent::Type;

    HeroControls() { run("box ground at=0,-0.5,0 size=50,1,50\nmode follow on"); }

    void play(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            player.steer(tick_seconds);
            session.tick();
            player.settle(true);
        }
    }
    vec3 view() const { return simulation.stage().camera.now.pose.forward(); }

    Application app{session, {}};
    PlayerInput player{app};
};

TEST_F(HeroControls, AHeldPointerLeadsTheCharacter) {
    const Area game = app.state.layout.game;
    player.handle({.type = Type::motion, .position = game.min + game.size * vec2(0.8F, 0.7F)});
    player.handle({.type = Type::button_down, .button = MouseButton::left});
    play(10);
    EXPECT_GT(velocity("hero").x, 1);
    player.handle({.type = Type::button_up, .button = MouseButton::left});
    play(60);
    EXPECT_EQ(velocity("hero"), vec3(0));
}

TEST_F(HeroControls, AGamepadWalksLooksAndJumps) {
    player.set_gamepad({.left_stick = {0.1F, 0.1F}});
    play(10);
    EXPECT_EQ(velocity("hero"), vec3(0));
    player.set_gamepad({.left_stick = {0, 0.6F}, .run = true});
    play(60);
    EXPECT_TRUE(close_to(velocity("hero"), {0, 0, -3}, 0.01F));
    player.set_gamepad({.right_stick = {1, 0}, .jump = true});
    play(10);
    EXPECT_NEAR(glm::degrees(yaw_of(view())), -30, 0.1);
    EXPECT_EQ(state("hero")["gait"], "jump");
}

TEST_F(HeroControls, KeysCanBeChosen) {
    run("set input.key.forward Up\nset input.key.run Q");
    player.handle({Type::key_down, "W"});
    play(10);
    EXPECT_EQ(velocity("hero"), vec3(0));
    player.handle({Type::key_down, "Up"});
    player.handle({Type::key_down, "Q"});
    play(60);
    EXPECT_NEAR(velocity("hero").z, -6, 0.01);
    player.handle({Type::key_up, "Up"});
    play(60);
    EXPECT_EQ(velocity("hero"), vec3(0));
}

TEST_F(HeroControls, TheMouseHasASensitivityAndCanBeInverted) {
    run("mode portals on\nmode follow off\nset input.sensitivity 2\nset input.invert_y on");
    app.run({"mouse on"});
    player.handle({.type = Type::motion, .delta = {100, 50}});
    EXPECT_NEAR(glm::degrees(yaw_of(view())), -30, 0.01);
    EXPECT_NEAR(glm::degrees(std::asin(view().y)), 15, 0.01);
}

}  // namespace
}  // namespace diorama::test
