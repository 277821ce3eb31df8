// The log of changes behind undo, and the mode's state and status as types.
#include "modes/placement/placement_mode.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

const PlacementMode& placement_of(const Furnishing& box) {
    return *box.simulation.mode<PlacementMode>();
}

TEST(ChangeLog, HoldsWhatChangedAndNothingElse) {
    const PhysicsSettings physics;
    World world(physics);
    std::vector<ObjectId> ids;
    ids.reserve(50);
    for (int i = 0; i < 50; ++i)
        ids.push_back(*world.add({.name = fmt::format("box{}", i), .kind = Kind::box}));
    Level level(world, {});
    ChangeLog log;
    log.begin();
    world.observe([&](ObjectId id, World::Change change) { log.note(world, id, change); });
    const auto changes = [&] {
        Step step{.edits = log.edits(world, level)};
        step.tidy();
        // Whether it was there, whether it is, and the rank at which it would come back.
        std::map<std::string, std::tuple<bool, bool, std::size_t>> found;
        for (const auto& [name, edit] : step.edits)
            found[name] = {edit.before.has_value(), edit.after.has_value(),
                           edit.played ? edit.played->rank.value_or(0) : 0};
        return found;
    };

    world.place(ids[7], {{1, 0, 0}});
    world.place(ids[7], {});
    world.remove(*world.add({.name = "brief", .kind = Kind::box}));
    EXPECT_TRUE(changes().empty());

    world.remove(ids[10]);
    world.remove(ids[30]);
    world.place(ids[40], {{2, 0, 0}});
    world.rename(ids[20], "other");
    const decltype(changes()) wanted{{"box10", {true, false, 10}},
                                     {"box20", {true, false, 0}},
                                     {"box30", {true, false, 30}},
                                     {"box40", {true, true, 0}},
                                     {"other", {false, true, 0}}};
    EXPECT_EQ(changes(), wanted);
}

TEST(History, EveryWayOfChangingFurnitureIsOneStep) {
    Furnishing box;
    box.build_room({8, 3, 8});
    box.put("table", "table", 0, 0);
    box.put("microwave", "microwave", 0, 0);
    box.put("stool", "stool", 2, 2);
    box.put("plant", "plant", -2, 2);
    box.run("put_away");
    for (const char* change : {"move table at=1,0,0", "flag stool shown off", "group pair stool plant",
                               "flag pair solid off", "ungroup pair", "remove table", "room_frame yaw=20"}) {
        SCOPED_TRACE(change);
        const Json before = box.run("hash");
        box.run("{}", change);
        const Json after = box.run("hash");
        ASSERT_NE(before, after);
        EXPECT_EQ(box.run("undo\nhash"), before);
        EXPECT_EQ(box.run("redo\nhash"), after);
    }
}

TEST(PlacementState, ACopyIsIndependentOfTheMode) {
    Furnishing box;
    box.build_room({6, 3, 6});
    box.put("stool", "stool", 0, 0);
    box.run("put_away\ngizmo press from=0,2,0 dir=0,-1,0");
    const PlacementState copy = placement_of(box).state();
    box.run("gizmo release\nundo");
    EXPECT_TRUE(copy.click_taken && copy.selection.handles.drag);
    EXPECT_EQ(copy.selection.ids.size(), 1U);
    const PlacementState& now = placement_of(box).state();
    EXPECT_FALSE(now.selection.handles.drag || !now.selection.ids.empty());
}

TEST(PlacementState, TheStatusFollowsTheHandAndTheInspector) {
    Furnishing box;
    box.build_room({6, 3, 6});
    box.run("pick stool");
    box.aim_down(1, -2);
    const auto aim = placement_of(box).status().aim;
    ASSERT_TRUE(aim && aim->snap);
    EXPECT_LT(glm::distance(aim->snap->pose.position, vec3(1, 0, -2)), flush);

    box.run("inspect\nboxes add\nrules sides=top");
    const PlacementStatus status = placement_of(box).status();
    ASSERT_TRUE(status.inspected && !status.aim);
    EXPECT_EQ(status.inspected->boxes.size(), 2U);
    EXPECT_EQ(status.inspected->rules.sides, 1U << index_of(Side::top));
    box.run("mode placement off");
    EXPECT_EQ(box.simulation.mode<PlacementMode>(), nullptr);
}

}  // namespace
}  // namespace diorama::test
