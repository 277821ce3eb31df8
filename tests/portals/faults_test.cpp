// Faults that players of other portal games report.
#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

/// A closed room of single triangles, where nothing forgives a leak.
class Faults : public testing::Test, public PortalSandbox {
protected:
    Faults() {
        load_mesh(box_room(room.size()));
        park_hero();
    }

    const Aabb room{{-4, 0, -3}, {4, 5, 3}};
};

TEST_F(Faults, AThousandThrowsThatGrazeTheRim) {
    Random random(7);
    int crossed = 0;
    for (int i = 0; i < 1000; ++i) {
        if (i % 50 == 0) {
            run("portal close");
            open("blue", {0, 2, 0}, random.direction());
            for (int shot = 0; world().gates().empty(); ++shot) {
                ASSERT_LT(shot, 100);
                shoot("orange", {0, 2, 0}, random.direction());
            }
        }
        const Opening entry = world().gates()[i % 2].entry;
        const vec3 size = random.between(vec3(0.08F), vec3(0.5F));
        vec2 on_rim = vec2(random.point(1)) * entry.half_size;
        const int edge = i / 2 % 2;
        on_rim[edge] = std::copysign(entry.half_size[edge] + random.between(-0.25F, 0.05F), on_rim[edge]);
        const vec3 target = entry.pose.point({on_rim, 0});
        const vec3 start = glm::clamp(target + entry.normal() * 0.9F + random.point(0.5F), room.min + 0.45F,
                                      room.max - 0.45F);
        const vec3 velocity = glm::normalize(target - start) * random.between(4, 30);
        const std::string shape =
            i % 3 == 0 ? fmt::format("sphere prop radius={}", size.x / 2) : "box prop size=" + as_word(size);
        const vec3 spin = random.point(600);
        const vec3 turn = random.point(180);
        run("{} at={} mass=2 vel={} spin={} rot={}", shape, as_word(start), as_word(velocity), as_word(spin),
            as_word(turn));
        int ticks_stuck = 0;
        for (int step = 0; step < 60; ++step) {
            tick();
            ASSERT_TRUE(room.grown(1e-3F).contains(world().find("prop")->pose.position)) << "throw " << i;
            ticks_stuck = depth_in_walls("prop") > 0.01F ? ticks_stuck + 1 : 0;
            ASSERT_LT(ticks_stuck, 12) << "throw " << i;
        }
        crossed += teleports("prop") > 0 ? 1 : 0;
        run("remove prop");
    }
    EXPECT_GT(crossed, 300);
    EXPECT_LT(crossed, 900);
}

TEST_F(Faults, APropLoopingInACornerIsStillThereAfterAMinute) {
    open("blue", {0, 1, -2.9F}, -world_up, "up=0,0,1");
    open("orange", {0, 1, 0}, {0, 0, -1});
    run("box cube at=0,1,-2.8 size=0.1,0.1,0.1 mass=1\nsphere ball at=0.3,0.3,-2.94 radius=0.05 mass=1");
    for (int step = 0; step < 3600; ++step) {
        tick();
        for (const char* name : {"cube", "ball"})
            ASSERT_TRUE(room.grown(1e-3F).contains(world().find(name)->pose.position))
                << name << " at " << step;
    }
    EXPECT_GT(teleports("cube"), 1);
    EXPECT_GT(teleports("ball"), 1);
}

TEST_F(Faults, ABodyPartwayThroughEndsFreeOnOneSide) {
    run("set physics.gravity 0");
    for (const char* change : {"portal close", "portal blue from=0,2,0 dir=-1,0,0",
                               "portal orange from=0,2,0 dir=0,0,1", "mode portals off"}) {
        for (const int percent : {10, 50, 90}) {
            SCOPED_TRACE(fmt::format("{} at {}%", change, percent));
            run("mode portals on\nmove hero at=500,0,0\nportal close");
            open("blue", {0, 2, 0}, {0, 0, -1});
            open("orange", {0, 2, 0}, {1, 0, 0});
            run("box crate at=0,2,-2.7 size=0.6,0.6,0.6 mass=5 vel=0,0,-0.36\nstep {}", percent);
            EXPECT_EQ(state("crate")["clones"].size(), 1U);
            run("{}", change);
            for (int twice = 0; twice < 2; ++twice) {
                const Json crate = state("crate");
                EXPECT_TRUE(crate["clones"].empty());
                EXPECT_TRUE(room.grown(0.003F).contains(vec3_of(crate["bounds"]["min"])));
                EXPECT_TRUE(room.grown(0.003F).contains(vec3_of(crate["bounds"]["max"])));
                EXPECT_LT(speed("crate"), 0.37F);
                if (percent != 50) {
                    EXPECT_EQ(position("crate").x > 3, percent == 90);
                }
                run("move crate vel=0,0,0\nstep 30");
            }
            run("remove crate");
        }
    }
}

TEST_F(Faults, ABodyWithNoRoomInFrontIsPutWhereItFits) {
    for (const bool both_blocked : {false, true}) {
        SCOPED_TRACE(both_blocked);
        open("blue", {0, 1, 0}, {0, 0, -1});
        open("orange", {0, 1, 0}, {1, 0, 0});
        run("box plank at=0,0.1,-2.95 size=0.2,0.2,2 mass=5\nbox chest at=0,0.25,-1.5 size=1,0.5,0.8");
        run("box trunk at=2.5,0.25,{} size=0.8,0.5,1\nstep 5\nportal close", both_blocked ? 0 : 2);
        EXPECT_LT(depth_in_walls("plank"), 0.005F);
        EXPECT_TRUE(both_blocked || position("plank").x > 2.9F);
        run("remove plank\nremove chest\nremove trunk");
    }
}

TEST_F(Faults, WhatIsWiderThanTheOpeningNeverJumpsTheRim) {
    open("blue", {0, 2, 0}, {0, 0, -1});
    open("orange", {0, 2, 0}, {1, 0, 0});
    run("set physics.gravity 0");
    for (const char* size : {"1.6,1,0.02", "2,0.1,0.1", "1.6,0.3,0.3"}) {
        for (int i = 0; i < 60; ++i) {
            run("box board at=0,2,{} size={} mass=1 vel=0,0,{}\nstep 20", -2.2 - 0.007 * i, size,
                std::array{-4, -8, -20, -50}[i % 4]);
            ASSERT_EQ(teleports("board"), 0) << size << ", throw " << i;
            run("remove board");
        }
    }
}

TEST_F(Faults, AThousandLapsOfAFall) {
    open("blue", {1, 2, 0}, -world_up, "up=0,0,-1");
    open("orange", {1, 2, 0}, world_up, "up=0,0,-1");
    run("box crate at=1,2,0.1 size=0.4,0.4,0.4 mass=5");
    for (int step = 0; step < 7000 && teleports("crate") < 1000; ++step) tick();
    EXPECT_EQ(teleports("crate"), 1000);
    EXPECT_TRUE(close_to(position("crate") * vec3(1, 0, 1), {1, 0, 0.1F}, 0.01F));
    EXPECT_NEAR(speed("crate"), 50, 0.01F);
}

/// The height of each flight's top, from the energy in its upper half.
std::vector<float> bounce_heights(PortalSandbox& sandbox, int bounces) {
    std::vector<float> heights;
    for (int step = 0; step < 300 * bounces && std::ssize(heights) <= bounces; ++step) {
        sandbox.tick();
        const Object& body = *sandbox.world().find("body");
        if (body.teleports == std::ssize(heights) && body.velocity.y <= 0)
            heights.push_back(body.pose.position.y + body.velocity.y * body.velocity.y / (2 * 9.81F));
    }
    return heights;
}

TEST_F(Faults, ABounceBetweenFloorPortalsKeepsItsHeight) {
    open("blue", {-2, 1, 0}, -world_up);
    open("orange", {2, 1, 0}, -world_up);
    for (const char* shape :
         {"sphere body radius=0.1", "box body size=0.4,0.4,0.4", "box body size=0.5,0.04,0.3"}) {
        for (const float height : {0.45F, 1.0F, 3.7F}) {
            run("{} at=-2,{},0 mass=1", shape, height);
            const std::vector<float> heights = bounce_heights(*this, 100);
            ASSERT_EQ(heights.size(), 101U) << shape << " from " << height;
            for (const float reached : heights) ASSERT_NEAR(reached, height, 0.01F * height) << shape;
            run("remove body");
        }
    }
}

TEST_F(Faults, ABodyTooSlowToClearFloorPortalsComesToRest) {
    open("blue", {-2, 1, 0}, -world_up);
    open("orange", {2, 1, 0}, -world_up);
    run("box crate at=-2,0.15,0 size=0.4,0.4,0.4 mass=1\nsphere ball at=-2,0.05,0.6 radius=0.1 mass=1\nstep "
        "600");
    for (const char* name : {"crate", "ball"}) {
        EXPECT_LT(speed(name), 0.01F) << name;
        EXPECT_NEAR(position(name).y, 0, 0.01F) << name;
    }
}

}  // namespace
}  // namespace diorama::test
