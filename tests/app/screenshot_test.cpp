// Pictures from headless runs, judged by their pixels.
#include <set>

#include "formats/image_file.h"
#include "program/process.h"

namespace diorama::test {
namespace {

class Screenshot : public testing::Test {
protected:
    ScratchFolder folder;
    std::vector<Json> answers;

    Image take(Words arguments, std::string_view script) {
        const std::filesystem::path file = folder.path() / "picture.png";
        arguments.insert(arguments.end(), {"--headless", "--script", "-", "--screenshot", file});
        const Outcome outcome = run_diorama(arguments, script);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        answers = outcome.answers();
        for (const Json& answer : answers) EXPECT_EQ(answer["ok"], true) << answer;
        auto image = read_image(file);
        if (!image) throw std::runtime_error(image.error().message);
        return std::move(*image);
    }

    std::string room() const { return folder.write("room.obj", box_room_obj(6, 3, 6)); }
};

glm::ivec3 pixel_at(const Image& image, int x, int y) {
    const std::uint8_t* pixel = &image.rgba.at(4 * (y * image.width + x));
    return {pixel[0], pixel[1], pixel[2]};
}

bool is_mostly(glm::ivec3 color, int channel) {
    return color[channel] > 40 + std::max(color[(channel + 1) % 3], color[(channel + 2) % 3]);
}

TEST_F(Screenshot, ApartmentIsLitAndVariedAtTheDefaultSize) {
    const Image image = take({"--set", "render.quality=low"}, "");
    ASSERT_EQ(glm::ivec2(image.width, image.height), glm::ivec2(1280, 720));
    std::set<int> colors;
    double brightness = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        const glm::ivec3 color = pixel_at(image, i % image.width, i / image.width);
        colors.insert(color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16);
        brightness += (color.r + color.g + color.b) / 3.0 / (image.width * image.height);
    }
    EXPECT_GT(colors.size(), 100U);
    EXPECT_GT(brightness, 70);
    EXPECT_LT(brightness, 220);
}

TEST_F(Screenshot, BoxIsWhereTheLensAndTheSizePutIt) {
    // At 90 degrees and 2 m, 100 pixels span 4 m: the face lies from x = 125 to 150, and y = 12.5 to 37.5.
    const Image image = take({room(), "--size", "200x100"},
                             "clear\ncamera at=0,0,0 look=0,0,-1 fov=90\n"
                             "box red at=1.5,1,-2.0005 size=1,1,0.001 color=1,0,0\ncoverage red\n");
    ASSERT_EQ(glm::ivec2(image.width, image.height), glm::ivec2(200, 100));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const float outside = std::max(std::abs(x + 0.5F - 137.5F), std::abs(y + 0.5F - 25)) - 12.5F;
            if (std::abs(outside) < 2) continue;
            ASSERT_EQ(is_mostly(pixel_at(image, x, y), 0), outside < 0) << x << ", " << y;
        }
    }
    EXPECT_NEAR(answers.back()["pixels"].get<int>(), 25 * 25, 26);
}

TEST_F(Screenshot, OptionAndCommandGiveTheSamePicture) {
    const std::filesystem::path by_command = folder.path() / "by command.png";
    const Image image = take({room(), "--size", "160x90", "--mode", "all"},
                             fmt::format("step 20\nscreenshot {}\n", as_word(by_command.string())));
    const auto other = read_image(by_command);
    ASSERT_TRUE(other);
    EXPECT_TRUE(image.rgba == other->rgba);
}

TEST_F(Screenshot, PortalShowsWhatStandsBeforeItsPartner) {
    const std::string scene = "box green at=1,1.05,2 size=0.2,1,1 color=0,1,0\nmove hero at=-2,0,-2\n";
    const std::string portals =
        "portal blue from=0,1.05,0 dir=0,0,-1\nportal orange from=2,1.05,2 dir=1,0,0\nstep 60\n";
    const std::string camera = "camera at=0,1.05,-1 look=0,1.05,-3\n";
    const Words arguments{room(), "--size", "160x90", "--mode", "portals"};
    EXPECT_FALSE(is_mostly(pixel_at(take(arguments, scene + camera), 80, 45), 1));
    EXPECT_TRUE(is_mostly(pixel_at(take(arguments, scene + portals + camera), 80, 45), 1));
}

}  // namespace
}  // namespace diorama::test
