// Editing the GLSL while the program runs.
#include <sstream>

#include <gmock/gmock.h>

#include "app/headless_context.h"
#include "render/pictures.h"
#include "support/files.h"

namespace diorama::test {
namespace {

struct Shaders : testing::Test {
    Shaders() {
        std::filesystem::copy(source_folder() / "shaders", folder.path());
        own = make_renderer(folder.path(), false);
        add_box(frame, vec3(0), vec3(1), red);
    }

    std::string reload_error() const {
        const Status status = own->reload_shaders();
        return status ? "" : status.error().message;
    }
    bool draws_the_box() const { return has_hue(color_at(picture_of(frame, *own), frame, vec3(0)), red); }
    /// With an error on line 2, in only the variant that draws the box.
    void break_one_variant() const {
        folder.write(
            "surface.frag",
            "#if defined(LIT) && defined(METRE_GRID) && !defined(TEXTURED)\nfloat broken = ;\n#endif\n" +
                read_bytes(folder.path() / "surface.frag"));
    }

    ScratchFolder folder;
    std::unique_ptr<Renderer> own;
    Frame frame = frame_from(camera_at({0, 0, 3}, vec3(0)));
};

TEST_F(Shaders, ErrorNamesFileAndLineAndKeepsTheOldOnes) {
    folder.write("color.glsl", "\n\nfloat broken = ;\n");
    EXPECT_THAT(reload_error(), testing::HasSubstr("color.glsl:3: "));
    EXPECT_TRUE(draws_the_box());
}

TEST_F(Shaders, AReloadFindsAnErrorInEveryBranch) {
    int branches = 0;
    for (const auto& file : std::filesystem::directory_iterator(source_folder() / "shaders")) {
        const std::string name = file.path().filename().string();
        const std::string text = read_bytes(file.path());
        std::istringstream lines(text);
        std::string line;
        for (int number = 1; std::getline(lines, line); ++number) {
            if (!line.starts_with("#if") && !line.starts_with("#el")) continue;
            const auto end = static_cast<std::size_t>(lines.tellg());
            folder.write(name, text.substr(0, end) + "#error broken\n" + text.substr(end));
            EXPECT_THAT(reload_error(), testing::HasSubstr(fmt::format("{}:{}: ", name, number + 1)));
            ++branches;
        }
        folder.write(name, text);
    }
    EXPECT_GT(branches, 30);
    EXPECT_EQ(reload_error(), "");
    EXPECT_TRUE(draws_the_box());
}

TEST_F(Shaders, AReloadChecksEachVariantInUse) {
    frame.settings.metre_grid = true;
    ASSERT_TRUE(draws_the_box());
    break_one_variant();
    EXPECT_THAT(reload_error(), testing::HasSubstr("surface.frag:2: "));
    EXPECT_TRUE(draws_the_box());
}

TEST_F(Shaders, AVariantThatFailsLaterFailsEveryPictureThatNeedsIt) {
    break_one_variant();
    // It ignores OpenGL's errors, which a program that is not linked gives.
    const auto plain = Renderer::create(HeadlessContext::loader(), folder.path());
    ASSERT_TRUE(plain);
    for (const bool needs_it : {true, true, false}) {
        frame.settings.metre_grid = needs_it;
        (*plain)->draw(frame, picture_width, picture_height);
        const Status& status = (*plain)->status();
        ASSERT_EQ(!status, needs_it);
        if (needs_it) {
            EXPECT_THAT(status.error().message, testing::HasSubstr("surface.frag:2: "));
        }
    }
}

}  // namespace
}  // namespace diorama::test
