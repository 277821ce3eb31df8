#include "render/staged.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

TEST(PlacedLamp, LightsTheCeilingOverItAndTakesItsLightAlong) {
    Staged box;
    box.load_mesh(box_room({8, 2.6F, 5}));
    box.look({0, 1.4F, 2.2F}, {0, 1.4F, -2.5F});
    const auto left_over_right = [&] {
        return brightness(box.seen_at({-2.5F, 2.6F, -1.8F})) - brightness(box.seen_at({2.5F, 2.6F, -1.8F}));
    };
    EXPECT_NEAR(left_over_right(), 0, 0.03F);
    box.run("mode placement on\npick floor_lamp\nplace lamp from=-2.5,2,-2 dir=0,-1,0\nput_away");
    EXPECT_GT(left_over_right(), 0.06F);
    box.run("select lamp\nnudge right by=5");
    EXPECT_LT(left_over_right(), -0.06F);
}

}  // namespace
}  // namespace diorama::test
