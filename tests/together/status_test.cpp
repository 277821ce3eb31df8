// The modes' typed status, against what the console answers.
#include "modes/follow/follow_mode.h"
#include "modes/portals/portal_mode.h"
#include "modes/visibility/visibility_mode.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

TEST(ModeStatus, AModeIsFoundOnlyWhileItIsOnAndTellsWhatWasDoneToIt) {
    Sandbox game;
    game.build_room({4, 3, 4});
    EXPECT_EQ(game.simulation.mode<FollowMode>(), nullptr);
    game.run(
        "set follow.occlusion fade\nmode follow on\nmode portals on\nmode visibility on\nzone all at=0,1,0 "
        "size=9,9,9 preset=indoor");
    game.run("portal blue from=0,1,0 dir=0,0,-1\nprop box\nchoose west\nstep 30");

    const FollowStatus follow = game.simulation.mode<FollowMode>()->status();
    EXPECT_EQ(follow.occluders, std::vector{game.world().find("south")->id});
    EXPECT_EQ(follow.zone.value_or(Zone{}).name, "all");
    EXPECT_EQ(follow.boom, game.run("sight")["boom"].get<float>());
    const PortalStatus portals = game.simulation.mode<PortalMode>()->status();
    EXPECT_TRUE(portals.ends[0] && !portals.ends[1]);
    EXPECT_EQ(portals.carried, game.world().find("box_1")->id);
    EXPECT_EQ(game.simulation.mode<VisibilityMode>()->status().chosen, game.world().find("west")->id);

    game.run("mode follow off");
    EXPECT_EQ(game.simulation.mode<FollowMode>(), nullptr);
    EXPECT_EQ(game.simulation.mode_on_or_off<FollowMode>().state().zones.size(), 1U);
}

}  // namespace
}  // namespace diorama::test
