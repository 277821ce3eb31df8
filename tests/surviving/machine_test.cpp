// A machine that lacks something gets one plain line, which says what to do.
#include <gmock/gmock.h>

#include "program/desktop.h"

namespace diorama::test {
namespace {

class PoorMachine : public Desktop {
protected:
    static void expect_failure(const Outcome& outcome, const char* cause, const char* remedy) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_THAT(outcome.errors, testing::AllOf(testing::HasSubstr(cause), testing::HasSubstr(remedy)));
    }

    /// A copy of the program with a copy of what it needs, but for one file or folder.
    Outcome run_without(const char* missing, Words arguments) const {
        const std::filesystem::path copy = folder.path() / "copy";
        std::filesystem::remove_all(copy);
        std::filesystem::create_directory(copy);
        for (const char* needed : {"assets", "shaders"})
            std::filesystem::copy(source_folder() / needed, copy / needed,
                                  std::filesystem::copy_options::recursive);
        std::filesystem::copy(diorama_with({}).front(), copy / "diorama");
        EXPECT_GT(std::filesystem::remove_all(copy / missing), 0U);
        arguments.insert(arguments.begin(), {copy / "diorama", "--headless", "--size", "16x16"});
        return Process(arguments).finish();
    }
};

TEST_F(PoorMachine, WithNoDisplay) {
    expect_failure(run_diorama({room}), "there is no display", "--headless --screenshot");
}

TEST_F(PoorMachine, WithOpenGlTooOld) {
    Environment old = environment();
    old["MESA_GL_VERSION_OVERRIDE"] = "2.1";
    if (Process({"sh", "-c", "glxinfo -B | grep -q '^OpenGL version string: [3-9]'"}, old).finish().status ==
        0)
        GTEST_SKIP() << "this driver cannot be made older";
    const std::string picture = folder.path() / "a.png";
    const Outcome window = Process(diorama_with({room, "--screenshot", picture}), old).finish();
    expect_failure(window, "no OpenGL 3.3", "apt install");
    expect_failure(run_diorama({room, "--headless", "--screenshot", picture}, "", old), "no OpenGL 3.3",
                   "apt install");
}

TEST_F(PoorMachine, WithAssetsMissing) {
    for (const char* missing : {"assets", "shaders", "assets/apartment", "assets/apartment/apartment.obj",
                                "assets/catalogue/catalogue.json", "shaders/surface.frag"}) {
        SCOPED_TRACE(missing);
        EXPECT_THAT(run_without(missing, {"--screenshot", folder.path() / "a.png"}).errors,
                    testing::AllOf(testing::HasSubstr(missing), testing::HasSubstr("Install Diorama again")));
    }
}

TEST_F(PoorMachine, WithAHomeThatCannotBeWrittenToItRunsAllTheSame) {
    // Under a file, which stops root too.
    Environment homeless = environment();
    homeless["XDG_CONFIG_HOME"] = room + "/config";
    const Outcome outcome =
        Process(diorama_with({room, "--size", "64x64", "--screenshot", folder.path() / "a.png"}), homeless)
            .finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, testing::HasSubstr("set XDG_CONFIG_HOME"));
}

}  // namespace
}  // namespace diorama::test
