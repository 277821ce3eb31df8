#include "rooms/checks.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

/// A survey of a room that was turned and moved, read in the room's first coordinates.
struct Placed {
    Placed(const RoomMesh& room, const Export& how)
        : pose{how.offset, yaw_pitch_roll(how.yaw)},
          mesh(exported(room, how)),
          survey(survey_room(mesh.view())) {}

    vec3 feet() const { return pose.local_point(survey.spawn.feet); }
    float height(float y) const { return y - pose.position.y; }
    bool indoors(vec3 point, std::size_t storey = 0) const {
        return is_indoors(survey.storeys.at(storey).plan, pose.point(point));
    }

    Pose pose;
    RoomMesh mesh;
    RoomSurvey survey;
};

/// Calls `check(placed)` for several yaws, offsets and windings, at each of which the figure must fit.
template <typename Check>
void however_placed(const RoomMesh& room, Check&& check) {
    for (const Export& how : placements(1, 5)) {
        SCOPED_TRACE(testing::Message() << how);
        const Placed placed(room, how);
        EXPECT_TRUE(stands_clear(placed.mesh, placed.survey));
        check(placed);
    }
}

bool is_on_ground_floor(const Building& plan, vec3 feet) {
    const Aabb all{plan.space(0).min, plan.space(plan.rooms - 1).max};
    return std::abs(feet.y) < 1e-3F && all.contains(feet + world_up);
}

TEST(SurveyRoom, BareBox) {
    however_placed(box_room(), [](const Placed& room) {
        ASSERT_EQ(room.survey.storeys.size(), 1U);
        EXPECT_NEAR(room.height(room.survey.storeys[0].floor_y), 0, 1e-4);
        EXPECT_NEAR(room.height(room.survey.storeys[0].ceiling_y), 2.5, 1e-4);
        EXPECT_NEAR(room.survey.storeys[0].area, 12, 1);
        EXPECT_EQ(room.survey.floor_triangles, (std::vector<std::uint32_t>{0, 1}));
        EXPECT_FALSE(room.survey.ground_y);
        EXPECT_TRUE(std::abs(room.feet().x) < 1.4F && std::abs(room.feet().z) < 0.9F);
    });
}

TEST(SurveyRoom, WallYawTurnsTheAxesOntoTheWalls) {
    for (const float degrees : {0.0F, 0.5F, 13.0F, -30.0F, 44.0F}) {
        RoomMesh room = exported(building(), {.yaw = glm::radians(degrees)});
        room.add(exported(chair(), {.yaw = glm::radians(degrees + 3), .offset = {2, 0, 0}}));
        EXPECT_NEAR(glm::degrees(survey_room(room.view()).wall_yaw), degrees, 0.01);
    }
    EXPECT_EQ(survey_room(box_room().view()).wall_yaw, 0);
}

TEST(SurveyRoom, StoreysHaveTheirFloorsCeilingsAndPlans) {
    const Building plan{.storeys = 3, .furnished = true, .plate = 80};
    however_placed(building(plan), [&](const Placed& house) {
        ASSERT_EQ(house.survey.storeys.size(), 3U);
        EXPECT_EQ(house.survey.main_storey, 0U);
        EXPECT_TRUE(is_on_ground_floor(plan, house.feet()));
        for (int i = 0; i < 3; ++i) {
            const Storey& storey = house.survey.storeys[i];
            EXPECT_NEAR(house.height(storey.floor_y), plan.floor_y(i), 1e-3);
            EXPECT_NEAR(storey.ceiling_y - storey.floor_y, plan.room.y, 1e-3);
            for (float x = -6; x < 6; x += 0.13F) {
                for (float z = -4; z < 4; z += 0.13F) {
                    const float past_inner_skin = std::max(std::abs(x) - 4.1F, std::abs(z) - 2.5F);
                    if (past_inner_skin > -0.15F && past_inner_skin < plan.wall + 0.1F) continue;
                    ASSERT_EQ(house.indoors({x, 0, z}, i), past_inner_skin < 0) << x << ", " << z;
                }
            }
        }
    });
}

TEST(SurveyRoom, FloorTrianglesAreNotBedsCeilingsOrRoofs) {
    const Building plan{.storeys = 2, .slab = 0.08F, .furnished = true};
    however_placed(building(plan), [&](const Placed& house) {
        const auto& listed = house.survey.floor_triangles;
        for (std::uint32_t i = 0; i < house.mesh.view().triangle_count(); ++i) {
            const Aabb box = house.mesh.view().triangle(i).bounds();
            const float y = house.height(box.min.y);
            const bool at_floor = std::abs(y) < 1e-3F || std::abs(y - plan.floor_y(1)) < 1e-3F;
            EXPECT_EQ(std::binary_search(listed.begin(), listed.end(), i), at_floor && box.size().y < 1e-3F)
                << "at " << y;
        }
    });
}

TEST(SurveyRoom, RandomBuildingsStartIndoorsOnTheGroundFloor) {
    Random random(3);
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Building plan{.room = random.between({3.5F, 2.2F, 3.5F}, {8, 6, 8}),
                            .rooms = 1 + static_cast<int>(seed % 3),
                            .storeys = 1 + static_cast<int>(seed % 4),
                            .wall = random.between(0.05F, 1.2F),
                            .slab = random.between(0.03F, 0.6F),
                            .furnished = seed % 7 > 1,
                            .roof = seed % 5 > 0,
                            .plate = random.between(0, 1) < 0.4F ? random.between(40, 3000) : 0};
        const Placed house(building(plan), placements(seed, 2)[1]);
        SCOPED_TRACE(seed);
        EXPECT_TRUE(stands_clear(house.mesh, house.survey));
        EXPECT_TRUE(is_on_ground_floor(plan, house.feet()));
        EXPECT_EQ(std::ssize(house.survey.storeys), plan.storeys);
        EXPECT_EQ(house.survey.ground_y.has_value(), !plan.roof && plan.storeys == 1);
    }
}

TEST(SurveyRoom, TowerBlockHasEveryStorey) {
    const Building plan{.room = {7, 2.7F, 14}, .rooms = 3, .storeys = 40};
    const RoomSurvey survey = survey_room(building(plan).view());
    EXPECT_EQ(survey.storeys.size(), 40U);
    EXPECT_TRUE(is_on_ground_floor(plan, survey.spawn.feet));
}

TEST(SurveyRoom, StartsAboveTheCellar) {
    RoomMesh house = building({.storeys = 3});
    for (const float z : {-22.7F, 2.7F}) house.add_quad({-20, 2.6F, z}, {0, 0, 20}, {40, 0, 0});
    however_placed(house, [](const Placed& placed) { EXPECT_NEAR(placed.feet().y, 2.7, 1e-3); });
}

TEST(SurveyRoom, DoesNotStartOnABedLargerThanTheFreeFloor) {
    RoomMesh room = box_room({3.2F, 2.6F, 2.2F});
    room.add_box({{-1.6F, 0, -1.1F}, {0.4F, 0.45F, 1.1F}});
    however_placed(room, [](const Placed& placed) {
        EXPECT_NEAR(placed.feet().y, 0, 1e-3);
        EXPECT_TRUE(placed.indoors({-1, 0, 0}));
    });
}

TEST(SurveyRoom, DoesNotStartInsideASolidBlock) {
    const Building plan;
    RoomMesh beside = building(plan);
    beside.add_box({{5, 0, -5}, {14, 3, 5}});
    RoomMesh under = building(plan);
    under.add_box({{-6, -3, -4}, {6, -0.2F, 4}});
    for (const RoomMesh& mesh : {beside, under}) {
        however_placed(mesh,
                       [&](const Placed& house) { EXPECT_TRUE(is_on_ground_floor(plan, house.feet())); });
    }
}

TEST(SurveyRoom, StartsInTheLargerOfTwoSealedRooms) {
    RoomMesh rooms = box_room();
    rooms.add(box_room({6, 2.5F, 5}), {5.2F, 0, 0});
    however_placed(rooms, [](const Placed& placed) { EXPECT_GT(placed.feet().x, 2.2F); });
}

TEST(SurveyRoom, StartsUnderTheCeilingRatherThanInTheYard) {
    RoomMesh rooms = box_room();
    rooms.add(box_room({6, 2.5F, 5}, {.ceiling = false}), {5.2F, 0, 0});
    however_placed(rooms, [](const Placed& placed) { EXPECT_LT(placed.feet().x, 2); });
}

TEST(SurveyRoom, FacesAlongACorridorWithRoomBehind) {
    however_placed(box_room({14, 2.5F, 1.2F}), [](const Placed& room) {
        const vec3 forward = yaw_pitch_roll(room.survey.spawn.yaw) * vec3(0, 0, -1);
        const vec3 eye = room.survey.spawn.feet + vec3(0, 1.6F, 0);
        EXPECT_GT(distance_to_hit(room.mesh, {eye, forward}), 6.9F);
        EXPECT_GT(distance_to_hit(room.mesh, {eye, -forward}), 3.0F);
    });
}

TEST(SurveyRoom, LeavesRoomForAFollowCameraInASmallRoom) {
    however_placed(box_room({5.5F, 2.5F, 4}), [](const Placed& room) {
        const vec3 forward = yaw_pitch_roll(room.survey.spawn.yaw) * vec3(0, 0, -1);
        const vec3 eye = room.survey.spawn.feet + vec3(0, 1.6F, 0);
        EXPECT_GT(distance_to_hit(room.mesh, {eye, forward}), 1.5F);
        EXPECT_GT(distance_to_hit(room.mesh, {eye, -forward}), 3.7F);
    });
}

TEST(SurveyRoom, OpenRoomsGetGroundJustUnderTheirFloor) {
    for (const BoxSides sides :
         {BoxSides{.ceiling = false}, {.front = false}, {.ceiling = false, .front = false}}) {
        however_placed(box_room({5, 2.8F, 4}, sides), [](const Placed& room) {
            EXPECT_NEAR(room.height(room.survey.ground_y.value_or(1e6F)), -0.01, 1e-3);
            EXPECT_NEAR(room.height(room.survey.storeys.at(0).ceiling_y), 2.8, 1e-3);
            EXPECT_TRUE(room.indoors({2, 0, 1.7F}));
        });
    }
}

TEST(SurveyRoom, AFloorlessRoomStandsOnTheGround) {
    for (const bool roof : {true, false}) {
        const Building plan{.furnished = true, .floor = false, .roof = roof};
        however_placed(building(plan), [&](const Placed& house) {
            EXPECT_NEAR(house.height(house.survey.ground_y.value_or(1e6F)), 0, 1e-3);
            EXPECT_TRUE(is_on_ground_floor(plan, house.feet()));
            EXPECT_TRUE(house.indoors({2, 0, 0}));
            EXPECT_FALSE(house.indoors({5, 0, 0}));
        });
    }
}

TEST(SurveyRoom, AFloorAloneIsStoodOn) {
    RoomMesh slab;
    slab.add_box({{-4, -0.2F, -3}, {4, 0, 3}});
    however_placed(slab, [](const Placed& room) {
        EXPECT_TRUE(std::abs(room.feet().x) < 3 && std::abs(room.feet().z) < 2);
        EXPECT_NEAR(room.feet().y, 0, 1e-3);
        EXPECT_EQ(room.survey.floor_triangles.size(), 2U);
        EXPECT_TRUE(room.survey.ground_y);
    });
}

TEST(SurveyRoom, StartsBesideWhatCannotBeEntered) {
    RoomMesh wall;
    wall.add_quad({-3, 0, 0}, {6, 0, 0}, {0, 2.6F, 0});
    for (const RoomMesh& thing : {wall, chair(), box_room({1, 1, 1})}) {
        however_placed(thing, [](const Placed& placed) {
            EXPECT_NEAR(placed.feet().y, 0, 1e-3);
            EXPECT_LT(glm::length(placed.feet()), 7);
        });
    }
}

TEST(SurveyRoom, NoisyScanWithHoles) {
    RoomMesh room = box_room({6, 2.6F, 4});
    room.add_box({{-3, 0, -2}, {-1, 0.5F, -0.5F}});
    for (unsigned seed = 1; seed < 6; ++seed) {
        const Export how = placements(seed, 2)[1];
        const Placed scan(scanned(room, {.noise = 0.015F, .holes = 10, .hole_radius = 0.35F, .seed = seed}),
                          how);
        SCOPED_TRACE(seed);
        EXPECT_TRUE(stands_clear(scan.mesh, scan.survey));
        EXPECT_NEAR(scan.feet().y, 0, 0.016);
        EXPECT_LT(degrees_between_walls(scan.survey.wall_yaw, how.yaw), 1);
        ASSERT_EQ(scan.survey.storeys.size(), 1U);
        EXPECT_NEAR(scan.height(scan.survey.ground_y.value_or(1e6F)), -0.01, 0.02);
        for (float x = -2.5F; x < 2.5F; x += 0.2F) EXPECT_TRUE(scan.indoors({x, 0, x / 2}));

        std::size_t on_floor = 0;
        for (std::size_t i = 0; i < scan.mesh.view().triangle_count(); ++i) {
            on_floor += scan.height(scan.mesh.view().triangle(i).bounds().max.y) < 0.016F;
        }
        EXPECT_NEAR(static_cast<double>(scan.survey.floor_triangles.size()) / on_floor, 1, 0.03);
    }
}

TEST(SurveyRoom, ScanThatIsNotQuiteLevel) {
    RoomMesh room = scanned(box_room({8, 2.6F, 6}));
    for (vec3& position : room.positions)
        position = yaw_pitch_roll(0, glm::radians(1.0F), glm::radians(2.0F)) * position;
    EXPECT_TRUE(is_guessed_right(room, {.up = UpAxis::z}));
    however_placed(room, [](const Placed& scan) {
        EXPECT_NEAR(scan.feet().y, 0, 0.2);
        EXPECT_EQ(scan.survey.storeys.size(), 1U);
        EXPECT_LT(scan.survey.ground_y.value_or(1e6F), scan.mesh.bounds().min.y + 0.06F);
    });
}

}  // namespace
}  // namespace diorama::test
