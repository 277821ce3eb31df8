// What statics says will stand, stands still and sleeps; what it says will fall, falls.
#include "support/sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

class Stacking : public testing::Test, public Sandbox {
protected:
    void start_over() {
        run("clear\nbox floor at=0,-0.5,0 size=40,1,40");
        places_.clear();
    }

    /// `at` is where it is to rest, and it starts `drop` above that.
    void add(vec3 at, vec3 size, float mass, float yaw = 0, float drop = 0) {
        run("box b{} at={} size={} mass={} rot={},0,0", places_.size(), as_word(at + world_up * drop),
            as_word(size), mass, yaw);
        places_.push_back(at);
    }

    /// Asleep after five seconds, and so for ever.
    void expect_asleep_in_place(float tolerance) {
        run("step 300");
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Object& box = *world().find(fmt::format("b{}", i));
            ASSERT_TRUE(close_to(box.pose.position, places_[i], tolerance)) << box.name;
            ASSERT_FALSE(box.moving()) << box.name << " at " << as_word(box.velocity);
        }
    }

    Random random = sweep_random(3);

private:
    std::vector<vec3> places_;
};

TEST_F(Stacking, ATowerOfTwentyStandsAtAnySize) {
    for (const float edge : {0.02F, 0.05F, 0.1F, 0.3F, 1.0F, 3.0F}) {
        SCOPED_TRACE(edge);
        start_over();
        for (int i = 0; i < 20; ++i) add({0, edge * (0.5F + i), 0}, vec3(edge), 1);
        expect_asleep_in_place(0.002F);
    }
}

TEST_F(Stacking, SoDoesOneThatIsCarelesslyBuilt) {
    for (int tower = 0; tower < 8; ++tower) {
        SCOPED_TRACE(tower);
        const float edge = random.between(0.08F, 0.6F);
        const float mass = std::exp(random.between(-3, 5));
        start_over();
        for (int i = 0; i < 20; ++i) {
            const vec3 astray = random.point(0.08F) * vec3(1, 0, 1);
            add((astray + vec3(0, 0.5F + i, 0)) * edge, vec3(edge), mass, random.between(-45, 45),
                0.002F * (tower % 2) * i);
        }
        expect_asleep_in_place(0.05F * edge);
    }
}

TEST_F(Stacking, HalfATonneRestsOnAKilogram) {
    for (int i = 0; i < 24; ++i) {
        SCOPED_TRACE(i);
        const vec3 light = random.between({0.2F, 0.02F, 0.2F}, {0.6F, 0.4F, 0.6F});
        const float edge = random.between(0.2F, 1);
        const vec3 astray = random.point(0.05F) * vec3(1, 0, 1);
        const int layers = 1 + i % 3;
        start_over();
        for (int layer = 0; layer < layers; ++layer) add({0, light.y * (0.5F + layer), 0}, light, 1);
        add(astray + vec3(0, light.y * layers + edge / 2, 0), vec3(edge), 500, random.between(0, 90));
        expect_asleep_in_place(0.002F);
    }
}

TEST_F(Stacking, ItAlsoLandsOnIt) {
    for (const float drop : {0.01F, 0.1F, 0.5F, 2.0F}) {
        SCOPED_TRACE(drop);
        start_over();
        add({0, 0.1F, 0}, {0.4F, 0.2F, 0.4F}, 1);
        add({0, 0.4F, 0}, vec3(0.4F), 500, 0, drop);
        expect_asleep_in_place(0.01F);
    }
}

TEST_F(Stacking, ItRestsOnLegsAndOnAPile) {
    start_over();
    for (const float x : {-0.4F, 0.4F}) {
        for (const float z : {-0.4F, 0.4F}) add({x, 0.2F, z}, {0.15F, 0.4F, 0.15F}, 1);
    }
    add({0.05F, 0.6F, 0}, {1.2F, 0.4F, 1.2F}, 500);
    expect_asleep_in_place(0.002F);

    start_over();
    for (int i = 0; i < 27; ++i)
        add((vec3(glm::ivec3(i % 3 - 1, i / 9, i / 3 % 3 - 1)) + vec3(0, 0.5F, 0)) * 0.2F, vec3(0.2F), 1);
    add({0, 0.85F, 0}, vec3(0.5F), 500);
    expect_asleep_in_place(0.002F);
}

TEST_F(Stacking, ALightBoxStopsAHeavyOneThatDrivesItIntoAWall) {
    start_over();
    run("box wall at=1,1,0 size=0,2,4\nbox light at=0.9,0.15,0 size=0.2,0.3,0.3 mass=1\n"
        "box heavy at=0,0.15,0 size=0.3,0.3,0.3 mass=500 vel=6,0,0");
    for (int step = 0; step < 60; ++step) {
        simulation.tick();
        ASSERT_LT(position("heavy").x, 0.65F + 0.025F);  // It moves that far in a substep.
    }
    EXPECT_TRUE(close_to(position("light"), {0.9F, 0.15F, 0}, 0.05F));
}

TEST_F(Stacking, ALeaningStackFallsJustWhereItsWeightIsOverTheEdge) {
    // With each of n boxes set out by d, the centre of those above the lowest is n d / 2 from its middle.
    for (const float share : {0.9F, 1.1F}) {
        start_over();
        const float out = share * 0.4F / 10;
        for (int i = 0; i < 10; ++i) add({out * i, 0.1F + 0.2F * i, 0}, {0.4F, 0.2F, 0.4F}, 1);
        run("step 300");
        EXPECT_EQ(position("b9").y > 1.89F, share < 1) << share;
    }
}

TEST_F(Stacking, ATowerRidesALiftUpOrDown) {
    for (const float speed : {0.5F, 6.0F, -0.5F, -6.0F}) {
        SCOPED_TRACE(speed);
        const vec3 velocity(0.2F, speed, 0);
        run("clear\nbox lift at=0,-0.1,0 size=4,0.2,4 vel={}", as_word(velocity));
        for (int i = 0; i < 8; ++i)
            run("box b{} at=0,{},0 size=0.2,0.04,0.2 mass=1 vel={}", i, 0.02 + 0.04 * i, as_word(velocity));
        run("step 120");
        EXPECT_TRUE(close_to(position("b7"), vec3(0, 0.3F, 0) + velocity * 2.0F, 0.003F));
        EXPECT_TRUE(close_to(this->velocity("b7"), velocity, 0.003F));
    }
}

TEST_F(Stacking, WhatFallsOntoALiftThatSinksLandsAndIsCarried) {
    for (const float speed : {0.3F, 0.5F, 1.0F, 3.0F, 8.0F}) {
        SCOPED_TRACE(speed);
        const vec3 lift(0.5F, -speed, 0);
        run("clear\nbox lift at=0,-0.1,0 size=8,0.2,8 vel={}\nsphere ball at=2,0.2,0 radius=0.2 mass=1\n"
            "box low at=0,0.1,0 size=0.6,0.2,0.6 mass=1\nbox high at=0,0.4,0 size=0.4,0.4,0.4 mass=1\nstep "
            "300",
            as_word(lift));
        EXPECT_NEAR(velocity("ball").y, -speed, 0.01F);
        EXPECT_TRUE(close_to(velocity("high"), lift, 0.01F));
        EXPECT_NEAR(position("high").y, 0.4F - 5 * speed, 0.005F);
    }
}

TEST_F(Stacking, ATowerOfCompoundsSleepsToo) {
    start_over();
    for (int i = 0; i < 10; ++i) {
        add({-0.1F, 0.1F + 0.2F * i, 0}, {0.2F, 0.2F, 0.4F}, 1);
        add({0.1F, 0.1F + 0.2F * i, 0}, {0.2F, 0.2F, 0.4F}, 2);
        run("group g{0} b{1} b{2}\nflag g{0} loose on", i, 2 * i, 2 * i + 1);
    }
    expect_asleep_in_place(0.002F);
}

}  // namespace
}  // namespace diorama::test
