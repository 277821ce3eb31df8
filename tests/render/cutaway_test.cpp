// The doll's-house view.
#include "render/staged.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

struct DollsHouse : testing::Test, Staged {
    void open(const RoomMesh& mesh) {
        load_mesh(mesh);
        run("set view.dollhouse on");
    }
    void mark(std::string_view name, vec3 at, vec3 color) {
        run("box {} at={} size=0.6,0.1,0.6 mass=1 color={}", name, as_word(at), as_word(color));
    }
};

TEST_F(DollsHouse, ShowsTheFloorBehindTheNearWallFromEverySide) {
    for (const float yaw : {0.0F, 0.4F}) {
        open(exported(building({.room = {5, 2.5F, 5}, .rooms = 1, .wall = 0.35F}), {.yaw = yaw}));
        mark("mark", vec3(0), green);
        for (int side = 0; side < 4; ++side) {
            const vec3 out =
                yaw_pitch_roll(yaw + glm::half_pi<float>() * static_cast<float>(side)) * vec3(0, 0, 1);
            run("move mark at={}\nset view.dollhouse off", as_word(out * 1.4F + vec3(0, 0.05F, 0)));
            look(out * 8.0F + vec3(0, 4, 0), vec3(0));
            EXPECT_EQ(count_hue(picture(), green), 0);
            run("set view.dollhouse on");
            EXPECT_TRUE(has_hue(seen_at(position("mark")), green)) << yaw << " " << side;
            EXPECT_GT(brightness(seen_at(out * -2.5F + vec3(0, 2, 0))), 0.6F) << "the far wall is gone";
        }
    }
}

TEST_F(DollsHouse, ShowsOneStoreyAtATime) {
    const Building plan{.rooms = 1, .storeys = 2};
    open(building(plan));
    mark("below", {0, 0.05F, 0}, green);
    mark("above", {0, plan.floor_y(1) + 0.05F, 0}, red);
    look({0, 9, 3}, vec3(0));
    run("set view.storey 1");
    EXPECT_GT(count_hue(picture(), green), 10);
    EXPECT_EQ(count_hue(picture(), red), 0);
    run("set view.storey 2");
    EXPECT_EQ(count_hue(picture(), green), 0);
    EXPECT_GT(count_hue(picture(), red), 10);
}

TEST_F(DollsHouse, CutWallsAreClosedFromAbove) {
    open(building({.rooms = 2, .wall = 0.4F}));
    run("sphere buried at=0,1.8,1.5 radius=0.15 mass=1 color=1,0,1");
    look({0.01F, 5, 1.5F}, {0, 0, 1.5F});
    EXPECT_EQ(count_hue(picture(), magenta), 0);
    run("move buried at=0.6,1.8,1.5");
    EXPECT_GT(count_hue(picture(), magenta), 10);
}

TEST_F(DollsHouse, LowRoofOverPartOfTheFloorGoesToo) {
    RoomMesh room = box_room({8, 3.5F, 5});
    room.add_quad({1, 2.1F, -2.5F}, {3, 0.3F, 0}, {0, 0, 5});
    open(room);
    mark("mark", {2.5F, 0.05F, 0}, green);
    look({2.5F, 8, 2}, {2.5F, 0, 0});
    EXPECT_TRUE(has_hue(seen_at(position("mark")), green));
}

}  // namespace
}  // namespace diorama::test
