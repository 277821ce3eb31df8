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

TEST_F(Stretching, ItSlidesClearOfWhatStandsAtACorner) {
    put("sideboard", "board", {0, 2, 0});
    const Aabb was = bounds("board");
    // It is in the way of neither the new width nor the new depth alone.
    run("box post at={},0.5,{} size=0.2,1,0.2", was.max.x + 0.15F, was.max.z + 0.15F);
    EXPECT_EQ(run("stretch board size={}", as_word(was.size() + vec3(0.6F, 0, 0.4F)))["moved"], true);
    EXPECT_NEAR(bounds("board").max.z, bounds("post").min.z, 1e-3F);
    EXPECT_NEAR(bounds("board").center().x, was.center().x, 1e-3F);
    EXPECT_TRUE(misfits().empty()) << misfits();
}

TEST_F(Stretching, AnOverlapThatItHadRefusesOnlyWhatGoesDeeper) {
    put("sideboard", "board", {0, 2, 0});
    run("box niche at=-1,0.5,0 size=0.2,1,3\nmove board at=2.5,0,0");
    ASSERT_GT(bounds("board").max.x, 3.05F);
    const float depth = bounds("board").max.x;
    EXPECT_EQ(run("stretch board size=1,0.5,0.3")["moved"], true);
    EXPECT_EQ(run("stretch board size=2,0.9,0.5")["moved"], true);
    EXPECT_LE(bounds("board").max.x, depth + 1e-3F);
    EXPECT_EQ(run("stretch board size=4.6,0.9,0.5")["moved"], false);
}

TEST_F(Stretching, ARugGrowsUnderFurnitureAndFurnitureOntoARug) {
    put("rug", "rug", {0, 2, 0});
    const float thick = bounds("rug").size().y;
    run("stretch rug size=1,{},1", thick);
    put("side_table", "table", {1.5F, 2, 0});
    put("table_lamp", "lamp", {1.5F, 2, 0});
    const auto expect_table_at = [&](float height) {
        EXPECT_NEAR(bounds("table").min.y, height, 1e-3F);
        EXPECT_NEAR(bounds("lamp").min.y, bounds("table").max.y, 1e-3F);
        EXPECT_TRUE(misfits().empty()) << misfits();
    };
    ASSERT_GT(thick, 0.005F);
    EXPECT_EQ(run("stretch rug size=4,{},2", thick)["moved"], true);
    EXPECT_NEAR(bounds("rug").center().x, 0, 1e-3F);
    expect_table_at(thick);
    run("stretch rug size=1,{},1", thick);
    expect_table_at(0);

    run("stretch rug size=4,{},4.8", thick);
    put("sideboard", "board", {0, 2, 1.5F});
    run("stretch rug size=6,{},1.2", thick);
    EXPECT_NEAR(bounds("board").min.y, 0, 1e-3F);
    run("discard table\ndiscard lamp\nstretch rug size=6,{},2", thick);
    EXPECT_EQ(run("stretch board size=1.4,0.6,4.9")["moved"], true);
    EXPECT_NEAR(bounds("board").min.y, thick, 1e-3F);
}

TEST_F(Stretching, ARugIsNotMadeLargerThanItsFloor) {
    run("box stage at=0,0.1,0 size=2.6,0.2,2.6");
    put("rug", "rug", {0, 2, 0});
    EXPECT_THAT(run("stretch rug size=4,0.01,4")["reason"].dump(), HasSubstr("flat on a floor"));
}

TEST_F(Stretching, LooseThingsOnItComeAlongAndOneBesideItStays) {
    put("table", "table", {0, 2, 0});
    const float top = bounds("table").max.y;
    run("box book at=0.4,{},0 size=0.2,0.1,0.2 mass=1\nbox cup at=0.4,{},0 size=0.1,0.1,0.1 mass=0.2",
        top + 0.05F, top + 0.15F);
    run("box crate at=-2,0.2,0 size=0.4,0.4,0.4 mass=5\nstep 60");
    for (const float height : {1.1F, 0.4F}) {
        EXPECT_EQ(run("stretch table size={},{},0.9", 2 * height, height)["moved"], true);
        EXPECT_NEAR(bounds("book").min.y, height, 2e-3F);
        run("step 60");
        EXPECT_NEAR(bounds("cup").min.y, height + 0.1F, 2e-3F);
        EXPECT_NEAR(bounds("crate").min.y, 0, 2e-3F);
    }
}

TEST_F(Stretching, WhatStandsOnItIsNotPushedIntoTheWall) {
    put("table", "table", {0, 2, 0});
    run("select table\nnudge back by=9\nselect");
    put("microwave", "oven", {0, 2, 2.45F});
    ASSERT_NEAR(bounds("oven").max.z, 2.5F, 1e-3F);
    EXPECT_EQ(run("stretch table size=1.4,0.75,0.5")["moved"], true);
    EXPECT_NEAR(bounds("oven").max.z, 2.5F, 1e-3F);
}

TEST_F(Stretching, TheModelsOfAFolderGetOneFactor) {
    const ScratchFolder folder;
    const std::vector<std::pair<std::string, vec3>> halves{{"sofa", {1, 0.4F, 0.45F}},
                                                           {"chair", {0.2F, 0.45F, 0.2F}},
                                                           {"bed", {0.8F, 0.3F, 1}},
                                                           {"stool", {0.2F, 0.4F, 0.2F}},
                                                           {"gizmo", {0.3F, 0.2F, 0.1F}}};
    const auto import_at = [&](float scale) {
        for (const auto& [name, size] : halves) {
            RoomMesh mesh;
            mesh.add_box({vec3(0), size * (name == "sofa" ? 1 : scale)});
            folder.write("my_" + name + ".obj", mesh.obj_text());
        }
        run("import {}", as_word(path_text(folder.path())));
    };
    // One wrong model says nothing of the rest.
    import_at(2);
    EXPECT_TRUE(run("pick my_gizmo")["warning"].is_null());
    EXPECT_THAT(error_of("usual_size"), HasSubstr("unusual size"));
    import_at(1);
    EXPECT_THAT(run("pick my_gizmo")["warning"].dump(), HasSubstr("smaller"));
    run("usual_size\nplace held from=0,2,0 dir=0,-1,0");
    EXPECT_NEAR(bounds("held").size().x, 0.6F, 1e-4F);
    for (const auto& [name, size] : halves) {
        const Json picked = run("pick my_{}", name);
        EXPECT_LT(glm::distance(vec3_of(picked["size"]), 2.0F * size), 1e-4F) << name;
        EXPECT_TRUE(picked["warning"].is_null()) << name;
    }
}

TEST_F(Stretching, AllOfKenneysModelsAreNoticed) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const Json ids = run("import {}", as_word(path_text(shared_folder() / "furniture")))["ids"];
    ASSERT_EQ(ids.size(), 12U);
    for (const Json& id : ids)
        EXPECT_TRUE(run("pick {}", id.get<std::string>())["warning"].is_string()) << id;
    EXPECT_NEAR(run("usual_size\npick lounge_sofa")["size"][0].get<float>(), 1.96F, 1e-3F);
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
