// The tools that build, driven by the pointer's rays.
#include "building/site.h"
#include "editor/doors/doors.h"
#include "modes/placement/placement_mode.h"
#include "support/geometry.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

class BuildTools : public Site {
protected:
    BuildTools() { run("mode placement on"); }

    void click(float x, float z) { run("build press {}\nbuild release", above(x, z)); }
    /// Points roughly that way from `corner`, types the length, and keeps `corner` up.
    void type(vec2& corner, vec2 way, float length) {
        run("build move {}\nbuild_length {}\nbuild press",
            above(corner.x + 2 * way.x + 0.03F, corner.y + 2 * way.y), length);
        corner += way * length;
    }
    /// Each side of the outline lies in the face of a wall, at this height, and has the room before it.
    void expect_inside_faces(const std::vector<vec2>& outline, float y) const {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const vec2 side = outline[(i + 1) % outline.size()] - outline[i];
            const vec3 inward = glm::normalize(vec3(-side.y, 0, side.x));
            for (const float fraction : {0.2F, 0.8F}) {
                const vec2 at = outline[i] + side * fraction;
                EXPECT_NEAR(distance(vec3(at.x, y, at.y) + inward * 0.3F, -inward), 0.3, 1e-3)
                    << "side " << i;
            }
        }
    }
    Json drag(vec2 from, vec2 to) {
        Json reply = run("gizmo press {}\nbuild move {}", above(from.x, from.y), above(to.x, to.y));
        run("gizmo release");
        return reply;
    }
    Json put(std::string_view item, float x, float z) {
        Json reply = run("pick {0}\nplace {0} {1}", item, above(x, z));
        run("put_away");
        return reply;
    }
};

TEST_F(BuildTools, TypedLengthsAreInsideMeasuresWhicheverWayRoundAndFromAnyCorner) {
    const std::vector<std::pair<vec2, float>> sides{{{1, 0}, 5.35F}, {{0, 1}, 2.12F},  {{-1, 0}, 2.2F},
                                                    {{0, 1}, 1.93F}, {{-1, 0}, 3.15F}, {{0, -1}, 4.05F}};
    for (std::size_t trial = 0; trial < 2 * sides.size(); ++trial) {
        SCOPED_TRACE(trial);
        run("reset\ntool wall\nwall_style thickness=0.2");
        click(0, 0);
        vec2 corner(0);
        std::vector<std::pair<vec2, float>> drawn;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            auto [way, length] = sides[(trial / 2 + i) % sides.size()];
            if (trial % 2 == 1) way.y = -way.y;
            type(corner, way, length);
        }
        ASSERT_EQ(count(Structure::Form::floor), 1);
        // Between the inside faces: the four spans of an L.
        const Aabb floor = world().bounds(world().find("floor_1")->id);
        const float first = trial % 2 == 0 ? floor.min.z + 0.5F : floor.max.z - 0.5F;
        const float last = floor.min.z + floor.max.z - first;
        EXPECT_NEAR(span({floor.min.x + 1, 1, first}, east), 5.35, 1e-3);
        EXPECT_NEAR(span({floor.min.x + 1, 1, last}, east), 3.15, 1e-3);
        EXPECT_NEAR(span({floor.min.x + 1, 1, first}, south), 4.05, 1e-3);
        EXPECT_NEAR(span({floor.max.x - 1, 1, first}, south), 2.12, 1e-3);
    }
}

TEST_F(BuildTools, ClicksSnapSquareAndASecondRoomIsMeasuredFromTheSharedWall) {
    run("tool wall");
    for (const vec2 at :
         {vec2(0.02, 0.03), vec2(4.02, 0.2), vec2(3.9, 3.02), vec2(0.04, 3.2), vec2(0.1, 0.1)})
        click(at.x, at.y);
    EXPECT_NEAR(span({1, 1, 1}, east), 4, 1e-3);
    EXPECT_NEAR(span({1, 1, 1}, south), 3, 1e-3);
    click(4.1F, 0.1F);
    vec2 corner(4.1, 0);
    type(corner, {1, 0}, 2.73F);
    type(corner, {0, 1}, 9);
    run("undo");
    corner.y = 0;
    type(corner, {0, 1}, 3);
    type(corner, {-1, 0}, 2.73F);
    EXPECT_EQ(count(Structure::Form::floor), 2);
    EXPECT_NEAR(span({5, 1, 1}, east), 2.73, 1e-3);
    EXPECT_NEAR(span({5, 1, 1}, south), 3, 1e-3);
}

TEST_F(BuildTools, ClickedCornersAreThoseOfTheInsideFaceWhicheverWayRoundAndFromAnyCorner) {
    const std::vector<std::vector<vec2>> shapes{{{0, 0}, {4, 0}, {4, 3}, {0, 3}},
                                                {{0, 0}, {5, 0}, {5, 2}, {3, 2}, {3, 4}, {0, 4}}};
    for (const std::vector<vec2>& shape : shapes) {
        const std::size_t sides = shape.size();
        for (std::size_t trial = 0; trial < 2 * sides; ++trial) {
            SCOPED_TRACE(fmt::format("{} sides, trial {}", sides, trial));
            run("reset\ntool wall\nwall_style thickness=0.2");
            for (std::size_t i = 0; i <= sides; ++i) {
                const vec2 corner = shape[(trial / 2 + (trial % 2 == 0 ? i : sides - i)) % sides];
                click(corner.x + 0.01F, corner.y - 0.01F);
            }
            ASSERT_EQ(count(Structure::Form::floor), 1);
            expect_inside_faces(shape, 1);
        }
    }
}

TEST_F(BuildTools, AClickedTriangleClosesAtItsSharpCorner) {
    const std::vector<vec2> shape{{0, 0}, {4, 0}, {4, 3}};
    run("tool wall");
    for (const vec2 corner : {shape[0], shape[1], shape[2], shape[0]}) click(corner.x, corner.y);
    ASSERT_EQ(count(Structure::Form::floor), 1);
    expect_inside_faces(shape, 1);
}

TEST_F(BuildTools, TheStoreyAboveStandsOnTheWallsBelowByClicksOrByLengths) {
    const std::vector<vec2> shape{{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    for (const bool typed : {false, true}) {
        SCOPED_TRACE(typed);
        run("reset\ntool wall\nwall_style base=0");
        for (std::size_t i = 0; i <= 4; ++i) click(shape[i % 4].x, shape[i % 4].y);
        run("wall_style base=2.7");
        click(0.03F, 0.02F);
        vec2 corner(0);
        for (std::size_t i = 1; i <= 4; ++i) {
            const vec2 side = shape[i % 4] - shape[i - 1];
            if (typed) type(corner, glm::normalize(side), glm::length(side));
            if (!typed) click(shape[i % 4].x + 0.03F, shape[i % 4].y + 0.02F);
        }
        ASSERT_EQ(count(Structure::Form::floor), 2);
        expect_inside_faces(shape, 3.7F);
    }
}

TEST_F(BuildTools, AWallSnapsToTheFacesOfAnImportedRoom) {
    folder.write("room.obj", box_room({6.13F, 3, 4.27F}).obj_text());
    run("load {} unit=m up=y\nmode placement on\ntool wall", file("room.obj"));
    click(1, -2.02F);
    click(1.02F, 2.01F);
    EXPECT_FALSE(simulation.mode<PlacementMode>()->state().building.walls) << "the chain has ended";
    const Aabb clicked = world().bounds(world().find("wall_1")->id);
    EXPECT_NEAR(clicked.min.z, -2.135, 1e-4);
    EXPECT_NEAR(clicked.max.z, 2.135, 1e-4);
    click(-1, -2.2F);
    vec2 corner(-1, -2.135);
    type(corner, {0, 1}, 4.25F);
    EXPECT_NEAR(world().bounds(world().find("wall_2")->id).size().z, 4.27, 1e-4);
}

TEST_F(BuildTools, AWallsHeightTakesItsCeilingAlongAndStopsAtTheFloorAbove) {
    room(6, 3);
    run("wall partition from=3,0 to=3,3\nwall stub from=1,0 to=1,1\nwall counter from=5,0 to=5,1 height=1");
    const auto height_of = [&](const char* name) { return world().bounds(world().find(name)->id).max.y; };
    for (const float height : {3.0F, 2.3F}) {
        run("dimension w1 height={}", height);
        for (const float x : {2.0F, 4.0F}) {
            EXPECT_NEAR(span({x, 1, 2}, world_up), height, 1e-4);
            EXPECT_NEAR(span({x, height - 0.02F, 2}, south), 2.9, 1e-4);
            EXPECT_NEAR(span({x, height - 0.02F, 2}, east), 2.9, 1e-4);
        }
        EXPECT_NEAR(height_of("stub"), height, 1e-4);
        EXPECT_NEAR(height_of("counter"), 1, 1e-4);
    }
    run("dimension partition height=2.1\ndimension w1 height=1.1");
    EXPECT_NEAR(height_of("w0"), 2.3, 1e-4) << "a partition and a parapet are lowered alone";
    run("undo\nundo");
    loop("up", {{0, 0}, {6, 0}, {6, 3}, {0, 3}}, "base=2.7");
    EXPECT_THAT(error_of("dimension w1 height=3"), testing::HasSubstr("floor above, which is 2.70 m"));
    run("dimension w1 height=2.7\ndimension up0 height=3");
    EXPECT_NEAR(height_of("w3"), 2.7, 1e-4);
    EXPECT_NEAR(height_of("up2"), 5.7, 1e-4);
}

TEST_F(BuildTools, AGapIsMeasuredFromTheNearestPartition) {
    room(8, 3);
    run("wall partition from=3,0 to=3,3\nwall other from=7,0 to=7,3");
    ASSERT_EQ(put("window", 3.2F, 0.2F)["placed"], true);
    const auto west_edge = [&] { return world().find("window")->own_bounds().min.x; };
    EXPECT_NEAR(west_edge(), 3.05, 1e-4);
    run("dimension window gap=0.5");
    EXPECT_NEAR(west_edge(), 3.55, 1e-4);
    EXPECT_THAT(error_of("dimension window gap=4"), testing::HasSubstr("at most 2.70 m"));
}

TEST_F(BuildTools, SeveralMeasuresAreSetAtOnceOrNotAtAll) {
    room(6, 3);
    run("opening o wall=w0 at=2 width=1 height=2");
    run("dimension o sill=1 height=1.2 width=2 gap=0.5");
    EXPECT_NEAR(span({1, 1.5, 0}, world_up), 1.2, 1e-4);
    EXPECT_NEAR(distance({1, 1.5, 0}, -east), 0.45, 1e-4);
    run("dimension w2 length=7 height=3 thickness=0.2");
    EXPECT_NEAR(span({1, 2.9, 1}, east), 7, 1e-4);
    EXPECT_NEAR(span({5, 2.9, 1}, south), 2.85, 1e-4);
    const Json before = run("hash");
    EXPECT_THAT(error_of("dimension w0 height=2.6 length=1"), testing::HasSubstr("no longer fit"));
    EXPECT_EQ(run("hash"), before);
    EXPECT_NEAR(span({1, 2.9, 1}, east), 7, 1e-4);
    EXPECT_THAT(error_of("dimension o height=1 length=2"), testing::HasSubstr("measures of 'o'"));
}

TEST_F(BuildTools, AStretchedHoleAnswersItsSizeAndKeepsItsWallsDepth) {
    room();
    run("opening o wall=w0 at=2 width=1 height=2");
    EXPECT_TRUE(close_to(vec3_of(run("stretch o size=1.5,2.1,0")["size"]), {1.5, 2.1, 0.1}, 1e-5F));
    put("door", 2, 2.9F);
    EXPECT_THAT(error_of("stretch door size=0.8,2,0.5"), testing::HasSubstr("as deep as its wall"));
    const vec3 size = vec3_of(run("stretch door size=0.8,2,0.1")["size"]);
    EXPECT_TRUE(close_to(size, world().find("door")->own_bounds().size(), 1e-4F));
}

TEST_F(BuildTools, ADraggedWallOrCornerTakesTheRoomAlongInOneStep) {
    room(6, 3);
    run("wall partition from=3,0 to=3,3");
    put("door", 4.5F, 2.9F);
    const std::string before = level_text();
    run("gizmo press {}\nbuild move {}\nbuild move {}\ngizmo release", above(1, 3.02F), above(1, 3.5F),
        above(1.3F, 4.03F));
    EXPECT_NEAR(span({1, 1, 1}, south), 3.9, 1e-4);
    EXPECT_EQ(met({1, 1, 3.7}, east), "partition");
    EXPECT_NEAR(glm::distance(position("door"), vec3(4.5, 0, 4)), 0, 1e-4);
    run("undo");
    EXPECT_EQ(level_text(), before);
    drag({6, 0}, {7, -1});
    EXPECT_EQ(count(Structure::Form::floor), 2);
    EXPECT_NEAR(world().bounds(world().find("partition")->id).min.z, -3.0 / 7, 0.06);
    run("undo\nselect w0\ndimension length=7.25");
    EXPECT_NEAR(distance({4, 1, 1}, east), 3.3, 1e-4);
    run("dimension partition right=2.14");
    EXPECT_NEAR(span({1, 1, 1}, east), 2.14, 1e-4);
    run("select partition\ndiscard");
    EXPECT_EQ(count(Structure::Form::floor), 1);
}

TEST_F(BuildTools, AZoneThatIsMadeDuringADragIsUndoneWithIt) {
    room(6, 3);
    run("mode follow on");
    const std::string before = level_text();
    run("gizmo press {}\nbuild move {}", above(1, 3.02F), above(1, 3.5F));
    run("zone nook at=1,1,1 size=1,1,1\ngizmo release\nundo");
    EXPECT_EQ(level_text(), before);
    run("redo");
    EXPECT_THAT(level_text(), testing::HasSubstr("nook"));
}

TEST_F(BuildTools, AWallCarriesWhatHangsOnItAndStopsAtOtherFurniture) {
    room(6, 4);
    put("table", 3, 2);
    ASSERT_EQ(run("pick clock\nplace clock from=5,1.8,0.5 dir=1,0,0")["placed"], true);
    run("put_away");
    const float clock = position("clock").x;
    EXPECT_THAT(drag({6, 3}, {1, 3})["reason"].dump(), testing::HasSubstr("table"));
    const float wall = position("w1").x;
    EXPECT_NEAR(wall - 0.05 - world().bounds(world().find("table")->id).max.x, 0.025, 0.026);
    EXPECT_NEAR(position("clock").x - clock, wall - 6, 1e-4);
    EXPECT_TRUE(run("misfits")["misfits"].empty());
}

TEST_F(BuildTools, ARoomWithNoDoorIsFurnishedAndWhatANewWallCutsIsListed) {
    room(8, 5);
    loop("bath", {{3, 1}, {4.5, 1}, {4.5, 3}, {3, 3}});
    run("spawn at=1,0,4");
    ASSERT_EQ(put("stool", 3.7F, 2)["placed"], true);
    const auto misfits = [&] { return simulation.mode<PlacementMode>()->status().misfits; };
    EXPECT_TRUE(misfits().empty());
    run("wall cut from=3,2 to=4.5,2");
    EXPECT_EQ(misfits().size(), 1U);
    run("undo");
    EXPECT_TRUE(misfits().empty());
}

TEST_F(BuildTools, ADoorCutsItsOpeningFitsItsWallSlidesAndFlips) {
    room();
    ASSERT_EQ(put("door", 1.5F, 0.2F)["placed"], true);
    ASSERT_EQ(put("window", 3.9F, 1.5F)["placed"], true);
    EXPECT_EQ(put("narrow_door", 1.8F, 0.2F)["reason"], "It would overlap door.");
    EXPECT_THAT(met({1.5, 1, 1}, -south), testing::StartsWith("door/"));
    EXPECT_THAT(met({2, 1.5, 1.3}, east), testing::StartsWith("window/"));
    run("dimension w0 thickness=0.3");
    EXPECT_NEAR(world().find("door")->own_bounds().size().z, 0.32, 1e-4);
    EXPECT_TRUE(run("misfits")["misfits"].empty());

    drag({1.5, 0}, {9, 0.4F});
    EXPECT_NEAR(position("door").x, 3.95 - 0.45, 1e-4);
    EXPECT_EQ(met({1.5, 1, 1}, -south), "w0");
    EXPECT_GT(doors_of(world()).at(0).open_direction().z, 0.99F);
    std::set<std::pair<bool, bool>> ways;
    for (int i = 0; i < 4; ++i) {
        const Door door = doors_of(world()).at(0);
        ways.emplace(door.hinge.x > 3.5F, door.open_direction().z > 0);
        EXPECT_NEAR(door.hinge.z, 0.16 * door.open_direction().z, 1e-3);
        run("flip");
    }
    EXPECT_EQ(ways.size(), 4U);
    run("dimension door width=0.7\ndimension door gap=1\nrestart");
    EXPECT_NEAR(world().find("door")->own_bounds().min.x, 1.05, 1e-4);
    run("grab door\nplace {}", above(2, 2.9F));
    EXPECT_EQ(state("door")["parent"], "w2");
    EXPECT_EQ(met({1.4, 1, 1}, -south), "w0");
    run("remove door");
    EXPECT_EQ(met({2, 1, 1}, south), "w2");
}

TEST_F(BuildTools, ShapesAreDraggedOutOnSurfacesAndResizedByTheirHandles) {
    room(8, 8);
    run("tool block\nbuild press {}\nbuild release {}", above(1, 1), above(3, 2.02F));
    const auto bounds = [&](std::string_view name) { return world().bounds(world().find(name)->id); };
    EXPECT_NEAR(glm::distance(bounds("block_1").max, vec3(3, 1, 2)), 0, 1e-4);
    run("gizmo press from=2,1.15,5 dir=0,0,-1\nbuild move from=2,1.55,5 dir=0,0,-1\ngizmo release");
    EXPECT_NEAR(bounds("block_1").max.y, 1.4, 1e-4);
    EXPECT_NEAR(bounds("block_1").min.y, 0, 1e-4);

    run("tool stairs\nbuild press {}\nbuild release {}", above(2, 4.5F), above(2.05F, 1.5F));
    EXPECT_NEAR(bounds("stairs_1").max.y, 1.4, 1e-4);
    EXPECT_NEAR(bounds("stairs_1").min.z, 2, 1e-4);
    EXPECT_NEAR(distance({2, 2, 4.4}, -world_up), 2 - 0.175, 1e-4);

    run("tool stairs");
    click(6, 7);
    click(6, 3);
    EXPECT_NEAR(bounds("stairs_2").max.y, 2.7, 1e-4);
    EXPECT_EQ(met({6, 2.45, 4}, world_up), "");
    EXPECT_EQ(run("stretch stairs_2 size=2,1,4")["moved"], true);
    EXPECT_NEAR(glm::distance(bounds("stairs_2").max, vec3(7, 1, 7)), 0, 1e-4);
    EXPECT_EQ(met({6, 2.45, 4}, world_up), "ceiling_1");

    run("tool block\nbuild press from=4,1,6 dir=-1,0,0\nbuild release from=4,1.2,7 dir=-1,0,0");
    EXPECT_NEAR(glm::distance(world().find("block_2")->size, vec3(1, 0.2, 0.5)), 0, 1e-4);
    EXPECT_NEAR(bounds("block_2").min.x, 0.05, 1e-4);
}

}  // namespace
}  // namespace diorama::test
