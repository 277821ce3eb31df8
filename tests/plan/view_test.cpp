// The plan in the window, and the picture button.
#include "app/window/input/player_input.h"
#include "app/window/pictures/live_plan.h"
#include "formats/image_file.h"
#include "modes/placement/placement_mode.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class PlanWindow : public testing::Test {
protected:
    void run(std::initializer_list<const char*> lines) {
        for (const char* line : lines) ASSERT_TRUE(app.execute(line)) << line;
    }

    Sandbox sandbox;
    Application app{sandbox.session, {}};
    PlayerInput player{app};
};

TEST_F(PlanWindow, ANewLevelShowsRoomToDrawInAndZoomsToThePointer) {
    run({"new", "plan on"});
    const vec2 seen = 2.0F * app.view.observer_camera().lens.half_size_at(1);
    EXPECT_GT(seen.x, 14);
    EXPECT_LT(seen.x, 20);

    const vec2 pixel(1100, 150);
    const vec3 before = app.view.ray_at(pixel).origin;
    player.handle({.type = InputEvent::Type::motion, .position = pixel});
    player.handle({.type = InputEvent::Type::wheel, .delta = {0, 6}});
    EXPECT_LT(app.view.observer_camera().lens.half_size_at(1).x, seen.x / 4);
    EXPECT_TRUE(close_to(app.view.ray_at(pixel).origin, before, 1e-3F));
}

TEST_F(PlanWindow, TheDrawingFollowsEditsAndIsKeptOtherwise) {
    sandbox.build_room({6, 2.5F, 4});
    run({"plan on"});
    LivePlan live;
    const auto current = [&] {
        live.update(app.simulation, app.state, true);
        return app.state.plan_view.plan;
    };
    const auto first = current();
    EXPECT_NEAR(first->rooms.at(0).area, 24, 0.001);
    run({"step 2"});
    EXPECT_EQ(current(), first);
    run({"move east at=2.1,1.25,0"});
    EXPECT_NEAR(current()->rooms.at(0).area, 20, 0.001);
    run({"mode placement on", "pick stool", "place seat from=0,2,0 dir=0,-1,0"});
    EXPECT_EQ(current()->furniture.names.at(0).text, "seat");
    run({"undo"});
    EXPECT_TRUE(current()->furniture.names.empty());
}

TEST_F(PlanWindow, WhileFurnishingNoInsetOrFrustumLiesOverTheRoom) {
    sandbox.build_room({6, 2.5F, 4});
    run({"observer on"});
    const auto lines = [&] {
        return app.simulation.frame({.overlays = true, .observer = app.view.observer_camera()}).lines;
    };
    EXPECT_TRUE(app.state.layout.shows_game());
    EXPECT_FALSE(lines().empty());
    run({"mode placement on"});
    EXPECT_FALSE(app.state.layout.shows_game());
    EXPECT_TRUE(lines().empty());
    run({"split on"});
    EXPECT_TRUE(app.state.layout.shows_game());
}

TEST_F(PlanWindow, ALengthTypedAfterTheRulerScalesTheFloorPlan) {
    const std::string lay =
        "underlay width=8 " + as_word((source_folder() / "assets/apartment/textures/planks.png").string());
    run({"new", "mode placement on", lay.c_str(), "tool ruler", "plan on", "measure a=0,0,0 b=2,0,0"});
    for (const char* key : {"3", ".", "7", "Backspace", "5", "Enter"}) {
        for (const auto type : {InputEvent::Type::key_down, InputEvent::Type::key_up})
            player.handle({.type = type, .name = key});
    }
    EXPECT_NEAR(sandbox.world().find("floor_plan")->size.x, 14, 1e-4);
    EXPECT_FALSE(app.simulation.mode<PlacementMode>()->state().hand);
}

using PictureButton = Desktop;

TEST_F(PictureButton, TwoClicksSaveThePlanWithoutThePanelAndTheHints) {
    start({"--mode", "placement"});
    ask("plan on");
    const Json area = ask("window")["picture"];
    click_on("Picture");
    click_on("Save");
    const std::filesystem::path file = folder.path() / "room.png";
    wait_until("the picture", [&] { return std::filesystem::exists(file); });
    const auto image = read_image(file);
    ASSERT_TRUE(image);
    EXPECT_EQ(image->width, area[2]);
    EXPECT_EQ(image->height, area[3]);
    const auto dark_runs_in = [&](int row) {
        int runs = 0;
        const auto is_dark = [&](int x) { return image->rgba[4 * (row * image->width + x) + 2] < 70; };
        for (int x = 3; x < image->width; ++x)
            runs += is_dark(x) && is_dark(x - 1) && is_dark(x - 2) && !is_dark(x - 3);
        return runs;
    };
    EXPECT_EQ(dark_runs_in(image->height * 7 / 10), 2) << "the two walls";
    EXPECT_EQ(dark_runs_in(image->height - 12), 0) << "where the hints are";
}

}  // namespace
}  // namespace diorama::test
