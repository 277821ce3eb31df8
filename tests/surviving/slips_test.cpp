// Slips in a file name destroy nothing, and what is saved opens again.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class Slips : public Sandbox, public testing::Test {
protected:
    ScratchFolder folder;

    std::string file(const std::filesystem::path& name) const {
        return as_word(path_text(folder.path() / name));
    }
};

TEST_F(Slips, ASceneIsNotSavedOverOtherJson) {
    for (const char* text :
         {R"({"format": "diorama-catalogue", "version": 1, "items": []})", R"({"name": "game"})"}) {
        const std::string other = folder.write("other.json", text);
        EXPECT_THAT(error_of("save " + file("other.json")), testing::HasSubstr("no scene"));
        EXPECT_EQ(read_bytes(other), text);
    }
}

TEST_F(Slips, AnExportLeavesTheRoomsMaterialsWhateverItsOwnNameBecomes) {
    const std::string materials = folder.write("flat_2.mtl", "newmtl mine\n");
    folder.write("room.obj", "mtllib flat_2.mtl\nusemtl mine\n" + box_room_obj(4, 2.5F, 3));
    run("load {}", file("room.obj"));
    run("export {}", file("flat#2.obj"));
    EXPECT_EQ(read_bytes(materials), "newmtl mine\n");
}

TEST_F(Slips, AnEmptyFileNameIsRefusedAndChangesNothing) {
    run("box a at=0,0,0 size=1,1,1");
    const Json before = run("hash");
    for (const std::string verb : {"load", "save", "export", "record", "replay"}) {
        EXPECT_THAT(error_of(verb + " \"\""), testing::HasSubstr("cannot be empty")) << verb;
        EXPECT_EQ(run("hash"), before) << verb;
    }
}

TEST_F(Slips, ARoomInAFolderOfAnyNameOpensAgainOrIsNotSaved) {
    const auto open_room_in = [&](const std::filesystem::path& name) {
        const std::filesystem::path link = folder.path() / "link";
        folder.write(name / "room.obj", box_room_obj(4, 2.5F, 3));
        std::filesystem::remove(link);
        std::filesystem::create_directory_symlink(name, link);
        run("load {}", file("link/room.obj"));
    };
    open_room_in("builtin:mine");
    run("save {0}\nload {0}", file("scene.json"));
    for (const char* name : {"back\\slash", "caf\xE9"}) {
        open_room_in(name);
        EXPECT_THAT(error_of("save " + file("scene.json")), testing::HasSubstr("rename it"));
    }
}

TEST_F(Slips, BodiesAtTheEndsOfTheirRangesStayFiniteAndOpenAgain) {
    const std::vector<std::string> bodies{
        "box {} at=0,0.6,0 size=1e-30,1e-30,1e-30 mass=1",
        "box {} at=0,0.6,0 size=1,1,1 mass=1e-30",
        "box {} at=0,0,0 size=4,1,4 spin=1e6,1e6,1e6",
        "box {} at=0,1,0 size=1,1,1 mass=1 vel=1e6,-1e6,1e6 spin=1e6,1e6,1e6",
        "box {} at=0,1,0 size=1e6,1e-6,1 mass=1e6 spin=1e6,0,1e6",
        "sphere {} at=0,0.6,0 radius=0.2 mass=1",
        "sphere {} at=0,0,0 radius=1e6 mass=1e6"};
    for (std::size_t first = 0; first < bodies.size(); ++first) {
        for (std::size_t second = first; second < bodies.size(); ++second) {
            SCOPED_TRACE(bodies[first] + '\n' + bodies[second]);
            run("clear\nbox floor at=0,-0.5,0 size=20,1,20\n{}\n{}\nstep 30",
                fmt::format(fmt::runtime(bodies[first]), "a"),
                fmt::format(fmt::runtime(bodies[second]), "b"));
            run("save {0}\nload {0}", file("scene.json"));
        }
    }
}

}  // namespace
}  // namespace diorama::test
