#include "rooms/checks.h"
#include "rooms/random_level.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

void expect_usable_answers(const RoomMesh& mesh) {
    const RoomGuess guess = guess_room(mesh.view(), {});
    EXPECT_TRUE(std::isfinite(guess.unit) && guess.unit > 0) << guess.unit;
    EXPECT_NE(guess.reason, "");

    const RoomSurvey survey = survey_room(mesh.view());
    ASSERT_LT(survey.main_storey, survey.storeys.size());
    const vec3 feet = survey.spawn.feet;
    EXPECT_TRUE(std::isfinite(feet.x) && std::isfinite(feet.y) && std::isfinite(feet.z));
    EXPECT_TRUE(std::isfinite(survey.spawn.yaw + survey.ground_y.value_or(0)));
    EXPECT_LE(std::abs(survey.wall_yaw), glm::radians(45.001F));
    for (const Storey& storey : survey.storeys) {
        EXPECT_TRUE(std::isfinite(storey.ceiling_y - storey.floor_y + storey.area));
        EXPECT_GE(storey.ceiling_y, storey.floor_y);
        EXPECT_EQ(std::ssize(storey.plan.indoors), storey.plan.columns * storey.plan.rows);
        EXPECT_LT(storey.plan.indoors.size(), 1'000'000U);
    }
}

TEST(OddInput, NoSurface) {
    RoomMesh mesh;
    expect_usable_answers(mesh);
    mesh.add({vec3(1), vec3(1), vec3(1)});
    expect_usable_answers(mesh);
    mesh.add({vec3(0), vec3(1), vec3(2)});
    expect_usable_answers(mesh);
    EXPECT_TRUE(survey_room(mesh.view()).ground_y);
}

TEST(OddInput, EveryMagnitude) {
    for (const int power : {-44, -30, -12, -4, 3, 5, 6, 9, 20, 37}) {
        SCOPED_TRACE(power);
        expect_usable_answers(exported(building(), {.unit = std::pow(10.0, -power), .yaw = 1}));
        expect_usable_answers(exported(box_room(), {.offset = vec3(std::pow(10.0F, power))}));
    }
}

TEST(OddInput, ARoomAtTooSmallAUnitHasItsOwnCeiling) {
    for (const double shrink : {2.54, 10.0, 39.37, 1000.0}) {
        for (const RoomMesh& room : {box_room(), building({.furnished = true})}) {
            const Storey storey = survey_room(exported(room, {.unit = shrink}).view()).storeys.at(0);
            EXPECT_NEAR((storey.ceiling_y - storey.floor_y) * shrink, 2.5, 0.01) << shrink;
        }
    }
}

TEST(OddInput, NeedlesAndSheets) {
    for (const vec3 size :
         {vec3(1e6F, 2.5F, 1), vec3(1, 1e6F, 1), vec3(1e5F, 1e-5F, 1e5F), vec3(1e-6F, 3, 1e-6F)}) {
        expect_usable_answers(exported(box_room(size), {.yaw = 0.7F}));
    }
}

TEST(OddInput, TriangleSoup) {
    Random random(4);
    for (int trial = 0; trial < 30; ++trial) {
        const vec3 reach = glm::exp(random.between(vec3(-6), vec3(6)));
        RoomMesh mesh;
        for (int i = 0; i <= trial % 6 * 3; ++i) {
            mesh.add({random.point(1) * reach, random.point(1) * reach, random.point(1) * reach});
        }
        expect_usable_answers(mesh);
    }
}

TEST(OddInput, ManyLargeTrianglesCoarsenTheGrid) {
    RoomMesh mesh = box_room({40, 3, 40});
    for (int copy = 0; copy < 5000; ++copy) mesh.add_quad({-20, 0, -20}, {0, 0, 40}, {40, 0, 0});
    const RoomSurvey survey = survey_room(mesh.view());
    EXPECT_GT(survey.storeys.at(0).plan.cell_size, 0.5F);
    EXPECT_TRUE(stands_clear(mesh, survey));
}

TEST(OddInput, StraysChangeNothing) {
    const RoomMesh room = building({.furnished = true});
    for (const float away : {300.0F, -300.0F, 1e30F, std::numeric_limits<float>::infinity(), std::nanf("")}) {
        RoomMesh mesh = room;
        mesh.add_quad(vec3(away), {0.5F, 0, 0}, {0, 0.5F, 0});
        SCOPED_TRACE(away);
        EXPECT_TRUE(is_guessed_right(mesh, {.unit = 0.01}));
        const RoomSurvey survey = survey_room(mesh.view());
        EXPECT_TRUE(stands_clear(room, survey));
        EXPECT_TRUE(room.bounds().contains(survey.spawn.feet));
        EXPECT_EQ(survey.storeys.at(0).plan.cell_size, 0.1F);
    }
}

TEST(OddInput, AForgottenCubeChangesNothing) {
    const RoomMesh room = box_room({5, 2.6F, 4});
    for (const vec3 at : {vec3(100, 0, 100), vec3(-15, -1, 0), vec3(0, -40, 0), vec3(0, 40, 0)}) {
        SCOPED_TRACE(at.x + at.y);
        RoomMesh mesh = room;
        mesh.add_box({at, at + 2.0F});
        for (const Export& how : all_exports(8)) EXPECT_TRUE(is_guessed_right(mesh, how));
        const RoomSurvey survey = survey_room(mesh.view());
        EXPECT_TRUE(stands_clear(room, survey));
        EXPECT_EQ(survey.storeys.size(), 1U);
    }
}

TEST(OddInput, SliversDoNotHideALevel) {
    RandomLevel level = random_terrain(3);
    Random random(2);
    // Rounding leaves some of these with no area once they are turned.
    for (int i = 0; i < 200; ++i) {
        const vec3 at = random.between(vec3(10, 0, 10), vec3(60, 0.1F, 60));
        level.mesh.add({at, at + vec3(1e-5F, 0, 0), at + vec3(1, 0.5F, 1)});
    }
    const Export how{.yaw = 0.7F};
    EXPECT_TRUE(is_guessed_right(level.mesh, how));
    const vec3 feet = survey_room(exported(level.mesh, how).view()).spawn.feet;
    EXPECT_TRUE(level.is_playable(yaw_pitch_roll(-how.yaw) * feet));
}

TEST(OddInput, TheOrderOfTrianglesDoesNotMatter) {
    const RoomMesh room = building({.storeys = 2, .furnished = true});
    RoomMesh reversed = room;
    std::reverse(reversed.indices.begin(), reversed.indices.end());
    EXPECT_EQ(survey_room(room.view()).spawn, survey_room(reversed.view()).spawn);
}

}  // namespace
}  // namespace diorama::test
