// What only a GPU does by default: MSAA, the driver's mipmaps and anisotropic filtering.
#include "render/pictures.h"
#include "support/files.h"

namespace diorama::test {
namespace {

struct AsOnAGpu : testing::Test {
    AsOnAGpu() {
        frame.settings.quality = Quality::medium;
        frame.settings.shadows = false;
    }

    /// Unlit. `color_of` is given each texel's place.
    static Material pictured(int side, const std::function<vec3(glm::ivec2)>& color_of, bool nearest) {
        Image image{side, side};
        for (int i = 0; i < side * side; ++i) {
            const vec4 color(color_of({i % side, i / side}), 1);
            for (int c = 0; c < 4; ++c) image.rgba.push_back(static_cast<std::uint8_t>(color[c] * 255));
        }
        const auto texture = std::make_shared<Texture>();
        texture->image = std::move(image);
        texture->nearest = nearest;
        return {.color = vec3(1), .texture = texture, .unlit = true};
    }

    std::unique_ptr<Renderer> gpu = make_renderer(source_folder() / "shaders", true);
    /// Square on to the plane z = 0, at 20 pixels a metre.
    Frame frame = frame_from(camera_at({0, 0, 10}, vec3(0), {.ortho_half_height = 2.25F}));
};

TEST_F(AsOnAGpu, AnEdgeIsBlendedByItsCoverage) {
    // The box's right edge halves a column of pixels.
    add_unlit_box(frame, {-1 + 0.025F, 0, 0}, vec3(2), red);
    add_unlit_box(frame, {0, 0, -3}, {9, 9, 1}, blue);
    const Image image = picture_of(frame, *gpu);
    const auto at = [&](int x) { return pixel(image, picture_width / 2 + x, picture_height / 2); };
    EXPECT_TRUE(close_to(at(0), (at(-1) + at(1)) / 2.0F, 0.01F));
    EXPECT_TRUE(has_hue(at(-1), red) && has_hue(at(1), blue));
}

TEST_F(AsOnAGpu, AnEdgeShowsNothingOfTheNextTileInAnAtlas) {
    const auto tile = [](glm::ivec2 texel) { return texel == glm::ivec2(1) ? red : green; };
    Model model = cube_of(pictured(3, tile, true));
    // The face is 40 pixels wide. It keeps 0.56 of a pixel inside its tile: the filter reaches 0.55.
    for (vec2& uv : model.uvs) uv = 0.5F + (uv - 0.5F) * (40 / 41.12F) / 3.0F;
    add_model(frame, model, vec3(0), vec3(2)).pose.rotation = yaw_pitch_roll(0, 0, 0.1F);
    add_unlit_box(frame, {0, 0, -3}, {9, 9, 1}, blue);
    // MSAA without anisotropy: llvmpipe's anisotropic filter blends neighbouring texels even from close up.
    const Image image = picture_of(frame, *make_renderer(source_folder() / "shaders", false));
    const float most_green = std::max(color_at(image, frame, vec3(0)).g, color_at(image, frame, {3, 0, 0}).g);
    EXPECT_GT(count_hue(image, red), 1500);
    EXPECT_EQ(count_pixels(image, [&](vec3 color) { return color.g > most_green + 0.01F; }), 0);
}

TEST_F(AsOnAGpu, ASliverHasNoColourBeyondThoseOfItsCorners) {
    Model model = cube_of({.color = vec3(1), .unlit = true});
    for (const vec3 position : model.positions) model.colors.emplace_back(position.x < 0 ? 0.4F : 0.8F, 0, 0);
    add_unlit_box(frame, {0, 0, -3}, {9, 9, 1}, vec3(0));
    add_model(frame, model, {2, 0, 0}, {2, 2, 0.01F});
    // An eighth of a pixel wide, so that it covers at most one sample of a pixel's four.
    add_model(frame, model, {-2, 0, 0}, {0.00625F, 4, 0.01F}).pose.rotation = yaw_pitch_roll(0, 0, 0.1F);
    const Image image = picture_of(frame, *gpu);
    const float behind = color_at(image, frame, vec3(0)).r;
    const float brightest_corner = color_at(image, frame, {2.98F, 0, 0}).r;
    float brightest = 0;
    for (int i = 0; i < picture_height * picture_width / 2; ++i)
        brightest = std::max(brightest, pixel(image, i % (picture_width / 2), i / (picture_width / 2)).r);
    EXPECT_GT(brightest, behind + 0.05F);
    EXPECT_LT(brightest, behind + (brightest_corner - behind) / 4 + 0.01F);
}

TEST_F(AsOnAGpu, MipmapsAverageAFinePatternAndASlantKeepsItsStripes) {
    // Stripes 8 texels wide, crossed by a pattern of single texels.
    const auto stripes = [](glm::ivec2 texel) { return vec3(texel.x / 8 % 2, texel.y % 2, 0); };
    // On screen, a stripe is 8 pixels wide and a pixel is 16 texels high.
    add_model(frame, cube_of(pictured(160, stripes, false)), vec3(0), {8, 0.5F, 0.01F});
    const Image image = picture_of(frame, *gpu);
    const auto at = [&](int x) { return pixel(image, x, picture_height / 2); };
    for (int x = 20; x < 140; x += 16) {
        EXPECT_GT(at(x + 8).r - at(x).r, 0.5F) << "the stripes are blurred";
        EXPECT_NEAR(at(x).g, 0.5F, 0.08F);
    }
}

}  // namespace
}  // namespace diorama::test
