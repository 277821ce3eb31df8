// Zones: as the mouse draws and changes them, and their limits.
#include <gmock/gmock.h>

#include "follow/playground.h"

namespace diorama::test {
namespace {

TEST(Zones, OneIsDrawnWithTwoClicks) {
    Playground ground;
    ground.add_ground();
    const auto click = [&] {
        const auto keys = ground.simulation.active_keys();
        const auto found = std::ranges::find(keys, "Left click", &KeyBinding::key);
        return found == keys.end() ? "" : (*found)->command;
    };
    ground.run("sketch start preset=classic");
    EXPECT_EQ(click(), "sketch corner {ray}");
    ground.run("sketch corner from=0,2,0 dir=1,-1,-1\nsketch taller\nsketch corner from=-1,5,-6 dir=0,-1,0");
    const Json zone = ground.run("zones")["zones"].at(0);
    EXPECT_TRUE(close_to(vec3_of(zone["at"]), {0.5F, 1.5F, -4}, 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(zone["size"]), {3, 3, 4}, 1e-4F));
    EXPECT_EQ(zone["preset"], "classic");
    EXPECT_EQ(click(), "");
    EXPECT_NE(ground.error_of("sketch taller"), "");
}

TEST(Zones, NoneIsMadeThatASavedSceneCouldNotHold) {
    Playground ground;
    ground.run("zone far at=1e6,1e6,0 size=0.01,1,1 preset=classic");
    const Json before = ground.run("zones");
    for (const std::string& name : {std::string(), std::string("a\tb"), std::string(1025, 'a')})
        EXPECT_THAT(ground.error_of(fmt::format("zone \"{}\" at=0,0,0 size=1,1,1 preset=classic", name)),
                    testing::HasSubstr("name"));
    ground.run("reshape start zone=far");
    EXPECT_THAT(ground.error_of("reshape taller"), testing::HasSubstr("at most"));
    ground.run("sketch start\nsketch corner from=1e6,1,0 dir=1,-1,0");
    EXPECT_THAT(ground.error_of("sketch corner from=1e6,1,2 dir=1,-1,0"), testing::HasSubstr("at most"));
    EXPECT_EQ(ground.run("zones"), before);
}

TEST(Zones, AtTheLimitOneCanStillBeReplaced) {
    Playground ground;
    for (int i = 0; i < 1000; ++i) ground.run("zone z{} at=9,0,0 size=1,1,1 preset=classic", i);
    EXPECT_EQ(ground.error_of("zone more at=0,0,0 size=1,1,1 preset=classic"),
              "a scene has at most 1000 zones");
    EXPECT_EQ(ground.error_of("zone z5 at=0,0,0 size=1,1,1 preset=classic"), "");
}

class ZoneWithHandles : public testing::Test, public Playground {
protected:
    ZoneWithHandles() {
        add_ground();
        run("zone yard at=0,1,-4 size=4,2,2 preset=overhead\nreshape start zone=yard");
    }

    /// The pointer over a point of the floor.
    void point(std::string_view step, vec2 at) {
        run("reshape {} from={} dir={}", step, as_word(eye()), as_word(vec3(at.x, 0, at.y) - eye()));
    }
    void drag(vec2 from, vec2 to) {
        point("grab", from);
        point("aim", to);
        run("reshape release");
    }
    testing::AssertionResult spans(vec3 low, vec3 high) {
        const Json zone = run("zones")["zones"].at(0);
        const Aabb box = Aabb::around(vec3_of(zone["at"]), vec3_of(zone["size"]) / 2.0F);
        return close_to(box.min, low, 1e-4F) ? close_to(box.max, high, 1e-4F) : close_to(box.min, low, 1e-4F);
    }
};

TEST_F(ZoneWithHandles, ItsSidesCornersAndHeightAreChangedOneByOne) {
    drag({2, -4}, {3, -6});
    EXPECT_TRUE(spans({-2, 0, -5}, {3, 2, -3}));
    drag({-2, -3}, {-1, -1.5F});
    EXPECT_TRUE(spans({-1, 0, -5}, {3, 2, -1.5F}));
    run("reshape taller");
    EXPECT_TRUE(spans({-1, 0, -5}, {3, 2.5F, -1.5F}));
    drag({-1, -3.25F}, {9, -3});
    EXPECT_TRUE(spans({2.9F, 0, -5}, {3, 2.5F, -1.5F}));
}

TEST_F(ZoneWithHandles, ItIsMovedByItsFloorAndTakesTheCameraOnlyOnceLetGo) {
    drag({5, 0}, {6, 0});
    EXPECT_TRUE(spans({-2, 0, -5}, {2, 2, -3}));
    point("grab", {1, -4});
    point("aim", {1.5F, 0});
    EXPECT_EQ(run("step\nsight")["zone"], Json());
    EXPECT_EQ(run("reshape release\nsight")["zone"], "yard");
    EXPECT_TRUE(spans({-1.5F, 0, -1}, {2.5F, 2, 1}));
}

TEST_F(ZoneWithHandles, EscapeOrRemovalEndsADragAndGivesTheMouseBack) {
    point("grab", {2, -4});
    point("aim", {5, -4});
    run("reshape done\nreshape release");
    EXPECT_TRUE(spans({-2, 0, -5}, {2, 2, -3}));

    run("reshape start zone=yard preset=classic");
    EXPECT_EQ(run("zones")["zones"].at(0)["preset"], "classic");
    point("grab", {2, -4});
    run("unzone yard\nreshape release");
    const auto keys = simulation.active_keys();
    EXPECT_EQ(std::ranges::find(keys, "Left click", &KeyBinding::key), keys.end());
    EXPECT_NE(error_of("reshape taller"), "");
    EXPECT_NE(error_of("reshape start zone=yard"), "");
}

}  // namespace
}  // namespace diorama::test
