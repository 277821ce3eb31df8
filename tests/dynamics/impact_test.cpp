// Fast bodies meet each other, and part as the closed forms say.
#include "portals/portal_sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

class Impacts : public testing::Test, public PortalSandbox {
protected:
    Impacts() { run("set physics.gravity 0"); }

    /// What flies far below anything fixed would be brought back.
    void empty_the_world() { run("mode portals off\nremove perch"); }

    Random random = sweep_random(2);
};

TEST_F(Impacts, TwoBallsPartAtTheRightSpeedsAndPlaces) {
    empty_the_world();
    for (int i = 0; i < 300; ++i) {
        SCOPED_TRACE(i);
        const float speed = std::exp(random.between(std::log(4.0F), std::log(2000.0F)));
        const float radius = random.between(0.01F, 0.15F);
        const float mass = random.between(0.2F, 5);
        const float other_speed = speed * random.between(-1, 0.5F);
        const float when = random.between(0.01F, 0.05F);
        const vec3 way = random.direction();
        // They touch at the origin.
        run("sphere a at={} radius={} mass={} vel={} bounce=0.5", as_word(way * (-radius - speed * when)),
            radius, mass, as_word(way * speed));
        run("sphere b at={} radius={} mass=1 vel={} bounce=0.5\nstep 6",
            as_word(way * (radius - other_speed * when)), radius, as_word(way * other_speed));
        const float common = (mass * speed + other_speed) / (mass + 1);
        const float after = common - 0.5F * (speed - common);
        EXPECT_TRUE(close_to(velocity("a"), way * after, 0.005F * speed));
        EXPECT_TRUE(close_to(velocity("b"), way * (common - 0.5F * (other_speed - common)), 0.005F * speed));
        // What touches within 2 mm, or sinks in by a quarter of its radius, strikes that much early or late.
        EXPECT_TRUE(close_to(position("a"), way * (after * (0.1F - when) - radius),
                             0.004F + radius / 2 + 0.0005F * speed));
        run("remove a\nremove b");
    }
}

TEST_F(Impacts, AGlancingBallLeavesAlongTheLineOfCentresAndOneThatMissesIsLeftAlone) {
    for (int i = 0; i < 200; ++i) {
        SCOPED_TRACE(i);
        const float speed = random.between(10, 50);
        const bool misses = i % 4 == 0;
        const float sine = misses ? random.between(1.03F, 1.2F) : random.between(0, 0.9F);
        run("sphere a at={},{},0 radius=0.05 mass=1 vel={},0,0 bounce=1 friction=0",
            random.between(-1.3F, -1), 0.1F * sine, speed);
        run("sphere b at=0,0,0 radius=0.05 mass=1 vel={},0,0 bounce=1 friction=0\nstep 8", -speed);
        const vec3 normal = misses ? vec3(0) : vec3(-std::sqrt(1 - sine * sine), sine, 0);
        EXPECT_TRUE(close_to(velocity("a"), glm::reflect(vec3(speed, 0, 0), normal), 0.05F * speed));
        run("remove a\nremove b");
    }
}

TEST_F(Impacts, BoardsRodsAndCompoundsNeverPassThroughEachOther) {
    empty_the_world();
    const auto add = [&](std::string_view name, int kind, vec3 at, vec3 velocity) {
        const vec3 angles = random.point(180);
        constexpr std::array sizes{"0.1,0.1,0.1", "0.5,0.004,0.4", "1,0.02,0.02", "0.3,0.05,0.05"};
        run("box {} at={} size={} mass=1 rot={}", name, as_word(at), sizes[kind], as_word(angles));
        if (kind == 3)
            run("sphere {0}_head at={1} radius=0.04 mass=0.001 parent={0}", name, as_word(at + 0.1F));
        run("move {} vel={} spin={}", name, as_word(velocity), as_word(random.point(900)));
    };
    for (int i = 0; i < 320; ++i) {
        SCOPED_TRACE(i);
        const vec3 way = random.direction();
        const float speed = random.between(10, i % 5 == 0 ? 1000 : 50);
        add("a", i % 4, way * random.between(-1.6F, -1), way * speed);
        add("b", i / 4 % 4, way, -way * speed);
        run("step 12");
        // Their centres are on one line, so they cannot miss.
        EXPECT_GT(glm::distance(velocity("a"), way * speed), 0.02F * speed);
        EXPECT_TRUE(close_to(velocity("a") + velocity("b"), vec3(0), 0.005F * speed));
        EXPECT_LT(glm::length(velocity("a")), 1.01F * speed);
        run("remove a\nremove b");
    }
}

TEST_F(Impacts, ABallThatCatchesUpWithAWallBouncesOffIt) {
    run("box wall at=1,0,0 size=0.2,4,4 vel=1,0,0\nsphere ball at=0,0,0 radius=0.1 mass=1 vel=5,0,0\nstep "
        "30");
    EXPECT_TRUE(close_to(velocity("ball"), {-1, 0, 0}, 1e-3F));
}

TEST_F(Impacts, APerfectBounceKeepsItsHeightForAMinute) {
    run("set physics.gravity 9.81\nbox floor at=0,-0.5,0 size=20,1,20");
    for (const float height : {0.3F, 1.0F, 2.0F, 7.0F}) {
        run("sphere ball at=0,{},0 radius=0.1 mass=1 bounce=1\nstep 3600", height + 0.1F);
        while (velocity("ball").y <= 0) tick();
        while (velocity("ball").y > 0) tick();
        EXPECT_NEAR(position("ball").y - 0.1F, height, 0.01F * height + 0.002F);
        run("remove ball");
    }
}

TEST_F(Impacts, AFastBallSendsItsSpeedDownARow) {
    for (int i = 0; i < 6; ++i) run("sphere b{} at={},0,0 radius=0.03 mass=1 bounce=1", i, 0.07 * i);
    run("sphere shot at=-1,0,0 radius=0.03 mass=1 bounce=1 vel=50,0,0\nstep 8");
    EXPECT_TRUE(close_to(velocity("b5"), {50, 0, 0}, 0.01F));
    for (const char* name : {"shot", "b0", "b1", "b2", "b3", "b4"}) EXPECT_LT(speed(name), 0.01F) << name;
}

TEST_F(Impacts, AFastBallDoesNotPassTheCharacter) {
    for (int i = 0; i < 40; ++i) {
        const float speed = random.between(20, 500);
        run("sphere ball at={},1,0 radius=0.02 mass=1 vel={},0,0\nstep 10", random.between(497, 499), speed);
        EXPECT_LT(position("ball").x, 499.7F) << speed;
        run("remove ball");
    }
}

TEST_F(Impacts, TheTipOfASpinningRodDoesNotSinkIntoAWall) {
    run("box wall at=1.5,0,0 size=0,8,8");
    for (int i = 0; i < 40; ++i) {
        run("box rod at=0,0,0 size=2,0.05,0.05 mass=1 vel={},0,0 spin=0,0,{}", 2 + 0.1 * i,
            random.between(1000, 6000));
        for (int step = 0; step < 30; ++step) {
            tick();
            ASSERT_LT(world().find("rod")->own_bounds().max.x, 1.52F) << i;
        }
        EXPECT_LT(velocity("rod").x, 1);
        run("remove rod");
    }
}

TEST_F(Impacts, TwoBodiesMeetInThroughOrBeyondAPortal) {
    build_room({12, 4, 12});
    const Json blue = open("blue", {0, 2, 0}, {0, 0, -1});
    const Json orange = open("orange", {0, 2, 0}, {1, 0, 0});
    const vec3 middle = vec3_of(blue["pos"]);
    run("set portal.max_speed 200");
    for (int i = 0; i < 400; ++i) {
        SCOPED_TRACE(i);
        const float speed = i % 4 == 0 ? random.between(50, 200) : random.between(10, 50);
        const float meeting = random.between(-0.3F, 0.3F);
        const float run_up = random.between(0.5F, 1);
        const char* shape = i % 3 == 0 ? "size=0.1,0.1,0.04" : "radius=0.03";
        const char* verb = i % 3 == 0 ? "box" : "sphere";
        const vec3 inward = mapped_direction(blue, orange, {0, 0, 1});
        run("{} a at={} {} mass=1 bounce=0.5 vel=0,0,{}", verb,
            as_word(middle + vec3(0, 0, meeting + run_up)), shape, -speed);
        run("{} b at={} {} mass=1 bounce=0.5 vel={} rot=90,0,0", verb,
            as_word(mapped_point(blue, orange, middle + vec3(0, 0, meeting - run_up))), shape,
            as_word(inward * speed));
        tick(static_cast<int>(60 * 2.2F * run_up / speed) + 2);
        EXPECT_TRUE(close_to(velocity("a"), {0, 0, speed / 2}, 0.02F * speed));
        EXPECT_TRUE(close_to(velocity("b"), inward * (-speed / 2), 0.02F * speed));
        run("remove a\nremove b");
    }
}

TEST_F(Impacts, WhatLiesBehindAPortalsWallIsNotStruck) {
    build_room({12, 4, 12});
    const Json blue = open("blue", {0, 2, 0}, {0, 0, -1});
    const Json orange = open("orange", {0, 2, 0}, {1, 0, 0});
    const vec3 middle = vec3_of(blue["pos"]);
    run("box bystander at={} size=0.3,0.3,0.1 mass=1", as_word(middle - vec3(0, 0, 0.26F)));
    run("box spear at={} size=0.05,0.05,2 mass=1 vel=0,0,-40\nstep 6", as_word(middle + vec3(0, 0, 1.5F)));
    EXPECT_EQ(speed("bystander"), 0);
    EXPECT_TRUE(close_to(position("spear"), mapped_point(blue, orange, middle - vec3(0, 0, 2.5F)), 1e-3F));
}

TEST_F(Impacts, AMemberThatIsFreedBeyondAPortalIsAtItsOtherEnd) {
    build_room({12, 4, 12});
    const Json blue = open("blue", {0, 2, 0}, {0, 0, -1});
    const Json orange = open("orange", {0, 2, 0}, {1, 0, 0});
    const vec3 middle = vec3_of(blue["pos"]);
    run("box handle at={} size=0.1,0.1,2 mass=20", as_word(middle + vec3(0, 0, 0.3F)));
    run("box head at={} size=0.2,0.2,0.2 mass=1", as_word(middle - vec3(0, 0, 0.81F)));
    run("group hammer handle head\nflag hammer loose on\nstep 5\nungroup hammer\nstep 5");
    EXPECT_TRUE(close_to(position("head"), mapped_point(blue, orange, middle - vec3(0, 0, 0.81F)), 1e-3F));
}

TEST_F(Impacts, ADraggedBodySlidesAlongAWall) {
    run("mode visibility on\nbox wall at=2,0,0 size=0,20,1\nbox crate at=0,0,0 size=0.4,0.4,0.4 mass=1\n"
        "drag start from=0,0,10 dir=0,0,-1\ndrag to from=5,1,10 dir=0,0,-1\nstep 5");
    EXPECT_TRUE(close_to(position("crate"), {1.8F, 1, 0}, 0.003F));
}

}  // namespace
}  // namespace diorama::test
