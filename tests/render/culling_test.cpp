// What `low` leaves out behind walls must not change a pixel.
#include "render/staged.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

struct Culling : testing::Test, Staged {
    /// Returns the share of the triangles that culling keeps.
    double expect_same_pictures_within(const Aabb& space, std::string_view lens = "") {
        Random random(5);
        const auto somewhere = [&] { return random.between(space.min, space.max); };
        std::array<double, 2> triangles{};
        for (int shot = 0; shot < 12; ++shot) {
            const vec3 eye = somewhere();
            run("camera at={} look={} {}", as_word(eye), as_word(somewhere()), lens);
            std::array<Image, 2> images;
            for (const int culls : {0, 1}) {
                renderer().set_occlusion_culling(culls == 1);
                triangles[culls] += renderer().draw(frame(), picture_width, picture_height).triangles;
                images[culls] = renderer().read_picture();
            }
            EXPECT_EQ(count_differences(images[0], images[1], 0.02F), 0) << "shot " << shot;
        }
        return triangles[1] / triangles[0];
    }
};

TEST_F(Culling, ChangesNoPixelOfTheApartment) {
    load_apartment();
    const Aabb space = world().room()->model->bounds.grown(-0.5F);
    EXPECT_LT(expect_same_pictures_within(space), 0.8);
    expect_same_pictures_within(space, "ortho=3");
}

TEST_F(Culling, ChangesNoPixelOfAHouseThatIsOneMesh) {
    const RoomMesh house = exported(building({.rooms = 4, .storeys = 2, .furnished = true}), {.yaw = 0.3F});
    load_mesh(house);
    EXPECT_LT(expect_same_pictures_within(house.bounds()), 0.8);
}

}  // namespace
}  // namespace diorama::test
