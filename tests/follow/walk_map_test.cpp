#include "follow/playground.h"
#include "support/room_builder.h"
#include "techniques/character/walk_tour.h"

namespace diorama::test {
namespace {

/// The techniques alone, on a list of triangles.
struct Walked {
    explicit Walked(const RoomMesh& mesh, vec3 start = vec3(0)) {
        for (std::size_t i = 0; i < mesh.view().triangle_count(); ++i)
            triangles.push_back(mesh.view().triangle(i));
        WalkMapper mapper({}, {.start = start, .limits = mesh.bounds()}, query());
        while (mapper.explore_next()) {
        }
        map = mapper.map();
    }

    ObstacleQuery query() const {
        return [this](const Capsule&, float) { return Obstacles{triangles}; };
    }

    std::vector<Triangle> triangles;
    WalkMap map;
};

TEST(WalkMap, AreaIsThatOfThePlanAtAnyAngle) {
    for (const float yaw : {0.0F, 0.23F, 0.8F})
        EXPECT_NEAR(Walked(exported(box_room({6, 2.5F, 4}), {.yaw = yaw})).map.floor.area(), 24, 0.5) << yaw;
}

TEST(WalkMap, PassesTheDoorsThatTheCharacterFitsThrough) {
    for (const float z : {0.0F, 0.07F, 0.12F, 0.2F}) {
        const auto area = [&](vec2 door) {
            return Walked(building({.door = door, .skirting = 0}), {-2, 0, z}).map.floor.area();
        };
        EXPECT_NEAR(area({0.7F, 2}), 40, 1) << z;
        EXPECT_NEAR(area({0.55F, 2}), 20, 0.5) << z;
        EXPECT_NEAR(area({1, 1.6F}), 20, 0.5) << z;
    }
}

TEST(WalkMap, LeavesOutWhatIsHigherThanAStep) {
    for (const auto& [height, area] : {std::pair{0.25F, 24.0F}, {0.6F, 16.0F}}) {
        RoomMesh room = box_room({6, 2.5F, 4});
        room.add_box({{1, 0, -2}, {3, height, 2}});
        EXPECT_NEAR(Walked(room).map.floor.area(), area, 0.5) << height;
    }
}

TEST(WalkMap, IsEmptyWithNoFloorUnderTheStart) {
    EXPECT_TRUE(Walked(box_room({4, 2.5F, 3}, {.floor = false})).map.places.empty());
}

TEST(WalkTour, WalksNearEveryPlace) {
    const Walked walked(building({.rooms = 2, .skirting = 0, .furnished = true}));
    WalkTour tour(walked.map, 3);
    CharacterState state{.feet = walked.map.places.at(0).feet};
    std::vector<vec3> trail;
    while (const auto lead = tour.lead(state, tick_seconds)) {
        ASSERT_FALSE(lead->put) << as_word(state.feet);
        step_character({}, state, {lead->move}, tick_seconds, walked.query());
        trail.push_back(state.feet);
    }
    EXPECT_GT(walked.map.places.size(), 200U);
    for (const WalkMap::Place& place : walked.map.places) {
        const auto near = [&](vec3 feet) { return glm::distance(feet, place.feet) < 1.5F; };
        EXPECT_TRUE(std::ranges::any_of(trail, near)) << as_word(place.feet);
    }
}

}  // namespace
}  // namespace diorama::test
