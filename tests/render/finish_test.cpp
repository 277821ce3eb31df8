// What imported materials and lights add to the picture.
#include <set>

#include "formats/model_file.h"
#include "render/pictures.h"

namespace diorama::test {
namespace {

TexturePtr row_of(std::initializer_list<glm::u8vec4> pixels, bool nearest = false) {
    Image image{static_cast<int>(pixels.size()), 1};
    Texture texture{.nearest = nearest};
    for (const glm::u8vec4 color : pixels) {
        image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
        texture.has_alpha |= color.a < 255;
    }
    texture.image = std::move(image);
    return std::make_shared<const Texture>(std::move(texture));
}

/// The front of a slab 4 m wide at z = 0, with the sun before it and this far to the right.
Frame slab_frame(const Material& material, Quality quality, float sun_degrees = 0) {
    Frame frame = frame_from(camera_at({0, 0, 10}, vec3(0), {.ortho_half_height = 2.25F}));
    frame.settings = {.quality = quality,
                      .shadows = false,
                      .sun_azimuth_degrees = 180 + sun_degrees,
                      .sun_elevation_degrees = 5};
    add_model(frame, cube_of(material), {0, 0, -0.05F}, {4, 4, 0.1F});
    return frame;
}

vec3 middle_of(const Frame& frame) {
    return color_at(picture_of(frame), frame, vec3(0));
}

TEST(Finish, ANormalMapLeansTowardPlusUAndPlusV) {
    const auto lit = [](glm::u8vec4 normal, Quality quality, float sun_right, float sun_up = 5) {
        Frame frame = slab_frame({.color = vec3(0.4F), .normal_map = row_of({normal})}, quality, sun_right);
        frame.settings.sun_elevation_degrees = sun_up;
        return brightness(middle_of(frame));
    };
    constexpr glm::u8vec4 flat{128, 128, 255, 255};
    constexpr glm::u8vec4 right{218, 128, 218, 255};
    EXPECT_GT(lit(right, Quality::medium, 70), lit(flat, Quality::medium, 70) + 0.04);
    EXPECT_LT(lit(right, Quality::medium, -70), lit(flat, Quality::medium, -70) - 0.02);
    EXPECT_GT(lit({128, 218, 218, 255}, Quality::high, 0, 70), lit(flat, Quality::high, 0, 70) + 0.04);
    EXPECT_EQ(lit(right, Quality::low, 70), lit(flat, Quality::low, 70));
}

TEST(Finish, GlossMirrorsTheSunAndMetalColoursIt) {
    const auto seen = [](float roughness, float metallic, float sun_degrees) {
        return middle_of(slab_frame({.color = {0.5F, 0, 0}, .roughness = roughness, .metallic = metallic},
                                    Quality::medium, sun_degrees));
    };
    EXPECT_GT(seen(0.3F, 0, 0).g, seen(1, 0, 0).g + 0.3);
    EXPECT_LT(seen(0.3F, 0, 60).g, seen(1, 0, 60).g + 0.2);
    EXPECT_GT(seen(0.3F, 1, 0).r, seen(1, 1, 0).r + 0.2);
    EXPECT_LT(seen(0.3F, 1, 0).g, 0.05);

    const Material mapped{
        .color = {0.5F, 0, 0}, .metallic = 1, .roughness_metal_map = row_of({{0, 77, 0, 255}})};
    EXPECT_TRUE(close_to(middle_of(slab_frame(mapped, Quality::medium)), seen(0.3F, 0, 0), 0.02F));
}

TEST(Finish, AnUnlitMaterialShowsItsColourInAnyLight) {
    for (const float sun : {0.0F, 180.0F})
        EXPECT_TRUE(
            close_to(middle_of(slab_frame({.color = {0.2F, 0.5F, 0.7F}, .unlit = true}, Quality::low, sun)),
                     {0.2F, 0.5F, 0.7F}, 0.01F));
}

TEST(Finish, AnEmissionMapGlowsOnlyWhereItIsBright) {
    const Frame frame = slab_frame(
        {.color = vec3(0), .emission = green, .emission_map = row_of({{0, 0, 0, 255}, {255, 255, 255, 255}})},
        Quality::low);
    const Image image = picture_of(frame);
    EXPECT_LT(color_at(image, frame, {-1, 0, 0}).g, 0.3);
    EXPECT_GT(color_at(image, frame, {1, 0, 0}).g, 0.85);
}

TEST(Finish, TheAlphaModeSaysWhatATexturesAlphaDoes) {
    const auto shown = [](AlphaMode mode, float cutoff) {
        const Frame frame = slab_frame(
            {.texture = row_of({{255, 255, 255, 100}}), .alpha_mode = mode, .alpha_cutoff = cutoff},
            Quality::low);
        return coverage_of(frame, frame.items[0].object).pixels;
    };
    EXPECT_EQ(shown(AlphaMode::opaque, 0.5F), 80 * 80);
    EXPECT_EQ(shown(AlphaMode::mask, 0.3F), 80 * 80);
    EXPECT_EQ(shown(AlphaMode::mask, 0.5F), 0);
}

TEST(Finish, PixelArtStaysCrispAndAGradientSmooth) {
    const auto shades_of = [](const TexturePtr& texture, Quality quality) {
        const Image image =
            picture_of(slab_frame({.color = vec3(1), .texture = texture, .unlit = true}, quality));
        std::set<float> shades;
        for (int x = 43; x < 117; ++x) shades.insert(pixel(image, x, 45).r);
        return shades.size();
    };
    for (const Quality quality : {Quality::low, Quality::medium}) {
        EXPECT_LE(shades_of(row_of({{0, 0, 0, 255}, {200, 0, 0, 255}}), quality), 4U);
        const std::initializer_list<glm::u8vec4> ramp{
            {100, 0, 0, 255}, {105, 0, 0, 255}, {110, 0, 0, 255}, {115, 0, 0, 255}};
        EXPECT_GE(shades_of(row_of(ramp), quality), 12U);
        EXPECT_LE(shades_of(row_of(ramp, true), quality), 7U);
    }
}

/// Closed, around the origin.
Frame hall_frame(vec3 size, const std::vector<Light>& lights = {}) {
    Model hall = cube_of({.color = vec3(0.7F, 0.69F, 0.6F)});
    for (vec3& position : hall.positions) position *= size;
    hall.lights = lights;
    fit_bounds(hall);
    Frame frame = frame_from(camera_at({0, 0, size.z / 2 - 0.1F}, {0, -0.5F, 0}));
    add_model(frame, hall);
    return frame;
}

TEST(FileLights, APointLightsAllRoundAndASpotItsCone) {
    const auto floor_under = [](Light::Kind kind, float x) {
        const Frame frame = hall_frame({6, 3, 8}, {{kind, {0, 0.5F, -1}, -world_up, red, 100, 0.3F}});
        const vec3 color = color_at(picture_of(frame), frame, {x, -1.5F, -1});
        return color.r / color.g;
    };
    const float unlit = floor_under(Light::Kind::sun, 2);
    EXPECT_GT(floor_under(Light::Kind::spot, 0), unlit + 0.15);
    EXPECT_GT(floor_under(Light::Kind::point, 2), floor_under(Light::Kind::spot, 2) + 0.05);
}

TEST(FileLights, ASunCountsUntilTheUserMovesOurs) {
    const auto front_under = [](float sun_z, float azimuth) {
        Frame frame =
            hall_frame({6, 3, 6}, {{Light::Kind::sun, vec3(0), glm::normalize(vec3(0, -1, -sun_z))}});
        frame.views[0].camera = camera_at({0, 0, 9}, vec3(0));
        frame.settings.sun_azimuth_degrees = azimuth;
        frame.settings.exposure = 0.5F;  // Or the tone curve would press the two together.
        return brightness(middle_of(frame));
    };
    const float usual = RenderSettings().sun_azimuth_degrees;
    EXPECT_GT(front_under(1, usual), front_under(-1, usual) + 0.1);
    EXPECT_EQ(front_under(1, 10), front_under(-1, 10));
}

TEST(LargeLevel, ItsFloorDarkensWithDistance) {
    const Frame frame = hall_frame({100, 8, 160});
    const Image image = picture_of(frame);
    float last = 1;
    for (const float distance : {9.0F, 20.0F, 50.0F}) {
        const float now = brightness(color_at(image, frame, {0, -4, 80 - distance}));
        EXPECT_LT(now, std::exchange(last, now) - 0.05) << distance;
    }
}

TEST(MetreGrid, HasALineAtEachMetreOfWhatIsFixed) {
    Frame frame = slab_frame({.color = vec3(0.6F)}, Quality::low, 180);
    const Image plain = picture_of(frame);
    frame.settings.metre_grid = true;
    const Image image = picture_of(frame);
    for (const float x : {-1.0F, 0.0F, 1.0F})
        EXPECT_LT(brightness(color_at(image, frame, {x + 0.01F, 0.5F, 0})),
                  brightness(color_at(image, frame, {x + 0.25F, 0.5F, 0})) - 0.02);
    frame.items[0].fixed = false;
    EXPECT_EQ(count_differences(plain, picture_of(frame), 0.01F), 0);
}

}  // namespace
}  // namespace diorama::test
