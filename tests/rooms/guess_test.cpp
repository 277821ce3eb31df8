#include <gmock/gmock.h>

#include "rooms/checks.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

void expect_right_in_every_export(const RoomMesh& mesh) {
    for (const Export& how : all_exports(1)) EXPECT_TRUE(is_guessed_right(mesh, how));
}

TEST(GuessRoom, BareBox) {
    expect_right_in_every_export(box_room({5, 2.5F, 4}));
}
TEST(GuessRoom, ABareBoxKeepsYUpWhereThatMakesAHome) {
    for (const vec3 size : {vec3(4, 3, 2.5F), vec3(4, 2.5F, 3), vec3(5, 3.5F, 2.8F), vec3(6, 3.2F, 2.4F)}) {
        for (const Export& how : all_exports(1)) {
            if (how.up == UpAxis::y) {
                EXPECT_TRUE(is_guessed_right(box_room(size), how));
            }
        }
    }
    // The exporter's habit, or anything that stands on the floor, is evidence.
    const RoomMesh stage = box_room({4, 3, 2.5F}, {.front = false});
    EXPECT_EQ(guess_room(stage.view(), {}, {.up = UpAxis::y}).up, UpAxis::y);
    RoomMesh room = box_room({4, 2.5F, 3});
    EXPECT_EQ(guess_room(exported(room, {.up = UpAxis::z}).view(), {}, {.up = UpAxis::z}).up, UpAxis::z);
    room.add_table({{0, 0, 0}, {1.2F, 0.75F, 0.7F}});
    expect_right_in_every_export(room);
}
TEST(GuessRoom, BareBoxWithNoCeiling) {
    expect_right_in_every_export(box_room({4, 2.5F, 3}, {.ceiling = false}));
}
TEST(GuessRoom, BareBoxWithNoFloor) {
    expect_right_in_every_export(box_room({5, 2.7F, 4}, {.floor = false}));
}
TEST(GuessRoom, FurnishedFlat) {
    expect_right_in_every_export(building({.furnished = true}));
}
TEST(GuessRoom, FlatWithNoCeiling) {
    expect_right_in_every_export(building({.furnished = true, .roof = false}));
}
TEST(GuessRoom, WallsAlone) {
    expect_right_in_every_export(building({.floor = false, .roof = false}));
}
TEST(GuessRoom, CorridorWithADoor) {
    expect_right_in_every_export(building({.room = {8, 2.5F, 1.3F}}));
}
TEST(GuessRoom, SixMetreHallWithADoor) {
    expect_right_in_every_export(building({.room = {14, 6, 10}}));
}
TEST(GuessRoom, TowerBlock) {
    expect_right_in_every_export(building({.room = {6, 2.7F, 12}, .rooms = 3, .storeys = 20}));
}
TEST(GuessRoom, TowerOfBareStoreys) {
    expect_right_in_every_export(building({.room = {25, 3, 25}, .rooms = 1, .storeys = 15}));
}
TEST(GuessRoom, HouseOnALargePlate) {
    expect_right_in_every_export(building({.storeys = 2, .plate = 500}));
}

TEST(GuessRoom, NoisyScan) {
    RoomMesh room = box_room({5, 2.6F, 4});
    room.add_box({{-2.4F, 0, -1.9F}, {-0.4F, 0.5F, -0.4F}});
    expect_right_in_every_export(scanned(room, {.edge = 0.2F, .noise = 0.02F}));
}

TEST(GuessRoom, RandomBuildings) {
    Random random(7);
    const auto whole = [&](float below) { return static_cast<int>(random.between(0, below)); };
    for (unsigned seed = 0; seed < 150; ++seed) {
        const Building plan{.room = random.between({3.5F, 2.3F, 3.5F}, {9, 4.5F, 9}),
                            .rooms = 2 + whole(3),
                            .storeys = 1 + whole(3),
                            .wall = random.between(0.08F, 0.45F),
                            .slab = random.between(0.05F, 0.5F),
                            .door = {random.between(0.7F, 1.4F), random.between(1.95F, 2.15F)},
                            .furnished = whole(2) == 0,
                            .roof = whole(4) > 0,
                            .plate = whole(3) == 0 ? random.between(45, 300) : 0};
        EXPECT_TRUE(is_guessed_right(building(plan), all_exports(seed)[seed % 20])) << "seed " << seed;
    }
}

TEST(GuessRoom, BareCorridorsAndHallsInMetricUnits) {
    for (const vec3 size : {vec3(12, 2.5F, 1.5F), vec3(20, 6, 12)}) {
        for (const Export& how : all_exports(2)) {
            if (how.unit == 1 || how.unit == 0.01 || how.unit == 0.001) {
                EXPECT_TRUE(is_guessed_right(box_room(size), how));
            }
        }
    }
}

TEST(GuessRoom, AFloorAloneLiesFlat) {
    RoomMesh sheet;
    sheet.add_quad({-4, 0, -3}, {0, 0, 6}, {8, 0, 0});
    RoomMesh slab;
    slab.add_box({{-4, -0.2F, -3}, {4, 0, 3}});
    for (const Export& how : all_exports(3)) {
        if (how.unit != 1 && how.unit > 0.01) continue;
        EXPECT_TRUE(is_guessed_right(sheet, how));
        EXPECT_TRUE(is_guessed_right(slab, how));
    }
}

TEST(GuessRoom, ASingleWallStands) {
    RoomMesh wall;
    wall.add_quad({-3, 0, 0}, {6, 0, 0}, {0, 2.6F, 0});
    for (const Export& how : all_exports(4)) {
        if (how.up == UpAxis::y && how.unit != 0.3048) {
            EXPECT_TRUE(is_guessed_right(wall, how));
        }
    }
}

TEST(GuessRoom, AChairIsNotBlownUpIntoARoom) {
    for (const Export& how : all_exports(5)) {
        if (how.up == UpAxis::y && how.unit != 0.3048) {
            EXPECT_TRUE(is_guessed_right(chair(), how));
        }
    }
}

TEST(GuessRoom, AnyScaleLeavesHeadroomAndFloor) {
    Random random(9);
    int free_scales = 0;
    for (const RoomMesh& room : {box_room(), box_room({2, 2.5F, 2}), building({.furnished = true})}) {
        for (int trial = 0; trial < 25; ++trial) {
            const RoomMesh file = exported(room, {.unit = std::pow(10.0, random.between(-6, 4))});
            const RoomGuess guess = guess_room(file.view(), {.up = UpAxis::y});
            if (guess.reason.find("No standard unit") == std::string::npos) continue;
            ++free_scales;
            const Storey storey = survey_room(exported(file, {.unit = 1 / guess.unit}).view()).storeys.at(0);
            EXPECT_GE(storey.ceiling_y - storey.floor_y, 2.4F) << guess.reason;
            EXPECT_LE(storey.ceiling_y - storey.floor_y, 3.5F) << guess.reason;
            EXPECT_GE(storey.area, 4) << guess.reason;
        }
    }
    EXPECT_GT(free_scales, 35);
}

TEST(GuessRoom, DoorsSetAFreeScale) {
    const RoomMesh hall = exported(building({.room = {14, 6, 10}}), {.unit = 0.12});
    EXPECT_NEAR(guess_room(hall.view(), {}).unit, 0.12, 0.011);
}

TEST(GuessRoom, SeamsBetweenWallPanelsAreNotDoors) {
    RoomMesh room = box_room({6, 2.5F, 4}, {.front = false});
    for (int i = 0; i < 8; ++i) {
        const float x = 0.75F * static_cast<float>(i) - 3;
        room.add_quad({x, 0, 2}, {0.75F, 0, 0}, {0, 1.2F, 0});
        room.add_quad({x, 1.2F, 2}, {0.75F, 0, 0}, {0, 1.3F, 0});
    }
    expect_right_in_every_export(room);
}

TEST(GuessRoom, WhatStandsOnTheFloorOfACubeShowsWhichWayIsUp) {
    RoomMesh room = box_room(vec3(3), {.front = false});
    room.add_box({{-1.2F, 0, -1.2F}, {-0.3F, 1.8F, -0.3F}});
    room.add_box({{0.3F, 0, 0.2F}, {1.2F, 0.9F, 1.1F}});
    for (const Export& how : all_exports(6)) {
        EXPECT_EQ(guess_room(exported(room, how).view(), {}, {1.0, UpAxis::y}).up, how.up) << how;
    }
}

TEST(GuessRoom, IsTheSameInWhateverOrderItsTasksRun) {
    const RoomMesh file = exported(building(), {.unit = 0.01, .up = UpAxis::z});
    int tasks = 0;
    const RoomGuess backward = guess_room(file.view(), {}, {}, [&](int count, const auto& work) {
        for (tasks += count; count-- > 0;) work(count);
    });
    EXPECT_GT(tasks, 1);
    EXPECT_EQ(backward.up, UpAxis::z);
    EXPECT_EQ(backward.reason, guess_room(file.view(), {}).reason);
}

TEST(GuessRoom, KeepsWhatIsGiven) {
    const RoomMesh file = exported(building(), {.unit = 0.01, .up = UpAxis::z});
    const RoomGuess both = guess_room(file.view(), {3.0, UpAxis::y});
    EXPECT_EQ(both.unit, 3);
    EXPECT_EQ(both.up, UpAxis::y);
    EXPECT_EQ(both.reason, "");
    const RoomGuess odd_unit = guess_room(file.view(), {.unit = 0.5});
    EXPECT_EQ(odd_unit.unit, 0.5);
    EXPECT_EQ(odd_unit.up, UpAxis::z);
    EXPECT_EQ(guess_room(file.view(), {.up = UpAxis::y}).up, UpAxis::y);
    EXPECT_EQ(guess_room(file.view(), {.up = UpAxis::z}).unit, 0.01);
}

TEST(GuessRoom, AHintBreaksATieAndNoMore) {
    const RoomMesh cube = box_room({2.7F, 2.7F, 2.7F});
    EXPECT_EQ(guess_room(cube.view(), {}).up, UpAxis::y);
    EXPECT_EQ(guess_room(cube.view(), {}, {.up = UpAxis::z}).up, UpAxis::z);

    // A ceiling of 2.15 m in centimetres, or of 5.5 m in inches.
    const RoomMesh tall = box_room({700, 215, 500});
    EXPECT_EQ(guess_room(tall.view(), {}).unit, 0.01);
    EXPECT_EQ(guess_room(tall.view(), {}, {.unit = 0.0254}).unit, 0.0254);

    const RoomMesh flat = exported(building(), {.unit = 0.001, .up = UpAxis::z});
    const RoomGuess guess = guess_room(flat.view(), {}, {0.01, UpAxis::y});
    EXPECT_EQ(guess.unit, 0.001);
    EXPECT_EQ(guess.up, UpAxis::z);
}

TEST(GuessRoom, SaysWhy) {
    const RoomMesh file = exported(building({.door = {0.9F, 2.1F}}), {.unit = 0.0254, .up = UpAxis::z});
    EXPECT_THAT(guess_room(file.view(), {}).reason,
                AllOf(HasSubstr("inches and Z up"), HasSubstr("ceiling 2.5 m"), HasSubstr("doors 2.1 m")));
}

}  // namespace
}  // namespace diorama::test
