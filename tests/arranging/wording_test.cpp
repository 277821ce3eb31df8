// What things are called in reasons, and in the catalogue.
#include <gmock/gmock.h>

#include "editor/wording/in_words.h"
#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

std::string words_for(const World& world, std::initializer_list<std::string_view> names) {
    std::vector<ObjectId> ids;
    for (const std::string_view name : names) ids.push_back(world.find(name)->id);
    return in_words(world, ids);
}

TEST(Wording, CountsFurnitureAndKeepsTheUsersNames) {
    Furnishing box;
    box.build_room({9, 3, 9});
    box.put("chair", "chair_1", 0, 0);
    box.put("chair", "chair_2", 1, 0);
    box.put("sofa", "Gran", 0, 2);
    box.put("tv", "tv_1", 0, -2);
    box.put("table", "desk_2", 3, -2);
    box.pick_block(vec3(0.4F), "loungeSeat");
    box.run("place from=3,2,3 dir=0,-1,0");
    EXPECT_EQ(words_for(box.world(), {"chair_1", "Gran", "chair_2"}), "the two chairs and Gran");
    EXPECT_EQ(words_for(box.world(), {"tv_1", "desk_2", "loungeSeat_1"}),
              "the TV, desk_2 and the lounge seat");
    EXPECT_EQ(words_for(box.world(), {"tv_1", "Gran", "north", "chair_1"}), "the TV, Gran and more");
}

TEST(Wording, TakesAPartsNameWhereThatSaysWhatItIs) {
    Sandbox apartment;
    apartment.load(source_folder() / "assets/apartment/apartment.obj");
    const World& world = apartment.world();
    EXPECT_EQ(words_for(world, {"room/wall_hall_north", "room/wall_bathroom_north"}), "the wall");
    EXPECT_EQ(words_for(world, {"room/floor_lamp", "room/floor_hall", "room/dining_chair_1"}),
              "the floor lamp, the floor and the chair");
}

TEST(Wording, JudgesOneNamelessMeshByTheFacesThatAreMeant) {
    Furnishing box;
    box.load_mesh(box_room({4, 1.8F, 3}));
    box.run("pick wardrobe");
    const Json reply = box.aim({0, 1, 0}, -world_up);
    EXPECT_EQ(reply["reason"], "It would overlap the ceiling.");
    EXPECT_THAT(reply["blockers"][0].get<std::string>(), testing::StartsWith("room/"));
    box.load_mesh(box_room({4, 2.5F, 3}));
    box.put("stool", "it", 1.99F, 0);
    EXPECT_EQ(box.run("put_away\nselect it\nnudge right")["reason"], "It would overlap the wall.");
    EXPECT_EQ(box.run("nudge down")["reason"], "It would overlap the floor.");
}

TEST(OwnItems, OneKeepsItsIdWhenABuiltInItemTakesTheSame) {
    Furnishing box;
    box.folder.write("mine.obj", chair().obj_text());
    const auto file = box.folder.write("mine.json", R"({"format": "diorama-catalogue", "version": 1,
        "items": [{"id": "radiator", "model": "mine.obj", "back": "none", "height": 0.3}]})");
    box.run("own_items open {}", as_word(path_text(file)));
    EXPECT_NEAR(vec3_of(box.run("pick radiator")["size"]).y, 0.9F, flush);
    EXPECT_NEAR(vec3_of(box.run("pick built_in_radiator")["size"]).y, 0.58F, flush);
}

}  // namespace
}  // namespace diorama::test
