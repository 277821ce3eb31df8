// The character and its camera in whole rooms: the built-in one, and other people's where they are at hand.
#include "follow/playground.h"
#include "techniques/character/walk_tour.h"

namespace diorama::test {
namespace {

struct WalkedRoom {
    std::string_view name;
    std::string_view file;    ///< Empty for the apartment.
    float highest_floor = 0;  ///< Over the start; 0 where no stair leads up.
};

std::ostream& operator<<(std::ostream& out, const WalkedRoom& room) {
    return out << room.name;
}

class InRoom : public testing::TestWithParam<WalkedRoom>, public Playground {
protected:
    void SetUp() override {
        if (GetParam().file.empty()) {
            load(apartment_file(source_folder() / "assets"));
            return;
        }
        SKIP_WITHOUT_SHARED_FOLDER();
        load(shared_folder() / "rooms" / GetParam().file);
    }

    WalkMap walk_map() const {
        Surroundings near;
        WalkMapper mapper({}, {feet(), world().wall_yaw(), world().room()->model->bounds},
                          [&](const Capsule& capsule, float reach) {
                              world().gather(capsule, reach, {.fixed_only = true}, near);
                              return Obstacles{near.triangles};
                          });
        while (mapper.explore_next()) {
        }
        return mapper.map();
    }

    /// One tick, in which it must pass through nothing and end in nothing, and so must a pulled camera.
    void step_soundly() {
        const vec3 from = center();
        step();
        const vec3 moved = center() - from;
        if (glm::length(moved) > 1e-4F) {
            ASSERT_FALSE(
                world().ray({from, glm::normalize(moved)}, glm::length(moved), {.fixed_only = true}).hit)
                << as_word(feet());
        }
        ASSERT_LT(depth_in_walls(), 0.01) << as_word(feet());
        ASSERT_EQ(run("sight")["lens_in_geometry"], false) << as_word(feet());
    }
};

INSTANTIATE_TEST_SUITE_P(
    Rooms, InRoom,
    testing::Values(WalkedRoom{"Apartment", "", 3.06F},
                    WalkedRoom{"Studio", "sh3d_studio_furnished/studio.obj"},
                    WalkedRoom{"Attic", "sh3d_attic_house_empty/attic.obj", 5.24F},
                    WalkedRoom{"Cornell", "cornell_box/CornellBox-Original.obj"},
                    WalkedRoom{"Viking", "viking_room/viking_room.obj"},
                    WalkedRoom{"Bedroom", "sketchup_bedroom/bedroom.obj"},
                    WalkedRoom{"Vault", "sketchup_vault/vault.obj"},
                    WalkedRoom{"Lroom", "blender_lroom/concord.obj"},
                    WalkedRoom{"Voxels", "magicavoxel_gallery/room.obj"},
                    WalkedRoom{"Block", "rhino_apartment_block/AngelHouse_Bauhaus-in-Israel.obj"}),
    testing::PrintToStringParamName());

TEST_P(InRoom, WalksAllTheFloorWithoutSticking) {
    run("set follow.occlusion pull\nstep 10");
    ASSERT_TRUE(hero().grounded);
    const float start = feet().y;
    const WalkMap map = walk_map();
    EXPECT_GT(map.floor.area(), 1);
    WalkTour tour(map, 1);
    float highest = start;
    while (const auto lead = tour.lead(hero(), tick_seconds)) {
        ASSERT_FALSE(lead->stuck) << as_word(feet());
        if (lead->put) put(*lead->put);
        steer(lead->move);
        ASSERT_NO_FATAL_FAILURE(step_soundly());
        highest = std::max(highest, feet().y);
    }
    EXPECT_GT(highest - start, GetParam().highest_floor - 0.01);
    EXPECT_EQ(take_events("returned"), 0);
}

TEST_P(InRoom, RunsAndJumpsAtRandomWithoutPassingThroughAnything) {
    run("set follow.occlusion pull");
    Random random(7);
    for (int leg = 0; leg < 20; ++leg) {
        const vec3 dice = random.point(1);
        const vec2 look{random.between(-120, 120), random.between(-40, 40)};
        run("input move={},{} run={} jump={} look={},{}", dice.x, dice.y, dice.z > -0.3F, leg % 2, look.x,
            look.y);
        for (int tick = 0; tick < 40; ++tick) ASSERT_NO_FATAL_FAILURE(step_soundly());
    }
}

TEST_P(InRoom, FindsItsFeetWhereverItIsDropped) {
    run("mode portals on\nmode follow off");
    const vec3 start = feet();
    Random random(3);
    int drops = 0;
    for (int attempt = 0; attempt < 20; ++attempt) {
        put(start + random.between({-2, 0.5F, -2}, {2, 1.2F, 2}));
        if (depth_in_walls() > 0) continue;
        ++drops;
        const vec3 from = feet();
        for (int tick = 0; tick < 240 && !hero().grounded; ++tick) step();
        EXPECT_TRUE(hero().grounded) << as_word(from);
    }
    EXPECT_GT(drops, 0);
}

TEST(Studio, ItsShrunkPortalsCanBeWalkedThroughInBothViews) {
    SKIP_WITHOUT_SHARED_FOLDER();
    Playground studio;
    studio.load(shared_folder() / "rooms/sh3d_studio_furnished/studio.obj");
    studio.play_portals(false);
    const vec3 eye = studio.feet() + world_up;
    std::vector<Json> portals;
    for (int degrees = 0; degrees < 360 && portals.size() < 2; degrees += 5) {
        const vec3 way = yaw_pitch_roll(glm::radians(static_cast<float>(degrees))) * vec3(0, 0, -1);
        Json shot = studio.run("portal {} from={} dir={}", portals.empty() ? "blue" : "orange", as_word(eye),
                               as_word(way));
        if (shot["placed"] == true) portals.push_back(std::move(shot));
    }
    ASSERT_EQ(portals.size(), 2U);
    const std::vector<Gate> gates(studio.world().gates().begin(), studio.world().gates().end());
    for (const bool first_person : {false, true}) {
        for (const Gate& gate : gates) {
            EXPECT_LT(gate.entry.half_size.x, 0.6);
            studio.play_portals(first_person);
            const int before = studio.teleports();
            studio.put(level_part(gate.entry.pose.point({0.05F, 0, 0.4F})),
                       glm::degrees(yaw_of(-gate.entry.normal())));
            studio.run("input move=0,1\nstep 35");
            EXPECT_EQ(studio.teleports(), before + 1);
            EXPECT_GT(gate.exit.plane().distance(studio.center()), 0.3);
            EXPECT_NEAR(studio.feet().y, 0, 0.01);
        }
    }
}

}  // namespace
}  // namespace diorama::test
