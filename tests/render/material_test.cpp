#include "render/pictures.h"

namespace diorama::test {
namespace {

// Square on to the plane z = 0, at 20 pixels a metre.
Frame facing_frame() {
    return frame_from(camera_at({0, 0, 10}, vec3(0), {.ortho_half_height = 2.25F}));
}

/// Four squares, from the top left.
std::shared_ptr<Texture> quartered(const std::array<vec4, 4>& colors) {
    constexpr int side = 32;
    auto texture = std::make_shared<Texture>();
    Image image{side, side};
    for (int i = 0; i < side * side; ++i) {
        const vec4 color = colors[2 * (i / side >= side / 2) + (i % side >= side / 2)];
        for (int c = 0; c < 4; ++c) image.rgba.push_back(static_cast<std::uint8_t>(color[c] * 255));
        texture->has_alpha |= color.a < 1;
    }
    texture->image = std::move(image);
    return texture;
}

/// Only the front of a cube.
Model sheet_of(const Material& material) {
    Model model = cube_of(material);
    std::erase_if(model.indices, [&](std::uint32_t i) { return model.normals[i].z < 0.5F; });
    model.parts[0].index_count = model.parts[0].surfaces[0].index_count = 6;
    return model;
}

TEST(Materials, TextureIsUprightAndFollowsItsOffset) {
    Material material{.color = vec3(1),
                      .texture = quartered({vec4(red, 1), vec4(green, 1), vec4(blue, 1), vec4(yellow, 1)})};
    Frame frame = facing_frame();
    add_model(frame, cube_of(material), {-2, 0, 0}, vec3(2));
    material.texture_offset = {0.5F, 0};
    add_model(frame, cube_of(material), {2, 0, 0}, vec3(2));
    const Image image = picture_of(frame);
    EXPECT_TRUE(has_hue(color_at(image, frame, {-2.5F, 0.5F, 1}), red));
    EXPECT_TRUE(has_hue(color_at(image, frame, {-1.5F, 0.5F, 1}), green));
    EXPECT_TRUE(has_hue(color_at(image, frame, {-2.5F, -0.5F, 1}), blue));
    EXPECT_TRUE(has_hue(color_at(image, frame, {1.5F, 0.5F, 1}), green));
    EXPECT_TRUE(has_hue(color_at(image, frame, {2.5F, -0.5F, 1}), blue));
}

TEST(Materials, TextureAlphaCutsAndBlends) {
    Frame frame = facing_frame();
    const auto texture = quartered({vec4(red, 1), vec4(red, 0), vec4(red, 0.5F), vec4(red, 1)});
    add_model(frame, sheet_of({.color = vec3(1), .texture = texture}), vec3(0), {4, 4, 1});
    add_unlit_box(frame, {0, 0, -2}, {8, 8, 1}, blue);
    const Image image = picture_of(frame);
    const vec3 solid = color_at(image, frame, {-1, 1, 0});
    const vec3 behind = color_at(image, frame, {3, 0, 0});
    EXPECT_TRUE(has_hue(solid, red));
    EXPECT_TRUE(close_to(color_at(image, frame, {1, 1, 0}), behind, 0.01F));
    EXPECT_TRUE(close_to(color_at(image, frame, {-1, -1, 0}), (solid + behind) / 2.0F, 0.02F));
}

TEST(Materials, EmissionShowsItsOwnColour) {
    Frame frame = facing_frame();
    add_model(frame, cube_of({.color = vec3(0), .emission = {0.7F, 0.5F, 0.6F}}));
    EXPECT_TRUE(close_to(color_at(picture_of(frame), frame, vec3(0)), {0.7F, 0.5F, 0.6F}, 0.05F));
}

TEST(Materials, VertexColoursRunAcrossAFace) {
    Model model = cube_of({.color = vec3(1)});
    for (const vec3 position : model.positions) model.colors.push_back(position.x < 0 ? red : green);
    Frame frame = facing_frame();
    add_model(frame, model, vec3(0), {6, 2, 1});
    const Image image = picture_of(frame);
    EXPECT_TRUE(has_hue(color_at(image, frame, {-2.8F, 0, 0}), red));
    EXPECT_TRUE(has_hue(color_at(image, frame, vec3(0)), yellow));
    EXPECT_TRUE(has_hue(color_at(image, frame, {2.8F, 0, 0}), green));
}

TEST(Materials, WindingAndNormalsDoNotMatter) {
    const auto picture = [](bool rewound, float normal_sign) {
        Model model = cube_of({.color = {0.8F, 0.6F, 0.3F}});
        if (rewound) std::reverse(model.indices.begin(), model.indices.end());
        for (vec3& normal : model.normals) normal *= normal_sign;
        Frame frame = frame_from(camera_at({1, 1.2F, 1.5F}, vec3(0)));
        add_model(frame, model);
        return picture_of(frame);
    };
    const Image usual = picture(false, 1);
    EXPECT_LE(count_differences(usual, picture(true, 1), 0.02F), 30);
    EXPECT_LE(count_differences(usual, picture(false, -1), 0.02F), 30 * samples_per_pixel());
    EXPECT_LE(count_differences(usual, picture(true, -1), 0.02F), 30 * samples_per_pixel());
}

TEST(Materials, PanesBlendFromBackToFrontInAnyOrder) {
    const std::array colors{red, green, blue};  // Nearest last.
    std::array order{0, 1, 2};
    do {
        Frame frame = facing_frame();
        std::array<vec3, 3> alone{};
        for (const int i : order) {
            const vec3 at(0, 0, static_cast<float>(i));
            add_model(frame, sheet_of({.color = vec3(0), .opacity = 0.5F, .emission = colors[i] * 0.7F}), at);
            alone[i] = glm::max(colors[i] * 0.7F, 0.14F);
        }
        add_unlit_box(frame, {0, 0, -2}, {8, 8, 1}, vec3(0));
        const Image image = picture_of(frame);
        vec3 expected = color_at(image, frame, {3, 0, 0});
        for (const vec3 color : alone) expected = (expected + color) / 2.0F;
        EXPECT_TRUE(close_to(color_at(image, frame, vec3(0)), expected, 0.04F));
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Materials, PaneWithTwoSkinsIsAsClearAsOneWithOne) {
    const Material glass{.color = red, .opacity = 0.5F};
    Model pane = cube_of(glass);
    for (vec3& position : pane.positions) position.z *= 0.01F;
    Frame frame = facing_frame();
    add_model(frame, pane, {-2, 0, 0});
    add_model(frame, sheet_of(glass), {2, 0, 0});
    add_unlit_box(frame, {0, 0, -2}, {8, 8, 1}, blue);
    const Image image = picture_of(frame);
    EXPECT_TRUE(close_to(color_at(image, frame, {-2, 0, 0}), color_at(image, frame, {2, 0, 0}), 0.02F));
}

TEST(Materials, SmallThingBehindALongPaneIsCoveredByIt) {
    // The small one is nearer than the pane's centre, though behind the pane.
    Frame frame = frame_from(camera_at({0, 0, 1}, {0, 0, 0}));
    add_model(frame, sheet_of({.color = red, .opacity = 0.8F}), {20, 0, 0}, {44, 4, 0.01F});
    add_model(frame, sheet_of({.color = blue, .opacity = 0.8F}), {0, 0, -0.5F}, {1, 1, 0.01F});
    EXPECT_TRUE(has_hue(color_at(picture_of(frame), frame, vec3(0)), red));
}

TEST(Materials, TheSmallerOfTwoCoplanarFacesWinsFromEverywhere) {
    Random random(3);
    Frame frame = facing_frame();
    add_box(frame, {0, -0.1F, 0}, {4, 0.2F, 4}, green);
    add_box(frame, {0.3F, -0.5F, 0.1F}, {12, 1, 12}, red);
    for (int i = 0; i < 20; ++i) {
        frame.views[0].camera = camera_at(random.between({-6, 2, -6}, {6, 5, 6}), vec3(0));
        const Image image = picture_of(frame);
        for (int j = 0; j < 20; ++j)
            ASSERT_TRUE(has_hue(color_at(image, frame, random.between({-1, 0, -1}, {1, 0, 1})), green));
    }
}

TEST(DebugLines, HideBehindSurfacesUnlessOnTop) {
    Frame frame = facing_frame();
    add_unlit_box(frame, vec3(0), {2, 4, 1}, blue);
    constexpr float row = 0.025F;  // The middle of a row of pixels.
    frame.lines = {{{-3, 1 + row, -1}, {3, 1 + row, -1}, vec4(red, 1), false},
                   {{-3, row, -1}, {3, row, -1}, vec4(green, 1), true},
                   {{-3, row - 1, 0.5F}, {3, row - 1, 0.5F}, vec4(yellow, 1), false}};
    const Image image = picture_of(frame);
    EXPECT_TRUE(has_hue(color_at(image, frame, {2, 1 + row, 0}), red));
    EXPECT_TRUE(has_hue(color_at(image, frame, {0, 1 + row, 0}), blue));
    EXPECT_TRUE(has_hue(color_at(image, frame, {0, row, 0}), green));
    EXPECT_TRUE(has_hue(color_at(image, frame, {0, row - 1, 0}), yellow)) << "it lies on the face";
}

TEST(DebugLines, OneThatPassesTheEyeShowsOnlyItsFrontPart) {
    Frame frame = frame_from(camera_at(vec3(0), {0, 0, -1}));
    frame.lines = {{{0, -1, 50}, {0, -1, -50}, vec4(red, 1)}};
    const Image image = picture_of(frame);
    EXPECT_TRUE(has_hue(pixel(image, picture_width / 2, picture_height - 5), red));
    EXPECT_FALSE(has_hue(pixel(image, picture_width / 2, 5), red));
}

}  // namespace
}  // namespace diorama::test
