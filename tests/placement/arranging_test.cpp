// The selection, its moves, the gizmo, groups, and undo for all of them.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

/// A table with a microwave on it, and a stool apart.
class Arranging : public testing::Test, public Furnishing {
protected:
    Arranging() {
        build_room({8, 3, 6});
        put("table", "table", 0, 0);
        put("microwave", "microwave", 0.5F, 0);
        put("stool", "stool", -2, 0);
        run("put_away");
    }

    Json pointer(std::string_view action, vec3 target, vec3 eye = {0.5F, 2.9F, 2.5F}) {
        return run("gizmo {} {}", action, as_words({eye, glm::normalize(target - eye)}));
    }
    float yaw(std::string_view name) { return glm::degrees(yaw_of(world().find(name)->pose.forward())); }
    std::string parent(std::string_view name) {
        const ObjectId id = world().find(name)->parent;
        return id ? world()[id].name : "";
    }
    /// The points of the drawn lines of one colour.
    std::vector<vec3> drawn_in(std::string_view parameter) {
        const vec3 color = vec3_of(run("get {}", parameter)["value"]);
        std::vector<vec3> points;
        for (const DebugLine& line : simulation.frame({.overlays = true}).lines) {
            if (vec3(line.color) == color) points.push_back(line.to);
        }
        return points;
    }
    vec3 furthest_drawn(std::string_view parameter, vec3 direction) {
        run("camera at=0.5,2.9,2.5 look=0,0,0");
        return std::ranges::max(drawn_in(parameter), {},
                                [&](vec3 point) { return glm::dot(point, direction); });
    }
};

TEST_F(Arranging, SelectsByNameByRayAndByClick) {
    EXPECT_EQ(run("select table stool")["selected"], Json::array({"table", "stool"}));
    EXPECT_EQ(run("select table add=on")["selected"], Json::array({"stool"}));
    EXPECT_EQ(run("select from=0.5,2,0 dir=0,-1,0")["selected"], Json::array({"microwave"}));
    EXPECT_EQ(pointer("add", {-2, 0.44F, 0})["selected"], Json::array({"microwave", "stool"}));
    const Json on_nothing = pointer("press", {3, 0, 2});
    EXPECT_EQ(on_nothing["taken"], false);
    EXPECT_TRUE(on_nothing["selected"].empty());
    EXPECT_THAT(error_of("nudge left"), HasSubstr("nothing is selected"));
    EXPECT_EQ(run("select all=on")["selected"].size(), 3U);
    EXPECT_THAT(error_of("select stool tabel"), HasSubstr("tabel"));
    EXPECT_THAT(error_of("grab"), HasSubstr("several"));
}

TEST_F(Arranging, ANudgeStepsByTheGridAndStopsFlush) {
    run("select table\nnudge right");
    EXPECT_TRUE(close_to(position("microwave"), {0.6F, 0.75F, 0}, 1e-5F));
    run("nudge front view=-1,-0.3,0.2");
    EXPECT_TRUE(close_to(position("table"), vec3(0), 1e-5F));
    EXPECT_EQ(run("nudge back by=20")["blockers"], Json::array({"south"}));
    EXPECT_NEAR(bounds_in_room("table").max.z, 3, flush);
    const Json stuck = run("nudge back");
    EXPECT_EQ(stuck["moved"], false);
    EXPECT_EQ(stuck["reason"], "It would overlap south.");
    run("select microwave\nnudge up by=20");
    EXPECT_NEAR(bounds_in_room("microwave").max.y, 3, flush);
}

TEST_F(Arranging, WhatIsNudgedClimbsARugAndDropsOffAnEdge) {
    run("box rug at=-2,0.01,1.5 size=1,0.02,1\nselect stool\nnudge back by=1.5");
    EXPECT_TRUE(close_to(position("stool"), {-2, 0.02F, 1.5F}, flush));
    run("select microwave\nnudge right by=1");
    EXPECT_TRUE(close_to(position("microwave"), {1.5F, 0, 0}, flush));
}

TEST_F(Arranging, ATypedPositionIsKeptOrRefused) {
    EXPECT_EQ(run("select stool\nposition at=2.25,0,-1.5 yaw=30")["moved"], true);
    EXPECT_TRUE(close_to(position("stool"), {2.25F, 0, -1.5F}, 1e-6F));
    EXPECT_NEAR(yaw("stool"), 30, 1e-3F);
    const Json before = run("hash");
    EXPECT_EQ(run("position at=0,0.5,0")["blockers"], Json::array({"table"}));
    EXPECT_EQ(run("hash"), before);
}

TEST_F(Arranging, ATurnKeepsItOnItsFloorAndFlushWithItsWall) {
    const Json before = run("hash");
    run("select table");
    for (int i = 0; i < 16; ++i) run("rotate left by=22.5");
    EXPECT_TRUE(close_to(position("microwave"), {0.5F, 0.75F, 0}, 1e-5F));
    EXPECT_THAT(error_of("rotate up"), HasSubstr("tilt"));
    EXPECT_EQ(run("nudge back by=20\nrotate left by=90")["moved"], true);
    EXPECT_NEAR(bounds_in_room("table").max.z, 3, flush);
    EXPECT_EQ(run("select microwave\nrotate up by=90")["moved"], true);
    EXPECT_NEAR(bounds_in_room("microwave").min.y, 0.75F, flush);
    for (int i = 0; i < 19; ++i) run("undo");
    EXPECT_EQ(run("hash"), before);
}

TEST_F(Arranging, ADragOfTheItemSlidesAlongWallsAndIsOneStep) {
    const Json before = run("hash");
    const float seat = bounds_in_room("stool").max.y;
    EXPECT_EQ(pointer("press", {-2, seat, 0})["taken"], true);
    pointer("move", {-2.52F, seat, -1.03F});
    EXPECT_TRUE(close_to(position("stool"), {-2.5F, 0, -1}, flush));
    run("step 3");
    pointer("move", {-9, seat, -2});
    EXPECT_NEAR(bounds_in_room("stool").min.x, -4, flush);
    EXPECT_NEAR(position("stool").z, -2, flush);
    pointer("move", {3, seat, -2});
    run("gizmo release");
    EXPECT_TRUE(close_to(position("stool"), {3, 0, -2}, flush));
    EXPECT_EQ(run("undo\nhash"), before);

    run("select");
    pointer("press", {-2, seat, 0});
    pointer("move", {-3, seat, 0});
    EXPECT_EQ(run("gizmo cancel\nhash"), before);
    EXPECT_EQ(run("undo")["name"], "stool");
    EXPECT_EQ(world().find("stool"), nullptr);
}

TEST_F(Arranging, AFailedCommandDoesNotEndADrag) {
    const float seat = bounds_in_room("stool").max.y;
    pointer("press", {-2, seat, 0});
    pointer("move", {-3, seat, 0});
    for (const char* line : {"position", "rotate left by=0", "group_selection", "ungroup_selection", "redo"})
        EXPECT_NE(error_of(line), "") << line;
    pointer("move", {-3, seat, -1});
    EXPECT_TRUE(close_to(position("stool"), {-3, 0, -1}, flush));

    run("undo");
    pointer("move", {-3, seat, 1});
    EXPECT_TRUE(close_to(position("stool"), {-2, 0, 0}, flush));
}

TEST_F(Arranging, AGridTooFineToDivideByIsNone) {
    const float seat = bounds_in_room("stool").max.y;
    run("set place.grid 1e-44");
    pointer("press", {-2, seat, 0});
    pointer("move", {-2.52F, seat, -1.03F});
    EXPECT_TRUE(close_to(position("stool"), {-2.52F, 0, -1.03F}, flush));
}

TEST_F(Arranging, TheDrawnHandlesMoveAndTurnALooseProp) {
    run("box crate at=2,0.25,0 size=0.5,0.5,0.5 mass=5\nstep 30\nselect crate");
    const vec3 center = position("crate");
    const vec3 tip = glm::mix(center, furthest_drawn("place.color_x", {1, 0, 0}), 0.85F);
    pointer("press", tip);
    pointer("move", tip + vec3(0.5F, 0, 0));
    run("gizmo release");
    EXPECT_TRUE(close_to(position("crate"), center + vec3(0.5F, 0, 0), 0.005F));

    const vec3 arm = furthest_drawn("place.color_y", {-1, 0, 1}) - position("crate");
    pointer("press", position("crate") + arm);
    pointer("move", position("crate") + yaw_pitch_roll(glm::radians(50.0F)) * arm);
    run("gizmo release");
    EXPECT_NEAR(yaw("crate"), 45, 0.1F);

    const vec3 top = glm::mix(position("crate"), furthest_drawn("place.color_y", world_up), 0.85F);
    pointer("press", top);
    pointer("move", top + world_up);
    run("step 30");
    EXPECT_NEAR(position("crate").y, 1.25F, 0.01F) << "it does not fall while it is held";
}

TEST_F(Arranging, WhatCannotFollowItsSupportStaysBehindAndDrops) {
    run("box beam at=0.5,1,-2 size=2,0.1,0.6\nmove table at=0,0,-2");
    EXPECT_EQ(cut_through_by(world(), "microwave"), "");
    EXPECT_TRUE(close_to(position("microwave"), {0.5F, 0, 0}, flush));
}

TEST_F(Arranging, GroupsNestAndArePlacedAndCopiedAsOne) {
    const Json before = run("hash");
    run("select table microwave\ngroup_selection inner\nselect stool add=on\ngroup_selection outer");
    EXPECT_EQ(run("select from=0.5,2,0 dir=0,-1,0")["selected"], Json::array({"outer"}));
    const vec3 apart = position("microwave") - position("stool");
    run("grab");
    aim_down(3.9F, 1.5F);
    EXPECT_EQ(run("place")["name"], "outer");
    EXPECT_NEAR(bounds_in_room("table").max.x, 4, flush);
    EXPECT_TRUE(close_to(position("microwave") - position("stool"), apart, 1e-5F));

    run("duplicate");
    EXPECT_EQ(aim({0, 2, 0}, world_up)["valid"], false) << "a stool goes on floors only, in a group too";
    aim_down(-2, -2);
    run("place copy\nput_away");
    EXPECT_EQ(parent("copy/inner_1/table_1"), "copy/inner_1");
    EXPECT_EQ(run("ungroup_selection")["selected"], Json::array({"inner", "stool"}));
    run("discard");
    EXPECT_EQ(world().find("table"), nullptr);
    const Json after = run("hash");
    for (int i = 0; i < 6; ++i) run("undo");
    EXPECT_EQ(run("hash"), before);
    for (int i = 0; i < 6; ++i) run("redo");
    EXPECT_EQ(run("hash"), after);
}

TEST_F(Arranging, TheWorldsCommandsOnFurnitureAreUndone) {
    std::vector<Json> hashes{run("hash")};
    for (const char* line : {"move table at=1,0,1 rot=90,0,0", "flag stool shown off",
                             "group all table stool", "flag all shown on", "flag all solid off",
                             "flag all solid on", "ungroup all", "remove table", "flag stool loose on"}) {
        hashes.push_back(run("{}\nhash", line));
    }
    for (std::size_t i = hashes.size() - 1; i > 0; --i) EXPECT_EQ(run("undo\nhash"), hashes[i - 1]) << i;
    for (std::size_t i = 1; i < hashes.size(); ++i) EXPECT_EQ(run("redo\nhash"), hashes[i]) << i;
}

TEST_F(Arranging, ThePanelMakesItLooseAndUndoHangsItUpAgain) {
    const auto press = [&](std::string_view label) {
        for (const Section& section : simulation.sections()) {
            if (!section.mode || !section.on) continue;
            const std::vector buttons = section.mode->report().forms.front().buttons;
            run("{}", buttons.at(std::ranges::find(buttons, label, &Report::Button::label) - buttons.begin())
                          .command);
        }
    };
    run("move stool at=-2,1,0\nselect stool");
    press("Make loose");
    run("step 90");
    EXPECT_NEAR(bounds_in_room("stool").min.y, 0, 0.02F);
    press("Make fixed");
    run("undo\nundo\nstep 30");
    EXPECT_TRUE(close_to(position("stool"), {-2, 1, 0}, 1e-6F));
}

TEST_F(Arranging, TheRoomFrameIsEditedUndoneAndSaved) {
    run("box screen at=3,1,-1 size=0.1,2,2 rot=20,0,0");
    EXPECT_NEAR(run("room_frame from=0,1.5,-1 dir=1,0,0")["yaw"].get<float>(), 20, 1e-3F);
    EXPECT_THAT(error_of("room_frame from=3,1,2 dir=0,-1,0"), HasSubstr("no wall"));
    run("room_frame yaw=30");
    put("chair", "chair", 2, 2);
    EXPECT_NEAR(yaw("chair"), 30, 1e-3F);
    const vec3 in_frame = yaw_pitch_roll(glm::radians(-30.0F)) * position("chair");
    EXPECT_TRUE(close_to(in_frame, glm::round(in_frame * 10.0F) / 10.0F, flush));
    EXPECT_EQ(run("room_frame detected")["yaw"], 0);
    EXPECT_EQ(run("undo\nroom_frame")["yaw"], 30);

    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    EXPECT_EQ(run("save {}\nclear\nroom_frame", file)["detected"], true);
    EXPECT_EQ(run("load {}\nroom_frame", file)["yaw"], 30);
    EXPECT_THAT(error_of("undo"), HasSubstr("nothing to undo"));
}

TEST_F(Arranging, ColoursSizesAndRingsAreParameters) {
    run("set place.color_contact 0.1,0.2,0.3\nset place.ring_segments 10\nset place.point_size 0.1\npick "
        "stool");
    aim_down(2, 2);
    const std::vector<vec3> points = drawn_in("place.color_contact");
    EXPECT_EQ(points.size(), 30U);
    for (const vec3 point : points) EXPECT_NEAR(glm::distance(point, {2, 0, 2}), 0.1F, flush);
}

}  // namespace
}  // namespace diorama::test
