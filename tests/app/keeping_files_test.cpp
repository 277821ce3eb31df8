// A furnished room through its files: saved over and over, without a model, and exported.
#include <regex>

#include <gmock/gmock.h>

#include "core/words.h"
#include "program/process.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class FurnishedFiles : public testing::Test {
protected:
    FurnishedFiles() {
        folder.write("room.obj", box_room_obj(6, 3, 6));
        folder.write("my models/wedge.obj", wedge);
    }

    std::string file(std::string_view name) const { return as_word((folder.path() / name).string()); }
    std::string bytes(std::string_view name) const { return read_bytes(folder.path() / name); }

    /// The last answer. Every line must succeed.
    static Json run(const std::string& script) {
        const std::vector<Json> answers =
            run_diorama({"--headless", "--mode", "placement", "--script", "-"}, script + '\n').answers();
        for (const Json& answer : answers)
            EXPECT_TRUE(answer["ok"] == true && answer.value("placed", true)) << answer;
        return answers.empty() ? Json() : answers.back();
    }
    /// With a turned group, a textured item on a wall, a user's model, and a prop that is in motion.
    Json furnish_and(const std::string& script) const {
        return run(fmt::format(R"(load {}
            pick dining_set
            turn left
            place from=-1.1,2,0.3 dir=0,-1,0
            pick picture
            place picture from=0,1.5,0 dir=1,0,0
            pick {}
            turn right
            place mine from=1.7,2,1.3 dir=0,-1,0
            box crate at=1,1,-2 size=0.3,0.4,0.5 mass=2 vel=1,0,-3
            step 31
            flag room/ceiling shown off
            {})",
                               file("room.obj"), file("my models/wedge.obj"), script));
    }

    ScratchFolder folder;
    std::string wedge = "v 0 0 0\nv 0.6 0 0\nv 0 0 0.4\nv 0 0.5 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
};

TEST_F(FurnishedFiles, TwentyRoundsOfLoadAndSaveGiveTheSameBytes) {
    std::string script = "save " + file("0.json");
    for (int round = 1; round <= 20; ++round)
        script += fmt::format("\nload {}\nsave {}", file(fmt::format("{}.json", round - 1)),
                              file(fmt::format("{}.json", round)));
    furnish_and(script);
    EXPECT_THAT(bytes("0.json"), HasSubstr(R"("my models/wedge.obj")"));
    for (int round = 1; round <= 20; ++round)
        ASSERT_EQ(bytes(fmt::format("{}.json", round)), bytes("0.json")) << round;
}

TEST_F(FurnishedFiles, AMissingModelHasAStandInAndSurvivesTheNextSave) {
    const Json whole = furnish_and("save " + file("a.json") + "\nstate mine");
    std::filesystem::remove_all(folder.path() / "my models");
    EXPECT_THAT(run("load " + file("a.json"))["warnings"].dump(), HasSubstr("wedge.obj"));
    EXPECT_EQ(run(fmt::format("load {}\nsave {}\nstate mine", file("a.json"), file("b.json")))["pos"],
              whole["pos"]);
    EXPECT_EQ(bytes("b.json"), bytes("a.json"));

    folder.write("my models/wedge.obj", wedge);
    EXPECT_EQ(run("load " + file("b.json") + "\nstate mine")["bounds"], whole["bounds"]);
}

TEST_F(FurnishedFiles, AnExportOpensElsewhereWithItsTextures) {
    std::filesystem::create_directory(folder.path() / "out");
    const Json picture = furnish_and("export " + file("out/my flat.obj") + "\nstate picture");
    std::filesystem::rename(folder.path() / "out", folder.path() / "moved");
    const std::string load = "load " + file("moved/my flat.obj");
    EXPECT_EQ(run(load)["warnings"], Json::array());
    const Json exported = run(load + "\nstate room/picture");
    for (const char* corner : {"min", "max"}) {
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_NEAR(exported["bounds"][corner][axis].get<double>(),
                        picture["bounds"][corner][axis].get<double>(), 1e-4);
    }

    Outcome assimp;
    try {
        assimp = Process({"assimp", "info", (folder.path() / "moved/my flat.obj").string()}).finish();
    } catch (const std::system_error&) {
        GTEST_SKIP() << "assimp-utils is not installed";
    }
    ASSERT_EQ(assimp.status, 0) << assimp.output;
    const std::regex texture(R"('([^'\n]+\.(png|jpg))')");
    int textures = 0;
    for (std::sregex_iterator match(assimp.output.begin(), assimp.output.end(), texture), end; match != end;
         ++match) {
        EXPECT_TRUE(std::filesystem::is_regular_file(folder.path() / "moved" / match->str(1)))
            << match->str(1);
        ++textures;
    }
    EXPECT_GE(textures, 2) << assimp.output;
}

}  // namespace
}  // namespace diorama::test
