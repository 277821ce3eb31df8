#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class Physics : public testing::Test, public Sandbox {
protected:
    void load_mesh(const RoomMesh& mesh) {
        const ScratchFolder folder;
        run("load {} unit=m up=y", as_word(folder.write("room.obj", mesh.obj_text()).string()));
    }

    void expect_all_inside(const Aabb& room, float tolerance) const {
        for (const Object* object : world().objects()) {
            if (!object->body) continue;
            const Aabb bounds = object->own_bounds();
            ASSERT_TRUE(room.grown(tolerance).contains(bounds.min) &&
                        room.grown(tolerance).contains(bounds.max))
                << object->name << " at " << as_word(object->pose.position);
        }
    }
};

TEST_F(Physics, TwoHundredStackedBoxesStayInARoomOfSingleTriangles) {
    load_mesh(exported(box_room({1.3F, 3, 1.3F}), {.winding = Winding::mixed}));
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const vec3 at =
            vec3(i % 5 - 2, i / 25, i / 5 % 5 - 2) * vec3(0.25F, 0.35F, 0.25F) + vec3(0, 0.15F, 0);
        const vec3 turn = random.point(6);
        const vec3 drift = random.point(2);
        run("box b{} at={} size=0.2,0.2,0.2 mass=1 rot={} vel={}", i, as_word(at), as_word(turn),
            as_word(drift));
    }
    run("step 240");
    expect_all_inside({{-0.65F, 0, -0.65F}, {0.65F, 3, 0.65F}}, 0.005F);
    EXPECT_TRUE(run("events")["events"].empty());
}

TEST_F(Physics, FastBodiesStayInside) {
    load_mesh(box_room({4, 3, 4}));
    Random random(2);
    for (int i = 0; i < 60; ++i) {
        const vec3 direction = random.direction();
        run("{} at={} mass=1 vel={}",
            fmt::format(fmt::runtime(i % 2 == 0 ? "box b{} size=0.2,0.02,0.3" : "sphere b{} radius=0.03"), i),
            as_word((vec3(glm::ivec3(i % 8, 3, i / 8)) - vec3(3.5F, 0, 3.5F)) * 0.45F),
            as_word(direction * random.between(20, 500)));
    }
    run("step 180");
    expect_all_inside({{-2, 0, -2}, {2, 3, 2}}, 0.03F);
}

TEST_F(Physics, AFallFollowsTheParabolaWithNoDamping) {
    run("sphere ball at=0,0,0 radius=0.1 mass=1 vel=3,0,0 spin=0,45,0\nstep 60");
    EXPECT_TRUE(close_to(velocity("ball"), {3, -9.81F, 0}, 1e-3F));
    EXPECT_TRUE(close_to(position("ball"), {3, -9.81F / 2, 0}, 0.025F));
    EXPECT_TRUE(close_to(vec3_of(state("ball")["spin"]), {0, 45, 0}, 1e-2F));
}

TEST_F(Physics, ABallBouncesToTheSquareOfItsRestitution) {
    load_mesh(box_room());
    run("sphere ball at=0,2.1,0 radius=0.1 mass=1 bounce=0.8\nstep 45");
    while (velocity("ball").y > 0) session.tick();
    EXPECT_NEAR((position("ball").y - 0.1F) / 2, 0.64F, 0.02F);
}

TEST_F(Physics, ABoxSlidesStraightOverSeamsAsFarAsFrictionAllows) {
    load_mesh(scanned(box_room({8, 3, 8}), {.edge = 0.3F, .noise = 0, .holes = 0}));
    for (const float heading : {0.0F, 0.4F, 0.785F}) {
        const vec3 way(std::cos(heading), 0, std::sin(heading));
        run("box puck at=0,0.1,0 size=0.4,0.2,0.4 mass=1 vel={}", as_word(way * 5.0F));
        for (int step = 0; step < 70; ++step) {
            session.tick();
            ASSERT_NEAR(position("puck").y, 0.1F, 1e-3F);
        }
        EXPECT_TRUE(close_to(position("puck"), way * (25 / (2 * 0.6F * 9.81F)) + vec3(0, 0.1F, 0), 0.03F))
            << heading;
        run("remove puck");
    }
}

TEST_F(Physics, ABoxHoldsOnASlopeUntilItIsTooSteep) {
    for (const int degrees : {28, 34}) {  // The angle of friction is 31°.
        const vec3 start = yaw_pitch_roll(0.7F, glm::radians(static_cast<float>(degrees))) * vec3(0, 0.2F, 0);
        run("clear\nbox slope at=0,0,0 size=9,0.2,9 rot={0},{1},0\nbox crate at={2} size=0.6,0.2,0.6 mass=1 "
            "rot={0},{1},0\nstep 120",
            glm::degrees(0.7F), degrees, as_word(start));
        EXPECT_EQ(glm::distance(position("crate"), start) < 0.005F, degrees < 31) << degrees;
    }
}

TEST_F(Physics, ATowerStandsAndWakesWhenItsFloorGoes) {
    run("box floor at=0,-0.5,0 size=4,1,4");
    for (int i = 0; i < 8; ++i)
        run("box b{} at=0,{},0 size=0.3,0.3,0.3 mass=1 rot={},0,0", i, 0.15 + 0.3 * i, 7 * i * i);
    run("step 400");
    EXPECT_TRUE(close_to(position("b7"), {0, 2.25F, 0}, 0.005F));
    EXPECT_EQ(velocity("b7"), vec3(0));
    run("remove floor\nstep 30");
    EXPECT_LT(velocity("b7").y, -4);
}

TEST_F(Physics, WhatFallsFarBelowComesBack) {
    run("box floor at=0,-0.5,0 size=2,1,2\nsphere ball at=0.5,0.1,0 radius=0.1 mass=1 vel=3,0,0\nstep 400");
    EXPECT_TRUE(close_to(position("ball"), {0.5F, 0.1F, 0}, 0.01F));
    EXPECT_EQ(run("events")["events"][0]["type"], "returned");
}

TEST_F(Physics, APartThatIsNotSolidLetsThingsThrough) {
    build_room({4, 3, 4});
    run("flag east solid off\nsphere ball at=0,1,0 radius=0.1 mass=1 vel=20,0,0\nstep 12");
    EXPECT_GT(position("ball").x, 3.9F);
}

TEST_F(Physics, ResetRepeatsBitForBit) {
    load(source_folder() / "assets/apartment/apartment.json");
    const auto play = [&] {
        return run("reset\nmove crate_1 vel=3,4,1\nmove ball_1 vel=-6,2,0\nstep 120\nhash");
    };
    const Json first = play();
    EXPECT_EQ(play(), first);
    EXPECT_NE(run("step\nhash"), first);
}

TEST_F(Physics, TheApartmentsPropsStartAtRest) {
    load(source_folder() / "assets/apartment/apartment.json");
    std::map<std::string, vec3> starts;
    for (const Object* object : world().objects()) starts[object->name] = object->pose.position;
    run("step 180");
    for (const auto& [name, start] : starts) EXPECT_TRUE(close_to(position(name), start, 0.01F)) << name;
}

}  // namespace
}  // namespace diorama::test
