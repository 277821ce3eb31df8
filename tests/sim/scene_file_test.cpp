#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class SceneFiles : public testing::Test, public Sandbox {
protected:
    SceneFiles() { std::filesystem::copy(source_folder() / "tests/sim/samples", folder.path()); }

    std::string file(std::string_view name) const { return as_word((folder.path() / name).string()); }
    std::string bytes(std::string_view name) const { return read_bytes(folder.path() / name); }

    ScratchFolder folder;
};

TEST_F(SceneFiles, TheSampleOfVersionOneOpensWhole) {
    EXPECT_TRUE(run("mode portals on\nload {}", file("scene-v1.json"))["warnings"].empty());
    EXPECT_EQ(vec3_of(state("room")["bounds"]["max"]), vec3(3, 3, 2));
    EXPECT_EQ(state("room/door")["flags"]["solid"], false);
    EXPECT_EQ(state("knob")["parent"], "crate");
    EXPECT_EQ(velocity("crate"), vec3(1, 0, 0));
    EXPECT_EQ(state("crate")["mass"], 4);
    EXPECT_EQ(world().find("seat")->item, "stool");
    EXPECT_EQ(position("hero"), vec3(1, 0, 1));
    EXPECT_EQ(run("ray from=1,1.5,0 dir=0,0,-1")["portals"], 1);
}

TEST_F(SceneFiles, SavingWhatWasLoadedGivesTheSameBytesAndTheSameWorld) {
    run("mode portals on\nload {}\nstep 20\nremove room/door\ngroup pair crate seat\nsave {}",
        file("scene-v1.json"), file("a.json"));
    const Json crate = state("crate");
    run("clear\nload {}\nsave {}", file("a.json"), file("b.json"));
    EXPECT_EQ(bytes("a.json"), bytes("b.json"));
    EXPECT_EQ(state("crate"), crate);
    EXPECT_EQ(world().find("room/door"), nullptr);
}

TEST_F(SceneFiles, AFolderCanBeMovedWhole) {
    run("load {}\nsave {}", file("room.obj"), file("a.json"));
    const ScratchFolder elsewhere;
    std::filesystem::rename(folder.path(), elsewhere.path() / "moved");
    load(elsewhere.path() / "moved/a.json");
    EXPECT_NE(world().find("room/door"), nullptr);
}

TEST_F(SceneFiles, OpensAsEditorsSaveIt) {
    const Json clean = run("load {}\nhash", file("scene-v1.json"));
    std::string crlf;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : bytes("scene-v1.json")) {
        crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
        utf16 += {letter, '\0'};
    }
    for (const std::string& text : {"\xEF\xBB\xBF" + crlf, utf16}) {
        folder.write("edited.json", text);
        EXPECT_EQ(run("load {}\nhash", file("edited.json")), clean);
    }
}

TEST_F(SceneFiles, ABadFileNamesItsLineAndLosesNothing) {
    const Json before = run("load {}\nhash", file("scene-v1.json"));
    const std::string head = "{\"format\": \"diorama-scene\", \"version\": 1,\n\"objects\": [\n";
    const std::vector<std::pair<std::string, std::string>> faults{
        {head + R"({"name": "a", "kind": "box" "size": [1, 1, 1]}]})", "bad.json:3: "},
        {head + R"({"name": "a", "kind": "box", "size": [1, -1, 1]}]})", "bad.json:3: objects[0].size"},
        {head + R"({"name": "a", "kind": "cube"}]})", "bad.json:3: objects[0].kind"},
        {head + R"({"name": "a", "kind": "group", "parent": "a"}]})", "loop"},
        {head + R"({"name": "a", "kind": "group", "colour": [1, 1, 1]}]})", "did you mean 'color'"},
        {head + std::string(100'000, '['), "bad.json:3: "},
        {R"({"format": "diorama-scene", "version": 3})", "newer"},
        {R"({"format": "diorama-scene", "version": 1, "room": {"file": "gone.obj"}})", "gone.obj"},
        {R"({"format": "diorama-scene", "version": 1, "modes": {"portals": {"blue": 3}}})", "modes.portals"}};
    for (const auto& [text, cause] : faults) {
        folder.write("bad.json", text);
        EXPECT_THAT(error_of("load " + file("bad.json")), HasSubstr(cause));
        EXPECT_EQ(run("hash"), before);
    }
}

TEST_F(SceneFiles, NeverWritesOverItsOwnRoom) {
    const std::string room = bytes("room.obj");
    run("load {}", file("room.obj"));
    EXPECT_THAT(error_of("save " + file("room.obj")), HasSubstr("another name"));
    EXPECT_THAT(error_of("export " + file("room.obj")), HasSubstr("another name"));
    EXPECT_EQ(bytes("room.obj"), room);
}

TEST_F(SceneFiles, AnExportOpensWithTheSameExtent) {
    run("load {}\nbox tower at=0,3,0 size=1,4,1\nexport {}", file("scene-v1.json"), file("out.obj"));
    run("load {} unit=m up=y", file("out.obj"));
    EXPECT_EQ(vec3_of(state("room")["bounds"]["max"]), vec3(3, 5, 2));
    EXPECT_NE(world().find("room/seat"), nullptr);
}

TEST_F(SceneFiles, AChangedRoomGoesUnderTheSameScene) {
    run("load {}\nmove crate at=0,2,0", file("scene-v1.json"));
    folder.write("room.obj", bytes("room.obj") + "o shelf\nv 0 100 0\nv 50 100 0\nv 0 100 50\nf -1 -2 -3\n");
    ASSERT_TRUE(session.replace_room(*load_room(folder.path() / "room.obj", {0.01, UpAxis::y})));
    EXPECT_NE(world().find("room/shelf"), nullptr);
    EXPECT_EQ(position("crate"), vec3(0, 2, 0));
    EXPECT_EQ(state("room/door")["flags"]["solid"], false);
}

}  // namespace
}  // namespace diorama::test
