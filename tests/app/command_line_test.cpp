// The executable as scripts see it: arguments, answers, exit statuses and the two streams.
#include <gmock/gmock.h>

#include "program/process.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class CommandLine : public testing::Test {
protected:
    ScratchFolder folder;
    std::string room = folder.write("room.obj", box_room_obj(4, 2.5F, 3));

    Outcome headless(Words arguments, std::string_view input, const Environment& environment = {}) const {
        arguments.insert(arguments.begin(), {room, "--headless", "--script", "-"});
        return run_diorama(arguments, input, environment);
    }
};

TEST_F(CommandLine, HelpAndVersionGoToStandardOutput) {
    const Outcome help = run_diorama({"--help"});
    EXPECT_EQ(help.status, 0);
    for (const char* word : {"--mode", "--set", "--unit", "--up", "--size", "--headless", "--script",
                             "--screenshot", "--record", "--replay", "inspect"}) {
        EXPECT_THAT(help.output, HasSubstr(word));
    }
    const Outcome version = run_diorama({"--version"});
    EXPECT_EQ(version.status, 0);
    EXPECT_THAT(version.output, testing::MatchesRegex("diorama [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(CommandLine, BadUsageEndsWithTwoAndSaysWhy) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--haedless"}, "did you mean '--headless'"},
        {{"--mode", "follow,protals"}, "did you mean 'portals'"},
        {{"--mode"}, "--mode"},
        {{"--mode", ""}, "--mode"},
        {{"--set", "follow.distanse=2"}, "did you mean 'follow.distance'"},
        {{"--set", "follow.distance"}, "KEY=VALUE"},
        {{"--set", "follow.distance=far"}, "not a number"},
        {{"--set", "portal.depth=33"}, "32"},
        {{"--unit", "yards"}, "not a unit"},
        {{"--unit", "0"}, "not a unit"},
        {{"--up", "w"}, "not an axis"},
        {{"--size", "640"}, "WIDTHxHEIGHT"},
        {{"--size", "0x10"}, "WIDTHxHEIGHT"},
        {{"--size", "99999999999x10"}, "WIDTHxHEIGHT"},
        {{"a.obj", "b.obj"}, "only one file"},
        {{"inspect"}, "FILE"},
        {{"inspect", room, "--jsno"}, "did you mean '--json'"}};
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = run_diorama(arguments);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
        EXPECT_EQ(outcome.output, "");
    }
}

TEST_F(CommandLine, BadFileEndsWithOneAndItsLine) {
    const std::string broken = folder.write("broken.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    const std::string missing = folder.path() / "missing";
    const std::vector<std::pair<Words, std::string>> cases{
        {{broken, "--headless"}, broken + ":4: "},
        {{"inspect", broken, "--json"}, broken + ":4: "},
        {{missing, "--headless"}, missing + ": "},
        {{room, "--headless", "--script", missing}, missing + ": "},
        {{room, "--headless", "--size", "8x8", "--screenshot", missing + "/a.png"}, missing + "/a.png: "}};
    for (const auto& [arguments, place] : cases) {
        const Outcome outcome = run_diorama(arguments);
        EXPECT_EQ(outcome.status, 1) << testing::PrintToString(arguments);
        EXPECT_THAT(outcome.errors, StartsWith(place));
        EXPECT_EQ(outcome.output, "");
    }
}

TEST_F(CommandLine, WindowWithNoDisplayPointsToHeadless) {
#ifdef __APPLE__
    GTEST_SKIP() << "there is always a display";
#endif
    const Outcome outcome = run_diorama({room});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("--headless"));
}

TEST_F(CommandLine, InspectAppliesUnitAndUpAxis) {
    folder.write("paint.mtl", "newmtl paint\nKd 1 0 0\nd 0.5\nmap_Kd gone.png\nnewmtl unused\nKd 0 1 0\n");
    const std::string file =
        folder.write("z.obj", "mtllib paint.mtl\nusemtl paint\n" + box_room_obj(400, 300, 250));
    const Outcome outcome = run_diorama({"inspect", file, "--json", "--unit", "cm", "--up", "z"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    ASSERT_EQ(outcome.answers().size(), 1U);
    Json answer = outcome.answers().front();
    EXPECT_EQ(answer["triangles"], 12);
    EXPECT_NEAR(answer["area"].get<double>(), 2 * (4 * 3 + 4 * 2.5 + 3 * 2.5), 1e-4);
    EXPECT_EQ(answer["size"], Json::parse("[4, 2.5, 3]"));
    EXPECT_EQ(answer["unit"], 0.01);
    EXPECT_EQ(answer["up"], "z");
    EXPECT_EQ(answer["parts"], 6);
    EXPECT_EQ(
        answer["materials"],
        Json::parse(
            R"([{"name": "paint", "color": [1, 0, 0], "opacity": 0.5, "roughness": 1, "metallic": 0, "texture": null}])"));
    EXPECT_THAT(answer["warnings"].dump(), HasSubstr("gone.png"));
    EXPECT_THAT(outcome.errors, HasSubstr("gone.png"));
    EXPECT_THAT(run_diorama({"inspect", room}).output, HasSubstr("4.00 x 3.00 m, 2.50 m high"));
}

TEST_F(CommandLine, EachCommandIsAnsweredAtOnceAndAFailureEndsNothing) {
    Process program(diorama_with({room, "--headless", "--script", "-"}));
    EXPECT_EQ(program.ask("\n  # neither line is answered\nstep 60"),
              Json::parse(R"({"ok": true, "tick": 60})"));
    Json failure = program.ask("stpe");
    EXPECT_EQ(failure["ok"], false);
    EXPECT_THAT(failure["error"].get<std::string>(), HasSubstr("did you mean 'step'"));
    EXPECT_EQ(program.ask("state \"\xFF\x01%s{}")["ok"], false);
    EXPECT_EQ(program.ask("step\r")["tick"], 61);
    program.write("step");
    const Outcome outcome = program.finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.output, "{\"ok\":true,\"tick\":62}\n");
}

TEST_F(CommandLine, ScriptFileEndsAtItsFirstFailure) {
    const std::string script = folder.write("script.txt", "\xEF\xBB\xBFstep\r\n\r\nstate nobody\r\nstep\r\n");
    const std::filesystem::path picture = folder.path() / "never.png";
    const Outcome outcome = run_diorama({room, "--headless", "--script", script, "--screenshot", picture});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, StartsWith(script + ":3: "));
    ASSERT_EQ(outcome.answers().size(), 2U);
    EXPECT_EQ(outcome.answers()[1]["ok"], false);
    EXPECT_FALSE(exists(picture));
}

TEST_F(CommandLine, ScriptFileMayBeAPipe) {
    EXPECT_EQ(run_diorama({room, "--headless", "--script", "/dev/stdin"}, "step 2\n").output,
              "{\"ok\":true,\"tick\":2}\n");
}

TEST_F(CommandLine, ScriptFileMayBeADeviceAndTheLastOfAnOptionCounts) {
    const Outcome outcome =
        run_diorama({room, "--headless", "--script", "missing.txt", "--script", "/dev/null"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

TEST_F(CommandLine, SeedTakesAnyThirtyTwoBits) {
    EXPECT_EQ(
        run_diorama({"audit", room, "--seconds", "0.05", "--size", "32x18", "--seed", "4294967295"}).status,
        0);
    EXPECT_EQ(run_diorama({"audit", room, "--seed", "4294967296"}).status, 2);
}

TEST_F(CommandLine, NoOutputReplacesARoomOrASceneWithAnotherKindOfFile) {
    const std::string other = folder.write("other.OBJ", box_room_obj(5, 3, 5));
    const std::string scene = folder.path() / "kept.scene";
    ASSERT_EQ(headless({}, "save " + as_word(scene)).answers().at(0)["ok"], true);
    const auto sizes = [&] {
        return std::array{std::filesystem::file_size(room), std::filesystem::file_size(other),
                          std::filesystem::file_size(scene)};
    };
    const auto before = sizes();

    // The slip of leaving the picture's name out.
    for (const Words& arguments :
         {Words{"--headless", "--screenshot", other}, Words{"audit", "--map", scene}}) {
        const Outcome outcome = run_diorama(arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, StartsWith(arguments.back() + ": this would write over"));
    }
    for (const std::string& line :
         {"screenshot " + as_word(room), "save " + as_word(other), "export " + as_word(scene)})
        EXPECT_EQ(headless({}, line).answers().at(0)["ok"], false) << line;
    EXPECT_EQ(sizes(), before);
    for (const std::string& line : {"save " + as_word(scene), "export " + as_word(other)})
        EXPECT_EQ(headless({}, line).answers().at(0)["ok"], true) << line;
}

TEST_F(CommandLine, HeadlessStartsWithTheModesThatAreAskedFor) {
    const auto modes_on = [&](const Words& arguments) {
        std::string on;
        for (const Json& answer :
             headless(arguments, "keep room fit=off\npreset indoor\npick stool\nportal close\n").answers()) {
            on += answer["ok"] == true ? '1' : '0';
        }
        return on;
    };
    EXPECT_EQ(modes_on({}), "0000");
    EXPECT_EQ(modes_on({"--mode", "visibility,portals"}), "1001");
    EXPECT_EQ(modes_on({"--mode=follow", "--mode", "placement"}), "0110");
    EXPECT_EQ(modes_on({"--mode", "all"}), "1111");
}

TEST_F(CommandLine, UnitAndParametersComeBeforeTheScript) {
    const auto answers =
        headless({"--unit", "2", "--up", "y", "--set", "physics.gravity=1", "--set", "physics.gravity=3"},
                 "get physics.gravity\nstate room\n")
            .answers();
    ASSERT_EQ(answers.size(), 2U);
    EXPECT_EQ(answers[0]["value"], 3);
    EXPECT_EQ(answers[1]["bounds"]["max"], Json::parse("[4, 5, 3]"));
}

TEST_F(CommandLine, WarningsOfALoadStayOffStandardOutput) {
    const std::string file =
        folder.write("lone.obj", "mtllib gone.mtl\nusemtl paint\n" + box_room_obj(4, 2.5F, 3));
    const Outcome outcome = headless({}, fmt::format("load {}\n", as_word(file)));
    EXPECT_EQ(outcome.answers().size(), 1U);
    EXPECT_THAT(outcome.errors, HasSubstr("gone.mtl"));
}

TEST_F(CommandLine, HeadlessLeavesSavedSettingsAlone) {
    const std::string saved =
        R"({"format": "diorama-settings", "version": 1, "parameters": {"physics.gravity": "2"}})";
    const auto file = folder.write("diorama/settings.json", saved);
    const auto answers =
        headless({}, "get physics.gravity\nset place.grid 1\n", {{"XDG_CONFIG_HOME", folder.path()}})
            .answers();
    EXPECT_EQ(answers.at(0)["value"], 9.81);
    EXPECT_EQ(read_bytes(file), saved);
}

TEST_F(CommandLine, OpenGlIsNeededOnlyForPixels) {
    const Environment no_driver{{"__EGL_VENDOR_LIBRARY_FILENAMES", folder.path() / "none.json"}};
    const Outcome outcome = headless({"--mode", "all"}, "step 5\nvisible room\nrender\nstep\n", no_driver);
    EXPECT_EQ(outcome.status, 0);
    const auto answers = outcome.answers();
    ASSERT_EQ(answers.size(), 4U);
    EXPECT_EQ(answers[1]["ok"], true);
    EXPECT_EQ(answers[3]["tick"], 6);
    if (Process({"sh", "-c", "eglinfo | grep -q 'EGL vendor string'"}, no_driver).finish().status == 0)
        GTEST_SKIP() << "this system's OpenGL cannot be taken away";
    EXPECT_EQ(answers[2]["ok"], false);
    EXPECT_EQ(headless({"--screenshot", folder.path() / "a.png"}, "", no_driver).status, 1);
}

}  // namespace
}  // namespace diorama::test
