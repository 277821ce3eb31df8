// The designer's aids. A predicted flight is compared with the one that the simulation then makes.
#include "portal_tools/workshop.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class Designer : public Workshop {
protected:
    /// Plays the flight, and expects the body on the line at every tick that is not next to a crossing.
    void expect_flies_as(const Json& flight, std::string_view name, float tolerance) {
        const Json& points = flight["points"];
        const int before = teleports(name);
        std::size_t next = 1;
        int compared = 0;
        for (int ticks = 1; static_cast<float>(ticks) / 60 < flight["seconds"].get<float>(); ++ticks) {
            tick();
            const float now = static_cast<float>(ticks) / 60;
            while (points[next]["seconds"].get<float>() < now) ++next;
            const Json& from = points[next - 1];
            const Json& to = points[next];
            if (to["portals"] != teleports(name) - before) continue;
            const float start = from["seconds"];
            const vec3 predicted = glm::mix(vec3_of(from["pos"]), vec3_of(to["pos"]),
                                            (now - start) / (to["seconds"].get<float>() - start));
            ASSERT_TRUE(close_to(world().center(object(name).id), predicted, tolerance)) << "tick " << ticks;
            ++compared;
        }
        EXPECT_GE(compared, static_cast<int>(flight["seconds"].get<float>() * 60) - 3);
        EXPECT_EQ(flight["portals"], teleports(name) - before);
    }

    Json predicted_throw() {
        run("box ground at=0,-0.5,0 size=200,1,200\nmove hero at=0,0,0 rot=0,0,0\nprop ball\nstep 40");
        Json flight = run("predict speed=9");
        run("throw speed=9");
        return flight;
    }
};

TEST_F(Designer, AThrowGoesWhereItsLineDoesThroughEndsOfAnyScaleAndTilt) {
    Random random(3);
    for (int i = 0; i < 8; ++i) {
        const float side = random.between(1, 5);
        const vec3 turn = random.between({-180, -60, -90}, {180, 80, 90});
        run("add_portal a at=0,1.3,-3 rot=180,0,0 size=2.5,2.5\n"
            "add_portal b at=20,5,0 rot={0} size={1},{1}\nlink a b",
            as_word(turn), side);
        const Json flight = predicted_throw();
        SCOPED_TRACE(i);
        EXPECT_EQ(flight["portals"], 1);
        EXPECT_NEAR(flight["scale"].get<float>(), side / 2.5F, 1e-4F);
        expect_flies_as(flight, "ball_1", 0.1F);
        if (flight["hit"] == true) {
            EXPECT_NEAR(vec3_of(flight["pos"]).y, 0.15F * side / 2.5F, 0.005F);
        }
        run("remove ground\nremove a\nremove b\nremove ball_1");
    }
}

TEST_F(Designer, AThrowMeetsMovingEndsWhereTheyWillBe) {
    // The entry is beside the line of the throw until the ball gets there.
    run("box near at=-4,1.3,-3.1 size=3,3,0.2 vel=4.5,0,0\n"
        "add_portal a at=-4,1.3,-3 rot=180,0,0 size=1.4,2 parent=near\n"
        "box far at=20,5,0.1 size=4,4,0.2 vel=0,1,-2 spin=0,20,0\n"
        "add_portal b at=20,5,0 size=2.1,3 parent=far\nlink a b");
    const Json flight = predicted_throw();
    EXPECT_EQ(flight["portals"], 1);
    expect_flies_as(flight, "ball_1", 0.15F);
}

TEST_F(Designer, AnEndThatWouldScaleTooMuchStopsTheLine) {
    run("add_portal a at=0,1.3,-3 rot=180,0,0 size=2,2\nadd_portal b at=20,6,0 size=10,10\nlink a b");
    const Json flight = predicted_throw();
    EXPECT_EQ(flight["portals"], 0);
    EXPECT_NEAR(vec3_of(flight["pos"]).z, -2.85F, 0.01F);
}

TEST_F(Designer, TheCharacterFallsAlongItsLine) {
    run("box ground at=0,-0.5,0 size=200,1,200\nadd_portal a at=0,0,0 rot=0,90,0 size=2,3\n"
        "add_portal b at=20,6,0 rot=0,30,0 size=3,4.5\nlink a b\nmove hero at=0.6,5,0 vel=0.3,0,0\nstep");
    const Json flight = run("predict");
    EXPECT_EQ(flight["portals"], 1);
    expect_flies_as(flight, "hero", 0.25F);
    run("step 120");
    EXPECT_THAT(error_of("predict"), HasSubstr("not in the air"));
}

TEST_F(Designer, ALevelThatForbidsShootingSaysSoWhenItIsOpenedAgain) {
    const ScratchFolder folder;
    const std::string file = as_word(path_text(folder.path() / "level.json"));
    build_room({8, 3, 8});
    run("move hero at=0,0,0\nset portal.shooting off\nsave {0}\nset portal.shooting on\nload {0}", file);
    for (const char* line : {"portal blue from=0,1,0 dir=0,0,-1", "find_portals"})
        EXPECT_THAT(run("{}", line)["reason"].dump(), HasSubstr("forbids")) << line;
    EXPECT_TRUE(simulation.frame({}).openings.empty());
    EXPECT_EQ(run("set portal.shooting on\nfind_portals")["placed"], true);
}

TEST_F(Designer, OnlyTheSurfacesThatTakeNoPortalAreTinted) {
    build_room({8, 3, 8});
    const auto tinted = [&] {
        std::vector<std::string> names;
        for (const DrawItem& item : simulation.frame({.overlays = true}).items) {
            if (item.tint.a > 0) names.push_back(world()[item.object].name);
        }
        return names;
    };
    run("flag east takes_portals off");
    EXPECT_THAT(tinted(), testing::IsEmpty());
    run("set portal.show.surfaces on");
    EXPECT_THAT(tinted(), testing::ElementsAre("east"));
}

}  // namespace
}  // namespace diorama::test
