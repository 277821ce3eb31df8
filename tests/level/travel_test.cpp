// A level on its way to another folder or machine, and the files that commands write.
#include <cstdlib>

#include "formats/image_file.h"
#include "level/level_sandbox.h"
#include "support/zip_builder.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Travel : public InRoom {
protected:
    Travel() {
#ifdef _WIN32
        _putenv_s("XDG_CONFIG_HOME", path_text(path("config")).c_str());
#else
        setenv("XDG_CONFIG_HOME", path("config").c_str(), 1);
#endif
        RoomMesh block;
        block.add_box({vec3(0), vec3(0.5F)});
        folder.write("kit/paint/dots.png", *encode_png({1, 1, {10, 200, 30, 255}}));
        folder.write("kit/models/paint.mtl", "newmtl paint\nmap_Kd ../paint/dots.png\n");
        for (const char* name : {"kit/models/chest.obj", "kit/models/bin.obj"})
            folder.write(name,
                         "mtllib paint.mtl\nusemtl paint\n" + block.obj_text() + "vt 0 0\nf 1/1 2/1 3/1\n");
        folder.write(
            "kit/set.sh3f",
            zip_of({{"PluginFurnitureCatalog.properties",
                     "id#1=seat\nname#1=Seat\nmodel#1=/seat.obj\nwidth#1=40\ndepth#1=40\nheight#1=40\n"},
                    {"seat.obj", block.obj_text()}}));
        run("import {}", file("kit"));
        put("chest", "a", 0, 0);
        put("bin", "b", 1, 0);
        put("set_seat", "c", 2, 0);
        put("stool", "d", -1, 0);
    }
    void move(std::string_view from, std::string_view to) const {
        fs::create_directories(path(to).parent_path());
        fs::rename(path(from), path(to));
    }
    static void expect_whole(Sandbox& opened) {
        EXPECT_EQ(opened.run("level")["missing"], Json::array());
        const Material& paint = opened.world().find("a")->model->materials.at(0);
        ASSERT_TRUE(paint.texture);
        EXPECT_EQ(paint.texture->image.pixels()->rgba.at(1), 200);
    }
};

TEST_F(Travel, APackOpensWithNoneOfItsFilesLeftAndBringsItsCatalogue) {
    run("inspect a\nrules turn_step=15\ninspect d\nrules turn_step=30\ninspector close\nmode follow on\nset "
        "physics.gravity 3");
    const Json hash = run("pack {}\nrestart\nstep 10\nhash", file("sent.zip"));
    fs::remove_all(path("kit"));
    fs::remove_all(path("home"));
    for (const char* name : {"sent.zip", "sent on.zip"}) {
        Sandbox other;
        EXPECT_EQ(other.run("load {}", file(name))["warnings"], Json::array());
        expect_whole(other);
        EXPECT_EQ(other.run("step 10\nhash"), hash);
        EXPECT_EQ(other.run("inspect a")["turn_step"], 15);
        EXPECT_EQ(other.run("inspect d")["turn_step"], 30);
        other.run("pack {}", file("sent on.zip"));
        fs::remove_all(path("config"));
    }
}

TEST_F(Travel, ADamagedPackOrOneThatPointsOutsideIsRefused) {
    run("pack {}", file("sent.zip"));
    const std::string bytes = read_bytes(path("sent.zip"));
    folder.write("cut.zip", bytes.substr(0, bytes.size() / 2));
    EXPECT_THAT(error_of("load " + file("cut.zip")), HasSubstr("cut.zip"));
    folder.write("out.zip",
                 zip_of({{"level.json", read_bytes(path("home/empty.json"))}, {"../../../out.txt", "x"}}));
    EXPECT_THAT(error_of("load " + file("out.zip")), HasSubstr("outside the archive"));
    EXPECT_TRUE(has("a"));
}

TEST_F(Travel, AFolderThatIsMovedDeeperFindsItsFilesWhereTheyWere) {
    run("save {}", file("home/flat.json"));
    move("home", "two/deeper/home");
    Sandbox other;
    EXPECT_EQ(other.run("load {}", file("two/deeper/home/flat.json"))["warnings"], Json::array());
    expect_whole(other);
}

TEST_F(Travel, AMovedModelIsFoundAmongTheImports) {
    run("save {}", file("home/flat.json"));
    move("kit", "elsewhere/things");
    Sandbox other;
    other.run("mode placement on\nimport {}\nload {}", file("elsewhere/things"), file("home/flat.json"));
    expect_whole(other);
}

TEST_F(Travel, RelinkingOneFileFindsItsNeighboursAndCanBeUndone) {
    run("save {}", file("home/flat.json"));
    move("kit", "things");
    Sandbox other;
    other.run("load {}\nrecord {}", file("home/flat.json"), file("run.jsonl"));
    EXPECT_EQ(other.run("level")["missing"].size(), 3U);
    EXPECT_THAT(other.error_of("pack " + file("sent.zip")), HasSubstr("chest.obj"));
    EXPECT_THAT(other.error_of("relink chest.obj " + file("nowhere.obj")), HasSubstr("nowhere.obj"));
    EXPECT_EQ(other.run("relink chest.obj {}", file("things/models/chest.obj"))["objects"], 2);
    other.run("relink {} {}\nrestart", file("kit/set.sh3f"), file("things/set.sh3f"));
    expect_whole(other);
    EXPECT_EQ(other.position("c"), position("c"));
    other.run("save {}\nundo\nundo\nrecord off", file("home/flat.json"));
    EXPECT_EQ(other.run("level")["missing"].size(), 3U);
    EXPECT_EQ(other.run("load {}", file("home/flat.json"))["warnings"], Json::array());
    fs::remove_all(path("things"));
    EXPECT_EQ(other.run("replay {}\nseek", file("run.jsonl"))["differs"], Json());
}

TEST_F(Travel, AMissingRoomIsNamedAndAnotherFileStandsInForIt) {
    run("save {}", file("home/flat.json"));
    move("home/room.obj", "moved.obj");
    EXPECT_THAT(error_of("load " + file("home/flat.json")), HasSubstr("room.obj"));
    run("load {} room={}", file("home/flat.json"), file("moved.obj"));
    EXPECT_TRUE(has("a") && has("room"));
}

TEST_F(Travel, TheVersionBeforeTheLastSaveIsKept) {
    run("save {}", file("flat.json"));
    EXPECT_FALSE(fs::exists(path("flat.json.bak")));
    const std::string first = read_bytes(path("flat.json"));
    run("remove a\nsave {0}\nsave {0}", file("flat.json"));
    EXPECT_EQ(read_bytes(path("flat.json.bak")), first);
    run("remove b\nsave {}\nload {}", file("flat.json"), file("flat.json.bak"));
    EXPECT_TRUE(has("b") && !has("a"));
}

TEST_F(Travel, NoCommandWritesOverAFileThatItWasNotGiven) {
    const std::array others{"out/flat.mtl", "out/dots.png", "out/flat_dots.png", "out/flat.json.bak",
                            "out/flat.zip.bak"};
    for (const char* name : others) folder.write(name, "someone's own");
    for (const char* removed : {"b", "c"})
        run("export {}\nsave {}\npack {}\nremove {}", file("out/flat.obj"), file("out/flat.json"),
            file("out/flat.zip"), removed);
    for (const char* name : others) EXPECT_EQ(read_bytes(path(name)), "someone's own") << name;
    EXPECT_EQ(run("load {}", file("out/flat.obj"))["warnings"], Json::array());
    EXPECT_TRUE(std::ranges::any_of(world().room()->model->materials,
                                    [](const Material& each) { return each.texture != nullptr; }));
}

TEST_F(Travel, AnExtensionThatCannotBeWrittenIsRefused) {
    for (const auto& [verb, name] : {std::pair{"export", "x.gltf"},
                                     {"export", "x.FBX"},
                                     {"export", "x.json"},
                                     {"save", "x.obj"},
                                     {"save", "x.zip"},
                                     {"pack", "x.json"},
                                     {"record", "x.mp4"},
                                     {"screenshot", "x.jpg"}}) {
        EXPECT_THAT(error_of(fmt::format("{} {}", verb, file(name))), HasSubstr("end the name in")) << name;
        EXPECT_FALSE(fs::exists(path(name)));
    }
    run("save {}\nexport {}", file("x.level"), file("x.OBJ"));
}

}  // namespace
}  // namespace diorama::test
