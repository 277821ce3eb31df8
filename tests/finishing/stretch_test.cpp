#include <gmock/gmock.h>

#include "editor/sizing/usual_size.h"
#include "formats/text_file.h"
#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using ::testing::HasSubstr;

class Stretching : public ::testing::Test, public Sandbox {
protected:
    Stretching() {
        build_room({6, 2.5F, 5});
        run("mode placement on\nset place.grid 0");
    }

    void put(std::string_view item, std::string_view name, vec3 from, vec3 direction = -world_up) {
        const Json placed =
            run("pick {}\nplace {} from={} dir={}", item, name, as_word(from), as_word(direction));
        ASSERT_EQ(placed["placed"], true) << placed;
        run("put_away");
    }
    /// Of the drawn triangles.
    Aabb bounds(std::string_view name) { return world().bounds(world().find(name)->id); }
    Json misfits() { return run("misfits")["misfits"]; }
};

TEST_F(Stretching, ASofaGetsItsTypedSizeInItsOwnAxesAndStaysOnTheFloor) {
    put("sofa", "sofa", {0, 2, 0});
    run("select sofa\nposition yaw=90\nmode placement off");
    EXPECT_EQ(run("stretch sofa size=2.14,0.7,1")["moved"], true);
    EXPECT_LT(glm::distance(bounds("sofa").size(), vec3(1, 0.7F, 2.14F)), 1e-4F);
    EXPECT_NEAR(bounds("sofa").min.y, 0, 1e-4F);
    run("stretch sofa dimensions=1.5,0.8,0.9");
    EXPECT_LT(glm::distance(bounds("sofa").size(), vec3(0.8F, 0.9F, 1.5F)), 1e-4F);
    // It is solid where it is drawn.
    EXPECT_TRUE(world().ray({{0, 2, 0.7F}, -world_up}, 1.9F).hit);
    EXPECT_FALSE(world().ray({{0, 2, 0.8F}, -world_up}, 1.9F).hit);
}

TEST_F(Stretching, ItStaysAgainstItsWallAndItsCeiling) {
    put("sideboard", "board", {0, 2, 0});
    run("select board\nnudge back by=9\nnudge left by=9\nselect");
    run("stretch board size=2,1,0.6");
    EXPECT_LT(glm::distance(bounds("board").min, vec3(-3, 0, 1.9F)), 1e-3F);
    run("stretch board size=0.5,0.4,0.2");
    EXPECT_LT(glm::distance(bounds("board").min, vec3(-3, 0, 2.3F)), 1e-3F);

    put("pendant", "lamp", {0, 1, 0}, world_up);
    run("stretch lamp size=0.3,0.4,0.3");
    EXPECT_NEAR(bounds("lamp").max.y, 2.5F, 1e-3F);
    put("picture", "picture", {0, 1.5F, 0}, {0, 0, -1});
    run("stretch picture size=1,1,0.2");
    EXPECT_NEAR(bounds("picture").min.z, -2.5F, 1e-3F);
    EXPECT_TRUE(misfits().empty()) << misfits();
}

TEST_F(Stretching, ItFillsTheRoomThatThereIsAndNoMore) {
    put("sideboard", "board", {1, 2, 0});
    const Json hash = run("hash");
    const Json refused = run("stretch board size=6.01,0.8,0.4");
    EXPECT_EQ(refused["moved"], false);
    EXPECT_THAT(refused["reason"].get<std::string>(), HasSubstr("overlap"));
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(run("stretch board size=6,0.8,0.4")["moved"], true);
    EXPECT_NEAR(bounds("board").min.x, -3, 1e-3F);
    run("undo");
    EXPECT_EQ(run("hash"), hash);
}

TEST_F(Stretching, WhatStandsOnItComesAlong) {
    put("table", "table", {0, 2, 0});
    put("microwave", "oven", {0.5F, 2, 0});
    put("laptop", "laptop", {0.5F, 2, 0});
    for (const char* mode : {"on", "off"}) {
        for (const float height : {1.1F, 0.4F}) {
            EXPECT_EQ(
                run("mode placement {}\nstretch table size={},{},0.9", mode, 2 * height, height)["moved"],
                true);
            EXPECT_NEAR(bounds("oven").min.y, height, 1e-3F);
            EXPECT_LT(bounds("oven").center().x, height);
            EXPECT_NEAR(bounds("laptop").min.y, bounds("oven").max.y, 1e-3F);
        }
    }
    EXPECT_EQ(run("stretch table size=1,2.4,0.9")["moved"], false);
}

TEST_F(Stretching, ABoxKeepsItsFloorAndMayReachIntoWalls) {
    run("box step at=0,0.1,0 size=1,0.2,1\nstretch step size=7,0.5,1");
    EXPECT_LT(glm::distance(bounds("step").min, vec3(-3.5F, 0, -0.5F)), 1e-4F);
    EXPECT_THAT(error_of("stretch step size=1,0,1"), HasSubstr("at least"));
    run("sphere ball at=0,2,2 radius=0.1");
    EXPECT_THAT(error_of("stretch ball size=1,0.2,0.2"), HasSubstr("round"));
}

TEST_F(Stretching, RandomSizesLeaveNoMisfitAndSurviveSavingAndUndo) {
    const std::array<std::string_view, 5> names{"sofa", "dining_set", "bookcase", "plant", "stool"};
    const std::array<vec3, 5> places{
        {{-1.6F, 2, -1.5F}, {1.4F, 2, 1}, {1.5F, 2.4F, -2}, {-2, 2, 1.5F}, {-0.8F, 2, 0.5F}}};
    for (std::size_t i = 0; i < names.size(); ++i) put(names[i], names[i], places[i]);
    const Json hash = run("hash");
    Random random(19);
    int steps = 0;
    for (int i = 0; i < 60; ++i) {
        const vec3 size = random.between(vec3(0.2F), vec3(2.8F));
        const Json reply = run("stretch {} size={}", names[i % names.size()], as_word(size));
        if (reply["moved"] == false) continue;
        ++steps;
        EXPECT_LT(glm::distance(vec3_of(reply["size"]), size), 1e-3F);
        ASSERT_TRUE(misfits().empty()) << i << misfits();
    }
    EXPECT_GT(steps, 15);
    const ScratchFolder folder;
    const auto file = folder.write("level.json", "");
    run("save {}", as_word(path_text(file)));
    Sandbox other;
    other.load(file);
    for (const std::string_view name : names) EXPECT_EQ(other.state(name)["bounds"], state(name)["bounds"]);
    while (steps-- > 0) run("undo");
    EXPECT_EQ(run("hash"), hash);
}

TEST_F(Stretching, ADraggedKnobMovesOneFaceUntilItIsFlushAsOneStep) {
    put("sideboard", "board", {0, 2, 0});
    const Aabb before = bounds("board");
    const auto point = [&](std::string_view action, float x) {
        return run("gizmo {} from={},2,0 dir=0,-1,0 assist=on", action, x);
    };
    run("select board");
    point("press", before.max.x + 0.07F);
    point("move", before.min.x + 2.14F + 0.07F);
    EXPECT_NEAR(bounds("board").size().x, 2.14F, 1e-4F);
    point("move", 5);
    EXPECT_NEAR(bounds("board").max.x, 3, 1e-3F);
    EXPECT_NEAR(bounds("board").min.x, before.min.x, 1e-4F);
    EXPECT_EQ(run("gizmo release\nundo")["step"], "resize board");
    EXPECT_EQ(bounds("board").max, before.max);
}

TEST(UsualSize, IsJudgedByTheWordsOfAName) {
    EXPECT_EQ(doubt_size("loungeSofa", {0.98F, 0.46F, 0.41F})->factor, 2);
    EXPECT_EQ(doubt_size("Dining_Table 02", {63, 29.5F, 36})->factor, 0.0254F);
    EXPECT_FALSE(doubt_size("SOFA", {2.1F, 0.8F, 0.9F}));
    EXPECT_FALSE(doubt_size("tableLamp", {0.2F, 0.3F, 0.2F}));
    EXPECT_FALSE(doubt_size("vegetable", {0.1F, 0.1F, 0.1F}));
}

TEST_F(Stretching, AHalfSizeSofaIsNoticedAndPutRight) {
    const ScratchFolder folder;
    RoomMesh sofa;
    sofa.add_box({{0, 0, 0}, {1, 0.4F, 0.45F}});
    const std::string file = as_word(path_text(folder.write("cornerlessSofa.obj", sofa.obj_text())));
    EXPECT_THAT(run("pick {}", file)["warning"].get<std::string>(), HasSubstr("1 m long"));
    run("place small from=0,2,1.5 dir=0,-1,0\nusual_size\nplace held from=0,2,-1 dir=0,-1,0");
    run("put_away\nselect small\nusual_size");
    const std::string id = run("import {}", file)["ids"][0];
    run("pick {}\nusual_size\nput_away", id);
    EXPECT_TRUE(run("pick {}", id)["warning"].is_null());
    run("place imported from=0,2,0.2 dir=0,-1,0");
    for (const char* name : {"small", "held", "imported"})
        EXPECT_NEAR(bounds(name).size().x, 2, 1e-4F) << name;
}

}  // namespace
}  // namespace diorama::test
