#include <numbers>
#include <set>

#include "core/primitives.h"
#include "modes/gallery.h"
#include "render/pictures.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

double covered_fraction(const Image& image) {
    double sum = 0;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) sum += image.rgba[i] / 255.0;
    return sum / (image.width * image.height);
}

TEST(Thumbnails, ABallOfAnySizeIsADiscThatFillsIt) {
    for (const float size : {0.002F, 1.0F, 90.0F}) {
        const DrawItem ball{.model = unit_sphere(), .pose = {vec3(3, 0, 1) * size}, .scale = vec3(size)};
        EXPECT_NEAR(covered_fraction(renderer().draw_thumbnail({&ball, 1}, 64)),
                    std::numbers::pi * 0.46 * 0.46, 0.015);
    }
    EXPECT_EQ(covered_fraction(renderer().draw_thumbnail({}, 8)), 0);
}

TEST(Thumbnails, GlassKeepsItsHueAndLetsThePanelShow) {
    const DrawItem cube{.model = std::make_shared<Model>(cube_of({.color = red, .opacity = 0.4F}))};
    const Image image = renderer().draw_thumbnail({&cube, 1}, 32);
    EXPECT_TRUE(has_hue(pixel(image, 16, 20), red));
    EXPECT_NEAR(image.rgba[4 * (20 * 32 + 16) + 3] / 255.0, 1 - 0.6 * 0.6, 0.02);  // Its front and its back.
}

TEST(Thumbnails, LeaveThePictureAndItsLightAlone) {
    Frame frame = frame_from(camera_at({2, 2, 3}, vec3(0)));
    add_box(frame, {0, -0.6F, 0}, {4, 0.2F, 4}, green);
    add_box(frame, vec3(0), vec3(1), blue);
    const Image before = picture_of(frame);
    const DrawItem ball{.model = unit_sphere()};
    renderer().draw_thumbnail({&ball, 1}, 32);
    EXPECT_EQ(count_differences(renderer().read_picture(), before, 0), 0);
    EXPECT_EQ(count_differences(picture_of(frame), before, 0), 0);
}

TEST(Thumbnails, EveryItemOfTheCatalogueHasOneOfItsOwn) {
    const Sandbox sandbox;
    std::set<std::vector<std::uint8_t>> pictures;
    for (const Section& section : sandbox.simulation.sections()) {
        const auto* gallery = dynamic_cast<const Gallery*>(section.mode);
        if (gallery == nullptr) continue;
        for (const auto& item : gallery->tiles()) {
            const Image image = renderer().draw_thumbnail(*gallery->reader_of(item.id)(), 96);
            EXPECT_GT(covered_fraction(image), 0.03) << item.id;
            EXPECT_TRUE(pictures.insert(image.rgba).second) << item.id;
        }
    }
    EXPECT_GE(pictures.size(), 20U);
}

}  // namespace
}  // namespace diorama::test
