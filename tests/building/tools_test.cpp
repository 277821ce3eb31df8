// The tools that build, driven by the pointer's rays.
#include "building/site.h"
#include "editor/doors/doors.h"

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
         {vec2(0.02, 0.03), vec2(4.03, 0.2), vec2(3.9, 3.07), vec2(0.04, 3.2), vec2(0.1, 0.1)})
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

    run("tool block\nbuild press from=4,1,6 dir=-1,0,0\nbuild release from=4,1.2,7 dir=-1,0,0");
    EXPECT_NEAR(glm::distance(world().find("block_2")->size, vec3(1, 0.2, 0.5)), 0, 1e-4);
    EXPECT_NEAR(bounds("block_2").min.x, 0.05, 1e-4);
}

}  // namespace
}  // namespace diorama::test
