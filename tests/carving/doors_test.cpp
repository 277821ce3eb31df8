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

TEST_F(Doors, AnOpenLeafIsNoFurniture) {
    open();
    const std::string leaf = run("mode placement on\ndoor open {}", aim())["name"];
    const std::string at_it = ray({drawn_bounds(leaf).center().x, 1.5F, 0.9F}, {0, 0, 1});
    const Json hash = run("hash");
    EXPECT_TRUE(run("select {}", at_it)["selected"].empty());
    EXPECT_TRUE(run("select all=on")["selected"].empty());
    EXPECT_TRUE(run("gizmo press {}", at_it)["selected"].empty());
    EXPECT_TRUE(simulation.mode<PlacementMode>()->placed().empty());
    for (const std::string verb : {"select ", "grab ", "duplicate ", "discard "})
        EXPECT_THAT(error_of(verb + leaf), testing::HasSubstr("only swings"));
    EXPECT_THAT(error_of("stretch " + leaf + " size=1,1,1"), testing::HasSubstr("only swings"));
    EXPECT_NE(error_of("discard " + at_it), "");
    EXPECT_THAT(error_of("detach " + at_it), testing::HasSubstr("a door"));
    EXPECT_EQ(run("gizmo release\nhash"), hash);
}

TEST_F(Doors, OneThatWasBlockedOpensToItsOwnSideAgain) {
    const auto check = [&](const std::string& at_door) {
        const Json first = run("door open {}", at_door);
        const std::string leaf = first["name"];
        const Aabb own = drawn_bounds(leaf);
        run("paint {} color=1,0,0\ndoor shut {}", as_word(leaf), at_door);
        const Aabb shut = drawn_bounds(leaf);
        run("box crate at={},0.3,{} size=0.4,0.6,0.6", own.center().x, shut.center().z);
        const float other = run("door open {}", at_door)["angle"];
        EXPECT_LT(other * first["angle"].get<float>(), 0);
        run("remove crate\nsave {0}\nload {0}\ndoor shut {1}", file("level.json"), at_door);
        EXPECT_LT(glm::distance(drawn_bounds(leaf).min, shut.min), 1e-5F);
        EXPECT_EQ(run("door open {}", at_door)["angle"], first["angle"]);
        EXPECT_LT(glm::distance(drawn_bounds(leaf).min, own.min), 1e-5F);
    };
    open({Grouping::none});
    check(aim());
    run("clear\nbox ground at=0,-0.1,0 size=9,0.2,9\nwall w from=0,-2 to=0,3\nmode placement on");
    run("pick door\nplace door {}\nput_away", aim());
    check(aim());
}

TEST_F(Doors, ItDoesNotShutThroughWhatStandsInItsSweep) {
    open();
    const float side = drawn_bounds(run("door open {}", aim())["name"].get<std::string>()).center().x;
    run("mode placement on\npick stool\nplace stool {}\nput_away", down_at(side, 0.9F));
    EXPECT_THAT(error_of("door shut all=on"), testing::HasSubstr("'stool' is in the way"));
    run("move stool at={},0,0", side);
    EXPECT_EQ(run("door shut all=on")["swung"], 1);
}

TEST_F(Doors, ThoseOfTheCatalogueAreDoorsInAnExportedModel) {
    run("wall a from=0,0 to=9,0\nwall b from=9,0 to=9,4\nwall c from=9,4 to=0,4\nwall d from=0,4 to=0,0");
    run("mode placement on");
    int x = 0;
    for (const char* item : {"door", "narrow_door", "glazed_door", "front_door"}) {
        x += 2;
        run("pick {} \nplace {} from={},1,2 dir=0,0,-1\nput_away", item, x == 2 ? "entrance" : "", x);
    }
    run("pick tall_window\nplace from=4,1,2 dir=0,0,1\npick doorway\nplace from=7,1,2 dir=0,0,1\nput_away");
    run("flip hinge entrance\ndoor open from=4,1,2 dir=0,0,-1");
    const Json before = run("doors")["doors"];
    ASSERT_EQ(before.size(), 4U);
    run("export {}\nexport {}", file("flat.obj"), file("flat.glb"));
    for (const char* name : {"flat.obj", "flat.glb"}) {
        const Json after = run("load {}\ndoors", file(name))["doors"];
        ASSERT_EQ(after.size(), 4U) << name;
        for (const Json& door : before) {
            const auto is_it = [&](const Json& other) {
                return glm::distance(vec3_of(other["hinge"]), vec3_of(door["hinge"])) < 0.05F &&
                       glm::distance(vec3_of(other["along"]), vec3_of(door["along"])) < 0.01F &&
                       other["open"] == door["open"] &&
                       other["swing"].get<float>() * door["swing"].get<float>() > 0;
            };
            EXPECT_TRUE(std::any_of(after.begin(), after.end(), is_it)) << door << after;
        }
        EXPECT_EQ(run("door open all=on")["swung"], 3);
        for (const float at : {2.0F, 4.0F, 6.0F, 8.0F})
            EXPECT_GT(distance({at, 1.5F, 2}, {0, 0, -1}), 3) << at;
    }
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
