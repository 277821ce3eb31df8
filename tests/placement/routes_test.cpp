// Floor that furniture keeps the character from.
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

TEST(Routes, FurnitureInADoorwayCutsOffTheRoomBehindIt) {
    Furnishing box;
    box.build_room({6, 3, 4});
    box.run("box wall_a at=1,1.5,-1.25 size=0.1,3,1.5\nbox wall_b at=1,1.5,1.25 size=0.1,3,1.5");
    box.run("spawn at=-1,0,0\nset place.warn_routes on");
    const auto marks = [&] {
        return box.run("put_away\nstep 120"), box.simulation.frame({.overlays = true}).lines.size();
    };
    box.put("table", "table", -2.1F, -1.5F);
    EXPECT_TRUE(box.run("routes")["cut_off"].empty());
    EXPECT_EQ(marks(), 0U);

    box.put("chair", "chair", 1, 0);
    const Json cut_off = box.run("routes")["cut_off"];
    ASSERT_EQ(cut_off.size(), 1U);
    EXPECT_EQ(cut_off[0]["blocker"], "chair");
    EXPECT_NEAR(cut_off[0]["area"].get<float>(), 1.95F * 4, 0.8F);
    EXPECT_GT(marks(), 0U);
    box.run("undo");
    EXPECT_EQ(marks(), 0U);
}

}  // namespace
}  // namespace diorama::test
