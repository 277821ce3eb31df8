// Game levels, and scans of places that are no usual rooms.
#include <gmock/gmock.h>

#include "rooms/checks.h"
#include "rooms/random_level.h"
#include "support/geometry.h"
#include "techniques/room/detail/scenery.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using Maker = RandomLevel (*)(unsigned seed);

constexpr unsigned seeds = 12;
constexpr double quake_unit = 1.0 / 32;

/// Each of `units` with both up axes, by turns.
void expect_guessed_right(Maker make, std::span<const double> units) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const Export how{.unit = units[seed % units.size()],
                         .up = seed / units.size() % 2 == 0 ? UpAxis::y : UpAxis::z,
                         .winding = seed % 5 == 4 ? Winding::flipped : Winding::kept};
        const RoomGuess guess = guess_room(exported(make(seed).mesh, how).view(), {});
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << how << ": " << guess.reason);
        EXPECT_EQ(guess.up, how.up);
        // Source's units and inches are too like Quake's to tell apart: each makes a usable place.
        EXPECT_NEAR(guess.unit / how.unit, 1, how.unit == quake_unit ? 0.4 : 0);
    }
}

void expect_playable_starts(Maker make) {
    for (unsigned seed = 0; seed < seeds / 2; ++seed) {
        const RandomLevel level = make(seed);
        const Export how{.yaw = seed % 3 == 2 ? static_cast<float>(seed) : 0,
                         .winding = seed % 5 == 4 ? Winding::flipped : Winding::kept};
        const RoomMesh mesh = exported(level.mesh, how);
        const RoomSurvey survey = survey_room(mesh.view());
        const vec3 feet = survey.spawn.feet;
        SCOPED_TRACE(testing::Message()
                     << "seed " << seed << ", at " << feet.x << ", " << feet.y << ", " << feet.z);
        EXPECT_TRUE(level.is_playable(yaw_pitch_roll(-how.yaw) * feet));
        EXPECT_TRUE(stands_clear(mesh, survey));
        EXPECT_TRUE(is_indoors(survey.storeys.at(survey.main_storey).plan, feet));
        EXPECT_LE(survey.ground_y.value_or(feet.y), feet.y);
        const Ray gaze{feet + 1.6F * world_up, yaw_pitch_roll(survey.spawn.yaw) * vec3(0, 0, -1)};
        EXPECT_GT(distance_to_hit(mesh, gaze).value_or(100), 3);
    }
}

TEST(Levels, DungeonsOpenAtTheirSize) {
    expect_guessed_right(random_dungeon, std::array{1.0, quake_unit, 0.01});
}
TEST(Levels, ArenasInABoundingCubeOpenAtTheirSize) {
    expect_guessed_right(random_arena, std::array{1.0, quake_unit, 0.01});
}
TEST(Levels, TowersOpenAtTheirSize) {
    expect_guessed_right(random_tower, std::array{1.0, quake_unit, 0.01});
}
TEST(Levels, TerrainStaysAsItIs) {
    expect_guessed_right(random_terrain, std::array{1.0});
}

TEST(Levels, TheStartIsInTheDungeon) {
    expect_playable_starts(random_dungeon);
}
TEST(Levels, TheStartIsNotOnTheBoundingCube) {
    expect_playable_starts(random_arena);
}
TEST(Levels, TheStartIsNotInATowersCore) {
    expect_playable_starts(random_tower);
}
TEST(Levels, TheStartIsOnTheTerrain) {
    expect_playable_starts(random_terrain);
}

TEST(Levels, TheStartIsNotInTheOnlyBlockOnATerrain) {
    const RandomLevel level = random_terrain(15);  // 624 m of hills, and one block
    EXPECT_TRUE(level.is_playable(survey_room(level.mesh.view()).spawn.feet));
}

TEST(Levels, TheStartIsOnAThickSlabAndFacesWhatIsOnIt) {
    for (const float thickness : {2.0F, 4.0F}) {
        RoomMesh mesh;
        mesh.add_box({{-40, -thickness, -40}, {40, 0, 40}});
        EXPECT_EQ(survey_room(mesh.view()).spawn.feet.y, 0);
        for (int i = 0; i < 6; ++i) mesh.add(chair(), {25 + i % 3, 0, 25 + i / 3});
        const Spawn spawn = survey_room(mesh.view()).spawn;
        const vec3 way = vec3(26, 0, 25.5F) - spawn.feet;
        EXPECT_EQ(spawn.feet.y, 0);
        EXPECT_GT(glm::dot(glm::normalize(way), yaw_pitch_roll(spawn.yaw) * vec3(0, 0, -1)), 0.7F);
    }
}

TEST(Levels, TheStartIsNotInThePlinthOfATerrace) {
    RoomMesh terrace;
    // A plinth with a rim has something to show inside, as a room has.
    terrace.add_box({{-5, -2.5F, -7}, {5, 0, 7}});
    terrace.add_box({{-5.2F, -0.6F, -7.2F}, {5.2F, -0.4F, -6.5F}});
    for (const float x : {-5.0F, 4.7F}) terrace.add_box({{x, 0, -7}, {x + 0.3F, 1, 7}});
    for (const float x : {-3.0F, 2.0F}) terrace.add_box({{x, 0, 3}, {x + 1, 2.5F, 4}});
    const RoomSurvey survey = survey_room(terrace.view());
    EXPECT_EQ(survey.spawn.feet.y, 0);
    EXPECT_TRUE(stands_clear(terrace, survey));
}

TEST(Levels, TheBoundingCubeIsScenery) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const RoomMesh mesh = random_arena(seed).mesh;
        EXPECT_EQ(surveying::without_scenery(mesh.view(), 0),
                  std::vector(mesh.indices.begin() + 36, mesh.indices.end()));
        EXPECT_FALSE(surveying::without_scenery(random_dungeon(seed).mesh.view(), 0));
    }
}

TEST(Levels, ABlockoutOfAFewBoxesStaysAsItIs) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Random random(seed);
        const float half = random.between(10, 60);
        RoomMesh mesh;
        mesh.add_box({{-half, -1, -half}, {half, 0, half}});
        for (unsigned box = 0; box < 3 + seed % 10; ++box) {
            const vec3 at = random.point(0.8F * half) * vec3(1, 0, 1);
            mesh.add_box({at, at + random.between(vec3(1), {6, 4, 6})});
        }
        EXPECT_TRUE(is_guessed_right(mesh, {})) << "seed " << seed;
        const RoomSurvey survey = survey_room(mesh.view());
        EXPECT_TRUE(stands_clear(mesh, survey)) << "seed " << seed;
        EXPECT_FALSE(distance_to_hit(mesh, {survey.spawn.feet + world_up, world_up})) << "seed " << seed;
    }
}

TEST(Scans, ANarrowLowPlaceInMetresIsNotEnlarged) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Random random(seed);
        const RoomMesh place =
            box_room(random.between({3, 1.6F, 0.8F}, {9, 2.15F, 1.4F}), {.ceiling = seed % 3 > 0});
        const RoomMesh scan = scanned(place, {.edge = 0.2F, .noise = 0.02F, .seed = seed});
        EXPECT_TRUE(is_guessed_right(scan, {.yaw = random.between(0, 3)})) << "seed " << seed;
    }
}

TEST(Scans, WithMostOfTheFloorMissingYIsStillUp) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Random random(seed);
        const vec3 size = random.between({3, 2.3F, 2.4F}, {7, 3, 5});
        RoomMesh place = box_room(size, {.floor = false, .ceiling = seed % 2 == 0});
        place.add_quad({-0.5F, 0, -0.6F}, {0, 0, 1.2F}, {1, 0, 0});
        const RoomMesh scan = scanned(place, {.edge = 0.25F, .noise = 0.02F, .seed = seed});
        EXPECT_TRUE(is_guessed_right(scan, {.yaw = seed % 4 < 2 ? 0 : random.between(0, 3)}))
            << "seed " << seed;
    }
}

TEST(Scans, AStatueOnItsGroundKeepsYUp) {
    RoomMesh place;
    place.add_quad({-2.5F, 0, -2.5F}, {0, 0, 5}, {5, 0, 0});
    place.add(box_room({0.5F, 2, 0.5F}, {.floor = false}));
    EXPECT_TRUE(is_guessed_right(scanned(place, {.edge = 0.2F, .noise = 0.02F}), {}));
}

TEST(StatedUnits, AreBelievedWhereAPersonCouldUseThePlace) {
    const RoomUnits metres{1.0, UpAxis::y};
    // Unstated, these pass for a bedroom in feet, a room with Z up, and a model of a room.
    for (const vec3 size : {vec3(12, 8, 10), vec3(6, 4, 3), vec3(1)}) {
        const RoomGuess guess = guess_room(box_room(size).view(), {}, {}, {}, metres);
        EXPECT_EQ(guess.unit, 1) << guess.reason;
        EXPECT_EQ(guess.up, UpAxis::y) << guess.reason;
        EXPECT_THAT(guess.reason, HasSubstr("The file states metres and Y up"));
    }
    const RoomUnits odd{0.1, UpAxis::x};
    const RoomGuess guess = guess_room(exported(building(), {0.1, UpAxis::x}).view(), {}, {}, {}, odd);
    EXPECT_EQ(guess.unit, 0.1);
    EXPECT_EQ(guess.up, UpAxis::x);
}

TEST(StatedUnits, ASideScrollerIsNotLaidOnItsBackWall) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        Random random(seed);
        RoomMesh level;
        level.add_box({{-30, -0.5F, -2}, {30, 0, 2}});
        level.add_box({{-30, 0, -2.3F}, {30, random.between(10, 25), -2}});
        for (int i = 0; i < 25; ++i)
            level.add_box(Aabb::around(random.between({-28, 1, 0}, {28, 10, 0}),
                                       {1.5F, 0.25F, seed % 2 == 0 ? 1.0F : 2.0F}));
        const RoomGuess guess = guess_room(level.view(), {}, {}, {}, {1.0, UpAxis::y});
        EXPECT_TRUE(guess.unit == 1 && guess.up == UpAxis::y) << guess.reason;
    }
}

TEST(StatedUnits, AreOverruledWhereTheyAreAbsurd) {
    for (const RoomMesh& mesh : {building({.furnished = true}), random_dungeon(1).mesh}) {
        for (const auto& [truth, stated] : {std::pair(1.0, 0.01), {0.01, 1.0}}) {
            const RoomGuess guess =
                guess_room(exported(mesh, {truth}).view(), {}, {}, {}, {stated, UpAxis::y});
            EXPECT_EQ(guess.unit, truth) << guess.reason;
            EXPECT_THAT(guess.reason, HasSubstr("does not suit a person"));
        }
        const RoomMesh on_its_side = exported(mesh, {.up = UpAxis::z});
        EXPECT_EQ(guess_room(on_its_side.view(), {}, {}, {}, {1.0, UpAxis::y}).up, UpAxis::z);
    }
}

TEST(OtherReading, IsOfferedOnlyWhereItIsClose) {
    // A ceiling of 2.08 m in centimetres, or of 5.3 m in inches.
    const RoomGuess close = guess_room(box_room({700, 208, 500}).view(), {});
    ASSERT_TRUE(close.other);
    EXPECT_THAT((std::array{close.unit, close.other->unit}), testing::UnorderedElementsAre(0.01, 0.0254));
    EXPECT_FALSE(guess_room(box_room({700, 208, 500}).view(), {.unit = 0.01}).other);
    EXPECT_FALSE(guess_room(box_room().view(), {}).other);
    for (const Export& how : all_exports(1))
        EXPECT_FALSE(guess_room(exported(building({.furnished = true}), how).view(), {}).other) << how;
}

TEST(AnyUpAxis, CanBeGivenAndTheUnitIsStillFound) {
    const RoomMesh house = building({.furnished = true});
    for (const UpAxis up : {UpAxis::x, UpAxis::minus_x, UpAxis::minus_y, UpAxis::minus_z}) {
        const RoomMesh file = exported(house, {.unit = 0.01, .up = up});
        const RoomGuess guess = guess_room(file.view(), {.up = up});
        EXPECT_EQ(guess.unit, 0.01);
        EXPECT_EQ(guess.up, up);
        EXPECT_LT(glm::distance(with_y_up(file.positions[1], up) * 0.01F, house.positions[1]), 1e-4F);
    }
}

}  // namespace
}  // namespace diorama::test
