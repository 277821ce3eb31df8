// The user's own catalogue in the window: drops, where it is kept, and the mouse on a handle.
#include "app/window/input/player_input.h"
#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class OwnItems : public testing::Test {
protected:
    ScratchFolder folder;
    std::filesystem::path settings = folder.path() / "config" / "settings.json";
    std::filesystem::path model = folder.write("my set/old seat.obj", chair().obj_text());
    Sandbox sandbox;
    Application app{sandbox.session, settings};
    PlayerInput player{app};

    void point_at(vec2 pixel) { player.handle({.type = InputEvent::Type::motion, .position = pixel}); }
    void drop(const std::filesystem::path& file) { player.handle({InputEvent::Type::drop, file.string()}); }
};

TEST_F(OwnItems, ADroppedFolderIsImportedAndIsThereInTheNextWindowOnly) {
    drop(model.parent_path());
    EXPECT_EQ(sandbox.error_of("pick old_seat"), "");
    EXPECT_TRUE(std::filesystem::exists(settings.parent_path() / "catalogue.json"));

    Sandbox later;
    Application next(later.session, settings);
    next.run({"toggle placement"});
    EXPECT_EQ(later.error_of("pick old_seat"), "");
    Sandbox headless;
    headless.run("mode placement on");
    EXPECT_NE(headless.error_of("pick old_seat"), "");
}

TEST_F(OwnItems, AnObjFileIsFurnitureOnThePanelAndARoomOnThePicture) {
    app.run({"mode placement on"});
    point_at(app.state.layout.panel.center());
    drop(model);
    EXPECT_FALSE(app.state.loading);
    EXPECT_EQ(sandbox.error_of("turn left"), "");
    point_at(app.state.layout.picture.center());
    drop(model);
    EXPECT_TRUE(app.state.loading);
}

TEST_F(OwnItems, AnUnreadableCatalogueIsToldOfAndLeftAsItIs) {
    const auto file = folder.write("config/catalogue.json", "{ broken");
    app.run({"mode placement on"});
    EXPECT_TRUE(app.state.message && app.state.message->severity == Report::Severity::bad);
    drop(model.parent_path());
    EXPECT_EQ(sandbox.error_of("pick old_seat"), "");
    EXPECT_EQ(read_bytes(file), "{ broken");
}

TEST_F(OwnItems, TheMouseDragsAHandleAndTheEditIsSaved) {
    sandbox.build_room({6, 3, 6});
    sandbox.run("mode placement on\npick stool\nplace it from=0,2,0 dir=0,-1,0");
    app.run({"inspect it"});
    const Json before = sandbox.run("inspected");
    sandbox.run("camera at=0,1,2 look={}", as_word(vec3_of(before["handles"]["top"])));
    const vec2 middle = app.state.layout.picture.center();
    point_at(middle);
    player.handle({.type = InputEvent::Type::button_down, .button = MouseButton::left});
    point_at(middle - vec2(0, 60));
    player.handle({.type = InputEvent::Type::button_up, .button = MouseButton::left});
    const Json after = sandbox.run("inspected");
    const Ray ray = app.view.ray_at(middle - vec2(0, 60));
    EXPECT_TRUE(close_to(vec3_of(after["handles"]["top"]), ray.at(-ray.origin.z / ray.direction.z), 0.002F));
    EXPECT_NE(read_bytes(settings.parent_path() / "catalogue.json").find("stool"), std::string::npos);
}

}  // namespace
}  // namespace diorama::test
