// Where a click puts a fixed portal.
#include "carving/furnished_flat.h"
#include "portal_tools/workshop.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using PlacingPortals = Workshop;

TEST_F(PlacingPortals, ALinkedPairIsAToolAndTwoClicks) {
    build_room({8, 3, 8});
    run("box skirting at=0,0.05,-3.99 size=8,0.1,0.02\nportal_tool surface");
    const std::size_t before = steps();
    click({0, 1.3F, -4});
    click({4, 1.3F, 1});
    EXPECT_EQ(steps(), before + 2);
    EXPECT_TRUE(close_to(position("portal_1"), {0, 1.05F, -3.98F}, 0.002F));
    EXPECT_NEAR(object("portal_1").size.z, 0.02F, 0.001F);
    EXPECT_EQ(state("portal_2")["rim"], state("portal_1")["rim"]);
    EXPECT_EQ(run("ray from=0,1,0 dir=0,0,-1")["object"], "west");

    // The next click selects, and the next pair is one of its own.
    EXPECT_EQ(click({0.4F, 1.9F, -4})["selected"], "portal_1");
    run("portal_tool free");
    click({-2, 0, 2});
    click({2, 0, 2});
    EXPECT_EQ(state("portal_3")["linked"], "portal_4");
    EXPECT_NE(state("portal_3")["rim"], state("portal_1")["rim"]);
    // After an undo, the first end waits again.
    run("undo\nportal_tool surface");
    EXPECT_EQ(click({-4, 1.3F, 0})["linked"], "portal_3");
}

TEST_F(PlacingPortals, ARefusalSaysWhyAndChangesNothing) {
    build_room({8, 3, 8});
    run("flag east takes_portals off\nbox beam at=-2,1.9,2 size=3,0.2,3\nput_portal a on=surface {}",
        at({0, 1, -4}));
    const std::size_t before = steps();
    const auto reason = [&](std::string_view footing, vec3 target) {
        return run("put_portal on={} {}", footing, at(target))["reason"].dump();
    };
    EXPECT_THAT(reason("surface", {4, 1, 0}), HasSubstr("takes no portals"));
    EXPECT_THAT(reason("surface", {0, 1, -4}), HasSubstr("no flat, clear"));
    EXPECT_THAT(reason("doorway", {-4, 1, -2}), HasSubstr("through a doorway"));
    EXPECT_THAT(reason("free", {4, 1, 0}), HasSubstr("floor"));
    EXPECT_THAT(reason("free", {-2, 0, 2}), HasSubstr("overlap beam"));
    EXPECT_THAT(error_of("put_portal a on=free " + at({1, 0, 1})), HasSubstr("'a'"));
    EXPECT_THAT(error_of("put_portal on=free link=east " + at({1, 0, 1})), HasSubstr("not a fixed portal"));
    EXPECT_THAT(error_of("put_portal on=free size=0,1 " + at({1, 0, 1})), HasSubstr("sides must be"));
    EXPECT_EQ(steps(), before);
}

TEST_F(PlacingPortals, AFreeOneStandsOnTheFloorAndFacesTheViewer) {
    build_room({8, 3, 8});
    run("put_portal a on=free {}", at({2, 0, -2}));
    EXPECT_TRUE(close_to(position("a"), {2, 1.05F, -2}, 1e-4F));
    EXPECT_TRUE(close_to(object("a").pose.forward(), glm::normalize(vec3(-1, 0, 1)), 1e-4F));
}

TEST_F(PlacingPortals, OneOnAPlatformRidesOnIt) {
    run("box panel at=0,1.5,-3 size=3,3,0.2 vel=0.5,0,0\nstep 30\nput_portal a on=surface {}",
        at({0, 1.5F, -3}));
    const vec3 offset = position("a") - position("panel");
    for (const char* line : {"step 60", "restart\nstep 5"}) {
        run("{}", line);
        EXPECT_TRUE(close_to(position("a") - position("panel"), offset, 1e-4F)) << line;
    }
}

TEST_F(PlacingPortals, OneInABuiltDoorwayHasItsSizeAndPlaneFromAnyAngle) {
    run("wall n from=-4,-3 to=4,-3 thickness=0.2\nwall e from=4,-3 to=4,3\nwall s from=4,3 to=-4,3\n"
        "wall w from=-4,3 to=-4,-3\nopening way wall=n at=5 width=0.94 height=2.03");
    Random random(1);
    for (int i = 0; i < 30; ++i) {
        eye = random.between({-2, 1, -1.5F}, {3, 2, 2});
        const vec3 target = random.between({0.6F, 0.1F, -2.9F}, {1.4F, 1.9F, -2.9F});
        const Json put = run("put_portal a on=doorway {}", at(target));
        ASSERT_EQ(put["placed"], true) << i;
        EXPECT_TRUE(close_to(position("a"), {1, 1.015F, -2.9F}, 0.001F));
        EXPECT_TRUE(close_to(size("a"), {0.94F, 2.03F, 0}, 0.001F));
        EXPECT_TRUE(close_to(object("a").pose.forward(), {0, 0, 1}, 1e-4F));
        EXPECT_THAT(run("put_portal on=doorway {}", at(target))["reason"].dump(), HasSubstr("has a portal"));
        run("undo");
    }
}

TEST_F(PlacingPortals, OneInAnArchCoversItsCrown) {
    run("wall n from=-4,-3 to=4,-3\nbox floor at=0,-0.5,0 size=10,1,10\nopening x wall=n at=4 width=1 "
        "height=2\n"
        "box left at=-0.5,2,-3 size=0.4,0.4,0.1 rot=0,0,45\nbox right at=0.5,2,-3 size=0.4,0.4,0.1 "
        "rot=0,0,45");
    run("put_portal a on=doorway {}", at({0.3F, 1, -3}));
    EXPECT_TRUE(close_to(size("a"), {1, 2, 0}, 0.001F));
}

TEST_F(PlacingPortals, AnImportedDoorwayIsFoundHoweverTheRoomIsTurned) {
    for (const float yaw : {0.0F, 0.6F}) {
        const Building plan;
        load_mesh(exported(building(plan), {.yaw = yaw}));
        run("mode portals on");
        const quat turn = yaw_pitch_roll(yaw);
        eye = turn * vec3(-2.5F, 1.6F, 1);
        ASSERT_EQ(run("put_portal a on=doorway {}", at(turn * vec3(0, 1, 0.1F)))["placed"], true);
        EXPECT_TRUE(close_to(size("a"), {plan.door, 0}, 0.001F));
        EXPECT_TRUE(
            close_to(position("a"), turn * vec3(-plan.wall / 2 - plan.skirting, plan.door.y / 2, 0), 0.001F));
    }
}

TEST_F(PlacingPortals, TwoDoorwaysGetOneSizeThatCoversBothUnlessOneIsTheOtherToScale) {
    run("wall n from=-4,-3 to=4,-3\nbox floor at=0,-0.5,0 size=10,1,10\nopening x wall=n at=2 width=1 "
        "height=2\n"
        "opening y wall=n at=4 width=0.8 height=2.1\nopening z wall=n at=6 width=0.5 height=1");
    run("put_portal a on=doorway {}\nput_portal b on=doorway link=a {}", at({-2, 1, -3}), at({0, 1, -3}));
    for (const char* name : {"a", "b"}) {
        EXPECT_TRUE(close_to(size(name), {1, 2.1F, 0}, 0.001F));
        EXPECT_NEAR(world().bounds(object(name).id).min.y, 0, 0.001F);
    }
    run("undo\nput_portal b on=doorway link=a {}", at({2, 0.5F, -3}));
    ASSERT_EQ(world().gates().size(), 2U);
    EXPECT_NEAR(object("b").size.y / object("a").size.y, 0.5F, 0.001F);
}

using PortalsInFlat = InFlat;

TEST_F(PortalsInFlat, OneOnADoorOfTheMeshSwingsWithIt) {
    open({Grouping::none});
    const std::string aim = ray({-0.5F, 1.5F, 0.9F}, {1, 0, 0});
    ASSERT_EQ(run("mode portals on\nput_portal a on=surface size=0.4,0.4 {}", aim)["placed"], true);
    const std::string door = state("a")["parent"];
    const auto on_door = [&] { return world().find(door)->pose.local_point(position("a")); };
    const vec3 shut = position("a");
    const vec3 local = on_door();
    run("door open {}", aim);
    EXPECT_GT(glm::distance(position("a"), shut), 0.3F);
    EXPECT_TRUE(close_to(on_door(), local, 1e-4F));
    run("undo\nundo");
    EXPECT_FALSE(world().find(door));
}

TEST_F(PortalsInFlat, AShutDoorDoesNotHideItsDoorway) {
    open({Grouping::none});
    const Json put = run("mode portals on\nput_portal a on=doorway {}", ray({-1, 1.5F, 0.9F}, {1, 0, 0}));
    ASSERT_EQ(put["placed"], true);
    EXPECT_NEAR(put["width"].get<float>(), 0.9F, 0.03F);
    EXPECT_GT(put["height"].get<float>(), 1.95F);
}

}  // namespace
}  // namespace diorama::test
