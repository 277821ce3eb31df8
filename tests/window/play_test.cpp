// Each mode and the observer, by mouse and keyboard in the real window.
#include <gmock/gmock.h>

#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using Play = Desktop;

TEST_F(Play, StartsWithFollowAndWalksWhileAKeyIsHeld) {
    start();
    EXPECT_EQ(ask("window")["modes"], Json::array({"follow"}));
    ask("move hero at=0,0,2 rot=0,0,0");
    xdotool({"keydown", "w"});
    wait_until("a walk forward", [&] { return position("hero").z < 1; });
    xdotool({"keyup", "w"});
    wait_for("state hero", "gait", "idle");
    EXPECT_NEAR(position("hero").x, 0, 0.01);

    keys({"p"});
    wait_for("window", "paused", true);
    const int tick = ask("window")["tick"];
    keys({"space", "period", "period", "period"});
    wait_for("window", "tick", tick + 3);
    EXPECT_GT(position("hero").y, 0.01) << "a tap of Space is a jump";
}

TEST_F(Play, CapturedMouseLooksAndTheCrosshairShoots) {
    start({"--mode", "portals"});
    ask("move hero at=0,0,0 rot=0,0,0");
    keys({"m"});
    wait_for("window", "mouse", true);
    xdotool({"click", "1"});
    const auto forward = [&] { return quat_of(ask("state camera")["rot"]) * vec3(0, 0, -1); };
    wait_until("a turn to the right", [&] {
        if (forward().x > 0.9F) return true;
        const vec3 before = forward();
        xdotool({"mousemove_relative", "100", "0"});
        wait_until("a turn", [&] { return forward() != before; });
        return false;
    });
    xdotool({"click", "3"});
    wait_for("ray from=0,1.2,0 dir=0,0,-1", "portals", 1);
    keys({"Escape"});
    wait_for("window", "mouse", false);
}

TEST_F(Play, RightDragLooksAroundAndShootsNothing) {
    start({"--mode", "portals"});
    ask("move hero at=0,0,0 rot=0,0,0");
    click(picture_center);
    xdotool({"mousedown", "3", "mousemove_relative", "300", "0", "mouseup", "3"});
    catch_up();
    EXPECT_GT((quat_of(ask("state camera")["rot"]) * vec3(0, 0, -1)).x, 0.9);
    EXPECT_EQ(ask("ray from=0,1.2,0 dir=0,0,-1")["portals"], 0);
    click(picture_center, 3);
    wait_for("ray from=0,1.2,0 dir=0,0,-1", "portals", 1);
}

TEST_F(Play, RefusedShotSaysWhyOnScreen) {
    start({"--mode", "portals"});
    ask("move hero at=0,0,0 rot=0,0,0");
    ask("flag room/north takes_portals off");
    ask("pause on");
    const Json reason = ask("portal blue from=0,1.6,0 dir=0,0,-1")["reason"];
    ask("step 600");
    ASSERT_EQ(ask("window")["notices"], Json::array());
    click(picture_center);
    wait_for("window", "notices", Json::array({reason}));
}

TEST_F(Play, ItemIsPlacedUnderThePointerAndUndone) {
    start({"--mode", "placement"});
    ask("camera at=1,2,3 look=1,0,0");
    const std::size_t before = ask("list")["names"].size();
    keys({"2"});
    click(picture_center);
    wait_until("a new object", [&] { return ask("list")["names"].size() > before; });
    const vec3 at = position(as_word(ask("list")["names"][before].get<std::string>()));
    EXPECT_LT(glm::distance(at, vec3(1, 0, 0)), 0.06);
    keys({"ctrl+z"});
    wait_until("the undo", [&] { return ask("list")["names"].size() == before; });
}

TEST_F(Play, ObserverOrbitsAndFliesWhileTheGameCameraStays) {
    start({"--mode", "visibility"});
    const Json game_camera = ask("state camera");
    const auto eye = [&] { return vec3_of(ask("window")["observer"]); };
    keys({"o"});
    wait_until("the observer", [&] { return !ask("window")["observer"].is_null(); });
    const vec3 home = eye();
    EXPECT_GT(home.y, 3) << "it starts above the ceiling";

    xdotool({"mousedown", "1", "mousemove_relative", "100", "0", "mouseup", "1"});
    wait_until("an orbit", [&] { return glm::distance(eye(), home) > 1; });
    EXPECT_NEAR(eye().y, home.y, 1e-3);
    xdotool({"mousedown", "3", "keydown", "space"});
    wait_until("a flight", [&] { return eye().y > home.y + 0.5F; });
    xdotool({"keyup", "space", "mouseup", "3"});
    catch_up();
    EXPECT_EQ(ask("state camera"), game_camera);

    ask("observer home");
    xdotool({"mousemove", "670", "340", "keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    wait_for("window", "selected", "room/floor");
}

}  // namespace
}  // namespace diorama::test
