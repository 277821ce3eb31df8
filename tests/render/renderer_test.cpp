#include <glm/gtc/type_precision.hpp>

#include "render/creases.h"
#include "render/mipmap.h"
#include "render/pictures.h"
#include "render/smooth_edges.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

TEST(Renderer, DrawsAtAnySizeAndQuality) {
    Frame frame = frame_from(camera_at({0, 0, 1}, vec3(0)));
    add_box(frame, vec3(0), {9, 9, 1}, red);
    for (const Quality quality : {Quality::low, Quality::high, Quality::medium, Quality::low}) {
        frame.settings.quality = quality;
        for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(3, 77), glm::ivec2(101, 5)}) {
            renderer().draw(frame, size.x, size.y);
            EXPECT_EQ(count_hue(renderer().read_picture(), red), size.x * size.y);
        }
    }
}

TEST(Renderer, SkipsWhatIsOutOfView) {
    Frame frame = frame_from(camera_at({0, 0, 3}, vec3(0)));
    for (const float z : {0, 6, 9}) add_box(frame, {0, 0, z}, vec3(1), red);
    EXPECT_EQ(renderer().draw(frame, picture_width, picture_height).triangles, 12);
}

TEST(Creases, PlainRoomHasItsTwelveEdgesAndATexturedOneNone) {
    Model room = cube_of({});
    EXPECT_TRUE(find_creases(room)[0].empty()) << "it is only furniture";
    for (vec3& position : room.positions) position *= 3;
    room.bounds = Aabb::around(vec3(0), vec3(1.5F));
    EXPECT_EQ(find_creases(room)[0].size(), 24);
    room.materials[0].texture = std::make_shared<Texture>();
    EXPECT_TRUE(find_creases(room)[0].empty());
}

TEST(Creases, SeamsInAFlatWallAreLeftOut) {
    // A pier and the lintel over a door, which meet partway along the pier's edge.
    RoomMesh mesh;
    mesh.add_box({{0, 0, 0}, {2, 3, 2}});
    mesh.add_box({{2, 2, 0}, {3, 3, 2}});
    Model wall{
        .positions = mesh.positions, .indices = mesh.indices, .materials = {{}}, .bounds = mesh.bounds()};
    wall.parts = {{.index_count = static_cast<std::uint32_t>(mesh.indices.size())}};
    const std::vector<CreaseEnd> lines = find_creases(wall)[0];
    float drawn = 0;
    for (std::size_t i = 0; i < lines.size(); i += 2) {
        const vec3 from = lines[i].position;
        const vec3 to = lines[i + 1].position;
        if (from.x == 2 && to.x == 2 && from.z == 0 && to.z == 0) drawn += glm::distance(from, to);
    }
    EXPECT_FLOAT_EQ(drawn, 2) << "the jamb, and no more";
}

TEST(Mipmaps, KeepARampInPlaceAtEverySize) {
    for (const glm::ivec2 size : {glm::ivec2(64, 32), {33, 17}, {1, 9}, {41, 1}}) {
        const auto ramp = [](int i, glm::ivec2 within) {
            return (vec2(glm::ivec2(i % within.x, i / within.x)) + 0.5F) / vec2(within);
        };
        Image image{size.x, size.y};
        for (int i = 0; i < size.x * size.y; ++i) {
            const glm::u8vec2 value = ramp(i, size) * 255.0F;
            image.rgba.insert(image.rgba.end(), {value.x, value.y, 0, 255});
        }
        const Image half = halved(image);
        ASSERT_EQ(glm::ivec2(half.width, half.height), glm::max(size / 2, 1));
        for (int i = 0; i < half.width * half.height; ++i) {
            const vec2 error = vec2(pixel(half, i, 0)) - ramp(i, {half.width, half.height});
            EXPECT_LT(glm::length(error), 0.5F / std::max(size.x, size.y) + 0.03F) << i;
        }
    }
}

TEST(SmoothEdges, ComeNearerToTheTrueCoverage) {
    for (const float slope : {0.07F, 0.3F, -0.6F, 4.0F}) {
        constexpr int side = 300;  // Enough for several threads to share.
        const auto inside = [&](float x, float y) { return y - 100.2F > slope * (x - 100) ? 1.0F : 0.0F; };
        Image image{side, side};
        std::vector<float> truth;
        for (int i = 0; i < side * side; ++i) {
            const vec2 corner = glm::ivec2(i % side, i / side);
            image.rgba.insert(image.rgba.end(), 4,
                              static_cast<std::uint8_t>(255 * inside(corner.x + 0.5F, corner.y + 0.5F)));
            float& covered = truth.emplace_back();
            for (int j = 0; j < 64; ++j) {
                const vec2 at = corner + (vec2(glm::ivec2(j % 8, j / 8)) + 0.5F) / 8.0F;
                covered += inside(at.x, at.y) / 64;
            }
        }
        const auto error = [&] {
            float sum = 0;
            for (int i = 0; i < side * side; ++i) sum += std::pow(pixel(image, i, 0).g - truth[i], 2.0F);
            return sum;
        };
        const float jagged = error();
        smooth_edges(image);
        EXPECT_LT(error(), jagged / 2) << slope;
    }
}

}  // namespace
}  // namespace diorama::test
