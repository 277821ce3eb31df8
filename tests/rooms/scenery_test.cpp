#include "rooms/checks.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

/// From the horizon up, or a whole sphere.
RoomMesh sky_dome(float radius, bool whole = false) {
    const auto at = [radius](int around, int up) {
        const float step = glm::pi<float>() / 16;
        const float yaw = step * static_cast<float>(around % 32);
        const float pitch = step * static_cast<float>(up);
        return radius *
               vec3(std::cos(pitch) * std::cos(yaw), std::sin(pitch), std::cos(pitch) * std::sin(yaw));
    };
    RoomMesh dome;
    for (int around = 0; around < 32; ++around) {
        for (int up = whole ? -8 : 0; up < 8; ++up) {
            dome.add({at(around, up), at(around + 1, up), at(around + 1, up + 1)});
            dome.add({at(around, up), at(around + 1, up + 1), at(around, up + 1)});
        }
    }
    return dome;
}

/// `scenery` changes neither the guess nor the storeys, and the start is in the room.
void expect_ignored(const RoomMesh& room, const RoomMesh& scenery) {
    RoomMesh mesh = scenery;
    mesh.add(room);
    const std::vector<Export> exports = all_exports(3);
    for (std::size_t i = 0; i < exports.size(); i += 3) EXPECT_TRUE(is_guessed_right(mesh, exports[i]));
    const RoomSurvey survey = survey_room(mesh.view());
    const RoomSurvey alone = survey_room(room.view());
    EXPECT_TRUE(stands_clear(room, survey));
    EXPECT_TRUE(is_indoors(alone.storeys.at(0).plan, survey.spawn.feet));
    EXPECT_EQ(survey.storeys.size(), alone.storeys.size());
    for (const std::uint32_t floor : survey.floor_triangles)
        EXPECT_GE(floor, scenery.view().triangle_count());
}

TEST(Scenery, ASkyBoxIsNotTheRoom) {
    expect_ignored(building({.furnished = true}), box_room({200, 80, 200}, {.floor = false}));
    RoomMesh cube;
    cube.add_box({vec3(-60), vec3(60)});
    expect_ignored(building({.storeys = 2}), cube);
    expect_ignored(building({.roof = false}), cube);
    expect_ignored(box_room({5, 2.6F, 4}), cube);
}

TEST(Scenery, ADomeIsNotTheRoom) {
    expect_ignored(building({.furnished = true}), sky_dome(20));
    expect_ignored(building({.plate = 300}), sky_dome(100));
    expect_ignored(box_room({5, 2.6F, 4}), sky_dome(2000, true));
    expect_ignored(scanned(box_room({5, 2.6F, 4}), {.edge = 0.08F}), sky_dome(50, true));
}

TEST(Scenery, APictureBehindTheWindowIsNotAWall) {
    RoomMesh picture;
    picture.add_quad({-12, -3, 9}, {24, 0, 0}, {0, 14, 0});
    expect_ignored(building({.furnished = true}), picture);
}

TEST(Scenery, AThickSlabOfGroundIsNotAStorey) {
    for (const float depth : {1.0F, 3.0F}) {
        RoomMesh mesh = building({.furnished = true, .floor = depth < 2});
        const float foot = mesh.bounds().min.y;
        mesh.add_box({{-25, foot - depth, -25}, {25, foot, 25}});
        for (const Export& how : all_exports(5)) EXPECT_TRUE(is_guessed_right(mesh, how));
        const RoomSurvey survey = survey_room(mesh.view());
        EXPECT_TRUE(stands_clear(mesh, survey));
        EXPECT_TRUE(building().bounds().grown(0.01F).contains(survey.spawn.feet));
        EXPECT_EQ(survey.storeys.size(), 1U);
    }
}

TEST(Scenery, TheStartIsNeitherInTheGardenNorInsideANeighbour) {
    const Building plan{.rooms = 1, .furnished = true, .plate = 80};
    RoomMesh fenced = building(plan);
    fenced.add(box_room({30, 1.8F, 30}, {.floor = false, .ceiling = false}), {0, -0.1F, 0});
    RoomMesh overlooked = building(plan);
    overlooked.add_box({{8, -0.1F, -10}, {24, 9, 10}});
    for (const RoomMesh& mesh : {fenced, overlooked}) {
        EXPECT_TRUE(plan.space(0).grown(0.01F).contains(survey_room(mesh.view()).spawn.feet));
    }
}

TEST(Scenery, ARoomIsNotTheSkyOfWhatIsInIt) {
    for (const Aabb& thing : {Aabb{{0, 0, 0}, {0.4F, 0.25F, 0.3F}}, Aabb{{0, 1.2F, 0}, {0.25F, 1.45F, 0.25F}},
                              Aabb{{-1, 0, -1}, {1, 0.3F, 0.5F}}}) {
        RoomMesh room = box_room({5, 2.7F, 4});
        room.add_box(thing);
        for (const Export& how : all_exports(4)) EXPECT_TRUE(is_guessed_right(room, how));
    }
    RoomMesh warehouse = box_room({40, 8, 25});
    warehouse.add(building({.rooms = 1}));
    EXPECT_GT(survey_room(warehouse.view()).storeys.at(0).area, 900);
}

}  // namespace
}  // namespace diorama::test
