#include "rooms/random_room.h"

#include "rooms/checks.h"

namespace diorama::test {
namespace {

TEST(RandomRooms, UnitAndUpAxisAreFoundInNinetyNineOfAHundred) {
    // A few are as likely another room in another unit: a bare vault in inches is a bedroom in centimetres.
    std::vector<std::string> misses;
    for (unsigned seed = 0; seed < 500; ++seed) {
        const RandomRoom room = random_room(seed);
        const auto right = is_guessed_right(room.mesh, all_exports(seed)[seed % 20]);
        if (!right) misses.push_back(room.style + ": " + right.message());
    }
    EXPECT_LE(misses.size(), 5U) << testing::PrintToString(misses);
}

TEST(RandomRooms, TheStartIsIndoorsOnTheFloorAndFacesIntoTheRoom) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        const RandomRoom room = random_room(seed);
        SCOPED_TRACE(testing::Message() << seed << ": " << room.style);
        const Export how = placements(seed, 2)[1];
        const Pose pose{how.offset, yaw_pitch_roll(how.yaw)};
        const RoomMesh mesh = exported(room.mesh, how);
        const RoomSurvey survey = survey_room(mesh.view());

        const vec3 feet = pose.local_point(survey.spawn.feet);
        const vec3 ahead = yaw_pitch_roll(survey.spawn.yaw - how.yaw) * vec3(0, 0, -1);
        EXPECT_TRUE(stands_clear(mesh, survey));
        EXPECT_NEAR(feet.y, 0, 0.011);  // It may stand on a rug.
        EXPECT_TRUE(room.holds(feet) && room.holds(feet + ahead));
        EXPECT_GT(distance_to_hit(room.mesh, {feet + 1.6F * world_up, ahead}).value_or(100), 1.2F);
        ASSERT_EQ(survey.storeys.size(), 1U);
        EXPECT_NEAR(survey.storeys[0].floor_y, how.offset.y, 0.011);
        EXPECT_TRUE(is_indoors(survey.storeys[0].plan, survey.spawn.feet));
        EXPECT_EQ(survey.ground_y.has_value(), room.open);
    }
}

}  // namespace
}  // namespace diorama::test
