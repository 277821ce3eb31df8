// The mouse and the keys on placed furniture, and the plan view. No display is needed.
#include "app/window/input/player_input.h"
#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// A stool in the middle of the lower of two storeys, in the plan view.
class PlanInput : public testing::Test {
protected:
    PlanInput() {
        RoomMesh house = box_room({6, 2.5F, 4});
        house.add_box({{-3, 2.7F, -2}, {3, 5.2F, 2}});
        sandbox.run("load {} unit=m up=y", as_word(folder.write("house.obj", house.obj_text()).string()));
        sandbox.run(
            "set view.storey 1\nmode placement on\npick stool\nplace stool from=0,2,0 dir=0,-1,0\nput_away");
        player.handle({InputEvent::Type::key_down, "L"});
    }

    void point_at(vec3 point) {
        const vec4 clip = view_projection(app.view.observer_camera()) * vec4(point, 1);
        const Area& area = app.state.layout.observer;
        const vec2 pixel = area.center() + vec2(clip.x, -clip.y) / clip.w * area.size * 0.5F;
        player.handle(
            {.type = InputEvent::Type::motion, .position = pixel, .delta = pixel - app.state.pointer});
        player.settle(true);
    }
    void drag(vec3 from, vec3 to, MouseButton button = MouseButton::left) {
        point_at(from);
        player.handle({.type = InputEvent::Type::button_down, .button = button});
        point_at(to);
        player.handle({.type = InputEvent::Type::button_up, .button = button});
    }

    ScratchFolder folder;
    Sandbox sandbox;
    Application app{sandbox.session, {}};
    PlayerInput player{app};
};

TEST_F(PlanInput, ADragMovesAnItemOrDrawsABoxAndARightDragSlidesThePlan) {
    const Camera camera = app.view.observer_camera();
    EXPECT_TRUE(camera.lens.orthographic());
    drag(vec3(0), {-1, 0, 1});
    EXPECT_TRUE(close_to(sandbox.position("stool"), {-1, 0, 1}, 1e-3F));
    EXPECT_EQ(app.view.observer_camera(), camera);
    player.handle({InputEvent::Type::key_down, "Up"});
    EXPECT_TRUE(close_to(sandbox.position("stool"), {-1, 0, 0.9F}, 1e-3F));

    sandbox.run("select");
    drag({1, 0, 1.5F}, {-2, 0, 0});
    EXPECT_EQ(sandbox.run("select add=on")["selected"], Json::array({"stool"}));
    EXPECT_EQ(app.view.observer_camera(), camera);

    drag({1, 0, 1}, {0, 0, 1}, MouseButton::right);
    EXPECT_TRUE(
        close_to(app.view.observer_camera().pose.position, camera.pose.position + vec3(1, 0, 0), 1e-3F));
    EXPECT_EQ(app.view.observer_camera().pose.rotation, camera.pose.rotation);
}

TEST_F(PlanInput, ARefusalIsToldAndOutlastsThePointersMoves) {
    drag(vec3(0), vec3(0));
    player.handle({InputEvent::Type::key_down, "Page up"});
    point_at({2, 0, 1.5F});
    std::string notices;
    for (const Section& section : sandbox.simulation.sections()) {
        if (!section.mode || !section.on) continue;
        if (const auto notice = section.mode->report().notice) notices += notice->text;
    }
    EXPECT_EQ(notices, "Nothing would hold it there.");
    EXPECT_EQ(sandbox.position("stool"), vec3(0));
}

TEST_F(PlanInput, ThePointerPassesARoofThatIsCutAway) {
    RoomMesh attic = box_room({6, 3, 4});
    attic.add_box({{-3, 2.2F, -2}, {-2, 2.3F, 2}});
    sandbox.run("load {} unit=m up=y", as_word(folder.write("attic.obj", attic.obj_text()).string()));
    sandbox.run("pick stool");
    drag({-2.5F, 0, 0}, {-2.5F, 0, 0});
    EXPECT_TRUE(close_to(sandbox.position("stool_1"), {-2.5F, 0, 0}, 1e-3F));
}

TEST_F(PlanInput, AClickSelectsFurnitureAndOtherwiseShootsAPortal) {
    sandbox.run("mode portals on");
    const auto portals = [&] { return sandbox.simulation.frame({}).openings.size(); };
    drag(vec3(0), vec3(0));
    EXPECT_EQ(sandbox.run("select add=on")["selected"], Json::array({"stool"}));
    EXPECT_EQ(portals(), 0U);
    drag({-2, 0, 0}, {-2, 0, 0});
    EXPECT_EQ(portals(), 1U);
}

}  // namespace
}  // namespace diorama::test
