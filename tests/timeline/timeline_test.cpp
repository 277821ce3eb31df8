// Going back and playing on. The oracle is a second simulation that never goes back.
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace diorama::test {
namespace {

constexpr std::string_view playground = R"(mode follow on
mode portals on
portal blue from=0,1,0 dir=0,0,-1
portal orange from=0,1,1 dir=1,0,0
sphere ball at=-2,2.5,0 radius=0.2 mass=1 vel=1,0,-2
box crate at=2,2,-2 size=0.4,0.4,0.4 mass=3 spin=90,0,200
input move=0,1)";

class TimelineUse : public testing::Test, public Sandbox {
protected:
    TimelineUse() {
        for (Sandbox* sandbox : {static_cast<Sandbox*>(this), &straight}) {
            sandbox->build_room({8, 3, 8});
            sandbox->run("{}", playground);
        }
    }

    Sandbox straight;
};

TEST_F(TimelineUse, GoesToAnyTickInAnyOrder) {
    std::vector<Json> hashes{straight.run("hash")};
    for (int tick = 1; tick <= 200; ++tick) {
        const std::string commands = tick % 7 == 0 ? fmt::format("step\nlook by={},0", tick % 5) : "step";
        run("{}", commands);
        hashes.push_back(straight.run("{}\nhash", commands));
    }
    for (const int tick : {199, 0, 140, 141, 7, 200}) {
        EXPECT_EQ(run("seek {}", tick)["now"], tick);
        EXPECT_EQ(run("hash"), hashes[tick]) << tick;
    }
    EXPECT_EQ(run("seek -50")["now"], 150);
    EXPECT_EQ(run("step 50\nhash"), hashes.back());
    EXPECT_THAT(error_of("seek 201"), testing::HasSubstr("ends at tick 200"));
}

TEST_F(TimelineUse, AChangedParameterPlaysTheSameInputOnFromThere) {
    const Json first = run("step 40\ninput move=1,0 jump=1\nstep 60\nhash");
    run("seek 20\nset physics.gravity 2\npreset shoulder\nstep 80");
    straight.run("step 20\nset physics.gravity 2\npreset shoulder\nstep 20\ninput move=1,0 jump=1\nstep 60");
    EXPECT_EQ(run("hash"), straight.run("hash"));
    EXPECT_NE(run("hash"), first);
    EXPECT_EQ(run("seek 10\nget physics.gravity")["value"], 9.81);
    EXPECT_EQ(run("seek")["differs"], nullptr);
    EXPECT_EQ(run("hash"), straight.run("hash"));
}

TEST_F(TimelineUse, AnyOtherCommandTakesOverButAQueryOrAFailureDoesNot) {
    run("step 40\ninput move=1,0\nstep 60\nseek 20\nstate ball\nset render.exposure 2");
    EXPECT_NE(error_of("remove nothing"), "");
    EXPECT_EQ(run("timeline")["length"], 100);
    EXPECT_EQ(run("remove crate\ntimeline")["length"], 20);
    EXPECT_EQ(run("step 80\nhash"), straight.run("step 20\nremove crate\nstep 80\nhash"));
    EXPECT_EQ(run("seek 50\ntake_over")["length"], 50);
}

TEST_F(TimelineUse, APresetThatIsAlreadyInForceKeepsTheFuture) {
    const Json hash = run("mode follow on\nstep 60\nhash");
    EXPECT_EQ(run("seek 10\npreset indoor\nzoom 1\ntimeline")["length"], 60);
    EXPECT_EQ(run("seek\nhash"), hash);
}

TEST_F(TimelineUse, AValueThatWasTriedLaterDoesNotComeBack) {
    run("mode follow on\nstep 10\nset follow.distance 2\nset follow.height 3\nset physics.gravity 4\nstep "
        "10");
    run("seek 5\nset physics.gravity 6\nzoom 2\nseek");
    EXPECT_EQ(run("get physics.gravity")["value"], 6);
    EXPECT_EQ(run("get follow.distance")["value"], 7);
    EXPECT_EQ(run("timeline")["length"], 20);
}

TEST_F(TimelineUse, KeepsACatalogueEditThatWasMadeInAnEarlierWorld) {
    load(source_folder() / "assets/apartment/apartment.json");
    const std::string place_a_stool = "pick stool\nplace seat from=0,1.5,-1 dir=0,-1,0\nput_away";
    run("mode placement on\n{}\ninspect seat\nresize 2\nstep 5\nreset\n{}\nstep 5", place_a_stool,
        place_a_stool);
    const Json hash = run("hash");
    EXPECT_EQ(run("seek 7")["differs"], nullptr);
    EXPECT_EQ(run("seek\nhash"), hash);
}

TEST_F(TimelineUse, LeavesThePictureAndThePlayersOwnSettingsAlone) {
    run("set render.exposure 3\nstep 10\nset render.exposure 2\nset input.sensitivity 4\npause on\nseek 5");
    EXPECT_EQ(run("get render.exposure")["value"], 2);
    EXPECT_EQ(run("get input.sensitivity")["value"], 4);
    EXPECT_EQ((*simulation.parameters().find("input.sensitivity"))->initial.x, 1);
    EXPECT_TRUE(simulation.time().paused);
}

TEST_F(TimelineUse, TheFutureKeepsTheShapeOfPictureThatItHad) {
    run("set follow.occlusion pull\nset follow.near 0.4\nmode visibility on\nkeep crate fit=total\nstep 30");
    session.set_picture_size({400, 900});
    const Json hash = run("step 60\nhash");
    run("seek 10");
    session.set_picture_size({1000, 500});
    EXPECT_EQ(simulation.frame({}).views.front().camera.lens.aspect, 2);
    EXPECT_EQ(run("seek")["differs"], nullptr);
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(simulation.stage().camera.now.lens.aspect, 2);
}

TEST_F(TimelineUse, ReachesBackOverLoadsWithoutKeepingTheirRooms) {
    const Json before = run("step 30\nhash");
    run("step");
    load(source_folder() / "assets/apartment/apartment.json");
    const std::weak_ptr<const Room> apartment = simulation.scene().room;
    const Json inside = run("input move=1,1\nstep 20\nhash");
    run("step\nclear\nstep 5");
    EXPECT_TRUE(apartment.expired());
    EXPECT_EQ(run("seek 51\nhash"), inside);
    EXPECT_EQ(run("seek 30\nhash"), before);
}

TEST_F(TimelineUse, GoesBackInSlicesOfTime) {
    const Json hash = run("step 90\nhash");
    run("step 10");
    Timeline& timeline = session.timeline();
    int slices = 0;
    for (timeline.seek(90); timeline.seeking(); ++slices) timeline.continue_seek(Timeline::Deadline());
    EXPECT_EQ(slices, 90 - snapshot_interval);
    EXPECT_EQ(run("hash"), hash);
}

}  // namespace
}  // namespace diorama::test
