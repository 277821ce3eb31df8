// The catalogue's file, and items from the user's own models.
#include <gmock/gmock.h>

#include "formats/catalogue_file.h"
#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

std::string catalogue_error(std::string_view items) {
    const ScratchFolder folder;
    const auto read = read_catalogue_file(folder.write(
        "catalogue.json",
        fmt::format("{{\"format\": \"diorama-catalogue\", \"version\": 1,\n\"items\": [\n{}]}}", items)));
    return read ? "" : read.error().message;
}

TEST(Catalogue, TellsTheLineAndCauseOfAFault) {
    EXPECT_EQ(catalogue_error(R"({"id": "a", "model": "a.obj"})"), "");
    EXPECT_THAT(catalogue_error(R"({"id": "a", "model": "a.obj", "sides": ["under"]})"),
                HasSubstr("catalogue.json:3:"));
    EXPECT_THAT(catalogue_error(R"({"id": "a", "model": "a.obj", "sids": []})"), HasSubstr("sids"));
    EXPECT_THAT(catalogue_error(R"({"id": "a", "model": "a.obj"}, {"id": "a", "model": "b.obj"})"),
                HasSubstr("twice"));
    EXPECT_THAT(catalogue_error(R"({"id": "a", "members": [{"item": "a", "at": [0, 0, 0]}]})"),
                HasSubstr("itself a group"));
}

TEST(Catalogue, EveryItemIsFlushOnTheSideThatItAllowsAtAnyTurn) {
    const auto entries = read_catalogue_file(source_folder() / "assets/catalogue/catalogue.json");
    ASSERT_TRUE(entries);
    EXPECT_GE(entries->size(), 20U);
    Furnishing box;
    box.build_room({6, 3, 6});
    const Aabb space{{-3, 0, -3}, {3, 3, 3}};
    for (const CatalogueEntry& entry : *entries) {
        for (int side = 0; side < 12; ++side) {
            if (!entry.rules.sides[side % 6] || entry.fitting) continue;
            const int axis = side % 6 / 2;
            const bool high = side % 2 == 1;
            box.run("pick {}\n{}", entry.id, side < 6 ? "" : "turn left\nturn up");
            box.aim(space.center(), mat3(high ? 1 : -1)[axis]);
            ASSERT_EQ(box.run("place it")["placed"], true) << entry.id;
            const Aabb bounds = box.bounds_in_room("it");
            EXPECT_NEAR(high ? bounds.max[axis] : bounds.min[axis], high ? space.max[axis] : space.min[axis],
                        flush)
                << entry.id << side;
            box.run("undo");
        }
    }
}

TEST(OwnModels, ATableInCentimetresKeepsTheRoomUnderItsTop) {
    RoomMesh table;
    table.add_box({{0, 70, 0}, {160, 75, 90}});
    for (const vec3 leg : {vec3(0), vec3(155, 0, 0), vec3(0, 0, 85), vec3(155, 0, 85)})
        table.add_box({leg, leg + vec3(5, 70, 5)});
    Furnishing box;
    box.build_room({6, 3, 6});
    box.put(path_text(box.folder.write("my table.obj", table.obj_text())), "table", 1, 1);
    EXPECT_TRUE(close_to(box.position("table"), {1, 0, 1}, flush));
    EXPECT_TRUE(close_to(box.bounds_in_room("table").size(), {1.6F, 0.75F, 0.9F}, flush));
    box.run("pick stool");
    EXPECT_EQ(box.aim({1, 0.5F, 1}, -world_up)["pos"], Json({1, 0, 1}));
    EXPECT_EQ(box.run("place")["placed"], true);

    const Json bounds = box.state("table")["bounds"];
    box.run("save {0}\nload {0}", as_word(path_text(box.folder.path() / "scene.json")));
    EXPECT_EQ(box.state("table")["bounds"], bounds);
}

TEST(OwnModels, AFlatOneCannotLieInAnotherOrPassThroughAWall) {
    RoomMesh rug;
    rug.add_quad(vec3(0), {0, 0, 1}, {1, 0, 0});
    Furnishing box;
    box.load_mesh(box_room({4, 3, 4}));
    box.put(path_text(box.folder.write("rug.obj", rug.obj_text())), "rug", 1.9F, 0);
    EXPECT_TRUE(close_to(box.bounds_in_room("rug").max, {2, 0, 0.5F}, flush));
    box.aim_down(0.8F, 0);
    box.run("place second");
    EXPECT_LT(box.bounds_in_room("second").max.x, 1 + flush);
}

TEST(OwnModels, OtherPeoplesFurnitureStandsOnTheAim) {
    SKIP_WITHOUT_SHARED_FOLDER();
    Furnishing box;
    box.build_room({6, 3, 6});
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(shared_folder() / "furniture")) {
        if (file.path().extension() != ".obj") continue;
        box.put(path_text(file.path()), "it", 1, -1);
        const Aabb bounds = box.bounds_in_room("it");
        EXPECT_TRUE(close_to({bounds.center().x, bounds.min.y, bounds.center().z}, {1, 0, -1}, flush))
            << file;
        box.run("undo");
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace diorama::test
