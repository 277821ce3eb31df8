// Selecting by a box, aligning and spacing.
#include <gmock/gmock.h>

#include "placement/furnishing.h"

namespace diorama::test {
namespace {

constexpr std::array<std::string_view, 3> row_names{"a", "b", "c"};

struct Row : Furnishing, testing::Test {
    Row() {
        load_mesh(exported(box_room({8, 2.6F, 8}), {.yaw = 0.25F}));
        const std::array<vec3, 3> places{{{-2.5F, 0, -1.5F}, {-0.9F, 0, 0.1F}, {2, 0, 1.8F}}};
        for (std::size_t i = 0; i < places.size(); ++i) {
            const vec3 at = from_room(places.at(i));
            put(std::array{"armchair", "stool", "sideboard"}.at(i), row_names.at(i), at.x, at.z);
        }
        const vec3 top = from_room({2.4F, 0, 1.8F});
        put("table_lamp", "lamp", top.x, top.z);
        run("put_away\nselect all=on");
    }
};

TEST_F(Row, EachLineIsMetInOneStepThatCarriesWhatStandsOnTop) {
    const Json before = run("hash");
    const vec3 lamp = position("lamp") - position("c");
    const std::array lines{"left", "center_x", "right", "front", "center_z", "back"};
    for (std::size_t line = 0; line < lines.size(); ++line) {
        ASSERT_EQ(run("align {}", lines.at(line))["moved"], true) << lines.at(line);
        const auto line_of = [&](std::string_view name) {
            const Aabb bounds = bounds_in_room(name);
            return glm::mix(bounds.min, bounds.max, static_cast<float>(line % 3) / 2)[line < 3 ? 0 : 2];
        };
        for (const std::string_view name : row_names) EXPECT_NEAR(line_of(name), line_of("a"), flush);
        EXPECT_TRUE(close_to(position("lamp") - position("c"), lamp, flush));
        EXPECT_EQ(run("undo\nhash"), before);
    }
}

TEST_F(Row, SpacingMakesTheGapsEqualAndLeavesTheOuterTwo) {
    const std::array outer{position("a"), position("c")};
    ASSERT_EQ(run("space_evenly")["moved"], true);
    EXPECT_NEAR(bounds_in_room("b").min.x - bounds_in_room("a").max.x,
                bounds_in_room("c").min.x - bounds_in_room("b").max.x, flush);
    EXPECT_EQ((std::array{position("a"), position("c")}), outer);
    run("select a b");
    EXPECT_THAT(error_of("space_evenly"), testing::HasSubstr("three"));
}

TEST_F(Row, WhereOneCannotMoveNoneDoes) {
    const Json aligned = run("align center_z\nhash");
    for (const char* line : {"center_x", "left", "top"}) {
        const Json reply = run("align {}", line);
        EXPECT_EQ(reply["moved"], false) << line;
        EXPECT_TRUE(reply["reason"].is_string());
        EXPECT_EQ(run("hash"), aligned);
    }
}

TEST(BoxSelection, TakesWhatItTouchesOnItsOwnStoreyAndARugOnlyWhole) {
    const Building plan{.room = {6, 2.5F, 6}, .rooms = 1, .storeys = 2};
    Furnishing box;
    box.load_mesh(building(plan));
    box.put("rug", "rug", 0, 0);
    box.put("stool", "near", 0.5F, 0);
    box.put("stool", "far", -2.4F, 0);
    box.run("place upstairs from=0.5,4,0 dir=0,-1,0\nput_away");
    EXPECT_EQ(box.run("gizmo box from=0.5,2,0 dir=0,-1,0")["taken"], false);
    EXPECT_EQ(box.run("gizmo box from=0,1,0 dir=1,0,0")["taken"], false);
    EXPECT_EQ(box.run("gizmo box from=2.5,2,2.5 dir=0,-1,0")["taken"], true);
    EXPECT_THAT(box.run("gizmo move from=0.6,2,0 dir=0,-1,0")["selected"], testing::ElementsAre("near"));
    EXPECT_THAT(box.run("gizmo move from=-1,1,-1 dir=-1,-1,-1")["selected"],
                testing::UnorderedElementsAre("near", "rug"));
    EXPECT_EQ(box.run("gizmo cancel\nselect add=on")["selected"], Json::array());
}

}  // namespace
}  // namespace diorama::test
