// Textures whose pixels are not kept in memory.
#include "formats/image_store.h"

#include "formats/exported_parts.h"
#include "formats/image_file.h"
#include "formats/model_file.h"
#include "render/pictures.h"
#include "support/files.h"

namespace diorama::test {
namespace {

Image plain_image(int side, glm::u8vec4 color) {
    Image image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
    for (int i = 0; i < 4 * side * side; ++i) image.rgba[i] = color[i % 4];
    return image;
}

bool is_in_memory(const StoredImage& image) {
    return image.pixels() == image.pixels();
}

TEST(ImageStore, ImagesOverTheBudgetLeaveMemoryAndOutlastTheirFiles) {
    const Image paint = plain_image(32, {0, 200, 0, 255});
    std::optional<StoredImage> filler =
        store_image({1, most_kept_image_bytes / 4, std::vector<std::uint8_t>(most_kept_image_bytes)}, "");
    ASSERT_TRUE(is_in_memory(*filler));
    const auto load = [&] {
        const ScratchFolder folder;
        folder.write("paint.png", *encode_png(paint));
        folder.write("mask.png", *encode_png(plain_image(4, {90, 90, 90, 255})));
        folder.write("a.mtl",
                     "newmtl plain\nmap_Kd paint.png\nnewmtl masked\nmap_Kd paint.png\nmap_d mask.png\n");
        const auto file = folder.write("a.obj",
                                       "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 -1\nvt 0 0\n"
                                       "usemtl plain\nf 1/1 2/1 3/1\nusemtl masked\nf 1/1 2/1 4/1\n");
        const auto loaded = load_model(file, {1.0, UpAxis::y});
        return loaded ? loaded->model : Model();
    };
    const Model model = load();
    const Texture& plain = *model.materials.at(0).texture;
    const Texture& masked = *model.materials.at(1).texture;
    EXPECT_FALSE(is_in_memory(plain.image) || is_in_memory(masked.image));
    EXPECT_EQ(plain.image.pixels()->rgba, paint.rgba);
    EXPECT_EQ(masked.image.pixels()->rgba, plain_image(32, {0, 200, 0, 90}).rgba);
    EXPECT_FALSE(plain.image == masked.image);
    EXPECT_EQ(decode_image(*exported_image(plain), "")->rgba, paint.rgba);

    Frame frame = frame_from(camera_at({0, 0, 3}, vec3(0)));
    add_model(frame, model);
    EXPECT_TRUE(has_hue(color_at(picture_of(frame), frame, vec3(0)), green));
    EXPECT_GT(count_hue(renderer().draw_thumbnail(frame.items, 32), green), 100);

    filler.reset();
    EXPECT_TRUE(is_in_memory(load().materials.at(0).texture->image));
}

}  // namespace
}  // namespace diorama::test
