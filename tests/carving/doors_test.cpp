// Doors swing where there is room, and count as ways through.
#include <gmock/gmock.h>

#include "carving/furnished_flat.h"
#include "core/hinge.h"
#include "modes/placement/placement_mode.h"
#include "sim/audit/audit.h"

namespace diorama::test {
namespace {

class Doors : public InFlat {
protected:
    std::string aim() const { return ray({-0.5F, 1.5F, 0.9F}, {1, 0, 0}); }
};

TEST_F(Doors, ItOpensToTheSideThatHasRoom) {
    open({Grouping::none});
    for (const float side : {-1.0F, 1.0F}) {
        run("box crate at={},0.3,1 size=0.4,0.6,0.6", 0.05F + side * 0.45F);
        EXPECT_LT(side * drawn_bounds(run("door open {}", aim())["name"].get<std::string>()).center().x,
                  -0.35F);
        run("door shut {}\nremove crate", aim());
    }
    run("box one at=-0.3,0.3,1 size=0.4,0.6,0.9\nbox other at=0.35,0.3,1 size=0.4,0.6,0.9");
    EXPECT_THAT(error_of("door open " + aim()), testing::HasSubstr("is in the way"));
    EXPECT_THAT(error_of("door open " + ray({-2, 1, 1}, {0, 0, 1})), testing::HasSubstr("no door"));
}

TEST_F(Doors, NamedHingesGiveTheEdgeAndTheSide) {
    // The handles would say the other edge.
    for (FlatBlock& block : blocks) {
        if (block.object == "leaf") block.part = "sweethome3d_opening_on_hinge_1_" + block.part;
    }
    blocks.insert(std::ranges::find(blocks, "leaf", &FlatBlock::object),
                  {"frame", "sweethome3d_hinge_1", "steel", {{0.04F, 0.2F, 0.495F}, {0.055F, 0.3F, 0.51F}}});
    open({Grouping::sweet_home});
    const Aabb leaf = drawn_bounds(run("door open {}", aim())["name"].get<std::string>());
    EXPECT_NEAR(leaf.center().z, 0.523F, 0.001F);
    EXPECT_NEAR(leaf.min.x, 0.04F, 0.001F);
}

TEST_F(Doors, OneThatIsModelledOpenShutsAndGoesBack) {
    for (FlatBlock& block : blocks) {
        if (block.object != "leaf") continue;
        const Pose turn = Pose{{0, 0, 1.397F}, yaw_pitch_roll(glm::half_pi<float>())} * Pose{{0, 0, -1.397F}};
        block.box = (turn * Obb::of(block.box)).bounds();
    }
    open({Grouping::none});
    const auto before = picture();
    EXPECT_TRUE(run("doors")["doors"].at(0)["open"]);
    run("door shut {}", aim());
    EXPECT_NEAR(distance({-0.5F, 1.5F, 0.9F}, {1, 0, 0}), 0.5F, 0.011F);
    run("door open {}", aim());
    EXPECT_EQ(picture(), before);
}

TEST_F(Doors, OneWithoutTopCornersOpensUnderItsArch) {
    for (FlatBlock& block : blocks) {
        if (block.object == "leaf") block.part = "sweethome3d_opening_on_hinge_1_" + block.part;
        if (block.part.ends_with("panel")) block.box.max.y = 1.8F;
    }
    blocks.insert(std::ranges::find(blocks, "leaf", &FlatBlock::object),
                  {{"wall", "", "plaster", {{0, 1.81F, 0.5F}, {0.1F, 2.05F, 0.75F}}},
                   {"wall", "", "plaster", {{0, 1.81F, 1.15F}, {0.1F, 2.05F, 1.4F}}},
                   {"frame", "sweethome3d_hinge_1", "steel", {{-0.015F, 0.2F, 1.39F}, {0, 0.3F, 1.405F}}},
                   {"leaf",
                    "sweethome3d_opening_on_hinge_1_crown",
                    "wood",
                    {{0, 1.8F, 0.76F}, {0.04F, 2.04F, 1.14F}}}});
    open({Grouping::sweet_home});
    EXPECT_NEAR(std::abs(run("door open {}", aim())["angle"].get<float>()), 90, 0.001F);
}

TEST_F(Doors, ItDoesNotShutOnTheCharacter) {
    open();
    run("mode follow on\nmove hero at=-1,0,0.6\ndoor toggle\nmove hero at=0.05,0,0.9");
    EXPECT_THAT(error_of("door toggle"), testing::HasSubstr("the character is in the way"));
    EXPECT_FALSE(run("move hero at=-0.6,0,0.7\ndoor toggle")["open"]);
    const auto offers_key = [&] {
        return std::ranges::any_of(simulation.active_keys(),
                                   [](const KeyBinding* key) { return key->command == "door toggle"; });
    };
    EXPECT_TRUE(offers_key());
    run("move hero at=-3,0,1");
    EXPECT_FALSE(offers_key());
    EXPECT_THAT(error_of("door toggle"), testing::HasSubstr("reach"));
}

TEST_F(Doors, AnyObjectWithAHingeSwingsAndShutsExactly) {
    const auto scene = folder.write("gate.json", R"({"format": "diorama-scene", "version": 2, "objects": [
        {"name": "gate", "kind": "box", "at": [0.3, 1, 0.7], "rot": [0, 0.1045285, 0, 0.9945219],
         "size": [1, 2, 0.04], "hinge": {"at": [-0.5, 0, 0], "swing": 100}}]})");
    load(scene);
    const Pose shut = world().find("gate")->pose;
    EXPECT_NEAR(run("door open from=0.3,1,3 dir=0,0,-1")["angle"].get<float>(), 100, 0.001F);
    EXPECT_LT(glm::distance(world().find("gate")->pose.point({-0.5F, 0, 0}), shut.point({-0.5F, 0, 0})),
              1e-6F);
    run("save {0}\nload {0}\ndoor shut from=0.3,1,3 dir=0,0,-1", file("open.json"));
    EXPECT_EQ(world().find("gate")->pose, shut);
}

TEST_F(Doors, RoutesLeadThroughAShutDoorAndTheWarningIsOnByDefault) {
    open({Grouping::none});
    run("mode placement on\ndetach bed {}", down_at(-2.2F, -0.5F));
    EXPECT_EQ(run("routes")["cut_off"], Json::array());
    run("door open all=on");
    EXPECT_EQ(run("routes")["cut_off"], Json::array());
    run("door shut all=on\npick armchair\nplace seat {}\nput_away\nstep 300", down_at(0.6F, 0.95F));
    const std::vector<CutOffFloor> cut_off = simulation.mode<PlacementMode>()->status().cut_off;
    ASSERT_EQ(cut_off.size(), 1U);
    EXPECT_EQ(cut_off[0].blocker, "seat");
    EXPECT_GT(cut_off[0].area, 3);
}

TEST_F(Doors, TheAuditMapsTheRoomBehindAShutDoor) {
    open({Grouping::none});
    Audit audit(session, {});
    // The walk itself needs pictures, and fails at its first tick without them.
    while (audit.advance()) {
    }
    EXPECT_TRUE(std::ranges::any_of(audit.floor().squares(), [](vec3 square) { return square.x > 2.5F; }));
}

TEST_F(Doors, AReleasedRecordingThatSwitchedTheWarningOnKeepsItsHashes) {
    // That release hashed the parameter while it was on, and not otherwise.
    const auto hash_after = [&](std::string_view line) {
        folder.write("old.jsonl", fmt::format("{{\"format\":\"diorama-recording\",\"version\":1}}\n"
                                              "{{\"do\":\"{}\"}}\n{{\"end\":true}}\n",
                                              line));
        return run("replay {}\nseek 0\nhash", file("old.jsonl"))["hash"];
    };
    EXPECT_NE(hash_after("set place.warn_routes on"), hash_after("mode follow off"));
    EXPECT_EQ(hash_after("set place.warn_routes off"), hash_after("mode follow off"));
}

}  // namespace
}  // namespace diorama::test
