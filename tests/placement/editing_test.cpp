// Grabbing, stacks, undo, files and the keys.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

/// A table with a microwave on it, and a plant on that.
class Editing : public testing::Test, public Furnishing {
protected:
    Editing() {
        build_room({8, 3, 6});
        put("table", "table", 0, 0);
        put("microwave", "microwave", 0.5F, 0);
        put("plant", "plant", 0.5F, 0);
    }

    /// As the window does, with the pointer straight over a point of the floor.
    void press(std::string_view key, float x = 0, float z = 0) {
        for (const KeyBinding* binding : simulation.active_keys()) {
            if (binding->key != key) continue;
            run("{}", fmt::format(fmt::runtime(binding->command),
                                  fmt::arg("ray", as_words({{x, 2.9F, z}, -world_up}))));
            return;
        }
        FAIL() << key << " does nothing";
    }
};

TEST_F(Editing, ThingsStack) {
    EXPECT_NEAR(bounds_in_room("microwave").min.y, bounds_in_room("table").max.y, flush);
    EXPECT_NEAR(bounds_in_room("plant").min.y, bounds_in_room("microwave").max.y, flush);
}

TEST_F(Editing, WhatStandsOnAGrabbedItemComesAlongAndUndoPutsAllBack) {
    const Json before = run("hash");
    const vec3 plant = position("plant");
    run("set place.turn_step 90\ngrab table\nturn left\nturn up");
    aim_down(0.2F, 0.1F);
    EXPECT_EQ(run("place")["name"], "table");
    EXPECT_TRUE(close_to(position("table"), {0.2F, 0, 0.1F}, 1e-5F));
    EXPECT_TRUE(close_to(position("microwave"), {0.2F, 0.75F, -0.4F}, 1e-5F));
    EXPECT_NEAR(position("plant").y, plant.y, 1e-5F);
    EXPECT_NEAR(position("plant").z, 0.1F - plant.x, 1e-5F);
    run("set place.turn_step item");
    const Json after = run("hash");
    EXPECT_EQ(run("undo\nhash"), before);
    EXPECT_EQ(run("redo\nhash"), after);
}

TEST_F(Editing, AMoveIsRefusedWhereWhatStandsOnItWouldNotFit) {
    run("box shelf at=-2,1,0 size=2,0.05,2\ngrab table");
    const Json reply = aim({-2, 0.5F, 0}, -world_up);
    EXPECT_EQ(reply["reason"], "What stands on it would overlap shelf.");
    EXPECT_EQ(run("place")["placed"], false);
}

TEST_F(Editing, AStackSettlesWhenItsBaseGoes) {
    run("discard table");
    EXPECT_NEAR(position("microwave").y, 0, flush);
    EXPECT_NEAR(position("plant").y, 0.3F, flush);
    run("undo");
    EXPECT_NEAR(position("plant").y, 1.05F, flush);
    run("redo\nundo\nremove microwave");
    EXPECT_NEAR(position("plant").y, 0.75F, flush);
}

TEST_F(Editing, StacksFollowTheWorldsMoveAfterASaveAndLoad) {
    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    const Json before = run("hash");
    run("save {0}\nclear\nload {0}", file);
    EXPECT_EQ(run("hash"), before);
    EXPECT_THAT(error_of("undo"), HasSubstr("nothing to undo"));
    run("move table at=-2,0,1");
    EXPECT_TRUE(close_to(position("microwave"), {-1.5F, 0.75F, 1}, 1e-5F));
    run("grab plant");
    EXPECT_EQ(quat_of(run("turn up")["rot"]), no_rotation);
}

TEST_F(Editing, AnItemDropsWhenTheLoosePropUnderItIsKnockedAway) {
    run("box crate at=-2,0.25,0 size=0.5,0.5,0.5 mass=5");
    put("stool", "stool", -2, 0);
    run("step 30");
    EXPECT_NEAR(position("stool").y, 0.5F, 0.003F);
    run("move crate vel=0,0,8\nstep 60");
    EXPECT_NEAR(position("stool").y, 0, flush);
}

TEST_F(Editing, AChairGoesUnderATableAndAGroupIsPlacedAndGrabbedAsOne) {
    run("pick chair\nturn left\nturn left\nturn left\nturn left");
    EXPECT_EQ(aim({0, 0.3F, -0.4F}, -world_up)["valid"], true);
    run("place chair");
    EXPECT_GT(bounds_in_room("chair").max.z, bounds_in_room("table").min.z + 0.2F);
    EXPECT_EQ(cut_through_by(world(), "chair"), "");

    put("dining_set", "set", -2.5F, 0);
    const Aabb before = bounds_in_room("set");
    press("G", -2.5F, 0);
    aim_down(-2.5F, 1);
    EXPECT_EQ(run("place")["name"], "set");
    EXPECT_TRUE(close_to(bounds_in_room("set").min, before.min + vec3(0, 0, 1), flush));
}

TEST_F(Editing, PlacedFurnitureIsSolidAndCanBeMadeLoose) {
    run("sphere ball at=-0.4,1.2,0 radius=0.1 mass=1 bounce=0\nstep 90");
    EXPECT_NEAR(position("ball").y, 0.85F, 0.01F);
    run("pick microwave");
    aim({0, 2, 2}, {0, 0, 1});
    run("place hung\nflag hung loose on\nstep 120");
    EXPECT_NEAR(bounds_in_room("hung").min.y, 0, 0.02F);
}

TEST_F(Editing, WhatIsInTheWayOfAnUndoIsUndoneFirst) {
    run("discard plant\nbox lid at=0.5,1.3,0 size=1,0.1,1");
    EXPECT_EQ(run("undo")["name"], "lid");
    run("undo");
    EXPECT_NE(world().find("plant"), nullptr);
}

TEST_F(Editing, ADuplicateIsTurnedAsItsOriginalAndTellsItsDistances) {
    run("move table rot=90,0,0\nduplicate table");
    const Json aimed = aim_down(-3, 1);
    EXPECT_NEAR(aimed["walls"]["left"].get<float>(), 1 - 0.45F, flush);
    EXPECT_NEAR(aimed["walls"]["back"].get<float>(), 2 - 0.8F, flush);
    EXPECT_EQ(run("place")["name"], "table_1");
    EXPECT_TRUE(close_to(bounds_in_room("table_1").size(), bounds_in_room("table").size(), flush));
    EXPECT_TRUE(close_to(position("table"), vec3(0), flush));
}

TEST_F(Editing, AGroupWhoseMembersWerePutOnATableOneByOneFallsWithoutIt) {
    put("laptop", "a", -3, 1);
    put("laptop", "b", -3, 2);
    run("put_away\nremove plant\ngroup g a b");
    run("grab a\nplace from=-0.3,2,0 dir=0,-1,0\ngrab b\nplace from=0.5,2,0 dir=0,-1,0");
    ASSERT_GT(position("b").y, position("a").y + 0.1F) << "on the microwave";
    ASSERT_GT(position("a").y, 0.5F);
    EXPECT_EQ(run("remove table\nmisfits")["misfits"].size(), 0U);
    EXPECT_NEAR(position("a").y, 0, flush);
}

TEST_F(Editing, APackIsRefusedOnceTheRoomsMaterialsHaveGone) {
    const std::string pack = as_word(path_text(folder.path() / "level.zip"));
    const auto materials = folder.write("room.mtl", "newmtl red\nKd 1 0 0\n");
    const auto room =
        folder.write("room.obj", "mtllib room.mtl\nusemtl red\n" + box_room({4, 3, 4}).obj_text());
    run("load {}\npack {}", as_word(path_text(room)), pack);
    const std::string whole = read_bytes(folder.path() / "level.zip");
    std::filesystem::remove(materials);
    const Reply refused = session.execute("pack " + pack);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, HasSubstr("room.mtl has gone"));
    EXPECT_EQ(read_bytes(folder.path() / "level.zip"), whole);
}

TEST_F(Editing, ItemsThatOverlapOrFloatInAChangedRoomAreFlagged) {
    load_mesh(box_room({4, 3, 4}));
    put("stool", "stool", 1.9F, 0);
    put("plant", "plant", 0, 0);
    run("pick pendant");
    aim({0, 2, 0}, world_up);
    const std::string scene = as_word(path_text(folder.path() / "scene.json"));
    EXPECT_EQ(run("place pendant\nsave {}\nmisfits", scene)["misfits"].size(), 0U);
    folder.write("room.obj", box_room({3.8F, 3.2F, 4}).obj_text());
    EXPECT_THAT(run("load {}\nundo\nrestart\nmisfits", scene)["misfits"].get<std::vector<std::string>>(),
                testing::ElementsAre(HasSubstr("stool overlaps room/"), "pendant floats"));
    const auto tinted = [&] {
        const Frame frame = simulation.frame({});
        return std::any_of(frame.items.begin(), frame.items.end(),
                           [](const DrawItem& item) { return item.tint.a > 0; });
    };
    EXPECT_TRUE(tinted());
    run("discard pendant\nmove stool at=1,0,0");
    EXPECT_FALSE(tinted());
}

TEST_F(Editing, NeitherARiderNorAWallHoldsUpWhatHasLostItsFloor) {
    load_mesh(box_room({4, 3, 4}));
    put("table", "table", 0, 0);
    put("microwave", "microwave", 0, 0);
    put("stool", "stool", 1.9F, 0);
    EXPECT_THAT(run("move room at=0,-0.3,0\nmisfits")["misfits"].get<std::vector<std::string>>(),
                testing::ElementsAre("table floats", "stool floats"));
}

TEST_F(Editing, FurnitureRestsOnTheEdgeOfARug) {
    run("clear");
    build_room({8, 3, 8});
    put("rug", "rug", 0, 0);
    const float edge = std::round(bounds_in_room("rug").max.x * 10) / 10;
    put("wardrobe", "wardrobe", edge + 0.2F, 0);
    EXPECT_TRUE(close_to(position("wardrobe"), {edge + 0.2F, bounds_in_room("rug").max.y, 0}, flush));
}

TEST_F(Editing, TheFrameOfARoomOfBoxesFollowsMostOfItsWall) {
    run("clear");
    run("box floor at=0,-0.1,0 size=20,0.2,20\nbox screen at=5,1,5 size=2,2,0.1 rot=10,0,0");
    run("box wall at={} size=0.2,2.5,6 rot=120,0,0",
        as_word(yaw_pitch_roll(glm::radians(30.0F)) * vec3(0, 1.25F, -3.1F)));
    EXPECT_NEAR(glm::degrees(world().wall_yaw()), 30, 1e-3F);
    pick_block({0.6F, 0.4F, 0.2F});
    aim({0, 1, 0}, from_room({0, 0, -1}));
    run("place block");
    EXPECT_NEAR(bounds_in_room("block").min.z, -3, flush);
    EXPECT_NEAR(bounds_in_room("block").size().z, 0.2F, flush);
}

TEST_F(Editing, AFailedCommandChangesNothing) {
    run("pick stool");
    const Json aimed = aim_down(-2, 0);
    const Json before = run("hash");
    EXPECT_THAT(error_of("pick stoll"), HasSubstr("did you mean 'stool'"));
    EXPECT_THAT(error_of("pick absent.obj"), HasSubstr("absent.obj"));
    EXPECT_THAT(error_of("place table"), HasSubstr("table"));
    EXPECT_THAT(error_of("grab nothing"), HasSubstr("nothing"));
    EXPECT_THAT(error_of("redo"), HasSubstr("nothing to redo"));
    EXPECT_EQ(run("hash"), before);
    EXPECT_EQ(run("turn reset"), aimed);
    run("mode placement off");
    EXPECT_THAT(error_of("pick stool"), HasSubstr("placement is off"));
}

TEST_F(Editing, TheKeysPickTurnPlaceAndDiscard) {
    press("2", -2, 1);
    press("Pointer", -2, 2);
    for (const std::string_view key : {"R", "Left", "Shift+R", "Left click", "Left click", "Escape"})
        press(key);
    EXPECT_TRUE(close_to(position("stool_1"), {-2, 0, 2}, flush));
    EXPECT_NEAR(glm::degrees(yaw_of(world().find("stool_1")->pose.forward())), 45, 0.01F);
    EXPECT_EQ(world().find("stool_2"), nullptr);
    press("Delete", -2, 2);
    EXPECT_EQ(world().find("stool_1"), nullptr);
}

TEST_F(Editing, TheGhostIsGreenOrRedAndLightsItsBlockers) {
    const auto tint_of = [&](ObjectId id) {
        const Frame frame = simulation.frame({});
        return std::find_if(frame.items.begin(), frame.items.end(),
                            [&](const DrawItem& item) { return item.object == id; })
            ->tint;
    };
    const ObjectId table = world().find("table")->id;
    aim_down(-2, 0);
    EXPECT_GT(tint_of({}).g, 2 * tint_of({}).r);
    EXPECT_EQ(tint_of(table).a, 0);
    aim({0, 0.3F, 0}, -world_up);
    EXPECT_GT(tint_of({}).r, 2 * tint_of({}).g);
    EXPECT_GT(tint_of(table).a, 0);
}

}  // namespace
}  // namespace diorama::test
