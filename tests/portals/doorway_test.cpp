// The oracle: a scene is built twice, with a real doorway and with a pair of portals, and must move alike.
#include "portals/portal_sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

/// The doorway is 1.2 by 2.1 m, in a wall of no thickness at z = 0. In the other world, all that is at
/// z < 0 stands somewhere else, turned; each wall is thick, and has something solid behind it.
class TwoWays {
public:
    PortalSandbox doorway;
    PortalSandbox portals;

    TwoWays() {
        doorway.run(
            "box floor at=0,-0.1,0 size=20,0.2,20\nbox left at=-5.3,2,0 size=9.4,4,0\n"
            "box right at=5.3,2,0 size=9.4,4,0\nbox lintel at=0,3.05,0 size=1.2,1.9,0");
        for (const float side : {1.0F, -1.0F}) {
            const auto slab = [&](std::string_view name, vec3 at, vec3 size) {
                at.z *= side;
                portals.run("box {}{} at={} size={} rot={},0,0", name, side > 0 ? "" : "2",
                            as_word(side > 0 ? at : far_.point(at)), as_word(size), side > 0 ? 0 : far_yaw);
            };
            slab("floor", {0, -0.1F, 5}, {20, 0.2F, 10});
            slab("wall", {0, 2, -0.1F}, {20, 4, 0.2F});
            slab("cupboard", {0.2F, 0.6F, -0.5F}, {1, 1.2F, 0.5F});
        }
        portals.open("blue", {0, 1, 1}, {0, 0, -1});
        portals.open("orange", far_.point({0, 1, -1}), far_.direction({0, 0, 1}));
    }

    /// `shape` is the rest of the command.
    void add(std::string_view verb_and_name, vec3 at, std::string_view shape, vec3 velocity = vec3(0),
             vec3 spin = vec3(0), vec3 angles = vec3(0)) {
        const auto add_to = [&](PortalSandbox& sandbox, const Pose& map, float yaw) {
            sandbox.run("{} at={} {} vel={} spin={} rot={}", verb_and_name, as_word(map.point(at)), shape,
                        as_word(map.direction(velocity)), as_word(map.direction(spin)),
                        as_word(angles + vec3(yaw, 0, 0)));
        };
        add_to(doorway, {}, 0);
        add_to(portals, at.z < 0 ? far_ : Pose{}, at.z < 0 ? far_yaw : 0);
    }

    void tick(int count) {
        doorway.tick(count);
        portals.tick(count);
    }

    struct Motion {
        Pose pose;
        vec3 velocity;
        vec3 spin;
    };
    Motion expected(std::string_view name) const { return motion_in(doorway, name); }
    Motion actual(std::string_view name) const { return motion_in(portals, name); }

private:
    Motion motion_in(const PortalSandbox& sandbox, std::string_view name) const {
        const Object& object = *sandbox.world().find(name);
        const Pose back = object.pose.position.x > 15 ? inverse(far_) : Pose{};
        return {back * object.pose, back.direction(object.velocity), back.direction(object.spin)};
    }

    static constexpr float far_yaw = 70;
    Pose far_{{32, 1.5F, -4}, yaw_pitch_roll(glm::radians(far_yaw))};
};

void expect_alike(const TwoWays& ways, std::string_view name, float metres, float share) {
    const TwoWays::Motion expected = ways.expected(name);
    const TwoWays::Motion actual = ways.actual(name);
    EXPECT_TRUE(close_to(actual.pose.position, expected.pose.position, metres)) << name;
    EXPECT_TRUE(close_to(actual.pose.forward(), expected.pose.forward(), 4 * metres)) << name;
    EXPECT_TRUE(close_to(actual.velocity, expected.velocity, 0.003F + share * glm::length(expected.velocity)))
        << name;
    EXPECT_TRUE(close_to(actual.spin, expected.spin, 0.01F + share * glm::length(expected.spin))) << name;
}

TEST(Doorway, ThrownBodiesFlyAlike) {
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        TwoWays ways;
        const float side = i % 2 == 0 ? 1 : -1;
        const vec3 at = random.between({-0.1F, 1.2F, side}, {0.1F, 1.4F, side});
        const vec3 velocity = random.between({-0.4F, 1, -5 * side}, {0.4F, 2, -9 * side});
        const vec3 spin = random.point(400);
        const vec3 turn = random.point(90);
        ways.add("box thing", at, "size=0.3,0.2,0.4 mass=2", velocity, spin, turn);
        ways.tick(25);
        EXPECT_EQ(ways.portals.teleports("thing"), 1);
        expect_alike(ways, "thing", 1e-3F, 1e-3F);
    }
}

TEST(Doorway, RollingAndSlidingFeelNoSill) {
    TwoWays ways;
    ways.add("sphere ball", {-0.3F, 0.15F, 1}, "radius=0.15 mass=1", {0, 0, -2});
    ways.add("box puck", {0.3F, 0.05F, 0.6F}, "size=0.3,0.1,0.3 mass=1", {0, 0, -4});
    for (int i = 0; i < 9; ++i) {
        ways.tick(10);
        expect_alike(ways, "ball", 3e-3F, 0.01F);
        expect_alike(ways, "puck", 3e-3F, 0.01F);
    }
    EXPECT_EQ(ways.portals.teleports("ball") + ways.portals.teleports("puck"), 2);
}

TEST(Doorway, BallsGlanceOffTheRimAlike) {
    for (const float x : {0.47F, 0.52F, 0.58F, 0.62F, 0.7F}) {
        TwoWays ways;
        ways.add("sphere ball", {x, 1.3F, 0.5F}, "radius=0.15 mass=1", {0, 0, -3});
        ways.tick(20);
        SCOPED_TRACE(x);
        EXPECT_GT(glm::length(ways.expected("ball").velocity * vec3(1, 0, 1) - vec3(0, 0, -3)), 0.3F);
        expect_alike(ways, "ball", 0.01F, 0.02F);
    }
}

// A portal's rim is half a millimetre wider than its opening and 2 mm deep, and a glancing blow makes
// centimetres of that. So the twins may differ by as much as doorways do whose jambs differ so.
TEST(Doorway, CompoundBodiesStrikeTheJambAlike) {
    Random random = sweep_random(3);
    std::vector<float> misses;
    for (int i = 0; i < 60; ++i) {
        SCOPED_TRACE(i);
        const vec3 at = random.between({0.3F, 0.9F, 0.8F}, {0.5F, 1.2F, 0.9F});
        const vec3 head = at + random.point(0.2F);
        const vec3 angles = random.point(180);
        const vec3 spin = random.point(100);
        const auto thrown = [&](float wider, float depth) {
            TwoWays ways;
            ways.doorway.run("remove right\nbox right at={},2,{} size=9.4,4,{}", 5.3F + wider, -depth / 2,
                             depth);
            ways.add("box handle", at, "size=0.7,0.06,0.08 mass=1", vec3(0), vec3(0), angles);
            ways.add("box head", head, "size=0.15,0.3,0.12 mass=2");
            for (PortalSandbox* sandbox : {&ways.doorway, &ways.portals}) {
                sandbox->run("set physics.gravity 0\ngroup tool handle head\nflag tool loose on");
                sandbox->run("move tool vel=0,0,-3 spin={}", as_word(spin));
            }
            ways.tick(30);
            return std::pair(ways.expected("head"), ways.actual("head"));
        };
        const auto [expected, actual] = thrown(0, 0);
        float spread = 0;
        for (const float depth : {0.0F, 0.002F})
            spread = std::max(
                spread, glm::distance(thrown(0.0005F, depth).first.pose.position, expected.pose.position));
        EXPECT_TRUE(close_to(actual.pose.position, expected.pose.position, 0.005F + 2 * spread));
        if (glm::distance(expected.spin, glm::radians(spin)) > 1)
            misses.push_back(glm::distance(actual.pose.position, expected.pose.position));
    }
    ASSERT_GT(misses.size(), 30U);
    std::ranges::sort(misses);
    EXPECT_LT(misses[misses.size() / 2], 0.002F);
}

TEST(Doorway, AHandleInTheOpeningDoesNotMeetTheBackOfTheWallThatItsHeadIsBefore) {
    TwoWays ways;
    ways.add("box handle", {0.49F, 1.06F, 0.81F}, "size=0.7,0.06,0.08 mass=1", vec3(0), vec3(0),
             {-145, -58, -118});
    ways.add("box head", {0.68F, 1, 0.81F}, "size=0.15,0.3,0.12 mass=2");
    for (PortalSandbox* sandbox : {&ways.doorway, &ways.portals}) {
        sandbox->run(
            "set physics.gravity 0\ngroup tool handle head\nflag tool loose on\nmove tool vel=0,0,-3 "
            "spin=-9,-62,34");
    }
    ways.tick(14);
    EXPECT_LT(ways.doorway.world().bounds(ways.doorway.world().find("handle")->id).min.z, -0.2F);
    expect_alike(ways, "head", 1e-3F, 1e-3F);
}

TEST(Doorway, APlankStruckOnItsFarHalfMovesWithinTwoPercent) {
    Random random(2);
    for (int i = 0; i < 40; ++i) {
        SCOPED_TRACE(i);
        const bool weightless = i % 2 == 0;
        const float y = weightless ? 1 : 0.1F;
        TwoWays ways;
        for (PortalSandbox* sandbox : {&ways.doorway, &ways.portals})
            sandbox->run("set physics.gravity {}", weightless ? 0 : 9.81);
        ways.add("box plank", {0, y, random.between(-0.2F, 0.2F)}, "size=0.2,0.2,2 mass=5");
        const vec3 start(-0.41F, y, random.between(-0.7F, -0.3F));
        const vec3 velocity(random.between(3, 5), 0, 0);
        ways.add(i % 4 < 2 ? "sphere shot" : "box shot", start,
                 i % 4 < 2 ? "radius=0.1 mass=2" : "size=0.2,0.2,0.2 mass=2", velocity);
        ways.tick(10);
        EXPECT_GT(glm::length(ways.expected("plank").velocity), 0.2F);
        expect_alike(ways, "plank", 3e-3F, 0.02F);
    }
}

TEST(Doorway, APlankStruckOnItsNearHalfStrikesWhatIsBeyond) {
    TwoWays ways;
    ways.add("box plank", {0, 0.1F, 0.4F}, "size=0.2,0.2,2 mass=5", {0, 0, -3});
    ways.add("box block", {0, 0.1F, -0.83F}, "size=0.2,0.2,0.2 mass=1");
    ways.tick(60);
    EXPECT_LT(ways.expected("block").pose.position.z, -1.1F);
    expect_alike(ways, "block", 0.01F, 0.02F);
}

TEST(Doorway, ALoadedPlankComesToRest) {
    TwoWays ways;
    for (const float z : {0.9F, -0.7F})
        ways.add(z > 0 ? "box near" : "box far", {0, 0.2F, z}, "size=0.5,0.4,0.1");
    ways.add("box plank", {0, 0.43F, 0.1F}, "size=0.4,0.05,2 mass=5");
    ways.add("box load", {0, 0.62F, -0.4F}, "size=0.3,0.3,0.3 mass=50");
    ways.tick(240);
    EXPECT_LT(ways.portals.speed("plank"), 0.002F);
    EXPECT_LT(ways.portals.speed("load"), 0.002F);
    EXPECT_NEAR(ways.actual("load").pose.position.y, 0.6F, 0.005F);
    expect_alike(ways, "load", 0.005F, 0);
}

TEST(Doorway, TheCharactersFarHalfStopsABall) {
    for (const bool sideways : {false, true}) {
        SCOPED_TRACE(sideways);
        TwoWays ways;
        for (PortalSandbox* sandbox : {&ways.doorway, &ways.portals}) sandbox->run("move hero at=0,0,0.05");
        ways.add("sphere ball", sideways ? vec3(-1, 1.2F, -0.15F) : vec3(0, 1.2F, -1), "radius=0.1 mass=1",
                 sideways ? vec3(5, 0, 0) : vec3(0, 0, 5));
        ways.tick(15);
        EXPECT_LT(glm::length(ways.expected("ball").velocity * vec3(1, 0, 1)), 4);
        expect_alike(ways, "ball", 0.01F, 0.02F);
        expect_alike(ways, "hero", 0.001F, 0);
    }
}

TEST(Doorway, ACharacterPutPastThePlaneIsOnTheFarSide) {
    TwoWays ways;
    for (PortalSandbox* sandbox : {&ways.doorway, &ways.portals}) sandbox->run("move hero at=0.1,0,-0.2");
    ways.tick(30);
    EXPECT_EQ(ways.portals.teleports("hero"), 1);
    expect_alike(ways, "hero", 0.001F, 0);
}

TEST(Doorway, WithoutClonesTheFarHalfIsNotFelt) {
    TwoWays ways;
    ways.portals.run("set portal.remedy.clones off\nset physics.gravity 0");
    ways.add("box plank", {0, 1, 0.2F}, "size=0.2,0.2,2 mass=5");
    ways.add("sphere ball", {-0.6F, 1, -0.6F}, "radius=0.1 mass=2", {4, 0, 0});
    ways.tick(14);
    EXPECT_EQ(ways.portals.speed("plank"), 0);
}

TEST(Doorway, WhatLiesBehindTheWallIsLeftAlone) {
    TwoWays ways;
    ways.portals.run("set physics.gravity 0\nbox bystander at=0,1.6,-0.45 size=0.4,0.4,0.4 mass=1");
    ways.portals.run("box plank at=0,1.6,1.5 size=0.2,0.2,2 mass=5 vel=0,0,-2\nstep 90");
    EXPECT_EQ(ways.portals.teleports("plank"), 1);
    EXPECT_NEAR(ways.portals.speed("plank"), 2, 1e-4F);
    EXPECT_EQ(ways.portals.speed("bystander"), 0);
}

}  // namespace
}  // namespace diorama::test
