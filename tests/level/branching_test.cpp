// Going back in time never costs an edit.
#include "level/level_sandbox.h"

namespace diorama::test {
namespace {

class Branching : public InRoom {
protected:
    Branching() {
        run("mode follow on\nrecord {}", file("run.jsonl"));
        put("stool", "early", -2, 0);
        run("step 10");
        put("table", "desk", 0, 0);
        run("step 10\nzone hall at=0,1,0 size=2,2,2 preset=overhead\nstep 10");
        whole = level_text();
    }
    void expect_true_recording() {
        const Json hash = run("record off\nhash");
        Sandbox other;
        EXPECT_EQ(other.run("replay {}\nseek", file("run.jsonl"))["differs"], Json());
        EXPECT_EQ(other.run("hash"), hash);
        EXPECT_EQ(other.run("level"), run("level"));
    }

    std::string whole;
};

TEST_F(Branching, LookingAndSelectingLeaveTheFutureAlone) {
    const Json end = run("hash");
    for (const bool from_file : {false, true}) {
        if (from_file) run("record off\nreplay {}", file("run.jsonl"));
        for (const char* glance :
             {"look by=30,0", "select early", "pick sofa\naim from=0,2,0 dir=0,-1,0", "inspect early",
              "gizmo press from=-2,2,0 dir=0,-1,0\ngizmo release", "sketch start", "spawn"}) {
            run("seek 5\n{}", glance);
            EXPECT_EQ(run("timeline")["length"], 30) << glance;
            EXPECT_EQ(level_text(), whole) << glance;
            EXPECT_EQ(run("step 3\n seek 5\n{}\nseek", glance)["differs"], Json()) << glance;
            EXPECT_EQ(run("hash"), end) << glance;
            run("seek 5\n{}\nstep 25", glance);
            EXPECT_EQ(run("hash"), end) << glance;
        }
    }
}

TEST_F(Branching, EditsThatABranchLeavesBehindAreRedoneInOrder) {
    run("seek 5\nlook by=30,0\npreset shoulder\nlook by=0,-10\nset follow.distance 3\ninput move=0,1\nstep "
        "5");
    EXPECT_FALSE(has("desk"));
    EXPECT_EQ(run("level")["left_behind"], Json({"add desk", "add hall"}));
    run("box extra at=2,1,-2 size=1,1,1\nredo\nredo");
    EXPECT_TRUE(has("desk") && has("extra"));
    EXPECT_EQ(run("zones")["zones"].size(), 1U);
    EXPECT_EQ(run("undo")["step"], "add hall");
    expect_true_recording();
}

TEST_F(Branching, TheSameHoldsInARecordingThatWasNotPlayedToItsEnd) {
    run("record off");
    Sandbox other;
    other.run("replay {}\nstep 5\ntake_over\nredo\nredo\nsave {} as=level", file("run.jsonl"),
              file("home/other.json"));
    EXPECT_EQ(read_bytes(path("home/other.json")), whole);
}

TEST_F(Branching, ARedoneObjectGivesWayToANewOneOfItsName) {
    run("move desk at=0,0,1\nseek 5\nbox desk at=2,1,-2 size=1,1,1\nredo\nredo\nredo");
    EXPECT_EQ(position("desk"), vec3(2, 1, -2));
    EXPECT_EQ(position("desk_2"), vec3(0, 0, 1));
    expect_true_recording();
}

TEST_F(Branching, AnEditThatWasLeftBehindPassesOverAnotherObjectOfItsName) {
    run("remove early\nseek 25\nremove early\nbox early at=2,1,-2 size=1,1,1");
    EXPECT_EQ(run("redo")["step"], "pass over: remove early");
    EXPECT_TRUE(has("early"));
}

TEST_F(Branching, ARestartInThePastKeepsTheEditsAhead) {
    run("seek 5\nlook by=10,0\nrestart");
    EXPECT_TRUE(has("desk"));
    EXPECT_EQ(level_text(), whole);
    expect_true_recording();
}

TEST_F(Branching, AnEditThatFailsUnderOtherParametersCanBeRedone) {
    run("box crate at=2,2.5,-2 size=0.4,0.4,0.4 mass=3\nset physics.gravity 0\nstep 60");
    run("pick stool\nplace late from=2,1.5,-2 dir=0,-1,0\nput_away\nstep 1");
    ASSERT_TRUE(has("late"));
    run("set place.pointer room\nseek 0\nset place.pointer room\nset physics.gravity 10\nseek");
    ASSERT_FALSE(has("late"));
    run("redo");
    EXPECT_TRUE(has("late"));
    expect_true_recording();
}

}  // namespace
}  // namespace diorama::test
