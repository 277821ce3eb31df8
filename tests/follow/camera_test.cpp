#include "follow/playground.h"
#include "formats/text_file.h"
#include "techniques/camera/boom.h"

namespace diorama::test {
namespace {

class FollowCamera : public testing::Test, public Playground {
protected:
    FollowCamera() { add_ground(); }

    vec3 pivot() const { return feet() + world_up * 1.5F; }
    float boom() const { return glm::distance(eye(), pivot()); }
    float yaw_degrees() const { return glm::degrees(yaw_of(camera().now.pose.forward())); }
    float opacity(std::string_view name) { return state(name)["opacity"]; }

    /// Whether anything stands between the character and the eye, or a corner of the near plane.
    bool lens_in_geometry() const {
        const auto corners = frustum_corners(camera().now, camera().now.lens.near_distance);
        const auto blocked = [&](vec3 from, vec3 to) {
            const Filter sight{.purpose = Filter::Purpose::sight};
            return world()
                .ray({from, glm::normalize(to - from)}, glm::distance(from, to), sight)
                .hit.has_value();
        };
        const vec3 start = pivot() - world_up * simulation.hero().state().step_lag;
        return blocked(start, eye()) || std::any_of(corners.begin(), corners.begin() + 4,
                                                    [&](vec3 corner) { return blocked(eye(), corner); });
    }

    /// The most times that the boom turns round in any one second, counting moves of at least `least`.
    static int most_reversals(std::span<const float> booms, float least) {
        std::vector<std::size_t> turns;
        float direction = 0;
        int most = 0;
        for (std::size_t tick = 1; tick < booms.size(); ++tick) {
            const float moved = booms[tick] - booms[tick - 1];
            if (std::abs(moved) < least || std::exchange(direction, glm::sign(moved)) * moved >= 0) continue;
            turns.push_back(tick);
            const auto recent = [&](std::size_t turn) { return tick - turn <= ticks_per_second; };
            most = std::max(most, static_cast<int>(std::ranges::count_if(turns, recent)));
        }
        return most;
    }

    /// Runs, jumps and orbits at random.
    template <typename EachTick>
    void wander(int seconds, EachTick&& each_tick) {
        Random random(11);
        for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
            if (tick % 40 == 0) {
                const vec3 dice = random.point(1);
                const vec2 look{random.between(-120, 120), random.between(-40, 40)};
                run("input move={},{} run={} jump={} look={},{}", dice.x, dice.y + 0.5F, dice.z > 0.3F,
                    dice.z < -0.6F, look.x, look.y);
            }
            step();
            each_tick();
        }
    }
};

TEST_F(FollowCamera, SitsBehindAndAboveAtOnceAfterAMove) {
    put({5, 0, 7}, 90);
    EXPECT_TRUE(close_to(eye(), {8.5F, 2, 7}, 1e-5F));
    EXPECT_TRUE(close_to(camera().now.pose.forward(), glm::normalize(pivot() - eye()), 1e-5F));
    EXPECT_EQ(camera().previous, camera().now.pose);
}

TEST_F(FollowCamera, KeepsTheDefaultsAndRefusalsThatScriptsRelyOn) {
    run("mode follow off");
    EXPECT_EQ(run("get follow.distance")["value"], 3.5);
    EXPECT_EQ(run("get follow.height")["value"], 2);
    EXPECT_EQ(run("get follow.occlusion")["value"], "auto");
    EXPECT_EQ(run("get follow.fade_alpha")["value"], 0.5);
    EXPECT_NE(error_of("preset classic"), "");
    EXPECT_NE(error_of("zone a at=0,0,0 size=1,1,1 preset=classic"), "");

    run("mode follow on");
    EXPECT_NE(error_of("preset sideways"), "");
    EXPECT_NE(error_of("zone a at=0,0,0 size=1,-1,1 preset=classic"), "");
    EXPECT_EQ(run("ray from=0,1,5 dir=0,0,-1")["hit"], false);
    const Json bounds = state("hero")["bounds"];
    EXPECT_TRUE(close_to(vec3_of(bounds["max"]) - vec3_of(bounds["min"]), {0.6F, 1.75F, 0.6F}, 1e-4F));
}

TEST_F(FollowCamera, SwingsInBehindButNotWhileItIsFaced) {
    run("input move=1,0\nstep\ninput move=0,0\nstep 20");
    EXPECT_NEAR(yaw_degrees(), -90 * (1 - std::exp(-1.0F)), 1);
    put(vec3(0));
    run("input move=0,-1\nstep 150");
    EXPECT_NEAR(yaw_degrees(), 0, 1e-3);
    EXPECT_GT(feet().z, 4);
}

TEST_F(FollowCamera, HoldsItsHeadingThroughAnAboutTurn) {
    for (const auto* back : {"0,-1", "1,-1"}) {
        put(vec3(0));
        run("input move=0,1\nstep 60\ninput move={}\nstep 90", back);
        EXPECT_NEAR(yaw_degrees(), 0, 1e-3) << back;
    }
}

TEST_F(FollowCamera, HoldsItsHeightInAJump) {
    run("input jump=1");
    for (int tick = 0; tick < 40; ++tick) {
        step();
        ASSERT_NEAR(eye().y, 2, 0.02) << tick;
    }
}

TEST(FollowTechnique, MovesTheSameAtAnyFrameRate) {
    const auto after_a_second = [](int rate) {
        const float seconds = 1.0F / static_cast<float>(rate);
        FollowTarget target;
        FollowState state = follow_from_behind({}, target);
        for (int i = 0; i < rate; ++i) {
            target.feet += vec3(6, 1, 0) * seconds;
            target.yaw += seconds;
            step_follow({}, {}, state, target, seconds);
        }
        return follow_shot(state, target).camera.position;
    };
    // A follower at rate k trails a steady speed v by (1 - exp(-k t)) v / k.
    const float yaw = 1 - (1 - std::exp(-3.0F)) / 3;
    const vec3 expected(6 + 3.5F * std::sin(yaw), 3 - (1 - std::exp(-2.0F)) / 2, 3.5F * std::cos(yaw));
    for (const int rate : {15, 60, 240}) EXPECT_TRUE(close_to(after_a_second(rate), expected, 1e-3F)) << rate;
}

TEST_F(FollowCamera, OrbitsAndZooms) {
    run("look by=90,0");
    EXPECT_TRUE(close_to(eye(), {3.5F, 2, 0}, 1e-4F));
    run("step 120");
    EXPECT_NEAR(yaw_degrees(), 90, 1e-3);
    run("zoom 2\nstep 400");
    EXPECT_TRUE(close_to(eye(), {7, 2.5F, 0}, 1e-3F));
    run("look by=0,1000");
    EXPECT_GT(eye().y, 0.2);
}

TEST_F(FollowCamera, PresetsSetTheParameters) {
    run("preset classic\nstep 400");
    EXPECT_EQ(run("get follow.distance")["value"], 10);
    EXPECT_TRUE(close_to(eye(), {0, 5, 10}, 1e-3F));
    run("preset overhead\ninput move=1,0\nstep 200");
    EXPECT_NEAR(yaw_degrees(), 0, 1e-3);
    run("preset indoor");
    for (const Parameter& parameter : simulation.parameters().all())
        EXPECT_FALSE(parameter.changed()) << parameter.key();
}

TEST_F(FollowCamera, BlendsIntoAZoneAndOutAgain) {
    run("zone yard at=0,1,-6 size=4,2,8 preset=classic\ninput move=0,1");
    float highest = 0;
    for (int tick = 0; tick < 500; ++tick) {
        const vec3 before = eye() - feet();
        step();
        ASSERT_LT(glm::distance(eye() - feet(), before), 0.5) << tick;
        highest = std::max(highest, eye().y);
    }
    EXPECT_GT(highest, 4.9);
    EXPECT_TRUE(close_to(eye() - feet(), {0, 2, 3.5F}, 0.01F));
    EXPECT_EQ(run("get follow.distance")["value"], 3.5);
}

TEST_F(FollowCamera, ZonesAreSavedWithTheScene) {
    const ScratchFolder folder;
    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    const Json zones = run("zone \"a b\" at=0,1,0 size=4,2,8 preset=overhead\nzones");
    run("save {}\nclear", file);
    EXPECT_EQ(run("zones")["zones"].size(), 0U);
    run("load {}", file);
    EXPECT_EQ(run("zones"), zones);
    EXPECT_NEAR(eye().y, 8, 1e-4);
    EXPECT_NE(error_of("unzone c"), "");
}

TEST_F(FollowCamera, PullsInAtOnceAndLetsOutGently) {
    run("set follow.occlusion pull\nbox wall at=0,2,2 size=6,4,0.2");
    EXPECT_NEAR(eye().z, 1.9 - 0.15, 0.002);
    run("step 5\nremove wall");
    for (int tick = 0; tick < 240; ++tick) {
        const float before = boom();
        step();
        ASSERT_GE(boom(), before);
        ASSERT_LT(boom(), before + 0.15);
    }
    EXPECT_NEAR(eye().z, 3.5, 0.01);
}

TEST_F(FollowCamera, PullDoesNotPumpAlongPillars) {
    for (int i = 0; i < 40; ++i) run("box pillar{} at={},2,1.5 size=0.3,4,0.3", i, 1.2 * i);
    run("set follow.occlusion pull\nset follow.fixed_heading on\ninput move=1,0");
    int reversals = 0;
    float direction = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const float before = boom();
        step();
        ASSERT_FALSE(lens_in_geometry());
        if (std::abs(boom() - before) < 1e-3F) continue;
        const float now = glm::sign(boom() - before);
        reversals += std::exchange(direction, now) == -now ? 1 : 0;
    }
    EXPECT_GT(reversals, 0);
    EXPECT_LE(reversals, 20);
}

TEST_F(FollowCamera, PullDoesNotPumpOverRoughGroundOrAlongARoughWall) {
    Random random(5);
    for (int i = 0; i < 60; ++i) {
        run("box bump{} at={},0,0 size=0.4,{},2", i, 1 + 0.9 * i, random.between(0.1F, 0.55F));
        if (i > 12) run("box rock{} at={},2,{} size=0.5,4,1", i, 0.9 * i, random.between(2.5F, 4.2F));
    }
    run("set follow.occlusion pull\nset follow.fixed_heading on\ninput move=1,0");
    std::vector<float> booms(900);
    for (float& boom : booms) boom = run("step\nsight")["boom"];
    EXPECT_GT(feet().x, 40);
    for (const float least : {1e-4F, 1e-3F, 1e-2F}) EXPECT_EQ(most_reversals(booms, least), 2) << least;
}

TEST_F(FollowCamera, AGrazeDoesNotUseUpThePauseOfPull) {
    run("set follow.occlusion pull\nbox wall at=0,2,9 size=6,4,0.2");
    std::vector<float> booms;
    for (int tick = 0; tick < 240; ++tick) {
        for (const auto& [when, push] : {std::pair{0, 1.0F}, {75, 0.005F}, {105, 1.0F}, {145, 1.0F}}) {
            if (tick == when) run("move wall at=0,2,{}\nmove wall at=0,2,9", eye().z + 0.25F - push);
        }
        booms.push_back(run("step\nsight")["boom"]);
    }
    EXPECT_LE(most_reversals(booms, 0.01F), 2);
}

TEST_F(FollowCamera, ACharacterThatPullHasCroppedIsNotInSight) {
    run("set follow.occlusion pull");
    EXPECT_EQ(run("sight")["in_sight"], 1);
    EXPECT_LT(run("box wall at=0,2,1.25 size=6,4,0.2\nstep\nsight")["in_sight"], 0.6);
    EXPECT_EQ(run("move wall at=0,2,0.41\nstep\nsight")["in_sight"], 0);
}

TEST_F(FollowCamera, PullKeepsTheLensClearAllOverTheApartment) {
    load(source_folder() / "assets/apartment/apartment.json");
    run("set follow.occlusion pull");
    for (const auto& [start, near] :
         {std::pair{vec3(0), 0.05F}, {vec3(4, 0, 5.1F), 0.05F}, {vec3(1.5F, 0, 8), 0.3F}}) {
        run("set follow.near {}", near);
        put(start);
        wander(20, [&] { EXPECT_FALSE(lens_in_geometry()) << as_word(feet()); });
    }
}

TEST_F(FollowCamera, FadesEveryOccluderAndRestoresIt) {
    run("set follow.occlusion fade\nbox first at=0,1,1 size=2,2,0.1\nbox post at=0.1,1.5,2 size=0.04,3,0.04");
    run("box aside at=3,1,1 size=2,2,0.1\nbox beyond at=0,1,-1 size=2,2,0.1\nstep 4");
    EXPECT_GT(opacity("first"), 0.5);
    EXPECT_LT(opacity("first"), 1);
    step(30);
    for (const auto* name : {"first", "post"}) EXPECT_EQ(opacity(name), 0.5) << name;
    for (const auto* name : {"aside", "beyond", "ground", "hero"}) EXPECT_EQ(opacity(name), 1) << name;
    EXPECT_TRUE(close_to(eye(), {0, 2, 3.5F}, 1e-5F));
    const Frame frame = simulation.frame({});
    EXPECT_FALSE(frame.hole);
    for (const DrawItem& item : frame.items) EXPECT_EQ(item.opacity, opacity(world()[item.object].name));

    put({20, 0, 0});
    step(30);
    EXPECT_EQ(opacity("first"), 1);
}

TEST_F(FollowCamera, LooksPastOnlySoManyOccluders) {
    for (int i = 0; i < 200; ++i) run("box sheet{} at=0,1,{} size=3,3,0.001", i, 1 + 0.01 * i);
    const Json sight = run("step\nsight");
    EXPECT_EQ(sight["occluders"].size(), 128U);
    EXPECT_EQ(sight["hidden"], 1);
}

TEST_F(FollowCamera, TheFloorUnderfootNeverFades) {
    run("set follow.occlusion fade\nbox hill at=0,5,0 size=10,0.2,10 rot=0,-40,0\nmove hero at=0,5.5,0\nstep "
        "60");
    EXPECT_EQ(run("sight")["occluders"], Json{"hill"});
    EXPECT_EQ(opacity("hill"), 1);

    // Only what rises above the feet gives way, so that a room of one part can fade too.
    std::vector<float> underfoot;
    std::vector<float> beyond;
    std::vector<float> in_the_way;
    for (const DrawItem& item : simulation.frame({}).items) {
        const auto holds = [&](vec3 point) {
            return std::ranges::all_of(
                item.slices, [&](const auto& slice) { return !slice || slice->distance(point) > 0; });
        };
        if (world()[item.object].name != "hill" || item.opacity == 0) continue;
        if (holds(center() - vec3(0, 0, 1))) beyond.push_back(item.opacity);
        if (holds(feet())) underfoot.push_back(item.opacity);
        if (holds((center() + eye()) / 2.0F)) in_the_way.push_back(item.opacity);
    }
    EXPECT_EQ(underfoot, std::vector{1.0F});
    EXPECT_EQ(beyond, std::vector{1.0F});
    EXPECT_EQ(in_the_way, std::vector{0.5F});
}

TEST_F(FollowCamera, CutsAHoleOnlyWhileSomethingIsInTheWay) {
    run("set follow.occlusion cutout\nstep");
    EXPECT_FALSE(simulation.frame({}).hole);
    run("box wall at=0,2,2 size=6,4,0.2\nstep");
    const Frame frame = simulation.frame({});
    ASSERT_TRUE(frame.hole);
    EXPECT_TRUE(close_to(frame.hole->center, center(), 1e-5F));
    EXPECT_GT(frame.hole->radius, 2);
    for (const DrawItem& item : frame.items)
        EXPECT_EQ(item.cut_by_hole > 0, world()[item.object].name == "wall");
    EXPECT_TRUE(close_to(eye(), {0, 2, 3.5F}, 1e-5F));
    run("remove wall\nstep 60");
    EXPECT_FALSE(simulation.frame({}).hole);
}

TEST_F(FollowCamera, TheHoleAnswersAnOrbitATeleportAndAnotherStrategyWithoutATick) {
    const auto hole_after = [&](std::string_view commands) {
        run("{}", commands);
        return simulation.frame({}).hole.has_value();
    };
    EXPECT_FALSE(hole_after("box wall at=2,2,0 size=0.2,4,2\nstep"));
    EXPECT_TRUE(hole_after("look by=90,0"));
    EXPECT_FALSE(hole_after("set follow.occlusion none"));
    EXPECT_TRUE(hole_after("set follow.occlusion cutout"));
    EXPECT_FALSE(hole_after("move hero at=20,0,0"));
}

TEST_F(FollowCamera, TheHoleFillsMostOfThePictureFromAnyDistance) {
    run("set follow.occlusion cutout\nbox roof at=0,2.6,0 size=90,0.2,90");
    for (const auto* framing : {"preset overhead", "preset classic", "zoom 2"}) {
        run("{}\nmove hero at=0,0,0", framing);
        const float picture = camera().now.lens.half_size_at(glm::distance(eye(), center())).y;
        EXPECT_GT(simulation.frame({}).hole.value_or(Hole{}).radius, 0.9F * picture) << framing;
    }
}

TEST_F(FollowCamera, LooksAtTheHeadOfAShortCharacterUnderALowCeiling) {
    run("set hero.height 1\nset follow.occlusion pull\nbox lid at=0,1.3,0 size=20,0.2,20\nmove hero "
        "at=0,0,0");
    EXPECT_LT(eye().y, 1.2);
    run("mode portals on\nmode follow off");
    EXPECT_NEAR(eye().y, 0.9, 1e-4);
}

TEST_F(FollowCamera, NoneDoesNothing) {
    run("set follow.occlusion none\nbox wall at=0,2,2 size=6,4,0.2\nstep 30");
    EXPECT_EQ(run("sight")["hidden"], 1);
    EXPECT_EQ(opacity("wall"), 1);
    EXPECT_FALSE(simulation.frame({}).hole);
    EXPECT_TRUE(close_to(eye(), {0, 2, 3.5F}, 1e-5F));
}

TEST_F(FollowCamera, AnObjectCanBeIgnoredOrStandInAsItsBox) {
    run("set follow.occlusion pull\nsphere ball at=0.9,0.9,2.5 radius=1\nmove hero at=0,0,0");
    EXPECT_NEAR(eye().z, 3.5, 1e-4);
    run("flag ball camera_box on");
    EXPECT_NEAR(eye().z, 1.35, 0.002);
    run("flag ball blocks_camera off\nmove hero at=0,0,0");
    EXPECT_NEAR(eye().z, 3.5, 1e-4);
}

}  // namespace
}  // namespace diorama::test
