// The plan of made buildings, against the measures that they were made from.
#include <gmock/gmock.h>

#include "support/geometry.h"
#include "support/room_builder.h"
#include "techniques/plan/drawing.h"

namespace diorama::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;

Plan plan_of(const RoomMesh& mesh, PlanStorey storey = {}) {
    return make_plan(std::array{PlanMesh{mesh.view()}}, storey);
}

std::vector<float> areas_of(const Plan& plan) {
    std::vector<float> areas;
    for (const PlanRoom& room : plan.rooms) areas.push_back(room.area);
    return areas;
}

auto area_is(float area) {
    return FloatNear(area, 0.003F);
}

std::vector<std::string> texts_of(const PlanDrawing& drawing) {
    std::vector<std::string> texts;
    for (const PlanText& text : drawing.texts) texts.push_back(text.text);
    return texts;
}

float filled_area(const Plan& plan) {
    float area = 0;
    for (const PlanQuad& quad : plan.walls) {
        const vec2 a = quad[2] - quad[0];
        const vec2 b = quad[3] - quad[1];
        area += (a.x * b.y - a.y * b.x) / 2;
    }
    return area;
}

/// Walls 0.2 m thick around 8 x 4 m, with nothing in the south one from x = 1 to x = 2.5.
RoomMesh shell_with_gap() {
    RoomMesh mesh;
    mesh.add_box({{-0.2F, -0.2F, -0.2F}, {8.2F, 0, 4.2F}});
    mesh.add_box({{-0.2F, 0, -0.2F}, {8.2F, 2.5F, 0}});
    mesh.add_box({{-0.2F, 0, 0}, {0, 2.5F, 4}});
    mesh.add_box({{8, 0, 0}, {8.2F, 2.5F, 4}});
    mesh.add_box({{-0.2F, 0, 4}, {1, 2.5F, 4.2F}});
    mesh.add_box({{2.5F, 0, 4}, {8.2F, 2.5F, 4.2F}});
    return mesh;
}

RoomMesh shell() {
    RoomMesh mesh = shell_with_gap();
    mesh.add_box({{1, 0, 4}, {2.5F, 2.5F, 4.2F}});
    return mesh;
}

TEST(PlanSection, AnyFlatIsExactHoweverItIsTurnedWoundAndFurnished) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto millimetres = [&](float low, float high) {
            return std::round(random.between(low, high) * 1000) / 1000;
        };
        const Building flat{.room = {millimetres(3.5F, 7), millimetres(2.3F, 3.2F), millimetres(3.5F, 7)},
                            .rooms = static_cast<int>(1 + seed % 4),
                            .storeys = static_cast<int>(1 + seed % 3),
                            .wall = millimetres(0.06F, 0.5F),
                            .door = {millimetres(0.7F, 1.6F), 2.05F},
                            .furnished = seed % 2 == 0,
                            .plate = seed % 5 == 0 ? 60.0F : 0.0F};
        const RoomMesh mesh = exported(building(flat), {.yaw = seed % 7 == 0 ? 0 : random.between(-3, 3),
                                                        .offset = random.point(40) * vec3(1, 0, 1),
                                                        .winding = static_cast<Winding>(seed / 3 % 3)});
        const float floor_y = flat.floor_y(flat.storeys - 1);
        const Plan plan = plan_of(mesh, {floor_y, floor_y + flat.room.y});

        ASSERT_EQ(std::ssize(plan.rooms), flat.rooms);
        for (const PlanRoom& room : plan.rooms) EXPECT_THAT(room.area, area_is(flat.room.x * flat.room.z));
        ASSERT_EQ(std::ssize(plan.openings), flat.rooms - 1);
        for (const PlanOpening& opening : plan.openings) {
            EXPECT_FALSE(opening.is_window);
            EXPECT_NEAR(opening.line.length(), flat.door.x, 0.0005);
            EXPECT_NEAR(opening.thickness, flat.wall, 0.0005);
        }
        const auto rooms = static_cast<float>(flat.rooms);
        const float whole = (rooms * (flat.room.x + flat.wall) + flat.wall) * (flat.room.z + 2 * flat.wall);
        EXPECT_NEAR(filled_area(plan),
                    whole - rooms * flat.room.x * flat.room.z - (rooms - 1) * flat.door.x * flat.wall, 0.01);
        EXPECT_TRUE(plan.flights.empty());

        const PlanDrawing drawing = draw_plan(plan, {});
        EXPECT_EQ(std::ssize(drawing.texts), 3 * flat.rooms);
        EXPECT_THAT(texts_of(drawing), Contains(length_text(flat.room.x)));
        EXPECT_THAT(texts_of(drawing), Contains(length_text(flat.room.z)));
    }
}

TEST(PlanSection, OneSkinGetsAThicknessOnItsOutside) {
    for (const Winding winding : {Winding::kept, Winding::flipped, Winding::mixed}) {
        const Plan plan = plan_of(exported(box_room({4.321F, 2.5F, 3}), {.yaw = 0.3F, .winding = winding}));
        EXPECT_THAT(areas_of(plan), ElementsAre(area_is(12.963F)));
        EXPECT_NEAR(filled_area(plan), 4.521 * 3.2 - 12.963, 0.003);
    }
}

TEST(PlanSection, TheFloorsEdgeClosesAnOpenSide) {
    EXPECT_THAT(areas_of(plan_of(box_room({4, 2.5F, 3}, {.front = false}))), ElementsAre(area_is(12)));
}

TEST(PlanSection, WallsOnAWideFloorAreNoRoomUntilTheyClose) {
    RoomMesh mesh;
    mesh.add_box({{-10, -0.2F, -10}, {10, 0, 10}});
    mesh.add_box({{0, 0, 0}, {5, 2.5F, 0.1F}});
    mesh.add_box({{0, 0, 0.1F}, {0.1F, 2.5F, 4}});
    const Plan plan = plan_of(mesh);
    EXPECT_TRUE(plan.rooms.empty());
    EXPECT_NEAR(filled_area(plan), 0.89, 0.001);
}

TEST(PlanSection, AHoleOverASillIsAWindow) {
    for (const float sill : {0.6F, 0.9F, 1.3F}) {
        RoomMesh mesh = shell_with_gap();
        mesh.add_box({{1, 0, 4}, {2.5F, sill, 4.2F}});
        mesh.add_box({{1, 2.2F, 4}, {2.5F, 2.5F, 4.2F}});
        const Plan plan = plan_of(mesh);
        EXPECT_THAT(areas_of(plan), ElementsAre(area_is(32))) << sill;
        ASSERT_EQ(plan.openings.size(), 1U) << sill;
        EXPECT_TRUE(plan.openings[0].is_window);
        EXPECT_LT(glm::distance(plan.openings[0].line.middle(), vec2(1.75F, 4.1F)), 0.001F);
    }
}

TEST(PlanSection, ASlotInAWallLeavesTheRoomClosed) {
    for (const float width : {0.15F, 0.4F}) {
        RoomMesh mesh = shell_with_gap();
        mesh.add_box({{1, 2, 4}, {1 + width, 2.5F, 4.2F}});
        mesh.add_box({{1 + width, 0, 4}, {2.5F, 2.5F, 4.2F}});
        const Plan plan = plan_of(mesh);
        EXPECT_THAT(areas_of(plan), ElementsAre(area_is(32))) << width;
        ASSERT_EQ(plan.openings.size(), 1U) << width;
        EXPECT_NEAR(plan.openings[0].line.length(), width, 0.001);
    }
}

TEST(PlanSection, ADoorSizedGapDividesRoomsButAWideOneOrABeamDoesNot) {
    const auto with_partition = [](float gap, bool lintel) {
        RoomMesh mesh = shell();
        mesh.add_box({{3, 0, 0}, {3.1F, 2.5F, 4 - gap}});
        if (lintel) mesh.add_box({{3, 2.1F, 4 - gap}, {3.1F, 2.5F, 4}});
        return areas_of(plan_of(mesh));
    };
    for (const bool lintel : {false, true}) {
        EXPECT_THAT(with_partition(0.9F, lintel), ElementsAre(area_is(19.6F), area_is(12)));
        EXPECT_THAT(with_partition(2.5F, lintel), ElementsAre(area_is(31.85F)));
    }
    RoomMesh mesh = shell();
    mesh.add_box({{3, 2.2F, 0}, {3.3F, 2.5F, 4}});
    EXPECT_THAT(areas_of(plan_of(mesh)), ElementsAre(area_is(32)));
}

TEST(PlanSection, ADoorAcrossAPassageDividesIt) {
    const RoomMesh mesh = box_room({6, 2.5F, 1});
    const Plan plan =
        make_plan(std::array{PlanMesh{mesh.view()}}, {}, std::array{PlanDoor{{{1, -0.4F}, {1, 0.4F}}, 1.5F}});
    EXPECT_THAT(areas_of(plan), ElementsAre(area_is(4), area_is(2)));
}

TEST(PlanSection, ACrackAtAJointDoesNotJoinRooms) {
    for (const float crack : {0.0004F, 0.0015F, 0.01F, 0.04F}) {
        RoomMesh mesh = shell();
        mesh.add_box({{3, 0, crack}, {3.1F, 2.5F, 4}});
        EXPECT_THAT(areas_of(plan_of(mesh)), ElementsAre(area_is(19.6F), area_is(12))) << crack;
    }
}

TEST(PlanSection, APillarIsFilledAndAWardrobeIsOutlined) {
    RoomMesh mesh = shell();
    const float bare = filled_area(plan_of(mesh));
    mesh.add_box({{5, 0, 1.4F}, {6.2F, 2.5F, 2.6F}});
    mesh.add_box({{0.01F, 0, 0.01F}, {1.5F, 2.2F, 0.6F}});
    const Plan plan = plan_of(mesh);
    EXPECT_THAT(areas_of(plan), ElementsAre(area_is(32 - 1.44F)));
    EXPECT_NEAR(filled_area(plan) - bare, 1.44, 0.003);
    float outline = 0;
    for (const PlanLine& line : plan.furniture.lines) outline += line.length();
    EXPECT_NEAR(outline, 2 * (1.49 + 0.59), 0.001);
}

TEST(PlanSection, ATableHidesWhatIsUnderIt) {
    RoomMesh table;
    table.add_table({{0, 0, 0}, {2, 0.75F, 1}});
    RoomMesh stool;
    stool.add_box({{0.8F, 0, 0.7F}, {1.2F, 0.45F, 1.3F}});
    PlanFurniture furniture;
    add_furniture(
        furniture,
        std::array{PlanMesh{table.view(), mat4(1), "table"}, PlanMesh{stool.view(), mat4(1), "stool"}}, {});
    const auto is_drawn = [&](vec2 at) {
        return std::ranges::any_of(furniture.lines,
                                   [&](const PlanLine& line) { return line.distance(at) < 0.001F; });
    };
    EXPECT_TRUE(is_drawn({0.8F, 1.2F}));
    EXPECT_FALSE(is_drawn({0.8F, 0.85F}));
    EXPECT_TRUE(is_drawn({1, 1}));
    EXPECT_EQ(furniture.names.size(), 2U);
}

TEST(PlanSection, StairsLeadUpFromTheirFootAndAreNoWall) {
    for (const bool solid : {true, false}) {
        RoomMesh mesh = shell();
        for (int step = 1; step <= 14; ++step) {
            const float x = 7 - 0.25F * static_cast<float>(step);
            const float y = 0.19F * static_cast<float>(step);
            mesh.add_box({{x, solid ? 0 : y - 0.04F, 0.01F}, {x + 0.25F, y, 0.91F}});
        }
        mesh.add_box({{3.5F, 0, 0.92F}, {5, 2.5F, 1.02F}});  // A wall beside their head.
        const Plan plan = plan_of(mesh);
        EXPECT_THAT(areas_of(plan), ElementsAre(area_is(32 - 0.15F)));
        ASSERT_EQ(plan.flights.size(), 1U);
        const PlanFlight& flight = plan.flights[0];
        EXPECT_FALSE(flight.leads_down);
        ASSERT_EQ(flight.nosings.size(), 15U) << "with the far edge of the top tread";
        EXPECT_NEAR(flight.nosings.front().middle().x, 7, 0.001);
        EXPECT_NEAR(flight.nosings.back().middle().x, 3.5, 0.001);
        EXPECT_THAT(texts_of(draw_plan(plan, {})), Contains("Up"));
    }
}

TEST(PlanSection, AScanWithHolesGivesItsRoomRoughly) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        const Plan plan = plan_of(scanned(box_room({5, 2.5F, 4}), {.holes = 12, .seed = seed}));
        EXPECT_THAT(areas_of(plan), ElementsAre(FloatNear(20, 0.4F))) << seed;
        EXPECT_EQ(draw_plan(plan, {}).texts.size(), 3U) << seed;
    }
}

TEST(PlanSection, AnyHeapOfTrianglesGivesAFinitePlan) {
    for (unsigned seed = 1; seed <= 30; ++seed) {
        Random random(seed);
        RoomMesh mesh;
        for (unsigned i = 0; i < 5 * seed; ++i) {
            const auto corner = [&] { return seed % 2 == 0 ? glm::round(random.point(3)) : random.point(4); };
            mesh.add({corner(), corner(), corner()});
        }
        const PlanDrawing drawing = draw_plan(plan_of(mesh), {});
        for (const auto& lines : drawing.strokes) {
            for (const PlanLine& line : lines) ASSERT_LT(line.length(), 20) << seed;
        }
        for (const PlanText& text : drawing.texts) ASSERT_LT(glm::length(text.center), 20) << seed;
    }
}

TEST(PlanLabels, OnPaperEveryNameIsThereAndNoneCoversAnother) {
    Plan plan = plan_of(shell());
    Random random(1);
    for (int i = 0; i < 80; ++i) {
        const vec2 at{random.between(0, 3), random.between(0, 2)};
        plan.furniture.names.push_back({"piece " + std::to_string(i), {at, at + 0.3F}});
    }
    const PlanDrawing drawing = draw_plan(plan, {.sheet = PlanRect{{-1, -1}, {9, 5}}});
    EXPECT_EQ(drawing.texts.size(), 83U);
    for (const PlanText& one : drawing.texts) {
        for (const PlanText& other : drawing.texts)
            EXPECT_TRUE(&one == &other || one.bounds().overlap(other.bounds()) == 0);
    }
}

TEST(PlanLabels, LengthsAreGivenToTheMillimetre) {
    EXPECT_EQ(length_text(4), "4.00 m");
    EXPECT_EQ(length_text(3.8754), "3.875 m");
    EXPECT_EQ(length_text(0.0499), "0.05 m");
    EXPECT_EQ(length_text(9.9996), "10.00 m");
}

}  // namespace
}  // namespace diorama::test
