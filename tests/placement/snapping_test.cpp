// Where an aimed item goes: sides, the grid, sliding, turning and refusals.
#include <gmock/gmock.h>

#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr vec3 snapping_room{5, 3, 4};

TEST(Oracle, SeesAnItemThatIsPushedIntoAWallOrAnother) {
    Furnishing box;
    box.load_mesh(box_room(snapping_room));
    box.put("microwave", "a", 2.4F, 0);
    box.put("microwave", "b", 0, 0);
    EXPECT_EQ(cut_through_by(box.world(), "a"), "");
    box.run("move a at={}", as_word(box.position("a") + vec3(0.02F, 0, 0)));
    EXPECT_THAT(cut_through_by(box.world(), "a"), HasSubstr("room/"));
    box.run("move a at=0.45,0.05,0.05");
    EXPECT_EQ(cut_through_by(box.world(), "a"), "b");
}

TEST(Snapping, IsFlushAndOnTheGridOnEverySideOfATurnedRoom) {
    constexpr std::array<std::string_view, 6> sides{"left", "right", "bottom", "top", "front", "back"};
    constexpr std::array<std::string_view, 4> turns{"left", "right", "up", "down"};
    const Aabb space{{-2.5F, 0, -2}, {2.5F, 3, 2}};
    Random random(1);
    for (const float degrees : {0.0F, 13.0F, -31.0F}) {
        Furnishing box;
        box.load_mesh(exported(box_room(snapping_room), {.yaw = glm::radians(degrees)}));
        ASSERT_NEAR(glm::degrees(box.world().wall_yaw()), degrees, 0.005F);
        for (int round = 0; round < 120; ++round) {
            const int axis = round % 6 / 2;
            const bool high = round % 2 == 1;
            const std::string_view item = std::array{"microwave", "tv", "plant", "towel"}[round / 6 % 4];
            SCOPED_TRACE(fmt::format("{} degrees, round {}, {}", degrees, round, item));
            const vec3 from = space.center() + random.point(0.6F);
            box.run("pick {}\nset place.turn_step 22.5", item);
            for (int turn = 0; turn < round / 24; ++turn)
                box.run("turn {}", turns[static_cast<std::size_t>(random.between(0, 4))]);
            const Json aimed = box.aim(box.from_room(from), box.from_room(mat3(high ? 1 : -1)[axis]));
            ASSERT_EQ(aimed["valid"], true) << aimed;
            EXPECT_EQ(aimed["side"], sides[round % 6]);
            box.run("place it");
            EXPECT_EQ(box.state("it")["pos"], aimed["pos"]);

            const Aabb bounds = box.bounds_in_room("it");
            EXPECT_NEAR(high ? bounds.max[axis] : bounds.min[axis], high ? space.max[axis] : space.min[axis],
                        flush);
            for (const int along : {(axis + 1) % 3, (axis + 2) % 3})
                EXPECT_NEAR(bounds.center()[along], std::round(from[along] * 10) / 10, flush);
            box.run("undo");
        }
    }
}

TEST(Snapping, WithNoGridGoesToTheAimItself) {
    Furnishing box;
    box.build_room(snapping_room);
    box.run("set place.grid 0\npick stool");
    EXPECT_TRUE(close_to(vec3_of(box.aim_down(0.123F, -0.456F)["pos"]), {0.123F, 0, -0.456F}, 1e-5F));
    box.run("set place.grid 0.5");
    EXPECT_TRUE(close_to(vec3_of(box.aim_down(0.3F, -0.2F)["pos"]), {0.5F, 0, 0}, 1e-5F));
}

TEST(Snapping, SlidesFlushIntoACornerEvenWhenRoundAndTurned) {
    Furnishing box;
    box.load_mesh(exported(box_room(snapping_room), {.yaw = 0.4F}));
    for (const std::string_view item : {"stool", "plant", "table", "dining_set"}) {
        box.run("pick {}\nturn left", item);
        ASSERT_EQ(box.aim(box.from_room({2.48F, 2, -1.98F}), -world_up)["valid"], true) << item;
        box.run("place it");
        const Aabb bounds = box.bounds_in_room("it");
        EXPECT_TRUE(close_to({bounds.max.x, bounds.min.y, bounds.min.z}, {2.5F, 0, -2}, flush)) << item;
        box.run("undo");
    }
}

TEST(Snapping, NeverEscapesThroughTheCornerOfARoomOfSingleFaces) {
    Furnishing box;
    box.load_mesh(box_room(snapping_room));
    box.run("box ground at=0,-0.5,0 size=20,1,20\nset place.turn_step 22.5");
    Random random(5);
    for (const std::string_view item : {"stool", "plant", "table", "tv"}) {
        box.run("pick {}", item);
        for (int round = 0; round < 64; ++round) {
            box.run("turn left");
            const vec3 aim = random.between({2.35F, 0, 1.85F}, {2.499F, 0, 1.999F});
            const Json reply = box.aim_down(aim.x, aim.z);
            ASSERT_EQ(reply["valid"], true) << item << reply;
            ASSERT_LT(vec3_of(reply["bounds"]["max"]).x, 2.5F + flush) << item << reply;
            ASSERT_LT(vec3_of(reply["bounds"]["max"]).z, 2 + flush) << item << reply;
        }
    }
}

TEST(Snapping, FillsAGapOfExactlyItsWidthAndRefusesOneThatIsLess) {
    Furnishing box;
    box.build_room(snapping_room);
    box.run("box a at=-0.72,0.5,0 size=1,1,4\nbox b at=0.78,0.5,0 size=1,1,4");
    box.pick_block({0.5F, 0.3F, 0.4F});
    EXPECT_TRUE(close_to(vec3_of(box.aim_down(0.1F, 0)["pos"]), {0.03F, 0, 0}, flush));

    box.run("move b at=0.777,0.5,0");
    const Json before = box.run("hash");
    const Json refused = box.run("place");
    EXPECT_EQ(refused["placed"], false);
    EXPECT_THAT(refused["blockers"], ElementsAre("b"));
    EXPECT_EQ(refused["reason"], "It would overlap b.");
    EXPECT_EQ(box.run("hash"), before);
}

/// The shortest slide from `anchor`, tried every 5 mm, after which a footprint is clear and covers the aim.
std::optional<float> slide_by_search(vec3 anchor, vec3 aim, vec3 half, std::span<const Aabb> obstacles) {
    std::optional<float> shortest;
    const glm::ivec3 steps(half / 0.005F);
    for (int x = -steps.x; x <= steps.x; ++x) {
        for (int z = -steps.z; z <= steps.z; ++z) {
            const Aabb item = Aabb::around(aim + vec3(x, 0, z) * 0.005F, half);
            if (std::any_of(obstacles.begin(), obstacles.end(),
                            [&](const Aabb& other) { return other.overlaps(item); }))
                continue;
            shortest = std::min(shortest.value_or(1e9F), glm::distance(item.center(), anchor));
        }
    }
    return shortest;
}

TEST(Snapping, SlidesTheShortestWayAndRefusesOnlyWhereASearchFindsNoRoom) {
    Random random(2);
    Furnishing box;
    box.build_room({8, 3, 8});
    std::vector<Aabb> obstacles;
    for (int i = 0; i < 22; ++i) {
        const vec3 reach = random.between({0.02F, 0.5F, 0.02F}, {0.3F, 0.5F, 0.3F});
        const vec3 center = random.between({-2, 0.5F, -2}, {2, 0.5F, 2});
        const Aabb& added = obstacles.emplace_back(Aabb::around(center, reach));
        box.run("box b{} at={} size={}", i, as_word(added.center()), as_word(added.size()));
    }
    const vec3 half(0.35F, 0.2F, 0.25F);
    box.pick_block(2.0F * half);
    int refusals = 0;
    int slides = 0;
    for (int round = 0; round < 400; ++round) {
        const vec3 aim = random.between({-2, 0, -2}, {2, 0, 2});
        if (box.run("ray from={},2,{} dir=0,-1,0", aim.x, aim.z)["object"] != "floor") continue;
        const vec3 anchor = glm::round(aim * 10.0F) / 10.0F;
        const Json reply = box.aim_down(aim.x, aim.z);
        const auto shortest = slide_by_search(anchor, aim, half, obstacles);
        const vec3 at = vec3_of(reply["pos"]);
        const Aabb item = Aabb::around(at + vec3(0, half.y, 0), half - flush);
        Json overlapped = Json::array();
        for (std::size_t i = 0; i < obstacles.size(); ++i) {
            if (obstacles[i].overlaps(item)) overlapped.push_back(fmt::format("b{}", i));
        }
        EXPECT_EQ(reply["blockers"], overlapped);
        EXPECT_EQ(reply["valid"], overlapped.empty());
        EXPECT_TRUE(glm::all(glm::lessThanEqual(glm::abs(at - anchor), half + 0.1F + flush)));
        if (shortest) {
            ASSERT_EQ(reply["valid"], true) << reply;
            EXPECT_LE(glm::distance(at, anchor), *shortest + flush);
        }
        refusals += reply["valid"] == false ? 1 : 0;
        slides += glm::distance(at, anchor) > flush ? 1 : 0;
    }
    EXPECT_GT(refusals, 5);
    EXPECT_GT(slides, 100);
}

TEST(Snapping, DoesNotSlideOffALedgeThatIsTooNarrow) {
    Furnishing box;
    box.build_room(snapping_room);
    box.run("box ledge at=2.45,0.5,0 size=0.1,1,2\npick table");
    EXPECT_THAT(box.aim_down(2.42F, 0)["blockers"], ElementsAre("east"));
    box.run("box counter at=2,0.5,0 size=1,1,2");
    EXPECT_TRUE(close_to(vec3_of(box.aim_down(2.3F, 0)["pos"]), {1.7F, 1, 0}, flush));
}

TEST(Snapping, NeverSlidesThroughAThinWall) {
    Furnishing box;
    RoomMesh room = box_room(snapping_room);
    for (const float x : {0.0F, 0.06F}) room.add_quad({x, 0, -2}, {0, 3, 0}, {0, 0, 4});
    box.load_mesh(room);
    box.run("pick stool");
    EXPECT_EQ(box.aim_down(0.03F, 0)["valid"], false);
    EXPECT_NEAR(vec3_of(box.aim_down(0.07F, 0)["bounds"]["min"]).x, 0.06F, flush);
}

TEST(Snapping, RestsOnASlopeAndOnAScanWithoutSinkingIn) {
    Furnishing box;
    box.run("box ramp at=0,0,0 size=6,0.2,6 rot=30,20,0");
    box.pick_block({0.5F, 0.3F, 0.4F});
    box.aim_down(0.3F, 0.2F);
    box.run("place it");
    const Pose ramp = box.world().find("ramp")->pose;
    Aabb bounds;
    for (const Triangle& triangle : drawn_triangles(box.world(), "it"))
        bounds.add((inverse(ramp) * triangle).bounds());
    EXPECT_NEAR(bounds.min.y, 0.1F, flush);

    box.load_mesh(scanned(box_room(snapping_room), {.holes = 0}));
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const vec3 aim = random.between({-2, 0, -1.5F}, {2, 0, 1.5F});
        box.put("stool", "it", aim.x, aim.z);
        EXPECT_EQ(cut_through_by(box.world(), "it"), "");
        EXPECT_LT(box.position("it").y, 0.01F + flush);
        box.run("undo");
    }
}

TEST(Snapping, KeepsToEachItemsSides) {
    Furnishing box;
    box.build_room(snapping_room);
    box.run("pick stool");
    EXPECT_EQ(box.aim({0, 1, 0}, {1, 0, 0})["reason"], "It goes only on a floor.");
    EXPECT_EQ(box.run("place")["placed"], false);
    box.run("pick pendant");
    EXPECT_EQ(box.aim_down(0, 0)["reason"], "It goes only on a ceiling.");
    EXPECT_EQ(box.aim({0, 1, 0}, world_up)["reason"], nullptr);
    EXPECT_EQ(box.aim({0, 9, 0}, world_up)["valid"], false);
}

TEST(Snapping, ThePointerFilterLooksPastFurnitureWhichStillBlocks) {
    Furnishing box;
    box.build_room(snapping_room);
    box.put("table", "table", 0, 0);
    box.run("pick microwave");
    EXPECT_NEAR(vec3_of(box.aim_down(0, 0)["pos"]).y, 0.75F, flush);
    box.run("set place.pointer room");
    EXPECT_EQ(box.aim_down(0, 0)["pos"], Json({0, 0, 0}));
    box.run("pick plant");
    EXPECT_THAT(box.aim_down(0, 0)["blockers"], ElementsAre("table"));
}

TEST(Turning, SixteenStepsComeBackExactlyAndStayOnTheFloor) {
    Furnishing box;
    box.load_mesh(exported(box_room(snapping_room), {.yaw = 0.3F}));
    box.run("set place.turn_step 22.5\npick microwave");
    const Json start = box.aim_down(0.4F, 0.2F);
    for (const std::string_view way : {"left", "right", "up", "down"}) {
        for (int step = 1; step <= 16; ++step) {
            const Json now = box.run("turn {}", way);
            EXPECT_NEAR(vec3_of(now["bounds"]["min"]).y, 0, flush);
            EXPECT_EQ(now == start, step == 16) << way << step;
        }
    }
}

TEST(Turning, GoesAboutTheRoomFramesAxes) {
    Furnishing box;
    box.load_mesh(exported(box_room(snapping_room), {.yaw = 0.3F}));
    const auto facing = [&](std::string_view way) {
        return quat_of(box.run("turn {}", way)["rot"]) * vec3(0, 0, -1);
    };
    box.run("set place.turn_step 90\npick microwave");
    EXPECT_TRUE(close_to(facing("left"), box.from_room({-1, 0, 0}), 1e-5F));
    EXPECT_TRUE(close_to(facing("up"), box.from_room({-1, 0, 0}), 1e-5F));
    EXPECT_TRUE(close_to(facing("reset"), box.from_room({0, 0, -1}), 1e-5F));
    EXPECT_TRUE(close_to(facing("up"), world_up, 1e-5F));
    box.run("pick plant");
    EXPECT_TRUE(close_to(facing("up"), box.from_room({0, 0, -1}), 1e-5F));
    box.run("set place.turn_step 0");
    EXPECT_TRUE(close_to(facing("left"), box.from_room({0, 0, -1}), 1e-5F));
}

TEST(Turning, WhatHangsFacesOutFromEachWallUntilItIsTurned) {
    Furnishing box;
    box.build_room(snapping_room);
    box.run("pick tv");
    for (const vec3 toward : {vec3(1, 0, 0), vec3(0, 0, 1), vec3(-1, 0, 0), vec3(0, 0, -1)})
        EXPECT_TRUE(close_to(quat_of(box.aim({0, 1.5F, 0}, toward)["rot"]) * vec3(0, 0, -1), -toward, 1e-5F));
    const Json turned = box.run("turn left");
    EXPECT_EQ(box.aim({0, 1.5F, 0}, {1, 0, 0})["rot"], turned["rot"]);
}

}  // namespace
}  // namespace diorama::test
