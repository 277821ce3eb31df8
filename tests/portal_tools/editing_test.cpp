// Changing fixed portals with handles and by name, and what the rest of the editor makes of them.
#include "portal_tools/workshop.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

/// `a` is on the north wall and selected, and `b` on the east one.
class EditingPortals : public Workshop {
protected:
    EditingPortals() {
        build_room({8, 5, 8});
        run("put_portal a on=surface {}\nput_portal b on=surface link=a {}\nselect_portal a",
            at({0, 1.2F, -4}), at({4, 1.2F, 0}));
    }
    std::string command_of(std::string_view key) const {
        for (const KeyBinding* binding : simulation.active_keys(&simulation.sections().back())) {
            if (binding->key == key) return binding->command;
        }
        return "";
    }

    const vec3 right_knob{0.67F, 1.05F, -4};
    const vec3 top_knob{0, 2.17F, -4};
};

TEST_F(EditingPortals, AKnobMovesOneEdgeAndThePartnerKeepsTheShape) {
    const std::string before = portals();
    const std::size_t count = steps();
    drag(right_knob, right_knob + vec3(0.5F, 0, 0));
    EXPECT_TRUE(close_to(world().bounds(object("a").id).min, {-0.6F, 0, -4}, 0.001F));
    for (const char* name : {"a", "b"}) EXPECT_TRUE(close_to(size(name), {1.7F, 2.1F, 0}, 0.001F));
    EXPECT_EQ(world().gates().size(), 2U);
    EXPECT_EQ(steps(), count + 1);
    run("undo");
    EXPECT_EQ(portals(), before);

    drag(top_knob, top_knob + vec3(0, 2.1F, 0), "alone=on");
    EXPECT_TRUE(close_to(size("a"), {2.4F, 4.2F, 0}, 0.001F));
    EXPECT_TRUE(close_to(size("b"), {1.2F, 2.1F, 0}, 0.001F));
    EXPECT_NEAR(position("a").y, 2.1F, 0.001F);
    EXPECT_EQ(world().gates().size(), 2U);
}

TEST_F(EditingPortals, ItsFaceSlidesOverWallsAndSettlesOnTheFloor) {
    const std::size_t count = steps();
    const vec3 grip{0.4F, 1.8F, -4};
    click(grip);
    EXPECT_EQ(steps(), count);
    drag(grip, grip + vec3(-2, 0.3F, 0));
    EXPECT_TRUE(close_to(position("a"), {-2, 1.05F, -4}, 0.002F));
    drag(grip + vec3(-2, 0, 0), {-4, 1.2F, 0});
    EXPECT_TRUE(close_to(position("a"), {-4, 1.05F, 0}, 0.002F));
    EXPECT_TRUE(close_to(object("a").pose.forward(), {1, 0, 0}, 1e-4F));
    EXPECT_EQ(steps(), count + 2);
}

TEST_F(EditingPortals, TheGizmoMovesAndTurnsIt) {
    const vec3 middle = position("a");
    const vec3 arrow = middle + vec3(0, 0.42F, 0);
    drag(arrow, arrow + vec3(0, 0.25F, 0));
    EXPECT_TRUE(close_to(position("a"), middle + vec3(0, 0.25F, 0), 1e-4F));
    run("undo");
    const float side = 0.324F * std::sqrt(0.5F);
    drag(middle + vec3(side, side, 0), middle + vec3(-side, side, 0));
    EXPECT_TRUE(close_to(object("a").pose.up(), {-1, 0, 0}, 1e-4F));
}

TEST_F(EditingPortals, OneThatIsSizedOnAMovingPlatformStaysOnIt) {
    run("box panel at=0,1.5,-3.1 size=3,3,0.2 vel=0,0,1\nput_portal c on=surface size=1,1 {}",
        at({0, 1.5F, -3}));
    run("portal_pointer press {}\nstep 60\nportal_pointer move {}\nportal_pointer release\nrestart",
        at({0.57F, 1.5F, -3}), at({0.77F, 1.5F, -2}));
    EXPECT_TRUE(close_to(size("c"), {1.2F, 1, 0}, 1e-4F));
    EXPECT_TRUE(close_to(position("c"), {0.1F, 1.5F, -3}, 0.001F));
}

TEST_F(EditingPortals, ADragEndsCleanlyWhateverInterruptsIt) {
    const std::string before = portals();
    const std::size_t count = steps();
    for (const char* line : {"portal_pointer cancel", "undo"}) {
        run("portal_pointer press {}\nportal_pointer move {}\n{}", at(right_knob), at({1, 1, -4}), line);
        run("portal_pointer move {}\nportal_pointer release", at({2, 1, -4}));
        EXPECT_EQ(portals(), before) << line;
        EXPECT_EQ(steps(), count);
    }
    run("portal_pointer press {}\nremove a\nportal_pointer move {}", at(right_knob), at({1, 1, -4}));
    EXPECT_TRUE(close_to(size("b"), {1.2F, 2.1F, 0}, 1e-5F));
}

TEST_F(EditingPortals, TypedSizesKeepTheScaleAndATypedScaleKeepsThePartner) {
    run("size_portal a scale=0.5");
    EXPECT_TRUE(close_to(size("a"), {0.6F, 1.05F, 0}, 1e-5F));
    run("size_portal a measures=1,1.05,0.5");
    EXPECT_TRUE(close_to(size("b"), {2, 2.1F, 0}, 1e-5F));
    run("stretch b size=1,3,0");
    EXPECT_TRUE(close_to(size("a"), {0.5F, 1.5F, 0}, 1e-5F));
    EXPECT_EQ(world().gates().size(), 2U);
    const std::string before = portals();
    EXPECT_THAT(error_of("size_portal a size=60,1"), HasSubstr("'b' would be 120 by 2 m"));
    EXPECT_THAT(error_of("size_portal a measures=1,1,0"), HasSubstr("over 0"));
    EXPECT_THAT(error_of("size_portal north size=1,1"), HasSubstr("not a fixed portal"));
    EXPECT_EQ(portals(), before);
    run("unlink a");
    EXPECT_THAT(error_of("size_portal a scale=2"), HasSubstr("no partner"));
}

TEST_F(EditingPortals, AClickLinksToAPortalOfAnotherShape) {
    run("unlink a\nsize_portal b size=3,1.05\nportal_tool link");
    click({4, 0.5F, 0});
    EXPECT_TRUE(close_to(size("b"), {0.6F, 1.05F, 0}, 1e-5F));
    EXPECT_EQ(state("a")["linked"], "b");
    EXPECT_THAT(error_of("portal_tool link"), HasSubstr("no partner"));
}

TEST_F(EditingPortals, EveryEditIsUndoneRedoneSavedPackedAndReplayed) {
    const ScratchFolder folder;
    const auto file = [&](const char* name) { return as_word(path_text(folder.path() / name)); };
    std::vector<std::string> history{portals()};
    run("record {}", file("run.jsonl"));
    drag(right_knob, right_knob + vec3(0.3F, 0, 0));
    history.push_back(portals());
    for (const std::string& line : std::vector<std::string>{
             "rim a show=off", "paint b color=1,0,0", "turn_portal b by=180", "size_portal b scale=2",
             "put_portal c on=free " + at({-2, 0, 1}), "turn_portal c by=15", "link a c reshape=on",
             "group both a c", "remove_portal b"}) {
        run("{}\nstep 2", line);
        EXPECT_NE(portals(), history.back()) << line;
        history.push_back(portals());
    }
    for (std::size_t i = history.size() - 1; i-- > 0;) {
        run("undo");
        EXPECT_EQ(portals(), history[i]) << i;
    }
    for (std::size_t i = 1; i < history.size(); ++i) {
        run("redo");
        EXPECT_EQ(portals(), history[i]) << i;
    }
    const Json hash = run("step 3\nhash");
    run("record off\nsave {}\npack {}\nrestart", file("level.json"), file("level.zip"));
    EXPECT_EQ(portals(), history.back());
    for (const char* name : {"level.json", "level.zip"}) {
        run("load {}", file(name));
        EXPECT_EQ(portals(), history.back()) << name;
    }
    EXPECT_EQ(run("replay {}\nstep 21\nhash", file("run.jsonl")), hash);
    EXPECT_EQ(portals(), history.back());
}

TEST_F(EditingPortals, RandomUseKeepsEveryPairOpenAndCanAllBeUndone) {
    const std::vector<std::string> lines{"portal_tool surface",
                                         "portal_tool doorway",
                                         "portal_tool free",
                                         "portal_tool select",
                                         "portal_tool select",
                                         "portal_tool link",
                                         "portal_pointer release",
                                         "portal_pointer cancel",
                                         "turn_portal by=15",
                                         "size_portal scale=0.5",
                                         "remove_portal",
                                         "undo",
                                         "redo",
                                         "step"};
    run("wall w from=-4,2 to=4,2\nopening hole wall=w at=4 width=1 height=2\n"
        "box lift at=-2,0.1,-1 size=2,0.2,2 vel=0,0.1,0");
    const std::string start = portals();
    const std::size_t count = steps();
    Random random(5);
    std::size_t most_gates = 0;
    for (int i = 0; i < 1500; ++i) {
        const auto pick = static_cast<std::size_t>(random.between(0, 36));
        vec3 target = random.between({-4, 0, -4}, {4, 2, 4});
        // Often at a portal, where its handles are.
        const Object* last = world().objects().back();
        if (last->kind == Kind::portal && pick % 2 == 0) target = last->pose.position + target * 0.15F;
        const std::string line = pick < lines.size() ? lines[pick]
                                                     : fmt::format("portal_pointer {} {}",
                                                                   pick < 24 ? "press" : "move", at(target));
        if (line != "undo" || steps() > count) (void)error_of(line);
        const auto linked = std::ranges::count_if(world().objects(),
                                                  [](const Object* each) { return !each->linked.empty(); });
        ASSERT_EQ(std::ssize(world().gates()), linked) << i << ": " << line;
        most_gates = std::max(most_gates, world().gates().size());
    }
    EXPECT_GE(most_gates, 6U);
    while (steps() > count) run("undo");
    EXPECT_EQ(portals(), start);
}

TEST_F(EditingPortals, TheToolHasTheKeysAndNoClickShoots) {
    run("mode placement on\nmode follow on");
    EXPECT_THAT(command_of("Left click"), HasSubstr("portal_pointer"));
    EXPECT_EQ(command_of("Delete"), "remove_portal");
    EXPECT_EQ(command_of("Right click"), "");
    run("{}", command_of("Escape"));
    EXPECT_THAT(command_of("Left click"), HasSubstr("portal blue"));
    EXPECT_THAT(command_of("Delete"), HasSubstr("discard"));
}

TEST_F(EditingPortals, FurnitureCommandsRefuseAPortalAndCopyAPairAsAPair) {
    run("mode placement on");
    for (const char* line : {"grab a", "duplicate a", "select a", "flag a loose on"})
        EXPECT_THAT(error_of(line), HasSubstr("fixed portal")) << line;
    run("box crate at=0,1,2 size=2,2,1\nadd_portal c at=0,1,1.5 size=1,1 parent=crate\n"
        "add_portal d at=0,1,2.5 rot=180,0,0 size=1,1 parent=crate\nlink c d\nstretch crate size=3,2,1");
    EXPECT_EQ(size("c"), vec3(1, 1, 0));
    EXPECT_EQ(world().gates().size(), 4U);
    run("duplicate crate\nplace from=-2,4,-2 dir=0,-1,0");
    EXPECT_EQ(world().gates().size(), 6U);
    EXPECT_EQ(state("c")["linked"], "d");
}

}  // namespace
}  // namespace diorama::test
