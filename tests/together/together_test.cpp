// The modes at work on each other, in a room with a portal in its north wall and one in its east wall.
#include "render/staged.h"

namespace diorama::test {
namespace {

constexpr std::array<std::string_view, 4> mode_names{"visibility", "follow", "placement", "portals"};

class Together : public testing::Test, public Staged {
protected:
    Together() {
        session.set_picture_size({picture_width, picture_height});
        build_room({8, 3, 8});
        run("mode visibility on\nmode placement on\nmode portals on\nmove hero at=-3,0,3");
        run("portal blue from=0,1,0 dir=0,0,-1\nportal orange from=0,1,1 dir=1,0,0\nstep 30");
    }

    Coverage coverage(std::string_view name) const { return coverage_of(frame(), world().find(name)->id); }

    std::vector<std::string> events_of(std::string_view name) {
        std::vector<std::string> types;
        const Json reply = run("events");
        for (const Json& event : reply["events"]) {
            if (event["name"] == name) types.push_back(event["type"]);
        }
        return types;
    }

    /// The character ends 1 m beyond the east portal, and the camera has not yet come to the north one.
    void walk_through() {
        run("mode follow on\nmove hero at=0,0,-3.5\ninput move=0,1\nstep 45\ninput move=0,0\nstep 30");
        ASSERT_EQ(state("hero")["teleports"], 1);
        ASSERT_EQ(state("camera")["teleports"], 0);
    }
};

TEST_F(Together, ThePictureDoesNotCutAsTheFollowCameraPassesThrough) {
    run("set follow.occlusion cutout");  // It keeps its distance, and so the character its size.
    run("mode visibility off\nset render.shadows off\nmode follow on\nmove hero at=0,0,-2\ninput "
        "move=0,1\nstep 30");
    const int whole = coverage("hero").pixels;
    ASSERT_GT(whole, 100);
    int ticks_seen_through = 0;
    while (state("camera")["teleports"] == 0 || position("hero").x > -0.5F) {
        const vec3 before = position("camera");
        const bool crossed = state("camera")["teleports"] == 1;
        run("step");
        ASSERT_LT(simulation.stage().tick, 400);
        // North to east: (x, z) becomes (z + 8, 1 - x).
        const bool crosses = !crossed && state("camera")["teleports"] == 1;
        const vec3 expected = crosses ? vec3(before.z + 8, before.y, 1 - before.x) : before;
        ASSERT_TRUE(close_to(position("camera"), expected, 0.08F)) << simulation.stage().tick;
        const Coverage seen = coverage("hero");
        ASSERT_NEAR(seen.pixels, whole, 0.2 * whole) << simulation.stage().tick;
        ticks_seen_through += seen.through_gates == seen.pixels ? 1 : 0;
    }
    EXPECT_GT(ticks_seen_through, 45);
}

TEST_F(Together, TheCutOutLeavesTheWallRoundThePortalThatTheCharacterIsSeenThrough) {
    walk_through();
    const int whole = coverage("north").pixels;
    run("box post at=0,1.5,-2.5 size=0.1,3,0.1\nset follow.occlusion cutout\nstep 90");
    const int left = coverage("north").pixels;
    EXPECT_GT(left, 0.97 * whole);
    Frame heedless = frame();
    ASSERT_TRUE(heedless.hole);
    heedless.hole->gate.reset();
    for (DrawItem& item : heedless.items) item.cut_by_hole = 1;
    EXPECT_LT(coverage_of(heedless, world().find("north")->id).pixels, left - 50);
}

TEST_F(Together, PullFadeAndCutOutShowTheCharacterPastAScreenOnEitherSide) {
    walk_through();
    for (const std::string_view at : {"at=0,1.5,-2.5 size=2,3,0.1", "at=3.6,1.5,1 size=0.1,3,2"}) {
        run("box screen {}", at);
        const auto seen_under = [&](std::string_view strategy) {
            run("set follow.occlusion {}\nstep 90", strategy);
            return coverage("hero").unoccluded;
        };
        EXPECT_LT(seen_under("none"), 0.01F) << at;
        EXPECT_NEAR(seen_under("fade"), 0.5F, 0.05F) << at;
        EXPECT_GT(seen_under("cutout"), 0.85F) << at;
        run("set follow.occlusion pull\nstep 90");
        EXPECT_EQ(run("sight")["hidden"], 0) << at;
        EXPECT_EQ(run("sight")["lens_in_geometry"], false) << at;
        run("remove screen\nset follow.occlusion none\nstep 240");
    }
}

TEST_F(Together, WhatShowsOnlyInAPortalHasCoverageAndEventsButIsNotInTheFrustum) {
    run("box gem at=1,1,1 size=0.4,0.4,0.4");
    look({0, 1, -2}, {0, 1, -4});
    run("step");
    EXPECT_EQ(run("visible gem")["partial"], false);
    EXPECT_EQ(events_of("gem"), std::vector<std::string>{"became_visible"});
    // Its near face is 2 + 2.8 m away, under a field of view of 60 degrees.
    const double side = 0.4 / 4.8 / (2 * std::tan(glm::radians(30.0))) * picture_height;
    EXPECT_NEAR(std::sqrt(coverage("gem").pixels), side, 1);
    EXPECT_EQ(coverage("gem").through_gates, coverage("gem").pixels);

    run("portal close\nstep");
    EXPECT_EQ(events_of("gem"), std::vector<std::string>{"became_invisible"});
    EXPECT_EQ(coverage("gem").pixels, 0);
}

TEST_F(Together, FurnitureIsAimedAndPlacedThroughAPortal) {
    // The ray would meet the floor 2 m behind the north wall, which is 2 m before the east one.
    run("pick stool\naim from=0,1.5,-2 dir=0,-1.5,-4");
    ASSERT_EQ(run("place seat")["placed"], true);
    EXPECT_TRUE(close_to(position("seat"), {2, 0, 1}, 0.001F));
}

TEST_F(Together, FurnitureThatWouldBlockAPortalIsRefused) {
    run("pick table");
    for (const std::string_view above : {"0,2,-3.4", "3.3,2,1"}) {
        EXPECT_EQ(run("aim from={} dir=0,-1,0", above)["reason"], "It would block a portal.");
        EXPECT_EQ(run("place")["placed"], false);
    }
    EXPECT_EQ(run("aim from=-2.5,2,-3.4 dir=0,-1,0")["valid"], true);
    EXPECT_EQ(run("aim from=0,2,-2.5 dir=0,-1,0")["valid"], true);
    EXPECT_EQ(run("portal close\naim from=0,2,-3.4 dir=0,-1,0")["valid"], true);
}

TEST_F(Together, FurnitureThatComesToBlockAPortalIsPointedOut) {
    run("mode visibility off\npick stool\naim from=0,2,0 dir=0,-1,0\nplace seat\nput_away");
    const auto notice = [&] {
        for (const Section& section : simulation.sections()) {
            const auto line = section.mode && section.on ? section.mode->report().notice : std::nullopt;
            if (line) return line->text;
        }
        return std::string();
    };
    EXPECT_EQ(notice(), "");
    run("move seat at=0,0,-3.6");
    EXPECT_EQ(run("misfits")["misfits"], Json::array({"seat blocks a portal"}));
    EXPECT_EQ(notice(), "seat blocks a portal");
    run("portal close");
    EXPECT_TRUE(run("misfits")["misfits"].empty());
}

TEST_F(Together, FurnitureFadesForTheCamera) {
    run("mode follow on\nset follow.occlusion fade\nset follow.height 1.2\nmove hero at=-2,0,-1");
    run("pick wardrobe\naim from=-2,2.9,1 dir=0,-1,0\nplace cupboard\nput_away\nstep 60");
    EXPECT_EQ(state("cupboard")["opacity"], 0.5);
    EXPECT_NEAR(coverage("hero").unoccluded, 0.5F, 0.05F);
    run("move hero at=2,0,-1\nstep 120");
    EXPECT_EQ(state("cupboard")["opacity"], 1);
}

TEST_F(Together, FurnitureFallsThroughOnceItIsLoose) {
    run("pick stool\naim from=2,2,-2 dir=0,-1,0\nplace seat\nput_away");
    ASSERT_EQ(run("portal blue from=-2,1,-1 dir=0,-1,0")["placed"], true);
    ASSERT_EQ(run("portal orange from=2,1,2 dir=0,1,0")["placed"], true);
    run("move seat at=-2,0,-1\nstep 30");
    EXPECT_EQ(state("seat")["teleports"], 0);
    run("flag seat loose on\nstep 180");
    EXPECT_EQ(state("seat")["teleports"], 1);
    EXPECT_TRUE(close_to(position("seat"), {2, 0, 2}, 0.6F));
}

class Combination : public testing::TestWithParam<unsigned>, public Staged {
protected:
    void switch_to(unsigned modes) {
        for (std::size_t i = 0; i < mode_names.size(); ++i)
            run("mode {} {}", mode_names[i], (modes >> i & 1U) != 0 ? "on" : "off");
    }
};

INSTANTIATE_TEST_SUITE_P(Modes, Combination, testing::Range(0U, 16U));

TEST_P(Combination, WorksAndLeavesNothingBehind) {
    build_room({8, 3, 8});
    run("box screen at=0,1.5,2 size=3,3,0.1\nbox gem at=2,0.5,-2 size=1,1,1\nset follow.occlusion fade");
    look({3, 2, 3.5F}, {0, 1, -1});
    const Image before = picture();
    const Json hash = run("hash");
    const std::size_t items = simulation.frame({.overlays = true}).items.size();

    switch_to(GetParam());
    const std::array<std::string_view, 4> uses{"choose gem", "sight", "pick stool",
                                               "portal blue from=0,1,0 dir=0,0,-1"};
    const auto is_on = [&](std::size_t mode) { return (GetParam() >> mode & 1U) != 0; };
    for (std::size_t mode = 0; mode < uses.size(); ++mode)
        EXPECT_EQ(error_of(uses[mode]).empty(), is_on(mode));
    for (const std::string_view line :
         {"portal orange from=0,1,1 dir=1,0,0", "aim from=-2,2,0 dir=0,-1,0", "choose"})
        error_of(line);
    run("step 45");
    EXPECT_EQ(world().gates().size(), is_on(3) ? 2 : 0);
    if (is_on(1)) {
        EXPECT_EQ(run("sight")["occluders"], Json::array({"screen"}));
    }
    // What is in the hand shows only among the overlays.
    const bool shows_more = simulation.frame({.overlays = true}).items.size() > items;
    EXPECT_EQ(shows_more || count_differences(before, picture(), 0) > 0, GetParam() != 0);

    switch_to(0);
    look({3, 2, 3.5F}, {0, 1, -1});
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(count_differences(before, picture(), 0), 0);
    EXPECT_TRUE(simulation.frame({.overlays = true}).lines.empty());
    EXPECT_EQ(simulation.frame({.overlays = true}).items.size(), items);
}

}  // namespace
}  // namespace diorama::test
