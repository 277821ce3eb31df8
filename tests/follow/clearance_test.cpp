// Edits round the character, and platforms that push it, carry it or have to wait for it.
#include "follow/playground.h"
#include "formats/text_file.h"
#include "support/room_builder.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

/// A closed room of single skins, 8 by 3 by 8 m.
class Clearance : public testing::Test, public Playground {
protected:
    Clearance() {
        run("load {} unit=m up=y",
            as_word(path_text(folder.write("room.obj", box_room({8, 3, 8}).obj_text()))));
        put(vec3(0));
    }

    /// Into the room's sides and every box and sphere, by their distance functions along the capsule's axis.
    float depth_in_solids() const {
        const Capsule body = simulation.hero().shape().at(feet());
        float nearest = std::numeric_limits<float>::max();
        for (int i = 0; i <= 40; ++i) {
            const vec3 point = glm::mix(body.a, body.b, static_cast<float>(i) / 40);
            if (world().room())
                nearest =
                    std::min({nearest, 4 - std::abs(point.x), 4 - std::abs(point.z), point.y, 3 - point.y});
            const auto measure = [&](const Obb& box) {
                nearest = std::min(
                    nearest,
                    glm::length(glm::max(glm::abs(box.pose.local_point(point)) - box.half_size, 0.0F)));
            };
            for (const Object* object : world().objects()) {
                if (!object->flags.solid) continue;
                for (const Obb& box : object->boxes) measure(object->pose * box);
                if (object->kind == Kind::box) measure(*object->box());
                // Its facets lie a little inside it.
                if (object->kind == Kind::sphere)
                    nearest = std::min(nearest,
                                       glm::distance(point, object->pose.position) - 0.485F * object->size.x);
            }
        }
        return body.radius - nearest;
    }

    void step_clear(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            step();
            ASSERT_LT(depth_in_solids(), 0.004F) << "tick " << tick << " at " << as_word(feet());
        }
    }

    ScratchFolder folder;
};

TEST_F(Clearance, SlidesToTheNearestSideOfABoxThatIsPutRoundIt) {
    const vec3 seen = simulation.hero().body().center();
    run("box crate at=0.2,1.25,0.1 size=2,2.5,3");
    EXPECT_TRUE(close_to(feet(), {-1.1F, 0, 0}, 0.01F));
    EXPECT_TRUE(close_to(simulation.hero().body().center(), seen, 1e-4F));
    step(3);
    EXPECT_NEAR(simulation.hero().body().center().x, -0.55, 0.3);
    step(60);
    EXPECT_TRUE(close_to(simulation.hero().body().center(), center(), 1e-3F));
}

TEST_F(Clearance, TakesTheLongWayRatherThanGoThroughAWall) {
    put({3.7F, 0, 0});
    run("box crate at=3,1.5,0 size=2,3,7");
    EXPECT_TRUE(close_to(feet(), {1.7F, 0, 0}, 0.01F));

    // The same between boxes, and with its centre outside what comes at it.
    run("clear");
    build_room({8, 3, 8});
    put({3.7F, 0, 0});
    run("box partition at=3.5,1.5,0 size=0.1,3,8");
    EXPECT_TRUE(close_to(feet(), {3.15F, 0, 0}, 0.01F));
}

TEST_F(Clearance, StaysInTheRoomWhereItFitsNowhere) {
    run("box flood at=0,1.5,0 size=9,4,9");
    EXPECT_TRUE(close_to(feet(), vec3(0), 1e-4F));
    run("move flood at=2,1.5,0");
    EXPECT_TRUE(close_to(feet(), {-2.8F, 0, 0}, 0.01F));

    run("clear");
    build_room({0.8F, 3, 0.8F});
    put(vec3(0));
    run("set hero.radius 0.5\nset hero.walk_speed 1");
    EXPECT_LT(glm::length(feet()), 0.3F);
}

TEST_F(Clearance, IsNotShutInByFurniture) {
    run("mode placement on\npick wardrobe\nplace W from=0,2.9,0 dir=0,-1,0\nput_away");
    ASSERT_TRUE(world().find("W"));
    EXPECT_LT(depth_in_solids(), 0.004F);
    run("undo");
    put(vec3(0));
    run("redo");
    EXPECT_LT(depth_in_solids(), 0.004F);
    EXPECT_TRUE(walk_to({feet().x + 2.5F, feet().z * 2}));
}

TEST_F(Clearance, IsNotPutIntoASolidByMoveTheSpawnOrALoad) {
    run("box crate at=2,1.25,0 size=2,2.5,2\nmove hero at=1.5,0,0");
    EXPECT_TRUE(close_to(feet(), {0.7F, 0, 0}, 0.01F));
    EXPECT_EQ(simulation.hero().state().sway.offset, vec3(0));
    run("spawn at=2.5,0,0\nmode follow off\nmode follow on");
    EXPECT_TRUE(close_to(feet(), {3.3F, 0, 0}, 0.01F));
    const auto scene = folder.path() / "scene.json";
    run("save {}", as_word(path_text(scene)));
    load(scene);
    EXPECT_TRUE(close_to(feet(), {3.3F, 0, 0}, 0.01F));
}

TEST_F(Clearance, LeavesALowPlaceWhenItGrows) {
    run("set hero.height 1\nbox table at=0.5,1.25,0 size=3,0.1,5\nbox load at=0.5,2,0 size=3,1.4,5\nset "
        "hero.height 1.8");
    EXPECT_TRUE(close_to(feet(), {-1.3F, 0, 0}, 0.01F));
}

TEST_F(Clearance, IsClearAfterEveryRandomEdit) {
    Random random = sweep_random(4);
    int moves = 0;
    const int edits = sweep_count(600);
    for (int edit = 0; edit < edits; ++edit) {
        const std::string name = fmt::format("thing{}", edit % 5);
        const vec3 at = center() + random.point(0.8F);
        const vec3 size = random.between(vec3(0.05F), vec3(2.5F));
        const vec3 turn = random.point(180) * (edit % 3 == 0 ? vec3(1) : vec3(1, 0, 0));
        const vec3 elsewhere = random.between(vec3(-3.9F, -0.3F, -3.9F), vec3(3.9F, 0.5F, 3.9F));
        const int kind = static_cast<int>(random.between(0, 7));
        std::string script = world().find(name) ? fmt::format("remove {}\n", name) : "";
        const std::string box = fmt::format("box {} size={} rot={}", name, as_word(size), as_word(turn));
        if (kind == 0) script += fmt::format("{} at={}", box, as_word(at));
        if (kind == 1) script += fmt::format("{} at={} mass=20", box, as_word(at));
        if (kind == 2) script += fmt::format("sphere {} at={} radius={}", name, as_word(at), size.x / 2);
        if (kind == 3) script += fmt::format("{} at=0,20,0\nmove {} at={}", box, name, as_word(at));
        if (kind == 4)
            script += fmt::format("{0} at=0,20,0\nflag {1} solid off\nmove {1} at={2}\nflag {1} solid on",
                                  box, name, as_word(at));
        if (kind == 5)
            script +=
                fmt::format("set hero.radius {}\nset hero.height {}", 0.2F + size.x / 9, 1 + size.y / 2.1F);
        if (kind == 6) script += fmt::format("move hero at={}", as_word(elsewhere));
        const vec3 before = feet();
        run("{}", script);
        moves += feet() != before ? 1 : 0;
        ASSERT_LT(depth_in_solids(), 0.004F)
            << edit << ": " << script << " from " << as_word(before) << " to " << as_word(feet());
    }
    EXPECT_GT(moves, edits / 2);
}

TEST_F(Clearance, ABlockPushesItToTheWallWaitsAndGoesOn) {
    for (const float speed : {0.5F, 3.0F, 20.0F, 150.0F}) {
        SCOPED_TRACE(speed);
        run("box ram at=-2,1.45,-1 size=0.05,2.9,5.9");
        put({-1, 0, 0});
        run("move ram vel={},0,0", speed);
        step_clear(30 + static_cast<int>(360 / speed));
        EXPECT_NEAR(feet().x, 3.7, 0.076);
        EXPECT_NEAR(position("ram").x, feet().x - 0.325F, 0.002);
        EXPECT_EQ(take_events("waiting"), 1);
        EXPECT_EQ(world().find("ram")->motion().velocity, vec3(0));
        EXPECT_EQ(velocity("ram").x, speed);

        EXPECT_TRUE(walk_to({3.7F, 3}));
        step(120);
        EXPECT_GT(position("ram").x, 4);
        run("remove ram");
        take_events("waiting");
    }
}

TEST_F(Clearance, APressALiftADoorAndAGroupWait) {
    const std::array<std::pair<std::string_view, vec3>, 6> machines{
        {{"box machine at=0,2.9,0 size=3,0.1,3\nmove machine vel=0,-1,0", {0, 0, 0}},
         {"box machine at=0,0.1,0 size=3,0.2,3\nmove machine vel=0,1.3,0", {0, 0.2F, 0}},
         {"box machine at=0,0.1,0 size=3,0.2,3\nmove machine vel=0,30,0", {0, 0.2F, 0}},
         {"box machine at=3.4,1.4,3.4 size=6,2.8,0.1 rot=-45,0,0\nmove machine spin=0,-60,0", {3.6F, 0, 1}},
         {"box a at=0,1.4,-2 size=0.2,2.8,4\nbox b at=0,1.4,2 size=0.2,2.8,4\ngroup machine a b\nmove "
          "machine vel=2,0,0",
          {1, 0, 0}},
         {"box machine at=-1,1.4,0 size=0.2,2.8,4 vel=1,0,0\nbox other at=2,1.4,0 size=0.2,2.8,4 vel=-2,0,0",
          {0, 0, 0}}}};
    for (const auto& [script, start] : machines) {
        SCOPED_TRACE(script);
        put(start);
        run("{}", script);
        step_clear(240);
        EXPECT_EQ(take_events("waiting"), world().find("other") ? 2 : 1);
        const Pose rest = world().find("machine")->pose;
        const vec3 stands = feet();
        step_clear(30);
        EXPECT_EQ(world().find("machine")->pose, rest);
        EXPECT_TRUE(close_to(feet(), stands, 1e-4F));
        EXPECT_LT(glm::length(hero().velocity), 1e-3F);
        run("remove machine");
    }
}

TEST_F(Clearance, ABlockWaitsForItThroughACrateToo) {
    for (const float mass : {10.0F, 300.0F}) {
        SCOPED_TRACE(mass);
        run("box crate at=0,0.6,0 size=1.2,1.2,1.2 mass={}\nbox ram at=-1,1.45,0 size=0.5,2.9,4", mass);
        put({1.2F, 0, 0});
        run("move ram vel=1,0,0");
        for (int tick = 0; tick < 300 && world().find("ram")->pace == 1; ++tick) step();
        EXPECT_EQ(take_events("waiting"), 1);
        EXPECT_NEAR(feet().x, 3.7, 0.02);
        EXPECT_NEAR(position("ram").x, 3.4 - 1.2 - 0.25, 0.05);
        run("remove crate\nremove ram");
    }
}

TEST_F(Clearance, NoRandomMachineGetsIntoIt) {
    Random random = sweep_random(5);
    int waits = 0;
    const int machines = sweep_count(200);
    for (int i = 0; i < machines; ++i) {
        const vec3 start = level_part(random.point(3.6F));
        const vec3 size = random.between(vec3(0.05F), vec3(4));
        const vec3 turn = random.point(180) * (i % 3 == 0 ? 1.0F : 0.0F);
        const vec3 direction = random.direction();
        const float speed = std::pow(60.0F, random.between(0, 1));
        const vec3 spin = random.point(200) * (i % 2 == 0 ? 1.0F : 0.0F);
        const vec2 stick = vec2(random.point(1)) * (i % 5 < 2 ? 1.0F : 0.0F);
        const std::string script = fmt::format(
            "move hero at={}\ninput move={},{} jump=0\ninput jump={}\nbox machine at={} size={} rot={} "
            "vel={} spin={}",
            as_word(start), stick.x, stick.y, i % 7 == 0 ? 1 : 0,
            as_word(start + world_up - direction * 3.0F), as_word(size), as_word(turn),
            as_word(direction * speed), as_word(spin));
        SCOPED_TRACE(script);
        run("{}", script);
        step_clear(20 + static_cast<int>(300 / speed));
        if (HasFailure()) return;
        waits += take_events("waiting") > 0 ? 1 : 0;
        run("remove machine");
    }
    EXPECT_GT(waits, machines / 10);
}

TEST_F(Clearance, JumpsItsFullHeightAboveALiftAtAnySpeed) {
    run("clear\nbox floor at=0,-900,0 size=60,1,60");
    for (const vec3 motion :
         {vec3(0, -1, 0), vec3(0, -4.5F, 0), vec3(0, -6, 0), vec3(0, -25, 0), vec3(0, -90, 0), vec3(0, 3, 0),
          vec3(0, 20, 0), vec3(0, 90, 0), vec3(12, -8, 5), vec3(-30, 0, 0)}) {
        SCOPED_TRACE(as_word(motion));
        run("box lift at=0,-0.1,0 size=3,0.2,3\nmove hero at=0,0,0\ninput jump=0\nstep 10\nmove lift vel={}",
            as_word(motion));
        const auto on_lift = [&] { return feet() - position("lift") - vec3(0, 0.1F, 0); };
        step(30);
        EXPECT_TRUE(close_to(on_lift(), vec3(0), 0.003F));
        take_events("apex");
        run("input jump=1");
        float top = 0;
        for (int tick = 0; tick < 40; ++tick) {
            step();
            top = std::max(top, on_lift().y);
            ASSERT_GT(on_lift().y, -0.003F) << tick;
            if (std::abs(tick - 26) > 1) {
                ASSERT_EQ(hero().grounded, tick > 26) << tick;
            }
        }
        EXPECT_NEAR(top, 0.5, 0.005);
        EXPECT_TRUE(close_to(on_lift(), vec3(0), 0.03F));
        EXPECT_EQ(take_events("apex"), 1);
        run("remove lift");
    }
}

}  // namespace
}  // namespace diorama::test
