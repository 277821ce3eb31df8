// What a headless tour writes. Pillow, which shares no code with giflib, reads the films back.
#include <gmock/gmock.h>

#include "app/tour/gif_file.h"
#include "formats/image_file.h"
#include "program/process.h"

namespace diorama::test {
namespace {

/// Two ramps, with a white square at `square_x`.
Image ramps_with_square(int square_x) {
    Image image{64, 48};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const bool white = y < 8 && x >= square_x && x < square_x + 8;
            const glm::u8vec3 color = white ? glm::ivec3(255) : glm::ivec3(3 * x, 4 * y, 90);
            image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, 255});
        }
    }
    return image;
}

TEST(GifFiles, EveryFrameComesBackNearlyAsItWas) {
    if (Process({"sh", "-c", "/usr/bin/python3 -c 'import PIL'"}).finish().status != 0)
        GTEST_SKIP() << "no Pillow";
    const std::vector<GifShot> shots{
        {5, {ramps_with_square(0), ramps_with_square(20), ramps_with_square(23)}},
        {10, {ramps_with_square(50)}}};
    const auto bytes = encode_gif(shots);
    ASSERT_TRUE(bytes);
    const ScratchFolder folder;
    const Outcome read =
        Process({"/usr/bin/python3", "-c",
                 "import sys\nfrom PIL import Image, ImageSequence\n"
                 "for i, frame in enumerate(ImageSequence.Iterator(Image.open(sys.argv[1]))):\n"
                 "    print(frame.info['duration'])\n"
                 "    frame.convert('RGB').save(f'{sys.argv[1]}{i}.png')",
                 folder.write("film", *bytes)})
            .finish();
    EXPECT_EQ(read.output, "50\n50\n50\n100\n") << read.errors;
    int index = 0;
    for (const GifShot& shot : shots) {
        for (const Image& frame : shot.frames) {
            const auto back = read_image(folder.path() / fmt::format("film{}.png", index++));
            ASSERT_TRUE(back);
            const auto near = [](int a, int b) { return std::abs(a - b) <= 10; };
            EXPECT_TRUE(std::ranges::equal(back->rgba, frame.rgba, near)) << index;
        }
    }
}

TEST(GifFiles, AFilmOfFewerColoursThanThePaletteKeepsThem) {
    for (const int side : {1, 40}) {
        Image frame{side, side};
        for (int i = 0; i < side * side; ++i) {
            const std::uint8_t red = i % 2 == 0 ? 201 : 3;
            frame.rgba.insert(frame.rgba.end(), {red, 77, 13, 255});
        }
        const std::vector<GifShot> shots{{5, {frame, frame}}};
        const auto bytes = encode_gif(shots);
        ASSERT_TRUE(bytes);
        EXPECT_EQ(decode_image(*bytes, "film.gif")->rgba, frame.rgba);
    }
}

TEST(GifFiles, TheSameFramesGiveTheSameFile) {
    const std::vector<GifShot> shots{{5, {ramps_with_square(0)}}};
    EXPECT_EQ(*encode_gif(shots), *encode_gif(shots));
}

TEST(GifFiles, NoFramesOrUnequalOnesAreRefused) {
    EXPECT_FALSE(encode_gif({}));
    EXPECT_FALSE(encode_gif(std::vector<GifShot>{{5, {ramps_with_square(0), Image{1, 1, {0, 0, 0, 255}}}}}));
}

TEST(HeadlessTour, WritesEveryPictureOfTheManualThatNeedsNoWindowOrAudit) {
    const ScratchFolder folder;
    Words command{"sh", "-c", R"(cd "$0" && exec "$@")", folder.path()};
    for (const std::string& word : diorama_with({"--headless", "--tour", "--size", "64x36"}))
        command.push_back(word);
    const Outcome outcome = Process(command, {{"DISPLAY", ""}}).finish();
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    std::vector<std::string> written{"window.png", "compare.png", "audit-map.png"};
    for (const Json& answer : outcome.answers()) {
        const auto image = read_image(folder.path() / written.emplace_back(answer["picture"]));
        ASSERT_TRUE(image) << answer;
        EXPECT_EQ(image->width, 64);
    }
    std::vector<std::string> kept;
    std::uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "docs" / "pictures")) {
        kept.push_back(entry.path().filename());
        bytes += entry.file_size();
    }
    EXPECT_THAT(kept, testing::IsSupersetOf(written));
    EXPECT_LT(bytes, 5'000'000);
}

TEST(HeadlessTour, TakesNoRoom) {
    const Outcome outcome = run_diorama({"room.obj", "--headless", "--tour"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, testing::HasSubstr("apartment"));
}

}  // namespace
}  // namespace diorama::test
