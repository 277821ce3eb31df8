#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

constexpr vec3 north{0, 0, -1};

/// A room 8 by 4 by 6 m, whose north wall is at z = -3.
class Shooting : public testing::Test, public PortalSandbox {
protected:
    Shooting() { build_room({8, 4, 6}); }
};

TEST_F(Shooting, LandsWhereItIsShotAndStandsUpright) {
    const Json portal = open("blue", {1, 2, 0}, north, "up=1,0,0");
    EXPECT_TRUE(close_to(vec3_of(portal["pos"]), {1, 2, -3}, 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(portal["normal"]), {0, 0, 1}, 1e-6F));
    EXPECT_TRUE(close_to(vec3_of(portal["up"]), world_up, 1e-6F));
    EXPECT_EQ(portal["width"], 1.2);
    EXPECT_EQ(portal["height"], 2.1);
    EXPECT_TRUE(portal["reason"].is_null());
}

TEST_F(Shooting, SlidesOutOfACorner) {
    EXPECT_TRUE(close_to(vec3_of(open("blue", {3.9F, 3.9F, 0}, north)["pos"]), {3.4F, 2.95F, -3}, 1e-3F));
}

TEST_F(Shooting, SettlesOnlyFromWithinSixtyCentimetres) {
    EXPECT_NEAR(open("blue", {0, 1.64F, 0}, north)["pos"][1].get<float>(), 1.05F, 1e-3F);
    EXPECT_NEAR(open("blue", {0, 1.66F, 0}, north)["pos"][1].get<float>(), 1.66F, 1e-3F);
}

TEST_F(Shooting, UpTurnsOneOnAFloor) {
    const Json portal = open("blue", {0, 1, 0}, -world_up, "up=1,0,1");
    EXPECT_TRUE(close_to(vec3_of(portal["up"]), glm::normalize(vec3(1, 0, 1)), 1e-5F));
}

TEST_F(Shooting, BothEndsShrinkAlikeAndGrowBack) {
    run("box panel at=0,1,0 size=1,2,0.1");
    open("blue", {2, 1, 0}, north);
    const Json small = open("orange", {0, 1, 1}, north);
    EXPECT_NEAR(small["width"].get<float>(), 1, 2e-3F);
    EXPECT_NEAR(small["height"].get<float>(), 2, 2e-3F);
    EXPECT_EQ(world().gates()[0].entry.half_size, world().gates()[0].exit.half_size);
    EXPECT_NEAR(world().gates()[0].entry.corners()[0].y, 0, 1e-3F);

    EXPECT_EQ(open("orange", {-2, 1, 0}, north)["width"], 1.2);
    EXPECT_EQ(world().gates()[0].entry.half_size, vec2(0.6F, 1.05F));
}

TEST_F(Shooting, RefusalsSayWhyAndChangeNothing) {
    run("box panel at=0,1,0 size=0.88,2,0.1\nbox crate at=2,0.5,0 size=1,1,1 mass=5\nflag east takes_portals "
        "off");
    open("blue", {-2, 1, 0}, north);
    const Json before = run("hash");
    const auto reason = [&](vec3 from, vec3 direction) {
        const Json reply = shoot("blue", from, direction);
        EXPECT_EQ(reply["placed"], false);
        return reply["reason"].get<std::string>();
    };
    EXPECT_THAT(reason({0, 1, 1}, north), HasSubstr("0.9 by 1.9"));
    EXPECT_THAT(reason({2, 0.5F, 2}, north), HasSubstr("moves"));
    EXPECT_THAT(reason({0, 2, 2}, {1, 0, 0}), HasSubstr("takes no portals"));
    EXPECT_THAT(reason({0, 9, 0}, world_up), HasSubstr("nothing"));
    EXPECT_EQ(run("hash"), before);
}

TEST_F(Shooting, ALonePortalIsShut) {
    open("blue", {0, 1, 0}, north);
    run("sphere ball at=0,1,-2 radius=0.1 mass=1 vel=0,0,-8\nstep 30");
    EXPECT_EQ(teleports("ball"), 0);
    EXPECT_GT(position("ball").z, -3);
    EXPECT_EQ(run("ray from=0,1.8,0 dir=0,0,-1")["object"], "north");
}

TEST_F(Shooting, EveryPortalHoldsItsShotLiesOnItsWallAndAvoidsTheOther) {
    Random random(5);
    const Aabb room{{-4, 0, -3}, {4, 4, 3}};
    int pairs = 0;
    for (int shot = 0; shot < 300; ++shot) {
        const Ray ray{{0, 2, 0}, random.direction()};
        const vec3 point = world().ray(ray, 20, {.through_gates = false}).hit.value_or(Hit{}).point;
        const Json portal = shoot(shot % 2 == 0 ? "blue" : "orange", ray.origin, ray.direction);
        if (!portal["placed"].get<bool>() || world().gates().empty()) continue;
        ++pairs;
        const Gate& gate = world().gates()[shot % 2];
        const vec3 local = gate.entry.pose.local_point(point);
        const bool settled = std::abs(gate.entry.corners()[0].y) < 1e-3F && gate.entry.normal().y == 0;
        EXPECT_LE(std::abs(local.x), gate.entry.half_size.x + 1e-3F);
        EXPECT_LE(std::abs(local.y), gate.entry.half_size.y + (settled ? 0.6F : 0) + 1e-3F);
        EXPECT_NEAR(local.z, 0, 1e-4F);
        for (const vec3 corner : gate.entry.corners()) EXPECT_TRUE(room.grown(1e-3F).contains(corner));
        const auto slab = [](const Opening& opening) {
            return Obb{opening.pose, vec3(opening.half_size, 1e-4F)};
        };
        if (glm::dot(gate.entry.normal(), gate.exit.normal()) > 0.9F) {
            EXPECT_FALSE(slab(gate.entry).bounds().overlaps(slab(gate.exit).bounds())) << "shot " << shot;
        }
    }
    EXPECT_GT(pairs, 240);
}

TEST_F(Shooting, SpansSeamsBetweenParts) {
    run("box left at=-0.5,1.5,0 size=1,3,0.1\nbox right at=0.5,1.5,0.005 size=1,3,0.1");
    const Json portal = open("blue", {0.01F, 1, 1}, north);
    EXPECT_NEAR(portal["pos"][0].get<float>(), 0.01F, 1e-3F);
    EXPECT_EQ(portal["width"], 1.2);
}

TEST_F(Shooting, CoversTrimUpToThreeCentimetres) {
    run("box skirting at=0,0.05,-2.985 size=8,0.1,0.03");
    EXPECT_NEAR(open("blue", {-2, 1, 0}, north)["pos"][1].get<float>(), 1.05F, 1e-3F);
    EXPECT_NEAR(open("orange", {2, 0.05F, 0}, north)["pos"][1].get<float>(), 1.05F, 1e-3F);
    run("box puck at=-2,0.02,-2.5 size=0.1,0.04,0.1 mass=1 vel=0,0,-4\nstep 60");
    EXPECT_EQ(teleports("puck"), 1);
    EXPECT_GT(position("puck").z, -2.5F);

    run("box plinth at=0,0.05,2.97 size=8,0.1,0.06");
    EXPECT_GT(open("blue", {0, 1, 0}, -north)["pos"][1].get<float>(), 1.149F);
}

TEST_F(Shooting, NarrowsToStandBetweenTheSkirtingOfAnAlcove) {
    for (const float side : {-1.0F, 1.0F}) {
        run("box wall{0} at={1},2,-2 size=0.2,4,2\nbox skirting{0} at={2},0.05,-2 size=0.02,0.1,2", side,
            0.65F * side, 0.54F * side);
    }
    const Json portal = open("blue", {0, 1.3F, 0}, north);
    EXPECT_NEAR(portal["pos"][1].get<float>(), 1.05F, 1e-3F);
    EXPECT_NEAR(portal["width"].get<float>(), 1.06F, 1.5e-3F);
}

TEST_F(Shooting, StepsOffTheCornerOfABedOntoTheFloor) {
    run("box bed at=1.4,0.2,-2 size=2,0.4,2");
    EXPECT_TRUE(close_to(vec3_of(open("blue", {0, 1.85F, 0}, north)["pos"]), {-0.2F, 1.05F, -3}, 1e-3F));
}

TEST_F(Shooting, KeepsClearOfADoorway) {
    load_mesh(building());
    const Json portal = open("blue", {-2, 1, 0.6F}, {1, 0, 0});
    EXPECT_GE(portal["pos"][2].get<float>() - portal["width"].get<float>() / 2, 0.449F);
}

TEST_F(Shooting, FitsOnAScannedWallAndLetsABallThrough) {
    load_mesh(scanned(box_room({5, 3, 5}), {.noise = 0.005F, .holes = 0}));
    park_hero();
    EXPECT_GT(open("blue", {0, 1, 0}, north)["normal"][2].get<float>(), 0.9999F);
    open("orange", {0, 1, 0}, {1, 0, 0});
    run("sphere ball at=0,0.15,-1.5 radius=0.12 mass=1 vel=0,0,-4\nstep 60");
    EXPECT_EQ(teleports("ball"), 1);
    EXPECT_LT(position("ball").x, 2.2F);
}

TEST_F(Shooting, ClosesWhenItsWallGoes) {
    open("blue", {0, 1, 0}, north);
    open("orange", {0, 1, 0}, -north);
    run("remove north");
    EXPECT_TRUE(world().gates().empty());
    open("blue", {0, 1, 0}, {1, 0, 0});
    run("flag south takes_portals off");
    EXPECT_TRUE(world().gates().empty());
}

TEST_F(Shooting, AnObjectCanBeMarkedNotToPass) {
    open("blue", {0, 1, 0}, north);
    open("orange", {0, 1, 0}, {1, 0, 0});
    run("box crate at=0,1,-2 size=0.3,0.3,0.3 mass=1 vel=0,0,-8\nflag crate passes_portals off\nstep 60");
    EXPECT_EQ(teleports("crate"), 0);
    EXPECT_GT(position("crate").z, -2.86F);
}

TEST_F(Shooting, RaysPassThrough) {
    const Json blue = open("blue", {0, 1, 0}, north);
    const Json orange = open("orange", {0, 1, 1}, {1, 0, 0});
    const Json hit = run("ray from=0.3,1.2,0 dir=0,0,-1");
    EXPECT_EQ(hit["object"], "west");
    EXPECT_EQ(hit["portals"], 1);
    const vec3 out = mapped_point(blue, orange, {0.3F, 1.2F, -3});
    EXPECT_TRUE(close_to(vec3_of(hit["point"]), {-4, out.y, out.z}, 1e-4F));
    EXPECT_EQ(run("ray from=0.61,1.2,0 dir=0,0,-1")["object"], "north");
    EXPECT_EQ(run("ray from=0,1,-5 dir=0,0,1")["object"], "north");
}

TEST_F(Shooting, PortalsAreSavedWithTheScene) {
    open("blue", {0, 1, 0}, north);
    open("orange", {0, 1, 0}, -world_up, "up=1,0,2");
    const std::vector<Gate> before(world().gates().begin(), world().gates().end());
    const ScratchFolder folder;
    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    run("save {0}\nclear\nload {0}", file);
    EXPECT_THAT(world().gates(), testing::ElementsAreArray(before));
}

TEST_F(Shooting, OneBeyondTheLargestNumberIsSavedToo) {
    run("box far at=1e6,0,0 size=64,8,8");
    open("blue", {1e6F, 0, 5}, {1, 0, -0.0625F});
    const ScratchFolder folder;
    EXPECT_NO_THROW(run("save {0}\nload {0}", as_word(path_text(folder.path() / "scene.json"))));
}

}  // namespace
}  // namespace diorama::test
