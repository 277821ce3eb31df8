// The SVG, read back by xmllint; and the ruler.
#include <gmock/gmock.h>

#include "core/structure.h"
#include "editor/doors/doors.h"
#include "editor/plan/plan_source.h"
#include "program/process.h"
#include "support/room_builder.h"
#include "support/sandbox.h"
#include "techniques/plan/drawing.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class Sheet : public testing::Test {
protected:
    Json export_plan() { return sandbox.run("export {}", as_word(file.string())); }
    std::string xpath(const std::string& query) const {
        const Outcome outcome = Process({"xmllint", "--xpath", query, file.string()}).finish();
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome.output.substr(0, outcome.output.find_last_not_of('\n') + 1);
    }
    std::string texts() const { return xpath("string(/*)"); }
    /// Of a path that has only straight lines, in millimetres.
    PlanRect bounds_of_path(const std::string& id) const {
        std::string path = xpath("string(//*[@id='" + id + "']/@d)");
        std::ranges::replace_if(
            path, [](char letter) { return letter >= 'A'; }, ' ');
        std::istringstream numbers(path);
        PlanRect bounds;
        for (vec2 at; numbers >> at.x >> at.y;) bounds.add(at);
        return bounds;
    }
    void load(const RoomMesh& mesh) {
        sandbox.run("load {} unit=m up=y", as_word(folder.write("room.obj", mesh.obj_text()).string()));
    }
    void build_flat() {
        sandbox.run(
            "wall n from=0,0 to=7,0\nwall e from=7,0 to=7,4\nwall s from=7,4 to=0,4\nwall w from=0,4 to=0,0\n"
            "wall mid from=4.125,0 to=4.125,4\nopening door wall=mid at=1 width=0.9 height=2.05\n"
            "opening window wall=n at=2 width=1.2 height=1.2 sill=0.9");
    }

    Plan whole_plan() {
        const PlanSource source = plan_source(sandbox.world(), 0);
        return source.furnished(source.shell());
    }
    static bool is_filled(const Plan& plan, vec2 at) {
        return std::ranges::any_of(plan.walls, [&](const PlanQuad& quad) {
            return is_within_outlines(std::array{std::vector(quad.begin(), quad.end())}, at);
        });
    }
    static bool is_drawn(const std::vector<PlanLine>& lines, vec2 at) {
        return std::ranges::any_of(lines, [&](const PlanLine& line) { return line.distance(at) < 0.002F; });
    }

    ScratchFolder folder;
    std::filesystem::path file = folder.path() / "plan.svg";
    Sandbox sandbox;
};

TEST_F(Sheet, WallsMeasureOnPaperWhatTheStatedScaleSays) {
    for (const vec2 size : {vec2(3, 2), vec2(8, 5), vec2(5, 17), vec2(30, 20), vec2(160, 90)}) {
        sandbox.run("clear");
        sandbox.build_room({size.x, 2.5F, size.y});
        const Json answer = export_plan();
        const int scale = answer["scale"];
        EXPECT_THAT((std::array{20, 50, 100, 200, 500}), testing::Contains(scale));
        EXPECT_THAT(texts(), HasSubstr(fmt::format("1:{} ", scale)));
        const vec2 paper(std::stof(xpath("string(/*/@width)")), std::stof(xpath("string(/*/@height)")));
        EXPECT_EQ(paper.x * paper.y, answer["paper"] == "A4" ? 210 * 297 : 297 * 420);
        EXPECT_EQ(xpath("concat(/*/@width, ' ', /*/@viewBox)"),
                  fmt::format("{0}mm 0 0 {0} {1}", paper.x, paper.y));
        const PlanRect walls = bounds_of_path("wall-fill");
        EXPECT_LT(glm::distance(walls.size(), (size + 0.4F) * 1000.0F / static_cast<float>(scale)), 0.02F);
        EXPECT_TRUE((PlanRect{vec2(10), paper - 10.0F}.contains(walls)));
        EXPECT_THAT(texts(), HasSubstr(fmt::format("{:.2f} m²", size.x * size.y)));
    }
}

TEST_F(Sheet, ABuiltFlatHasItsRoomsAndFollowsAnUndo) {
    build_flat();
    EXPECT_EQ(export_plan()["rooms"].size(), 2U);
    for (const char* text : {"4.025 m", "2.775 m", "3.90 m", "15.70 m²", "10.82 m²"})
        EXPECT_THAT(texts(), HasSubstr(text));
    const Plan plan = plan_source(sandbox.world(), 0).shell();
    EXPECT_EQ(plan.openings.size(), 2U);
    EXPECT_EQ(std::ranges::count(plan.openings, true, &PlanOpening::is_window), 1);
    sandbox.run("undo\nundo\nundo");
    export_plan();
    EXPECT_THAT(texts(), HasSubstr("26.91 m²"));
}

TEST_F(Sheet, ABuiltOpeningOfAnySizeIsDrawnAndLeavesTheAreasAsTheyAre) {
    // Width, height and sill.
    const std::array holes{vec3(0.4, 2, 0),    vec3(0.2, 1, 0), vec3(0.2, 1, 1),   vec3(1.5, 2.5, 0),
                           vec3(0.03, 2.5, 0), vec3(1, 0.4, 2), vec3(1, 0.3, 0.2), vec3(1.9, 1.5, 1)};
    for (const bool on_ground : {false, true}) {
        sandbox.run("clear");
        if (on_ground) sandbox.run("box lawn at=0,-0.1,0 size=40,0.2,40");
        build_flat();
        sandbox.run("remove door\nremove window");
        for (const auto& [wall, middle] : {std::pair("n", vec2(2, 0)), std::pair("mid", vec2(4.125, 2))}) {
            for (const vec3 hole : holes) {
                SCOPED_TRACE(fmt::format("{} in {}, {}", as_word(hole), wall, on_ground));
                sandbox.run("opening o wall={} at=2 width={} height={} sill={}", wall, hole.x, hole.y,
                            hole.z);
                const Plan plan = whole_plan();
                sandbox.run("undo");
                ASSERT_EQ(plan.rooms.size(), 2U);
                EXPECT_NEAR(plan.rooms[0].area, 4.025 * 3.9, 0.002);
                EXPECT_NEAR(plan.rooms[1].area, 2.775 * 3.9, 0.002);
                ASSERT_EQ(plan.openings.size(), 1U);
                const PlanOpening& opening = plan.openings[0];
                EXPECT_NEAR(opening.line.length(), hole.x, 1e-4);
                EXPECT_LT(glm::distance(opening.line.middle(), middle), 1e-4);
                EXPECT_EQ(opening.is_window, hole.z > 0);
                EXPECT_FALSE(is_filled(plan, middle + 0.003F));
                for (const float way : {-1.0F, 1.0F})
                    EXPECT_TRUE(is_filled(
                        plan, middle + 0.003F + opening.line.direction() * way * (hole.x / 2 + 0.02F)));
            }
        }
    }
}

TEST_F(Sheet, ADoorwayUnderAWindowOrThroughTwoWallsIsOneOpening) {
    build_flat();
    sandbox.run(
        "remove window\nwall lining from=4.225,0 to=4.225,4\nopening over wall=mid at=1 width=0.9 height=0.2 "
        "sill=2.2");
    const Plan plan = whole_plan();
    EXPECT_EQ(plan.rooms.size(), 2U);
    ASSERT_EQ(plan.openings.size(), 1U);
    EXPECT_FALSE(plan.openings[0].is_window);
    EXPECT_NEAR(plan.openings[0].thickness, 0.2, 1e-4);
}

TEST_F(Sheet, ItemsOfOneKindHaveAnOutlineAndANameEach) {
    sandbox.build_room({8, 2.5F, 6});
    sandbox.run(
        "mode placement on\npick wall_cabinet\nplace from=-2,1.9,0 dir=0,0,-1\nplace from=2,1.9,0 "
        "dir=0,0,-1");
    const PlanFurniture hung = whole_plan().furniture;
    ASSERT_EQ(hung.names.size(), 2U);
    EXPECT_EQ(hung.names[0].text, hung.names[1].text);
    ASSERT_FALSE(hung.overhead.empty());
    for (const PlanLine& line : hung.overhead) EXPECT_GT(line.from.x * line.to.x, 1);

    sandbox.run(
        "box a at=-0.5,0.4,0 size=1,0.8,1\nbox b at=0.5,0.4,0 size=1,0.8,1\nflag a loose on\nflag b loose "
        "on");
    EXPECT_TRUE(is_drawn(whole_plan().furniture.lines, {0, 0})) << "where two equally high ones meet";
}

TEST_F(Sheet, AFlightTakesInItsTopTread) {
    build_flat();
    sandbox.run("stairs up at=1,0,2 size=1,2.7,3\nstairs steps at=3,0,2 size=1,0.7,1.2");
    const Plan plan = whole_plan();
    ASSERT_EQ(plan.flights.size(), 2U);
    for (const PlanFlight& flight : plan.flights) {
        const float half = flight.nosings.front().middle().x < 2 ? 1.5F : 0.6F;
        EXPECT_NEAR(flight.nosings.front().middle().y, 2 + half, 1e-3);
        EXPECT_NEAR(flight.nosings.back().middle().y, 2 - half, 1e-3);
    }
}

TEST_F(Sheet, AWallWithOneSkinHasNoNotchWhereAPartitionMeetsIt) {
    load(box_room({6, 3, 4}));
    sandbox.run("wall flush from=1,-2 to=1,2\nwall through from=0,-2.04 to=0,2.04");
    const Plan plan = whole_plan();
    EXPECT_EQ(plan.rooms.size(), 3U);
    for (int step = -300; step < 300; ++step) {
        for (const float z : {-2.08F, 2.08F})
            ASSERT_TRUE(is_filled(plan, {0.01F * static_cast<float>(step) + 0.003F, z})) << step;
    }
}

TEST_F(Sheet, ASmallBuiltRoomIsARoomAndALargeBlockIsNot) {
    sandbox.run(
        "wall n from=0,0 to=1,0\nwall e from=1,0 to=1,1\nwall s from=1,1 to=0,1\nwall w from=0,1 to=0,0\n"
        "box tower at=5,2,0 size=3,4,3");
    const Json rooms = export_plan()["rooms"];
    ASSERT_EQ(rooms.size(), 1U);
    EXPECT_NEAR(rooms[0]["area"], 0.81, 0.001);
}

TEST_F(Sheet, ACatalogueDoorHasItsSwingAndIsNoFurniture) {
    build_flat();
    sandbox.run(
        "mode placement on\npick door\nplace front from=2,1,2 dir=0,0,1\npick tall_window\nplace pane "
        "from=6,1,2 dir=1,0,0");
    const PlanSource source = plan_source(sandbox.world(), 0);
    const Plan plan = source.furnished(source.shell());
    ASSERT_EQ(plan.doors.size(), 1U);
    EXPECT_EQ(std::ranges::count(plan.openings, true, &PlanOpening::is_window), 2);
    EXPECT_TRUE(plan.furniture.lines.empty());
    const Door door = doors_of(sandbox.world()).at(0);
    const vec2 open_tip = source.in_plan(door.hinge + door.open_direction() * door.width);
    EXPECT_TRUE(std::ranges::any_of(draw_plan(plan, {}).lines(Pen::symbol), [&](const PlanLine& line) {
        return glm::distance(line.to, open_tip) < 0.001F;
    }));
}

TEST_F(Sheet, ATurnedRoomIsDrawnSquareAndEachStoreyByItself) {
    load(exported(building({.room = {4.25F, 2.5F, 5}, .storeys = 2}), {.yaw = 0.4F}));
    sandbox.run("box upstairs at=1.5,3,0 size=0.6,0.6,0.6\nset view.storey 1");
    const int scale = export_plan()["scale"];
    EXPECT_NEAR(bounds_of_path("wall-fill").size().y, 5400.0 / scale, 0.1);
    EXPECT_THAT(texts(), testing::AllOf(HasSubstr("21.25 m²"), HasSubstr("storey 1 of 2"),
                                        Not(HasSubstr("upstairs"))));
    sandbox.run("set view.storey 2");
    export_plan();
    EXPECT_THAT(texts(), HasSubstr("upstairs"));
}

TEST_F(Sheet, NamesStayText) {
    const std::string name = "<b>Tom&amp;Zoë's \"]]>\" 沙发 {0} %s";
    sandbox.build_room({6, 2.5F, 4});
    sandbox.run("mode placement on\npick sofa\nplace {} from=0,2,0 dir=0,-1,0\nmode placement off",
                as_word(name));
    file = folder.path() / "a&<b>.SVG";
    export_plan();
    EXPECT_THAT(texts(), testing::AllOf(HasSubstr(name), HasSubstr("a&<b>")));
}

TEST_F(Sheet, ItWritesOverAPlanButOverNoLevel) {
    EXPECT_THAT(sandbox.error_of("export " + as_word(file.string())),
                HasSubstr("plan.svg: the storey has no walls"));
    sandbox.build_room({6, 2.5F, 4});
    export_plan();
    const std::string first = read_bytes(file);
    export_plan();
    EXPECT_EQ(read_bytes(file), first);

    sandbox.run("save {}", as_word((folder.path() / "level.json").string()));
    std::filesystem::rename(folder.path() / "level.json", file);
    const std::string level = read_bytes(file);
    EXPECT_THAT(sandbox.error_of("export " + as_word(file.string())), HasSubstr("would write over"));
    EXPECT_EQ(read_bytes(file), level);
}

TEST_F(Sheet, TheApartmentsHallIsWholeBesideItsStairs) {
    sandbox.load(source_folder() / "assets/apartment/apartment.json");
    const Json rooms = export_plan()["rooms"];
    ASSERT_EQ(rooms.size(), 6U);
    EXPECT_NEAR(rooms[0]["area"], 13.6 * 10 - 4 * 0.4 * 0.4, 0.01) << "less four pillars";
}

TEST_F(Sheet, TheSharedStudioHasItsRooms) {
    SKIP_WITHOUT_SHARED_FOLDER();
    sandbox.load(shared_folder() / "rooms/sh3d_studio_furnished/studio.obj");
    EXPECT_EQ(export_plan()["rooms"].size(), 3U) << "the living room, the bathroom and the balcony";
    EXPECT_GE(plan_source(sandbox.world(), 0).doors.size(), 2U) << "the front door and the bathroom's";
}

TEST_F(Sheet, TheRulerSnapsToWallsAndNotToTheirSkirting) {
    load(building({.room = {4.321F, 2.5F, 3}, .rooms = 1}));
    sandbox.run("ruler click from=-2.1,2,0.5 dir=0,-1,0");
    EXPECT_NEAR(sandbox.run("ruler click from=2.13,2,0.56 dir=0,-1,0")["length"], 4.321, 1e-4);
    sandbox.run("ruler click from=-2.1,2,-1.45 dir=0,-1,0");
    EXPECT_NEAR(sandbox.run("ruler click from=2.1,2,1.43 dir=0,-1,0")["length"], std::hypot(4.321, 3), 1e-4);
    export_plan();
    EXPECT_THAT(texts(), HasSubstr("5.26 m"));
}

TEST_F(Sheet, TheRulerSnapsToCornersInThreeDimensions) {
    sandbox.build_room({6, 2.5F, 4});
    sandbox.run("ruler click from=0,1,0 dir=-2.95,-1,-1.96");
    const Json answer = sandbox.run("ruler click from=0,1,0 dir=3,1.45,1.94");
    EXPECT_TRUE(close_to(vec3_of(answer["a"]), {-3, 0, -2}, 1e-4F));
    EXPECT_TRUE(close_to(vec3_of(answer["b"]), {3, 2.5F, 2}, 1e-4F));
    EXPECT_TRUE(sandbox.run("ruler clear")["length"].is_null());
    EXPECT_EQ(sandbox.run("measure a=0,0,0 b=3,0,4")["length"], 5);
}

}  // namespace
}  // namespace diorama::test
