// Imports: OBJ files, folders and Sweet Home 3D libraries, and the catalogue that keeps them.
#include <gmock/gmock.h>

#include "formats/catalogue_file.h"
#include "formats/java_properties.h"
#include "formats/text_file.h"
#include "placement/furnishing.h"
#include "support/zip_builder.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

/// A seat with its back at +Y, drawn with +Z up and in no unit: 2 wide, 3 deep and 4 tall.
/// It has a loose edge, as many real pieces do.
std::string seat_obj() {
    RoomMesh seat;
    seat.add_box({{10, 10, 10}, {12, 13, 12}});
    seat.add_box({{10, 12, 12}, {12, 13, 14}});
    return "mtllib seat.mtl\nusemtl cloth\n" + seat.obj_text() + "f 1 2\n";
}

std::vector<ZipMember> small_library(std::string_view more_list = "") {
    return {{"PluginFurnitureCatalog.properties",
             "# A comment\nid#1=Me#seat\nname#1=Si\\u00e8ge 100%\ncategory#1=Living room\n"
             "model#1=/me/seat/seat.obj\nwidth#1=50\ndepth#1=60.0\nheight#1=90\n"
             "modelRotation#1=1 0 0 0 0 1 0 -1 0\n" +
                 std::string(more_list)},
            {"me/seat/seat.obj", seat_obj()},
            {"me/seat/seat.mtl", "newmtl cloth\nKd 1 0 0\n"}};
}

std::string second_piece(std::string_view model) {
    return fmt::format("name#2=Other\nmodel#2={}\nwidth#2=10\ndepth#2=10\nheight#2=10\n", model);
}

class Imports : public testing::Test {
protected:
    Furnishing box;

    Imports() { box.build_room({6, 3, 6}); }
    std::string word(std::string_view name) const { return as_word(path_text(box.folder.path() / name)); }
    std::string library(const std::vector<ZipMember>& members) const {
        return as_word(path_text(box.folder.write("My set.sh3f", zip_of(members))));
    }
    void write_block(std::string_view name, vec3 size) const {
        RoomMesh block;
        block.add_box({vec3(0), size});
        box.folder.write(name, block.obj_text());
    }
};

TEST_F(Imports, APieceOfALibraryHasItsNameSizeAndRotationAndFacesForward) {
    const Json reply = box.run("import {}", library(small_library()));
    EXPECT_EQ(reply["ids"], Json({"my_set_seat"}));
    EXPECT_EQ(box.run("pick my_set_seat\naim from=0,2,0 dir=0,-1,0\ninspect")["label"], "Siège 100%");
    box.put("my_set_seat", "seat", 0, 0);
    EXPECT_TRUE(close_to(box.bounds_in_room("seat").min, {-0.25F, 0, -0.3F}, flush));
    EXPECT_TRUE(close_to(box.bounds_in_room("seat").max, {0.25F, 0.9F, 0.3F}, flush));
    Aabb backrest;
    for (const Triangle& triangle : drawn_triangles(box.world(), "seat")) {
        if (triangle.a.y > 0.5F) backrest.add(triangle.a);
    }
    EXPECT_NEAR(backrest.min.z, 0.1F, flush);
    EXPECT_EQ(box.world().find("seat")->model->materials.at(0).color, vec3(1, 0, 0));
}

TEST_F(Imports, ASceneWithAPieceOpensWithoutTheCatalogueAndSavesTheSameBytes) {
    box.run("import {}", library(small_library()));
    box.put("my_set_seat", "seat", 1, 1);
    box.run("save {}", word("scene.json"));
    const std::string saved = read_bytes(box.folder.path() / "scene.json");
    EXPECT_THAT(saved, HasSubstr(R"("My set.sh3f/seat")"));

    Sandbox later;
    later.run("load {0}\nsave {0}", word("scene.json"));
    EXPECT_TRUE(later.simulation.scene().warnings.empty());
    EXPECT_EQ(drawn_triangles(later.world(), "seat").size(), 24U);
    EXPECT_EQ(later.state("seat")["bounds"], box.state("seat")["bounds"]);
    EXPECT_EQ(read_bytes(box.folder.path() / "scene.json"), saved);
}

TEST_F(Imports, APieceHangsAtItsElevationWhenItIsPlacedFromAbove) {
    // It is 90 cm high. At 160 cm it reaches Sweet Home 3D's ceiling, and so goes to this room's.
    for (const auto& [centimetres, underside] : {std::pair{0, 0.0F}, {145, 1.45F}, {160, 2.1F}}) {
        const std::string file = library(small_library(fmt::format("elevation#1={}\n", centimetres)));
        box.run("import {}\npick my_set_seat\naim from=0,2.4,-2.8 dir=0,-1,0 assist=on\nplace seat", file);
        EXPECT_NEAR(box.bounds_in_room("seat").min.y, underside, flush) << centimetres;
        box.run("put_away\nremove seat\nunimport {}", file);
    }
    EXPECT_THAT(box.error_of("import " + library(small_library("elevation#1=high\n"))),
                HasSubstr(":10: elevation#1 must be a number"));
}

TEST_F(Imports, AModelIsReadOnlyWhenItIsPicked) {
    auto members = small_library(second_piece("/broken.obj"));
    members.push_back({"broken.obj", "v 0 0 0\nf 1 2 3\n"});
    EXPECT_EQ(box.run("import {}", library(members))["ids"].size(), 2U);
    EXPECT_THAT(box.error_of("pick my_set_other"), HasSubstr("My set.sh3f/broken.obj:2:"));
    EXPECT_EQ(box.error_of("pick my_set_seat"), "");
}

TEST_F(Imports, APieceThatCannotBeUsedIsLeftOutWithItsLine) {
    for (const auto& [model, cause] : {std::pair{"/../seat.obj", "points outside"},
                                       {"file:/seat.obj", "points outside"},
                                       {"/gone.obj", "is not in the archive"},
                                       {"/me/seat/seat.mtl", "is not an OBJ"},
                                       {"/huge.obj", "unpacks to more than"}}) {
        auto members = small_library(second_piece(model));
        members.push_back({"huge.obj", "v", 3'000'000'000});
        const Json reply = box.run("import {}", library(members));
        EXPECT_EQ(reply["ids"].size(), 1U);
        EXPECT_THAT(reply["warnings"].at(0).get<std::string>(),
                    HasSubstr(fmt::format(".properties:11: model#2 {}", cause)));
    }
}

TEST_F(Imports, ALibraryWithAnEntryThatPointsOutsideIsRefused) {
    for (const char* name : {"me/seat/../../../a.mtl", "/a.mtl", "..\\a.mtl", "C:a.mtl"}) {
        auto members = small_library();
        members.push_back({name, "x"});
        EXPECT_THAT(box.error_of("import " + library(members)), HasSubstr("outside the archive")) << name;
    }
    EXPECT_THAT(box.error_of("pick my_set_seat"), HasSubstr("neither"));
    box.folder.write("text.sh3f", "no zip");
    EXPECT_THAT(box.error_of("import " + word("text.sh3f")), HasSubstr("text.sh3f: cannot be read"));
}

TEST_F(Imports, APieceThatIsHugeDamagedOrUsesAFileOutsideIsRefused) {
    const auto error_with = [&](const ZipMember& changed, std::size_t index) {
        auto members = small_library();
        members[index] = changed;
        box.run("import {}", library(members));
        return box.error_of("pick my_set_seat");
    };
    EXPECT_THAT(error_with({"me/seat/wood.png", "x", 3'000'000'000}, 2), HasSubstr("more than 256 MiB"));
    EXPECT_THAT(error_with({"me/seat/seat.obj", seat_obj(), 10}, 1), HasSubstr("damaged"));
    const std::string outside = path_text(box.folder.write("outside.mtl", "newmtl a\n"));
    EXPECT_THAT(error_with({"me/seat/seat.obj", "mtllib " + outside + "\n" + seat_obj()}, 1),
                HasSubstr("outside the archive"));
}

TEST(JavaProperties, JoinsLinesAndUnescapes) {
    const auto list =
        parse_java_properties("! no \\\na\\=b : one \\\n   two\n\nc \\ud83d\\ude00\\\\\nd=\\u12");
    ASSERT_EQ(list.size(), 3U);
    EXPECT_EQ(list.at("a=b").value, "one two");
    EXPECT_EQ(list.at("c").value, "😀\\");
    EXPECT_EQ(list.at("c").line, 5);
}

TEST_F(Imports, AFolderAtHalfSizeWithCornerPivotsStandsOnTheAimAtTrueSize) {
    write_block("set/table.obj", {0.8F, 0.4F, 0.5F});
    write_block("set/beds/bedDouble.OBJ", {0.8F, 0.3F, 1});
    const Json ids = {"bed_double", "table_2"};
    EXPECT_EQ(box.run("import {}", word("set/"))["ids"], ids);
    box.run("pick table_2\naim from=0,2,0 dir=0,-1,0\ninspect\nface top by=0.1");
    EXPECT_EQ(box.run("import {} unit=2", word("set"))["ids"], ids);
    box.put("table_2", "it", 1, -1);
    EXPECT_TRUE(close_to(box.bounds_in_room("it").min, {0.2F, 0, -1.5F}, flush));
    const Json item = box.run("inspect it");
    EXPECT_TRUE(close_to(vec3_of(item["boxes"][0]["size"]), {1.6F, 1, 1}, flush));
    EXPECT_EQ(item["sides"].size(), 6U);
    EXPECT_EQ(item["turn_step"], 45);

    EXPECT_EQ(box.run("unimport {}", word("set"))["ids"], ids);
    EXPECT_THAT(box.error_of("pick table_2"), HasSubstr("neither"));
    EXPECT_THAT(box.error_of("unimport table"), HasSubstr("nothing was imported"));
}

TEST_F(Imports, ImportsAndEditsComeBackAndTwoRunsKeepEachOthers) {
    write_block("a.obj", {50, 50, 50});
    write_block("b.obj", {1, 1, 1});
    Furnishing other;
    other.run("own_items open {}", word("mine/catalogue.json"));
    box.run("own_items open {}\nimport {}", word("mine/catalogue.json"), word("a.obj"));
    other.run("import {}", word("b.obj"));
    box.put("microwave", "it", 0, 0);
    box.run("put_away\ngrab it\nturn left\naim from=0,2,0 dir=0,-1,0\nplace");
    const Json edited = box.run("inspect it\nfit world\nrules sides=bottom,back turn_step=22.5 upright=on");

    Furnishing later;
    later.build_room({6, 3, 6});
    EXPECT_EQ(later.run("own_items open {}", word("mine/catalogue.json"))["items"], 2);
    EXPECT_TRUE(close_to(vec3_of(later.run("pick a")["size"]), vec3(0.5F), flush));
    later.put("microwave", "it", 0, 0);
    EXPECT_EQ(later.run("inspect it")["file"], edited["file"]);
    for (const char* key : {"boxes", "sides", "turn_step", "upright"})
        EXPECT_EQ(later.run("inspected")[key], edited[key]) << key;
}

TEST_F(Imports, AFileThatIsNoCatalogueIsNeverWrittenOverAndAFailedSaveChangesNothing) {
    write_block("a.obj", {1, 1, 1});
    box.run("own_items open {}", word("mine.json"));
    const auto file = box.folder.write("mine.json", "{ my notes");
    EXPECT_THAT(box.error_of("import " + word("a.obj")), HasSubstr("mine.json:1:"));
    EXPECT_THAT(box.error_of("own_items save " + word("mine.json")), HasSubstr("mine.json:1:"));
    EXPECT_THAT(box.error_of("pick a"), HasSubstr("neither"));
    EXPECT_EQ(read_bytes(file), "{ my notes");
}

TEST_F(Imports, AnEmptyPathOrAnAbsurdUnitIsRefused) {
    write_block("a.obj", {1, 1, 1});
    box.run("import {}", word("a.obj"));
    for (const char* verb : {"import", "own_items open", "own_items save"})
        EXPECT_EQ(box.error_of(fmt::format("{} \"\"", verb)), "a path cannot be empty");
    for (const char* verb : {"import", "pick"})
        EXPECT_THAT(box.error_of(fmt::format("{} {} unit=1e-30", verb, word("a.obj"))),
                    HasSubstr("a unit is"));
    EXPECT_EQ(box.error_of("pick a"), "");
}

// Users have files like this one, so it must open for as long as the program lives.
constexpr std::string_view catalogue_version_1 = R"({
  "format": "diorama-catalogue",
  "version": 1,
  "items": [
    {"id": "crate", "label": "Crate", "category": "Shed", "model": "models/crate.obj", "unit": "guess", "mass": 3},
    {"id": "half", "model": "models/half.obj", "unit": 2, "sides": ["top"], "faces_outward": true},
    {"id": "halves", "members": [{"item": "half", "at": [-1, 0, 0]}, {"item": "half", "at": [1, 0, 0], "yaw": 90}]}
  ],
  "edits": [
    {"id": "stool", "scale": 2, "sides": ["bottom", "back"], "turn_step": 22.5, "upright": true,
     "boxes": [{"at": [0, 0.62, 0], "rot": [0, 0.70710677, 0, 0.70710677], "size": [0.7, 1.24, 0.8]}]},
    {"id": "long_gone", "turn_step": 0}
  ]
})";

TEST_F(Imports, ASampleOfVersion1OpensAndIsWrittenBackWhole) {
    write_block("models/crate.obj", {40, 30, 20});
    write_block("models/half.obj", {0.25F, 0.25F, 0.25F});
    const auto file = box.folder.write("mine.json", catalogue_version_1);
    box.run("own_items open {0}\nown_items save {0}", word("mine.json"));
    const std::string written = read_bytes(file);
    EXPECT_THAT(written, HasSubstr(R"("models/crate.obj")"));
    EXPECT_THAT(written, HasSubstr("long_gone"));
    box.run("own_items open {0}\nown_items save {0}", word("mine.json"));
    EXPECT_EQ(read_bytes(file), written);

    EXPECT_TRUE(close_to(vec3_of(box.run("pick crate")["size"]), {0.4F, 0.3F, 0.2F}, flush));
    EXPECT_THAT(box.error_of("unimport half"), HasSubstr("member of 'halves'"));
    box.run("unimport crate");
    EXPECT_TRUE(close_to(vec3_of(box.run("pick halves")["size"]), {2.5F, 0.5F, 0.5F}, flush));
    box.put("stool", "it", 0, 0);
    EXPECT_NEAR(box.bounds_in_room("it").max.y, 1.24F, flush);
    const Json stool = box.run("inspect it");
    EXPECT_EQ(stool["sides"], Json::array({"bottom", "back"}));
    EXPECT_EQ(stool["turn_step"], 22.5);
    EXPECT_TRUE(close_to(quat_of(stool["boxes"][0]["rot"]) * vec3(1, 0, 0), {0, 0, -1}, 1e-5F));
}

TEST_F(Imports, OtherPeoplesHalfSizeFolder) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const Json ids = box.run("import {} unit=2", as_word(path_text(shared_folder() / "furniture")))["ids"];
    EXPECT_GE(ids.size(), 12U);
    for (const Json& id : ids) {
        box.put(id.get<std::string>(), "it", 1, -1);
        const Aabb bounds = box.bounds_in_room("it");
        EXPECT_TRUE(close_to({bounds.center().x, bounds.min.y, bounds.center().z}, {1, 0, -1}, flush)) << id;
        box.run("undo");
    }
}

}  // namespace
}  // namespace diorama::test
