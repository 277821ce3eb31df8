#include "follow/playground.h"

namespace diorama::test {
namespace {

constexpr vec3 east{1, 0, 0};
constexpr vec3 south{0, 0, 1};

/// Runs once in third person and once in first.
class GateTravel : public testing::TestWithParam<bool>, public Playground {
protected:
    GateTravel() { play_portals(GetParam()); }

    static Opening in_north_wall() { return opening_at({0, 1.05F, -4}, south); }
    static Opening in_east_wall() { return opening_at({4, 1.05F, 1}, -east); }
    static Opening in_floor(vec3 at = vec3(0)) { return opening_at(at, world_up, -south); }

    void open_endless_fall(float height) {
        build_room({8, height, 8});
        open_gates(in_floor(), opening_at({0, height, 0}, -world_up, -south));
    }

    /// One tick. The camera moves little, once any gate that it has passed is taken into account.
    void step_smoothly(float most_metres, float most_degrees) {
        const GameCamera before = camera();
        step();
        const Pose& now = camera().now.pose;
        bool smooth = false;
        std::vector<SpaceMap> maps(1);
        if (camera().teleports != before.teleports) maps = {world().gates()[0].map, world().gates()[1].map};
        for (const SpaceMap& map : maps) {
            const Pose then = map * before.now.pose;
            smooth = smooth || (glm::distance(then.position, now.position) < most_metres &&
                                degrees_between(then.rotation, now.rotation) < most_degrees);
        }
        EXPECT_TRUE(smooth) << "tick " << simulation.stage().tick << ": from "
                            << as_word(before.now.pose.position) << " to " << as_word(now.position) << ", "
                            << degrees_between(before.now.pose.rotation, now.rotation) << " degrees";
    }
};

INSTANTIATE_TEST_SUITE_P(Views, GateTravel, testing::Bool(),
                         [](const auto& view) { return view.param ? "FirstPerson" : "ThirdPerson"; });

TEST_P(GateTravel, APairIsADoorway) {
    build_room({8, 3, 8});
    open_gates(in_north_wall(), in_east_wall());
    const SpaceMap back = inverse(world().gates()[0].map);

    Playground doorway;
    doorway.play_portals(GetParam());
    doorway.add_ground();
    doorway.run("box left at=-2.6,1.5,-4 size=4,3,0.001\nbox right at=2.6,1.5,-4 size=4,3,0.001");
    doorway.run("box lintel at=0,2.6,-4 size=1.2,1,0.001");

    // The second grazes the rim, and the third jumps against the lintel.
    for (const auto& [x, jump_tick] : {std::pair{0.0F, -1}, {0.42F, -1}, {-0.1F, 52}}) {
        const int before = teleports();
        for (Playground* ground : {static_cast<Playground*>(this), &doorway}) {
            ground->put({x, 0, -2});
            ground->run("input move=0,1 jump=0");
        }
        for (int tick = 0; tick < 150; ++tick) {
            for (Playground* ground : {static_cast<Playground*>(this), &doorway}) {
                if (tick == jump_tick) ground->run("input jump=1");
                ground->step();
            }
            const bool crossed = teleports() > before;
            ASSERT_TRUE(close_to(crossed ? back.point(feet()) : feet(), doorway.feet(), 0.02F))
                << x << " " << tick;
            ASSERT_EQ(crossed, (crossed ? back.point(feet()) : feet()).z < -4);
        }
        EXPECT_EQ(teleports(), before + 1);
    }
}

TEST_P(GateTravel, TheCameraFollowsWithoutAJump) {
    run("set follow.occlusion cutout");  // It keeps its distance, so all that moves it is the portal.
    build_room({8, 3, 8});
    open_gates(in_north_wall(), in_east_wall());
    put({0, 0, -2});
    run("input move=0,1");
    for (int tick = 0; tick < 200; ++tick) {
        step_smoothly(0.08F, 0.01F);
        const bool trailing = teleports() == 1 && camera().teleports == 0;
        EXPECT_EQ(trailing, !GetParam() && teleports() == 1 && feet().x > 0.5F) << tick;
    }
    EXPECT_EQ(camera().teleports, 1);
    EXPECT_TRUE(close_to(level_part(eye() - feet()), GetParam() ? vec3(0) : east * 3.5F, 0.01F));
}

TEST_P(GateTravel, TheCameraComesThroughWhenTheCharacterTurnsAside) {
    build_room({8, 3, 8});
    open_gates(in_north_wall(), in_east_wall());
    put({0, 0, -3});
    run("input move=0,1\nstep 60");
    for (int tick = 0; tick < 120; ++tick) {
        steer(-south);
        step_smoothly(0.3F, 6);
    }
    EXPECT_EQ(camera().teleports, 1);
}

TEST(TrailingCamera, DealsWithWhatHidesTheCharacterOnEitherSideOfAPortal) {
    for (const std::string_view at : {"at=0,1.5,-2.5 size=2,3,0.1", "at=3.6,1.5,1 size=0.1,3,2"}) {
        Playground ground;
        ground.play_portals(false);
        ground.build_room({8, 3, 8});
        ground.open_gates(opening_at({0, 1.05F, -4}, south), opening_at({4, 1.05F, 1}, -east));
        ground.run("move hero at=0,0,-3.5\ninput move=0,1\nstep 45\ninput move=0,0\nstep 30");
        ASSERT_EQ(ground.teleports() - ground.camera().teleports, 1);
        EXPECT_EQ(ground.run("sight")["hidden"], 0);

        ground.run("box screen {}\nset follow.occlusion fade\nstep 30", at);
        EXPECT_EQ(ground.state("screen")["opacity"], 0.5) << at;
        EXPECT_EQ(ground.state("north")["opacity"], 1) << at;
        ground.run("set follow.occlusion cutout\nstep 30");
        const auto hole = ground.simulation.frame({}).hole;
        EXPECT_TRUE(close_to(hole.value_or(Hole{}).center, {0, 0.875F, ground.feet().x - 8}, 0.01F)) << at;
        const Json pulled = ground.run("set follow.occlusion pull\nstep 30\nsight");
        EXPECT_EQ(pulled["hidden"], 0) << at;
        EXPECT_LT(pulled["boom"], 2.5) << at;
    }
}

TEST_P(GateTravel, IsSlicedAndClonedPartWayThrough) {
    build_room({8, 3, 8});
    open_gates(in_north_wall(), in_east_wall());
    put({0, 0, -3.9F});
    const Json clones = state("hero")["clones"];
    ASSERT_EQ(clones.size(), 1U);
    EXPECT_TRUE(close_to(vec3_of(clones[0]["pos"]), {4.1F, 0, 1}, 1e-3F));

    std::array<int, 2> copies{};
    for (const DrawItem& item : simulation.frame({.observer = Camera{}}).items) {
        if (item.object != simulation.hero().id()) continue;
        const bool is_clone = item.pose.position.x > 2;
        ++copies.at(is_clone ? 1 : 0);
        ASSERT_TRUE(item.slices[0]);
        EXPECT_TRUE(close_to(item.slices[0]->normal, is_clone ? -east : south, 1e-4F));
    }
    EXPECT_GT(copies[0], 10);
    EXPECT_EQ(copies[0], copies[1]);
}

TEST_P(GateTravel, WalksThroughTheSmallestPortalOverSkirting) {
    build_room({8, 3, 8});
    run("box skirting_north at=0,0.05,-3.985 size=8,0.1,0.03\nbox skirting_east at=3.985,0.05,0 "
        "size=0.03,0.1,8");
    run("box cupboard_behind at=0,1,-4.5 size=2,2,0.6");
    run("set portal.width 0.9\nset portal.height 1.9");
    open_gates(in_north_wall(), in_east_wall());
    for (const float x : {-0.3F, -0.1F, 0.0F, 0.14F, 0.25F}) {
        const int before = teleports();
        put({x, 0, -2.5F});
        run("input move=0,1");
        for (int tick = 0; tick < 120; ++tick) {
            step();
            ASSERT_NEAR(feet().y, 0, 1e-3) << x;
        }
        EXPECT_EQ(teleports(), before + 1) << x;
        EXPECT_LT(feet().x, 2.5) << x;
    }
}

TEST_P(GateTravel, FallsAThousandLapsAndSteersOut) {
    for (const float height : {2.4F, 6.0F}) {
        run("clear");
        open_endless_fall(height);
        put({0.1F, 0.3F, 0.2F});
        for (int tick = 0; tick < 8000 && teleports() < 1000; ++tick) {
            step();
            ASSERT_GE(center().y, -1e-3);
            ASSERT_LE(center().y, height + 1e-3);
        }
        EXPECT_GE(teleports(), 1000);
        EXPECT_TRUE(close_to(hero().velocity, {0, -50, 0}, 0.01F));
        EXPECT_TRUE(close_to(level_part(feet()), {0.1F, 0, 0.2F}, 0.01F));

        for (int way = 0; way < 8; ++way) {
            run("input move=0,0\nmove hero at=0,0.3,0 rot={},0,0 vel=0,-50,0\nstep {}", 45 * way, 20 + way);
            run("input move=0,1\nstep 120");
            EXPECT_TRUE(hero().grounded) << height << " " << way;
            EXPECT_LT(depth_in_walls(), 1e-3) << height << " " << way;
        }
    }
}

TEST_P(GateTravel, KeepsItsMomentumAndRightsItselfAtEveryTilt) {
    run("set hero.aid.funnel 0\nset hero.aid.exit_speed 0\nset hero.aid.air_control 0");
    add_ground();
    for (int tilt = 0; tilt <= 180; tilt += 15) {
        const Pose slab{{30, 40, 0}, yaw_pitch_roll(0, glm::radians(static_cast<float>(tilt)))};
        run("box slab at={} size=4,0.2,4 rot=0,{},0", as_word(slab.point({0, -0.1F, 0})), tilt);
        open_gates(in_floor(), opening_at(slab.position, slab.up(), slab.forward()));
        const int before = teleports();
        put({0, 4, 0});
        float speed = 0;
        for (int tick = 0; tick < 60 && teleports() == before; ++tick) {
            speed = glm::length(hero().velocity) + 20 * tick_seconds;
            step_smoothly(0.8F, 25);
        }
        ASSERT_EQ(teleports(), before + 1) << tilt;
        EXPECT_TRUE(close_to(hero().velocity, slab.up() * speed, 0.01F)) << tilt;

        for (int tick = 0; tick < 70; ++tick) {
            const quat lean = simulation.hero().state().sway.lean;
            if (GetParam()) {
                step_smoothly(0.8F, 8);
            } else {
                step();
            }
            EXPECT_LT(degrees_between(lean, simulation.hero().state().sway.lean), 8) << tilt;
        }
        EXPECT_LT(degrees_between(simulation.hero().state().sway.lean, no_rotation), 1) << tilt;
        EXPECT_NEAR(camera().now.pose.right().y, 0, GetParam() ? 0.02 : 0.05) << tilt;
        run("remove slab");
    }
}

TEST_P(GateTravel, WalksOutOfAFloorPortal) {
    build_room({8, 3, 8});
    open_gates(in_north_wall(), in_floor({2, 0, 1}));
    put({0, 0, -3});
    run("input move=0,1\nstep 120");
    EXPECT_EQ(teleports(), 1);
    EXPECT_TRUE(hero().grounded);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(GateTravel, WalksIntoAFloorPortalAndOutOfAWall) {
    build_room({8, 3, 8});
    open_gates(in_floor(), in_east_wall());
    for (const float yaw : {0.0F, 90.0F, 180.0F, 300.0F}) {
        const int before = teleports();
        put(yaw_pitch_roll(glm::radians(yaw)) * south * 2.0F, yaw);
        run("input move=0,1");
        for (int tick = 0; tick < 150 && teleports() == before; ++tick) step();
        run("input move=0,0\nstep 90");
        EXPECT_EQ(teleports(), before + 1) << yaw;
        EXPECT_TRUE(hero().grounded) << yaw;
        EXPECT_LT(depth_in_walls(), 1e-3) << yaw;
    }
}

TEST_P(GateTravel, TheFunnelSavesAFallOntoTheRimAndCanBeTurnedOff) {
    build_room({8, 8, 8});
    open_gates(in_floor(), in_east_wall());
    run("move hero at=0.55,5,0\nstep 60");
    EXPECT_EQ(teleports(), 1);
    run("set hero.aid.funnel 0\nmove hero at=0.55,5,0\nstep 60");
    EXPECT_EQ(teleports(), 1);
}

TEST_P(GateTravel, EndsFreeOnTheSideOfItsCentreWhenEitherPortalGoesAsItWalksThrough) {
    build_room({8, 3, 8});
    for (const float share : {0.1F, 0.5F, 0.9F}) {
        for (const auto* change :
             {"portal close", "portal blue from=0,1,0 dir=-1,0,0", "portal orange from=0,1,0 dir=0,0,1"}) {
            open_gates(in_north_wall(), in_east_wall());
            put({0, 0, -3});
            const int before = teleports();
            const auto through = [&] {
                return 0.5F + (teleports() > before ? 4 - feet().x : -4 - feet().z) / 0.6F;
            };
            run("input move=0,0.3");
            for (int tick = 0; tick < 200 && through() < share; ++tick) step();
            ASSERT_NEAR(through(), share, 0.02);
            const vec3 side = teleports() > before ? vec3(3.7F, 0, 1) : vec3(0, 0, -3.7F);
            run("{}\ninput move=0,0\nstep 30", change);
            EXPECT_TRUE(close_to(feet(), side, 0.15F)) << share << " " << change;
            run("input move=0,1");
            EXPECT_TRUE(walk_to({0, 0})) << share << " " << change;
            EXPECT_EQ(state("hero")["clones"].size(), 0U);
        }
    }
}

TEST_P(GateTravel, IsNeverLeftInAWallWhenAPortalGoes) {
    build_room({8, 3, 8});
    const Opening ceiling = opening_at({2, 3, 2}, -world_up, south);
    for (const Opening& entry : {in_north_wall(), in_floor(), ceiling}) {
        for (const float share : {0.002F, 0.1F, 0.5F, 0.9F}) {
            for (const bool reshot : {false, true}) {
                open_gates(entry, in_east_wall());
                vec3 at = entry.pose.position +
                          entry.normal() * (share * MoverShape{}.extent_along(entry.normal()));
                at.y = entry == in_north_wall() ? 0 : at.y - 0.875F;
                put(at);
                if (reshot) shoot("blue", opening_at({-4, 1.05F, 0}, east));
                if (!reshot) run("portal close");
                run("step 60");
                EXPECT_LT(depth_in_walls(), 1e-3) << as_word(at);
                EXPECT_TRUE(close_to(feet(), level_part(at), 0.31F));
                EXPECT_EQ(state("hero")["clones"].size(), 0U);
            }
        }
    }
}

}  // namespace
}  // namespace diorama::test
