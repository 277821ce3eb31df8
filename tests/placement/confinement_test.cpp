// No move of the selection ends inside a solid, beyond a wall, or without a hold that placing would allow.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr vec3 parcel_size{0.2F, 0.15F, 0.2F};

/// A made room, with the boxes that it was made from as the oracle.
struct KnownRoom {
    RoomMesh mesh;
    std::vector<Aabb> air;
    std::vector<Aabb> solids;

    /// Which room's air the point is in, by more than `margin` in plan; -1 for none.
    int room_of(vec3 point, float margin) const {
        const auto within = [&](const Aabb& box, float by) {
            return Aabb{box.min - vec3(by, 0, by), box.max + vec3(by, 0, by)}.contains(point);
        };
        if (std::ranges::any_of(solids, [&](const Aabb& box) { return within(box, margin); })) return -1;
        const auto found = std::ranges::find_if(air, [&](const Aabb& box) { return within(box, -margin); });
        return found == air.end() ? -1 : static_cast<int>(found - air.begin());
    }
};

/// One closed box; three rooms with two skins, sealed off from each other, on two storeys; and the same with
/// no roof. All stand on wide ground, and have closed blocks on their floors.
KnownRoom known_room(int kind, Random& random) {
    KnownRoom room;
    if (kind == 0) {
        room.mesh = box_room({9, 2.8F, 8});
        room.mesh.add_quad({-15, -0.002F, -15}, {0, 0, 30}, {30, 0, 0});
        room.air = {{{-4.5F, 0, -4}, {4.5F, 2.8F, 4}}};
    } else {
        const Building plan{.room = {6, 2.6F, 7},
                            .rooms = 3,
                            .storeys = 3 - kind,
                            .door = {0.9F, 0},
                            .skirting = 0,
                            .roof = kind == 1,
                            .plate = 40};
        room.mesh = building(plan);
        for (int i = 0; i < plan.rooms * plan.storeys; ++i) room.air.push_back(plan.space(i % 3, i / 3));
    }
    for (const Aabb& air : room.air) {
        for (const float side : {-1.0F, 1.0F}) {
            const vec3 half = random.between(vec3(0.2F), vec3(1));
            const float x = random.between(air.min.x + half.x, air.max.x - half.x);
            const float top = random.between(0, 1) < 0.7F ? air.max.y : air.min.y + 0.8F;
            const float z = side * random.between(1.2F + half.z, air.max.z - half.z);
            room.solids.push_back({{x - half.x, air.min.y, z - half.z}, {x + half.x, top, z + half.z}});
            room.mesh.add_box(room.solids.back());
        }
    }
    return room;
}

class MadeRooms : public testing::TestWithParam<int>, public Furnishing {
protected:
    MadeRooms() {
        const float yaw = GetParam() < 3 ? 0 : random_.between(-0.7F, 0.7F);
        turn_ = yaw_pitch_roll(yaw);
        load_mesh(exported(room_.mesh, {.yaw = yaw, .winding = static_cast<Winding>(GetParam() / 3)}));
        pick_block(parcel_size);
    }

    void put_parcel(std::string_view name, float x) {
        aim(turn_ * vec3(x, 1, 0), -world_up);
        ASSERT_EQ(run("place {}", name)["placed"], true);
    }
    vec3 middle_of(std::string_view name) { return (position(name) + world_up * 0.05F) * turn_; }

    Random random_{sweep_seed(static_cast<unsigned>(GetParam()))};
    KnownRoom room_ = known_room(GetParam() % 3, random_);
    quat turn_ = no_rotation;
};

INSTANTIATE_TEST_SUITE_P(KindsAndWindings, MadeRooms, testing::Range(0, 9));

TEST_P(MadeRooms, ATypedPositionIsTakenOnEveryFreeFloorAndNowhereElse) {
    put_parcel("it", 0);
    run("put_away\nselect it");
    int taken = 0;
    int shut_in = 0;
    for (std::size_t round = 0; round < 300; ++round) {
        const Aabb& near = round % 3 == 0 ? room_.solids[round / 3 % room_.solids.size()]
                                          : room_.air[round / 3 % room_.air.size()];
        vec3 at = random_.between(near.min, near.max);
        if (round % 3 == 2) at += random_.point(4);
        at.y = near.min.y;
        // On the ground outside, so that it is not for want of a floor that it is refused.
        if (round % 3 == 2 && room_.room_of(at, -0.3F) < 0) at.y = GetParam() % 3 == 0 ? 0 : -0.1F;
        const Json reply = run("position at={}", as_word(turn_ * at));
        SCOPED_TRACE(fmt::format("{}: {}", as_word(at), reply.dump()));
        if (room_.room_of(at, 0.15F) >= 0) {
            ASSERT_EQ(reply["moved"], true);
            ASSERT_TRUE(close_to(position("it"), turn_ * at, flush));
            ++taken;
        }
        ASSERT_GE(room_.room_of(middle_of("it"), 0), 0);
        if (reply["moved"] == false)
            shut_in += reply["reason"].get<std::string>().starts_with("It would be in");
    }
    EXPECT_GT(taken, 80);
    EXPECT_GT(shut_in, 20);
    EXPECT_THAT(run("misfits")["misfits"], ElementsAre());
}

TEST_P(MadeRooms, AWideSelectionIsNudgedTurnedAndDraggedWithinItsRoom) {
    const std::array names{"a", "b", "c"};
    put_parcel("a", -2);
    put_parcel("b", 2);
    put_parcel("c", 1);
    run("put_away\nselect a b c{}", GetParam() % 2 == 0 ? "" : "\ngroup_selection");
    const int home = room_.room_of(middle_of("a"), 0);
    int moves = 0;
    for (int round = 0; round < 240; ++round) {
        const vec3 before = position("a");
        const vec3 way = random_.direction() * vec3(3, 0, 3);
        if (round % 3 == 0) {
            run("nudge front by={} view={}", random_.between(0.05F, 3), as_word(way));
        } else if (round % 3 == 1) {
            run("rotate left by={}", random_.between(1, 359));
        } else {
            run("gizmo press {}", as_words({before + world_up * 0.3F, -world_up}));
            run("gizmo move {}\ngizmo release", as_words({before + way + world_up * 0.3F, -world_up}));
        }
        moves += position("a") != before ? 1 : 0;
        for (const char* name : names) {
            SCOPED_TRACE(fmt::format("round {}, {} at {}", round, name, as_word(middle_of(name))));
            ASSERT_EQ(room_.room_of(middle_of(name), 0), home);
            ASSERT_EQ(cut_through_by(world(), name), "");
            ASSERT_TRUE(stands_on_something(world(), name));
        }
    }
    EXPECT_GT(moves, 60);
}

/// Whether a ball that bounces about from the point gets out of the sort of space that a pillar has in it.
/// Doors are open to it.
bool bounces_out(const World& world, vec3 start, Random& random) {
    const Filter room{.accept = [](const Object& object) {
        return object.kind != Kind::model && object.name.find("door") == std::string::npos;
    }};
    vec3 at = start;
    for (int bounce = 0; bounce < 10000; ++bounce) {
        const Trace trace = world.ray({at, glm::normalize(random.direction() * vec3(1, 0.3F, 1))}, 3, room);
        if (trace.distance > 0.01F) at = glm::mix(at, trace.end(), 0.8F);
        if (glm::length((at - start) * vec3(1, 0, 1)) > 1) return true;
    }
    return false;
}

void expect_free_and_held(Furnishing& box, std::string_view name, Random& random) {
    SCOPED_TRACE(fmt::format("{} at {}", name, as_word(box.position(name))));
    EXPECT_TRUE(bounces_out(box.world(), box.position(name) + world_up * 0.07F, random));
    EXPECT_EQ(cut_through_by(box.world(), name), "");
    EXPECT_TRUE(stands_on_something(box.world(), name));
}

/// `it` and a second parcel at one of the spots, nudged and turned as one.
void check_wide_selection(Furnishing& box, std::span<const vec3> spots, Random& random) {
    box.run("pick parcel");
    box.aim(spots.front() + world_up * 0.1F, -world_up);
    box.run("position at={}\nplace other\nput_away", as_word(spots.back()));
    int moves = 0;
    for (std::size_t round = 0; round < 200; ++round) {
        if (round % 10 == 0) {
            const std::size_t first = round / 10 % (spots.size() - 1);
            box.run("select it\nposition at={}", as_word(spots[first]));
            box.run("select other\nposition at={}\nselect it other", as_word(spots[first + 1]));
        }
        const vec3 view = random.direction();
        const float amount = random.between(0.02F, 1);
        const Json reply = round % 2 == 0 ? box.run("rotate left by={}", 360 * amount)
                                          : box.run("nudge front by={} view={}", 2 * amount, as_word(view));
        if (reply["moved"] == false) continue;
        ++moves;
        for (const char* name : {"it", "other"}) expect_free_and_held(box, name, random);
    }
    EXPECT_GT(moves, 5);
}

/// Every spot that a walk from the spawn finds for `place` can be typed, and no typed spot is shut in.
void check_typed_positions(const std::filesystem::path& file) {
    Furnishing box;
    box.load(file);
    Random random(sweep_seed(11));
    const Aabb bounds = box.world().room()->model->bounds;
    const auto is_roofed = [&](vec3 point) { return box.world().ray({point, world_up}, 30).hit.has_value(); };
    vec3 eye = box.world().spawn().feet + world_up;
    const bool has_roof = is_roofed(eye);
    RoomMesh parcel;
    parcel.add_box({vec3(0), parcel_size});
    // As an item that may only stand.
    box.run("import {} unit=m", as_word(path_text(box.folder.write("parcel.obj", parcel.obj_text()))));
    box.run("pick parcel");
    box.aim(eye, -world_up);
    box.run("inspect\nrules sides=bottom\ninspector close\npick parcel");
    std::vector<vec3> spots;
    for (int step = 0; step < 400; ++step) {
        const vec3 next = box.world().sweep(Capsule::sphere(eye, 0.25F), random.direction() * 2.0F).end();
        if (bounds.grown(-0.4F).contains(next) && is_roofed(next) == has_roof) eye = next;
        const Json aimed = box.aim(eye, -world_up);
        if (step % 4 == 0 && aimed["valid"] == true) spots.push_back(vec3_of(aimed["pos"]));
    }
    ASSERT_GT(spots.size(), 20U);
    box.aim(box.world().spawn().feet + world_up, -world_up);
    box.run("place it\nput_away\nselect it");
    for (const vec3 spot : spots) {
        const Json reply = box.run("position at={}", as_word(spot));
        EXPECT_EQ(reply["moved"], true) << as_word(spot) << reply;
    }

    const std::vector<Storey>& storeys = box.world().room()->survey.storeys;
    int taken = 0;
    for (std::size_t round = 0; round < 600; ++round) {
        vec3 at = random.between(bounds.min - 0.5F, bounds.max + 0.5F);
        at.y = storeys[round % storeys.size()].floor_y;
        if (box.run("position at={}", as_word(at))["moved"] == false) continue;
        ++taken;
        expect_free_and_held(box, "it", random);
    }
    EXPECT_GT(taken, 5);
    check_wide_selection(box, spots, random);
}

TEST(TypedPositions, InTheApartment) {
    check_typed_positions(apartment_file(source_folder() / "assets"));
}

TEST(TypedPositions, InOtherPeoplesRooms) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const Json& room : Json::parse(read_bytes(shared_folder() / "rooms/index.json"))) {
        SCOPED_TRACE(room["file"]);
        check_typed_positions(shared_folder() / "rooms" / room["file"].get<std::string>());
    }
}

TEST(Confinement, TheApartmentsPillarsAndOutsideAreRefusedAndItsOtherRoomsAreNot) {
    Furnishing box;
    box.load(apartment_file(source_folder() / "assets"));
    box.put("laptop", "it", 1.5F, 8);
    box.run("put_away\nselect it");
    EXPECT_EQ(box.run("position at=5.6,0,-2.6")["reason"], "It would be inside the pillar.");
    EXPECT_THAT(box.run("position at=1.5,0,11")["reason"].get<std::string>(), HasSubstr("beyond a wall"));
    for (const char* free : {"0,0,0", "7,3.06,0", "8.1,0,5.1"})
        EXPECT_EQ(box.run("position at={}", free)["moved"], true) << free;
    EXPECT_THAT(box.run("move it at=5.6,0,-2.6\nmisfits")["misfits"],
                ElementsAre("it is inside room/pillar_1"));
    EXPECT_THAT(box.error_of("loosen on"), HasSubstr("inside the pillar"));
    EXPECT_EQ(box.run("position at=5,0,-2.6")["moved"], true);
}

TEST(Confinement, AGroupIsNotTypedOrPlacedAcrossAWallAndNothingIsLoosenedOutside) {
    Furnishing box;
    box.load_mesh(building({.door = {0.9F, 0}}));
    box.put("stool", "a", -3.5F, 1.5F);
    box.put("stool", "b", -1, 1.5F);
    box.run("put_away\nselect a b");
    EXPECT_EQ(box.run("position at=-1,0,1.5")["reason"], "A wall would part b from the rest.");
    EXPECT_EQ(box.run("position at=1,0,1.5")["moved"], true);
    box.run("group_selection pair\ngrab pair");
    const Json aimed = box.aim_down(0.5F, 1.5F);
    EXPECT_TRUE(aimed["valid"] == false || vec3_of(aimed["bounds"]["min"]).x > 0) << aimed;
    box.run("put_away\nmove a at=20,0,0");
    EXPECT_THAT(box.error_of("loosen on"), HasSubstr("outside the room"));
    box.load_mesh(box_room());
    box.run("box sunk at=0,-0.1,0 size=1,1,1\nselect sunk");
    EXPECT_THAT(box.error_of("loosen on"), HasSubstr("outside the room"));
}

TEST(Confinement, UndoDoesNotSwingWhatWasAttachedSinceThroughAWall) {
    Furnishing box;
    box.load_mesh(box_room({8, 3, 8}));
    box.run("box crate at=3,0.25,0 size=0.5,0.5,0.5 mass=5\nselect crate\nnudge left by=6");
    box.run("box lid at=2,0.25,2 size=0.5,0.5,0.5 parent=crate\nundo\nundo");
    EXPECT_TRUE(close_to(box.position("crate"), {3, 0.25F, 0}, flush));
    EXPECT_EQ(box.world().find("lid"), nullptr);
    EXPECT_TRUE(close_to(vec3_of(box.run("redo\nredo\nstate lid")["pos"]), {2, 0.25F, 2}, flush));
}

TEST(Holds, WhatStoodIsNotLeftHungOnAWallThatItBrushes) {
    Furnishing box;
    box.build_room({8, 3, 6});
    box.put("table", "table", 0, -2.9F);
    box.put("microwave", "microwave", 0, -2.9F);
    ASSERT_NEAR(box.bounds_in_room("microwave").min.z, -3, flush);
    EXPECT_EQ(box.run("put_away\nselect microwave\nnudge right by=0.95")["moved"], false);
    EXPECT_EQ(box.run("nudge up by=0.5")["moved"], true) << "but it may be hung on purpose";
}

TEST(Holds, EveryMoveKeepsToTheItemsSidesAndNeedsSupport) {
    Furnishing box;
    box.build_room({8, 3, 6});
    box.put("table", "table", 0, 0);
    box.put("laptop", "laptop", 0, 0);
    box.put("stool", "stool", -2, 0);
    box.run(
        "pick clock\nplace clock from=0,1.5,0 dir=0,0,-1\npick pendant\nplace pendant from=2,2,0 dir=0,1,0");
    const Json before = box.run("put_away\nhash");
    const auto reason = [&](std::string_view name, std::string_view move) {
        return box.run("select {}\n{}", name, move)["reason"];
    };
    EXPECT_EQ(reason("stool", "nudge up by=0.01"), "Nothing would hold it there.");
    EXPECT_EQ(reason("stool", "position at=-2,1,0"), "Nothing would hold it there.");
    EXPECT_EQ(reason("stool", "nudge up by=20"), "It goes only on a floor.");
    EXPECT_EQ(reason("pendant", "nudge down by=20"), "It goes only on a ceiling.");
    EXPECT_EQ(reason("clock", "position at=2,0,2"), "It goes only on a wall.");
    EXPECT_EQ(reason("clock", "nudge back"), "Nothing would hold it there.");
    EXPECT_EQ(reason("laptop", "nudge right by=0.9"), "Its middle would be past the edge of what holds it.");
    EXPECT_EQ(reason("clock stool", "nudge back"), "clock: Nothing would hold it there.");
    EXPECT_EQ(box.run("hash"), before);

    EXPECT_EQ(reason("clock", "nudge up"), nullptr);
    EXPECT_EQ(reason("clock", "nudge left by=1"), nullptr);
    EXPECT_EQ(reason("pendant", "nudge left by=1"), nullptr);
    EXPECT_EQ(reason("laptop", "nudge right by=0.7"), nullptr);
    EXPECT_EQ(reason("stool", "position at=-0.4,0.78,0"), nullptr);
    EXPECT_NEAR(box.position("stool").y, 0.75F, flush);
}

}  // namespace
}  // namespace diorama::test
