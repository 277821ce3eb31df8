// The default camera among walls: what it shows, and what it leaves to the player.
#include "follow/playground.h"
#include "formats/text_file.h"
#include "modes/follow/follow_mode.h"
#include "sim/trial/camera_figures.h"
#include "support/random_walk.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

class AutoCamera : public testing::Test, public Playground {
protected:
    const FollowMode& follow() const { return *simulation.mode<FollowMode>(); }
    float boom() const { return follow().status().boom; }

    CameraFigures figures_of_a_walk(unsigned seed, int legs) {
        CameraFigures figures;
        walk_at_random(*this, seed, legs, [&] { figures.add_tick(follow().follower(), camera()); });
        return figures;
    }

    static void expect_playable(const CameraFigures& figures) {
        EXPECT_GE(figures["own_room"], 95);
        EXPECT_GE(figures["well_framed"], 97);
        EXPECT_LE(figures["far_behind"], 5);
        EXPECT_EQ(figures["jolts"], 0);
    }
};

TEST_F(AutoCamera, IsPlayableInMadeRooms) {
    const ScratchFolder folder;
    Random random = sweep_random(1);
    for (unsigned seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        const vec3 size = random.between({3.5F, 2.3F, 3.5F}, {7, 3.2F, 6});
        const float yaw = random.between(0, 1.5F);
        const RoomMesh house =
            building({.room = size, .rooms = 1 + static_cast<int>(seed % 3), .furnished = seed % 2 == 0});
        const auto file = folder.write(fmt::format("{}.obj", seed), exported(house, {.yaw = yaw}).obj_text());
        run("load {} unit=m up=y", as_word(path_text(file)));
        expect_playable(figures_of_a_walk(seed, 40));
    }
}

TEST_F(AutoCamera, IsPlayableWithATallCharacter) {
    build_room({5, 2.8F, 4});
    run("set hero.height 2.2\nmove hero at=0,0,0");
    expect_playable(figures_of_a_walk(1, 40));
}

TEST_F(AutoCamera, IsPlayableInTheApartment) {
    load(apartment_file(source_folder() / "assets"));
    expect_playable(figures_of_a_walk(1, 100));
}

TEST_F(AutoCamera, IsPlayableInOtherPeoplesRoomsAndLevels) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* kind : {"rooms", "levels"}) {
        for (const Json& entry : Json::parse(read_bytes(shared_folder() / kind / "index.json"))) {
            const auto file = shared_folder() / kind / entry["file"].get<std::string>();
            if (file.extension() != ".obj") continue;
            SCOPED_TRACE(file);
            run("load {} unit={} up={}", as_word(path_text(file)), entry["unit"].get<double>(),
                entry["up"].get<std::string>());
            expect_playable(figures_of_a_walk(1, 60));
        }
    }
}

TEST_F(AutoCamera, TheFiguresFailTheOtherStrategiesInASmallRoom) {
    build_room({4, 2.5F, 3});
    run("set follow.occlusion cutout\nmove hero at=0,0,0");
    const CameraFigures outside = figures_of_a_walk(1, 20);
    EXPECT_LT(outside["own_room"], 70);
    EXPECT_GT(outside["far_behind"], 30);
    run("set follow.occlusion pull");
    const CameraFigures pulled = figures_of_a_walk(1, 20);
    EXPECT_LT(pulled["well_framed"], 70);
    EXPECT_GT(pulled["jolts"], 10);
}

TEST_F(AutoCamera, ComesInBeforeItHasToAndLetsOutSlowly) {
    add_ground();
    run("box wall at=0,2,8 size=30,4,0.2\nmove hero at=0,0,0\ninput move=0,-1");
    const float full = boom();
    while (boom() > full - 0.05F && feet().z < 7) step();
    EXPECT_LT(eye().z, 7.9F - 0.3F);
    run("step 200\ninput move=0,0\nstep 30");
    EXPECT_NEAR(boom(), 1.3, 0.02);

    run("remove wall");
    for (int tick = 0; tick < 400; ++tick) {
        const float before = boom();
        step();
        ASSERT_LT(std::abs(boom() - before), 1.2F * tick_seconds);
    }
    EXPECT_TRUE(close_to(eye() - feet(), {0, 2, 3.5F}, 1e-3F));
}

TEST_F(AutoCamera, PillarsAndFurnitureFadeAndDoNotMoveIt) {
    add_ground();
    for (int i = 1; i < 12; ++i) run("box pillar{} at={},2,1.5 size=0.5,4,0.5", i, 2.5 * i);
    run("set follow.fixed_heading on\ninput move=1,0");
    float least_opacity = 1;
    for (int tick = 0; tick < 400; ++tick) {
        step();
        ASSERT_TRUE(close_to(eye() - feet(), {0, 2, 3.5F}, 1e-3F)) << tick;
        least_opacity = std::min(least_opacity, state("pillar2")["opacity"].get<float>());
    }
    EXPECT_LT(least_opacity, 0.6);
}

TEST_F(AutoCamera, NeitherTurnsTheViewNorBendsTheWalk) {
    const auto walk = [](std::string_view strategy) {
        Playground room;
        room.build_room({5, 2.5F, 4});
        room.run("set follow.occlusion {}\nmove hero at=0,0,0", strategy);
        std::vector<vec4> path;
        walk_at_random(room, 3, 20,
                       [&] { path.emplace_back(room.feet(), yaw_of(room.camera().now.pose.forward())); });
        return path;
    };
    const std::vector<vec4> avoiding = walk("auto");
    const std::vector<vec4> ignoring = walk("none");
    for (std::size_t tick = 0; tick < avoiding.size(); ++tick) {
        ASSERT_EQ(vec3(avoiding[tick]), vec3(ignoring[tick])) << tick;
        ASSERT_NEAR(std::sin(avoiding[tick].w - ignoring[tick].w), 0, 1e-3) << tick;
    }
}

TEST_F(AutoCamera, HoldingRightWalksAStraightLine) {
    add_ground();
    run("move hero at=0,0,0 rot=0,0,0\ninput move=1,0\nstep 300");
    EXPECT_GT(feet().x, 10);
    EXPECT_NEAR(feet().z, 0, 0.3);
}

TEST_F(AutoCamera, AFarCameraStaysOutAndCutsTheRoofAway) {
    load(apartment_file(source_folder() / "assets"));
    EXPECT_FALSE(simulation.frame({}).cutaway);
    for (const auto* preset : {"classic", "overhead"}) {
        run("preset {}\nstep 300", preset);
        EXPECT_GT(boom(), 7) << preset;
        EXPECT_TRUE(simulation.frame({}).cutaway) << preset;
    }
    run("preset indoor\nstep 300");
    EXPECT_FALSE(simulation.frame({}).cutaway);
}

TEST_F(AutoCamera, StaysPutWhileTheCharacterIsInTheDeadZone) {
    add_ground();
    run("set follow.dead_zone_width 0.3\nset follow.soft_zone_width 0.5\nset follow.fixed_heading on");
    run("move hero at=0,0,0\ninput move=1,0");
    const auto across = [&] {
        const vec3 local = camera().now.pose.local_point(feet() + world_up * 1.5F);
        return local.x / camera().now.lens.half_size_at(-local.z).x;
    };
    const vec3 start = eye();
    for (; across() < 0.29F; step()) ASSERT_TRUE(close_to(eye(), start, 1e-3F));
    run("input run=1");
    float furthest = 0;
    for (int tick = 0; tick < 200; ++tick, step()) furthest = std::max(furthest, across());
    EXPECT_NEAR(furthest, 0.5, 0.01);
    run("input move=0,0\nstep 200");
    EXPECT_NEAR(across(), 0.3, 0.01);
}

TEST_F(AutoCamera, TheOrbitStopsAtTheLimitsOfPitch) {
    add_ground();
    const auto pitch = [&] { return glm::degrees(std::asin(camera().now.pose.forward().y)); };
    run("set follow.min_pitch -40\nset follow.max_pitch 10\nlook by=0,-170");
    EXPECT_NEAR(pitch(), -40, 0.01);
    run("look by=0,170");
    EXPECT_NEAR(pitch(), 10, 0.01);
}

}  // namespace
}  // namespace diorama::test
