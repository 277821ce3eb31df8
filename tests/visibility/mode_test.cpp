// The commands, events and example scenes, through the console.
#include <thread>

#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "support/sandbox.h"
#include "visibility/oracle.h"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// An unturned orthographic camera that sees 16 by 9 metres.
class VisibilityConsole : public testing::Test, public Sandbox {
protected:
    VisibilityConsole() { run("mode visibility on\ncamera at=0,0,10 look=0,0,0 ortho=4.5"); }

    void example(std::string_view name) {
        load(source_folder() / "assets/visibility" / fmt::format("{}.json", name));
    }

    /// The answers of `visible` that are true, among those that say whether it is on screen at all.
    std::string accepted_by(std::string_view name) {
        const Json reply = run("visible {}", name);
        std::string keys;
        for (const char* key :
             {"partial", "viewport", "corners", "planes", "aligned_planes", "min_max", "drawn"}) {
            if (reply[key] == true) keys += fmt::format("{}{}", keys.empty() ? "" : " ", key);
        }
        return keys;
    }

    std::vector<std::string> events_after(std::string_view script) {
        std::vector<std::string> lines;
        const Json reply = run("{}\nevents", script);
        for (const Json& event : reply["events"])
            lines.push_back(event["type"].get<std::string>() + " " + event["name"].get<std::string>());
        return lines;
    }

    Report report() const {
        for (const Section& section : simulation.sections()) {
            if (section.title == "Visibility") return section.mode->report();
        }
        return {};
    }
};

TEST_F(VisibilityConsole, AnswersAsTheOracleDoesWithTheModeOff) {
    run("mode visibility off");
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const vec3 eye = random.point(3);
        const vec3 look = random.point(3);
        const vec3 up = random.direction();
        run("clear\ncamera at={} look={} up={} fov={} near=1 far=9 {}", as_word(eye), as_word(look),
            as_word(up), random.between(20, 120), i % 3 == 0 ? "ortho=2" : "");
        const Camera camera = simulation.stage().camera.now;
        const Obb near = random_box(random, camera);
        if (near.half_size.x == 0) continue;  // A line, which the console refuses.
        const vec3 angles = random.point(180);
        run("box b at={} size={} rot={}", as_word(near.pose.position), as_word(2.0F * near.half_size),
            as_word(angles));
        const vec3 turn = glm::radians(angles);
        const quat rotation = glm::angleAxis(turn.x, vec3(0, 1, 0)) * glm::angleAxis(turn.y, vec3(1, 0, 0)) *
                              glm::angleAxis(turn.z, vec3(0, 0, 1));
        for (const auto& [name, fit] :
             {std::pair{"center", Fit::center}, {"partial", Fit::partial}, {"total", Fit::total}}) {
            const bool truth =
                holds_by_clipping(camera, {{near.pose.position, rotation}, near.half_size}, fit, 0);
            ASSERT_EQ(run("visible b")[name], truth) << i << name;
            const Json offset = run("offset b fit={}", name);
            if (offset["fits"] == false) continue;
            run("move b at={}", as_word(near.pose.position + vec3_of(offset["offset"])));
            ASSERT_EQ(run("visible b")[name], true) << i << name;
            run("move b at={}", as_word(near.pose.position));
        }
    }
    EXPECT_THAT(error_of("keep b fit=total"), HasSubstr("visibility is off"));
}

TEST_F(VisibilityConsole, TakesAGroupAsTheUnionOfItsBoxes) {
    run("box left at=-12,0,0 size=2,2,2\nbox right at=12,0,0 size=2,2,2\ngroup pair left right");
    const Json seen = run("visible pair");
    EXPECT_EQ(seen["center"], true);
    EXPECT_EQ(seen["partial"], false);
    EXPECT_NEAR(glm::length(vec3_of(run("offset pair fit=partial")["offset"])), 3, 1e-4F);
    EXPECT_EQ(run("offset pair fit=total")["fits"], false);
    run("move left at=6,0,0");
    EXPECT_EQ(run("visible pair")["center"], false);
    EXPECT_TRUE(close_to(vec3_of(run("offset pair fit=total")["offset"]), {-5, 0, 0}, 1e-4F));
}

TEST_F(VisibilityConsole, AnOffsetStillHoldsOnceLargeOrDistantChildrenHaveMovedByIt) {
    Random random(2);
    int moves = 0;
    for (int i = 0; i < 1500; ++i) {
        const vec3 eye = random.point(5);
        const vec3 look = random.point(5);
        run("clear\ncamera at={} look={} fov={}", as_word(eye), as_word(look), random.between(10, 120));
        for (const char* name : {"a", "b parent=a", "c parent=b"}) {
            const vec3 at = random.point(9);
            const vec3 size = random.between(vec3(0), vec3(i % 2 == 0 ? 1 : 60));
            run("box {} at={} size={} rot={}", name, as_word(at), as_word(size), as_word(random.point(180)));
        }
        const char* fit = std::array{"center", "partial", "total"}[i % 3];
        const vec3 offset = vec3_of(run("offset a fit={}", fit)["offset"]);
        if (offset == vec3(0)) continue;
        ++moves;
        ASSERT_EQ(run("move a at={}\nvisible a", as_word(position("a") + offset))[fit], true) << i;
    }
    EXPECT_GT(moves, 200);
}

TEST_F(VisibilityConsole, NamesTheNearPlaneForWhatIsBehindTheCamera) {
    EXPECT_EQ(run("camera at=0,0,0 look=0,0,-1\nbox b at=0,0,5 size=1,1,1\nvisible b")["rejected_by"],
              "near");
    EXPECT_EQ(run("move b at=-30,0,-5\nvisible b")["rejected_by"], "left");
}

TEST_F(VisibilityConsole, TheViewportsDepthStartsAtZero) {
    run("camera at=0,0,0 look=0,0,-1 ortho=2 near=0\nbox sprite at=0,0,0 size=1,1,0");
    EXPECT_EQ(run("visible sprite")["viewport"], true);
    EXPECT_EQ(run("camera at=0,0,0 look=0,0,-1\nvisible sprite")["viewport"], false);
}

TEST_F(VisibilityConsole, AnOverhangOnTwoSidesIsMovedOnBoth) {
    run("box b at=7,-4.5,0 size=4,4,1");
    const Json reply = run("offset b fit=total");
    EXPECT_TRUE(close_to(vec3_of(reply["offset"]), {-1, 2, 0}, 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(reply["min_max"]), {0, 2, 0}, 1e-4F));
    run("move b at=0,0,20");
    EXPECT_EQ(run("offset b fit=center")["fits"], false);
}

TEST_F(VisibilityConsole, KeepsAFallingBodyAndADrivenBoxOnScreenUnderEachFit) {
    for (const auto& [fit, past] : {std::pair{"center", 0.0F}, {"partial", 1.0F}, {"total", -1.0F}}) {
        run("clear\nbox body at=-4,0,0 size=2,2,2 mass=1\nbox driven at=0,0,0 size=2,2,2");
        run("keep body fit={0}\nkeep driven fit={0}\nchoose driven\ndrive right on", fit);
        for (int tick = 0; tick < 150; ++tick) {
            ASSERT_EQ(run("step\nvisible body")[fit], true);
            ASSERT_EQ(run("visible driven")[fit], true);
        }
        EXPECT_NEAR(position("body").y, -4.5F - past, 0.001F);
        EXPECT_LT(glm::length(velocity("body")), 0.2F);
        EXPECT_NEAR(position("driven").x, 8 + past, 0.001F);
    }
    run("set visibility.keep_margin 0.25\nstep");
    EXPECT_NEAR(position("driven").x, 5, 0.001F);
    EXPECT_EQ(run("keep body fit=off\nstep 60\nvisible body")["partial"], false);
}

TEST_F(VisibilityConsole, KeepsAndLogsByTheFollowCameraOfTheSameTick) {
    run("box floor at=0,-0.5,0 size=100,1,100\nmode follow on\ninput look=60,0");
    run("box kept at=3,1,-60 size=1,1,1\nbox passed at=-9,1,-3 size=1,1,1\nkeep kept fit=total");
    bool logged_visible = false;
    int changes = 0;
    for (int tick = 0; tick < 120; ++tick) {
        for (const std::string& event : events_after("step")) {
            if (!event.ends_with(" passed")) continue;
            logged_visible = event.starts_with("became_visible");
            ++changes;
        }
        ASSERT_EQ(run("visible kept")["total"], true) << tick;
        ASSERT_EQ(run("visible passed")["partial"], logged_visible) << tick;
    }
    EXPECT_GE(changes, 1);
}

TEST_F(VisibilityConsole, LogsEachChangeOnceAndIgnoresOcclusion) {
    EXPECT_THAT(events_after("box b at=-10,0,0 size=1,1,1 vel=6,0,0\nstep 10"), IsEmpty());
    EXPECT_THAT(events_after("step 30"), ElementsAre("became_visible b"));
    EXPECT_THAT(events_after("box screen at=0,0,5 size=30,30,0.1\nstep 60"),
                ElementsAre("became_visible screen"));
    const Json events = run("step 200\nevents")["events"];
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0]["type"], "became_invisible");
    EXPECT_NEAR(events[0]["tick"].get<double>(), 18.5 / 6 * 60, 1);
}

TEST_F(VisibilityConsole, SeesThroughPortalsForEventsButNotForTheOwnFrustum) {
    build_room({10, 3, 10});
    run("mode portals on\ncamera at=0,1.2,0 look=0,1.2,-5\nbox b at=0,1.2,3 size=0.4,0.4,0.4\nstep\nevents");
    run("portal blue from=0,1.2,0 dir=0,0,-1\nportal orange from=0,1.2,4 dir=0,0,1");
    EXPECT_THAT(events_after("step"), testing::Contains("became_visible b"));
    EXPECT_EQ(run("visible b")["partial"], false);
    EXPECT_THAT(events_after("move b at=4,1.2,3\nstep"), ElementsAre("became_invisible b"));
}

TEST_F(VisibilityConsole, TintsByTheAnswerAndOnlyWhileItIsOn) {
    run("box whole at=0,0,0 size=1,1,1\nbox part at=8,0,0 size=1,1,1\nbox out at=20,0,0 size=1,1,1");
    const std::vector<DrawItem> items = simulation.frame({}).items;
    ASSERT_EQ(items.size(), 3U);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Json color = run("get visibility.color_{}", std::array{"total", "partial", "off"}[i])["value"];
        EXPECT_EQ(vec3(items[i].tint), vec3_of(color));
        EXPECT_GT(items[i].tint.a, 0);
        // The legend's third line is for what is seen through a portal.
        const Report::Line legend = report().lines.at(i < 2 ? i : 3);
        EXPECT_EQ(legend.swatch, vec3(items[i].tint));
        EXPECT_EQ(legend.hatch, items[i].hatch);
    }
    run("mode visibility off");
    EXPECT_EQ(simulation.frame({}).items[0].tint.a, 0);
}

TEST_F(VisibilityConsole, DragsAnObjectAcrossTheEdgeAndFramesIt) {
    run("box b at=0,0,0 size=2,2,2\ndrag start from=0.5,0,10 dir=0,0,-1\ndrag to from=12.5,1,10 "
        "dir=0,0,-1\ndrag end");
    EXPECT_TRUE(close_to(position("b"), {12, 1, 0}, 1e-5F));
    EXPECT_EQ(run("visible b")["rejected_by"], "right");
    EXPECT_THAT(simulation.frame({}).lines, IsEmpty());
    run("arrow");
    EXPECT_THAT(simulation.frame({}).lines, testing::Not(IsEmpty()));
    EXPECT_EQ(run("frame\nvisible b")["total"], true);
    EXPECT_THAT(simulation.frame({}).lines, IsEmpty());
    EXPECT_THAT(error_of("drag to"), HasSubstr("needs from="));
    run("remove b");
    EXPECT_THAT(error_of("frame"), HasSubstr("choose an object"));
}

TEST_F(VisibilityConsole, EachExampleShowsItsFaultAtAnyUsualShapeOfWindow) {
    for (const int width : {720, 964, 1280, 1680}) {
        SCOPED_TRACE(width);
        session.set_picture_size({width, 720});
        example("wall");
        EXPECT_EQ(accepted_by("wall"), "partial planes aligned_planes drawn");
        example("near_plane");
        EXPECT_THAT(accepted_by("too_near"), testing::AnyOf("viewport", "viewport drawn"));
        example("far_edge");
        EXPECT_EQ(accepted_by("beam"), "planes aligned_planes drawn");
        example("turned_beam");
        EXPECT_EQ(accepted_by("beam"), "aligned_planes drawn");
        example("third_corner");
        EXPECT_EQ(accepted_by("shelf"), "partial viewport corners planes aligned_planes drawn");
        example("two_sides");
        const Json moves = run("offset slab fit=total");
        EXPECT_LT(glm::length(vec3_of(moves["min_max"])), glm::length(vec3_of(moves["offset"])) - 0.1F);
    }
}

TEST_F(VisibilityConsole, TheEnginesFlagIsSetByAShadowOrByTheObserver) {
    example("shadow");
    EXPECT_EQ(accepted_by("caster"), "drawn");
    EXPECT_EQ(report().tables.front().rows.back().cells.back().text, "wrong");
    run("box backstage at=3,0.5,9 size=1,1,1");
    run("set render.shadows off");
    EXPECT_EQ(accepted_by("caster"), "");
    EXPECT_EQ(accepted_by("backstage"), "");
    simulation.frame({.overlays = true, .observer = Camera{{{3, 1, 15}}}});
    EXPECT_EQ(accepted_by("backstage"), "drawn");
    simulation.frame({.overlays = true});
    EXPECT_EQ(accepted_by("backstage"), "");
}

TEST_F(VisibilityConsole, TheTablePutsDisagreementsFirst) {
    run("box plain at=0,0,0 size=1,1,1\nbox away at=90,0,0 size=1,1,1\nbox wall at=0,0,-5 size=40,40,1");
    const Report shown = report();
    std::vector<std::string> names;
    for (const Report::Row& row : shown.tables.at(1).rows) names.push_back(row.head.label);
    EXPECT_THAT(names, ElementsAre("wall", "plain", "away"));
}

TEST_F(VisibilityConsole, TheTableAnswersAsTheCommandDoesForGroupsAndParents) {
    run("box left at=-12,0,0 size=2,2,2\nbox right at=12,0,0 size=2,2,2\ngroup pair left right");
    run("box cart at=30,0,0 size=1,1,1\nbox load at=0,0,0 size=1,1,1 parent=cart");
    const Report::Table objects = report().tables.at(1);
    ASSERT_EQ(objects.rows.size(), 5U);
    for (const Report::Row& row : objects.rows) {
        SCOPED_TRACE(row.head.label);
        const Json reply = run("{}\nvisible {}", row.head.command, row.head.label);
        EXPECT_EQ(row.cells.at(0).text == "in", reply["center"].get<bool>());
        EXPECT_EQ(row.cells.at(1).text == "in", reply["total"].get<bool>());
        EXPECT_EQ(row.cells.at(1).text != "out", reply["partial"].get<bool>());
        const Report::Table tests = report().tables.front();
        EXPECT_EQ(tests.subject, row.head.label);
        std::size_t index = 0;
        int wrong = 0;
        for (const char* key :
             {"partial", "viewport", "corners", "planes", "aligned_planes", "min_max", "drawn"}) {
            const std::vector<Report::Cell>& cells = tests.rows.at(index++).cells;
            EXPECT_EQ(cells.at(0).text, reply[key] == true ? "on screen" : "off screen") << key;
            EXPECT_EQ(cells.at(1).text, reply[key] == reply["partial"] ? "right" : "wrong") << key;
            wrong += reply[key] == reply["partial"] ? 0 : 1;
        }
        EXPECT_EQ(row.cells.at(2).text, std::to_string(wrong));
    }
}

TEST_F(VisibilityConsole, TheEnginesFlagIsClearForWhatIsNotShown) {
    EXPECT_EQ(run("box b at=0,0,0 size=1,1,1\nvisible b")["drawn"], true);
    const Json hidden = run("flag b shown off\nvisible b");
    EXPECT_EQ(hidden["drawn"], false);
    EXPECT_EQ(hidden["total"], true);
}

TEST_F(VisibilityConsole, TheCrowdsScoresFollowTheCameraWithoutATickAndWithoutWaiting) {
    // The last row is the engine's flag, and its last cell the boxes that it accepts wrongly.
    const auto shown = [&] { return std::stoi(report().tables.front().rows.back().cells.back().text); };
    const auto truth = [&] { return run("compare")["methods"]["drawn"]["extra"].get<int>(); };
    run("crowd 2000");
    const int before = shown();
    EXPECT_EQ(before, truth());
    const Json now = run("camera at=0,1,0 look=0,1,-1\ncompare");
    ASSERT_NE(before, truth());
    EXPECT_EQ(shown(), before);
    EXPECT_EQ(std::stoi(report().lines.front().text), now["on_screen"].get<int>());
    for (int wait = 0; wait < 2000 && shown() == before; ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_EQ(shown(), truth());
    run("camera at=0,1,0 look=1,1,0\ncrowd 10");
    EXPECT_EQ(shown(), truth());
}

TEST_F(VisibilityConsole, TheCrowdCountsEachMethodsErrors) {
    example("crowd");
    const Json reply = run("compare");
    const Json& methods = reply["methods"];
    EXPECT_EQ(reply["boxes"], 100'000);
    EXPECT_EQ(methods["batch"]["missed"].get<int>() + methods["batch"]["extra"].get<int>(), 0);
    EXPECT_GT(methods["corners"]["missed"], 0);
    EXPECT_GT(methods["aligned_planes"]["extra"], methods["planes"]["extra"]);
    EXPECT_EQ(simulation.frame({}).items.size(), reply["on_screen"].get<std::size_t>() + 1);
}

TEST_F(VisibilityConsole, WhatIsKeptSurvivesASaveAndABadFileIsRefused) {
    const ScratchFolder folder;
    example("play");
    run("save {0}\nclear\nload {0}\nmove player at=40,0,0\nstep",
        as_word(path_text(folder.path() / "play.json")));
    EXPECT_EQ(run("visible player")["total"], true);
    const auto bad = folder.write(
        "bad.json", R"({"format": "diorama-scene", "version": 1, "modes": {"visibility": {"crowd": -1}}})");
    EXPECT_THAT(error_of("load " + as_word(path_text(bad))), HasSubstr("crowd"));
    EXPECT_NE(world().find("player"), nullptr);
}

}  // namespace
}  // namespace diorama::test
