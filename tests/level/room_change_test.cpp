// Furniture follows a room that is rescaled or exported anew.
#include "level/level_sandbox.h"

namespace diorama::test {
namespace {

class RoomChange : public InRoom {
protected:
    RoomChange() {
        put("table", "desk", 3.9F, 0);
        put("plant", "pot", position("desk").x, 0);
        put("stool", "seat", -2, 1);
        run("pick tv\nplace screen from=0,1.5,0 dir=0,0,-1\npick pendant\nplace lamp from=0,1,1 "
            "dir=0,1,0\nput_away");
        run("mode follow on\nzone hall at=2,1,0 size=2,2,2 preset=overhead");
    }
    Aabb bounds(std::string_view name) const { return world().bounds(world().find(name)->id); }
    void read_again(double unit) {
        ASSERT_TRUE(session.replace_room(*load_room(path("home/room.obj"), {unit, UpAxis::y})));
    }
    void expect_flush_in(const Aabb& room) {
        constexpr float flush = 0.003F;
        EXPECT_NEAR(bounds("desk").max.x, room.max.x, flush);
        EXPECT_NEAR(bounds("desk").min.y, room.min.y, flush);
        EXPECT_NEAR(bounds("pot").min.y, bounds("desk").max.y, flush);
        EXPECT_NEAR(bounds("seat").min.y, room.min.y, flush);
        EXPECT_NEAR(bounds("screen").min.z, room.min.z, flush);
        EXPECT_NEAR(bounds("lamp").max.y, room.max.y, flush);
        EXPECT_EQ(run("misfits")["misfits"], Json::array());
    }
};

TEST_F(RoomChange, ARescaleIsOneStep) {
    const std::string before = level_text();
    const vec3 size = bounds("desk").size();
    expect_flush_in({{-4, 0, -3}, {4, 3, 3}});
    for (const float unit : {0.8F, 1.3F}) {
        read_again(unit);
        const Aabb room{vec3(-4, 0, -3) * unit, vec3(4, 3, 3) * unit};
        expect_flush_in(room);
        EXPECT_TRUE(close_to(bounds("desk").size(), size, 1e-5F));
        EXPECT_TRUE(close_to(vec3_of(run("zones")["zones"][0]["at"]), vec3(2, 1, 0) * unit, 1e-4F));
        EXPECT_TRUE(close_to(position("hero"), vec3(3, 0, 2) * unit, 0.01F));
        EXPECT_EQ(run("step 2\nundo")["step"], "rescale the room");
        EXPECT_EQ(level_text(), before);
        EXPECT_EQ(bounds("room").max, vec3(4, 3, 3));
        run("redo");
        expect_flush_in(room);
        run("undo\nstep 2");
    }
    EXPECT_EQ(run("seek 1\nseek")["differs"], Json());
}

TEST_F(RoomChange, AnExportWithOtherWallsIsOneStepAndPlayGoesOn) {
    run("input move=0,1\nstep 20");
    const vec3 hero = position("hero");
    const vec3 desk = position("desk");
    folder.write("home/room.obj", box_room({8.6F, 2.7F, 6.4F}).obj_text());
    read_again(1);
    expect_flush_in({{-4.3F, 0, -3.2F}, {4.3F, 2.7F, 3.2F}});
    EXPECT_TRUE(close_to(position("hero"), hero, 0.01F));
    run("restart");
    expect_flush_in({{-4.3F, 0, -3.2F}, {4.3F, 2.7F, 3.2F}});
    EXPECT_EQ(run("undo")["step"], "follow the changed room");
    EXPECT_EQ(position("desk"), desk);
}

TEST_F(RoomChange, AnExportAboutAnotherOriginTakesEverythingAlong) {
    const vec3 offset(10, 1, -5);
    folder.write("home/room.obj", exported(box_room({8, 3, 6}), {.offset = offset}).obj_text());
    read_again(1);
    expect_flush_in({vec3(-4, 0, -3) + offset, vec3(4, 3, 3) + offset});
    EXPECT_TRUE(close_to(position("hero"), vec3(3, 0, 2) + offset, 0.01F));
}

TEST_F(RoomChange, ALevelThatWasClosedMeanwhileFollowsAsItOpens) {
    const vec3 desk = position("desk");
    run("save {0}\nload {0} unit=0.8", file("home/flat.json"));
    expect_flush_in({vec3(-4, 0, -3) * 0.8F, vec3(4, 3, 3) * 0.8F});
    run("undo");
    expect_flush_in({{-4, 0, -3}, {4, 3, 3}});

    folder.write("home/room.obj",
                 exported(box_room({8.6F, 2.7F, 6.4F}), {.offset = {0, 0.4F, 0}}).obj_text());
    EXPECT_THAT(run("load {}", file("home/flat.json"))["warnings"].dump(),
                testing::HasSubstr("has followed"));
    expect_flush_in({{-4.3F, 0.4F, -3.2F}, {4.3F, 3.1F, 3.2F}});
    EXPECT_NEAR(position("hero").y, 0.4F, 0.01F);
    run("undo");
    EXPECT_EQ(position("desk"), desk);
}

TEST_F(RoomChange, APartThatAnExportLacksKeepsItsEditsForTheNext) {
    const std::string room = read_bytes(path("home/room.obj"));
    const auto export_with = [&](std::string_view name) {
        folder.write("home/room.obj",
                     fmt::format("{}o {}\nv 0 0 2\nv 1 0 2\nv 0 2 2\nf -1 -2 -3\n", room, name));
        read_again(1);
    };
    export_with("door");
    run("take_away room/door");
    export_with("gate");
    EXPECT_THAT(simulation.scene().warnings, testing::Contains(testing::HasSubstr("room/door")));
    export_with("door");
    EXPECT_FALSE(run("restart\nstate room/door")["flags"]["shown"]);
}

TEST_F(RoomChange, AnExportThatMovesNothingIsNoStep) {
    const Json before = run("level");
    read_again(1);
    EXPECT_EQ(run("level"), before);
}

}  // namespace
}  // namespace diorama::test
