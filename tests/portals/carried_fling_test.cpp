// A carried body goes through with the character, between any two surfaces and at any speed.
#include "portals/portal_sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

class CarriedFling : public testing::Test, public PortalSandbox {
protected:
    /// Through any gate between them.
    float distance_to_cube() const {
        const vec3 center = simulation.hero().center();
        const vec3 cube = world().find("cube")->pose.position;
        float nearest = glm::distance(center, cube);
        for (const Gate& gate : world().gates())
            nearest = std::min(nearest, glm::distance(gate.map.point(center), cube));
        return nearest;
    }
    bool holds_cube() { return state("cube")["carried"].get<bool>(); }
};

TEST_F(CarriedFling, FromALedgeThroughTheFloorAndOutOfAWall) {
    build_room({10, 10, 24});
    run("box ledge at=-3,3,10 size=4,6,4\nbox cube at=-3,6.3,9 size=0.5,0.5,0.5 mass=10\nset portal.width "
        "1.6");
    open("blue", {-3, 3, 6.8F}, {0, -1, 0}, "up=0,0,-1");
    open("orange", {2, 8, 8}, {0, 0, 1});
    run("move hero at=-3,6,11 rot=0,0,0\ncarry cube\nmove hero at=-3,6,8.3\ninput move=0,1\nstep 24\ninput "
        "move=0,0");
    tick(200);
    EXPECT_EQ(teleports("hero"), 1);
    EXPECT_EQ(teleports("cube"), 1);
    EXPECT_TRUE(holds_cube());
    EXPECT_LT(distance_to_cube(), 1.2F);
}

TEST_F(CarriedFling, BetweenAnySurfacesAtAnySpeed) {
    constexpr std::array<vec3, 4> sides{{{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {1, 0, 0}}};
    build_room({20, 12, 20});
    run("box ramp at=-7,2,7 size=5,0.2,5 rot=0,40,0");
    Random random = sweep_random(6);
    const int flings = sweep_count(250);
    int crossed = 0;
    for (int i = 0; i < flings; ++i) {
        run("portal close\nmode follow {}\nset portal.max_speed {}", i % 3 == 0 ? "on" : "off",
            i % 7 == 0 ? 200 : 50);
        const Json entry =
            i % 5 == 4 ? open("blue", {-7, 6, 7}, sides[0]) : open("blue", {0, 6, 0}, sides[i % 5]);
        open("orange", {4, 3, -4}, sides[i / 5 % 4]);
        const float speed = random.between(8, i % 7 == 0 ? 200 : 50);
        const vec3 across(vec2(random.point(0.15F)), 0);
        const vec3 slant(vec2(random.point(0.15F)), 1);
        const vec3 look = random.point(1) * vec3(180, 60, 0);
        const float size = random.between(0.1F, 0.7F);
        const float flight = random.between(1.5F, 4) / speed;
        const vec3 way = glm::normalize(frame_of(entry).direction(slant)) * -speed;
        const vec3 start = frame_of(entry).point(across) - way * flight - world_up * 0.875F;
        const vec3 launch = way + world_up * (10 * flight);
        const std::string script = fmt::format(
            "move hero at={0} rot={1} vel={2}\nbox cube at=8,1,8 size={3},{3},{3} mass=5\ncarry cube",
            as_word(start), as_word(look), as_word(launch), size);
        SCOPED_TRACE(fmt::format("fling {}: {}", i, script));
        const int before = teleports("hero");
        run("{}", script);
        for (int step = 0; step < 100; ++step) {
            tick();
            const float tick_travel = speed * tick_seconds;
            ASSERT_LT(distance_to_cube(), 2.5F + tick_travel) << step;
            const vec3 cube = world().find("cube")->pose.position;
            ASSERT_TRUE(Aabb({{-10, 0, -10}, {10, 12, 10}}).grown(0.001F).contains(cube))
                << step << " " << as_word(cube);
        }
        crossed += teleports("hero") > before ? 1 : 0;
        ASSERT_TRUE(holds_cube());
        // It may be held through an opening, ahead or behind.
        const bool straddled =
            glm::distance(position("cube"), simulation.hero().center()) > distance_to_cube();
        ASSERT_TRUE(straddled || (teleports("cube") + teleports("hero") - before) % 2 == 0);
        run("remove cube");
    }
    EXPECT_GT(crossed, flings * 9 / 10);
}

TEST_F(CarriedFling, ThroughAnEndlessFall) {
    build_room({8, 2.4F, 8});
    open("blue", {0, 1, 0}, {0, -1, 0}, "up=0,0,-1");
    open("orange", {0, 1, 0}, {0, 1, 0}, "up=0,0,-1");
    run("move hero at=0,0.3,0 rot=90,0,0\nbox cube at=2,1,2 size=0.4,0.4,0.4 mass=5\ncarry cube");
    tick(900);
    EXPECT_TRUE(holds_cube());
    EXPECT_GT(teleports("hero"), 250);
    EXPECT_NEAR(teleports("cube"), teleports("hero"), 1);
    EXPECT_LT(distance_to_cube(), 1);
}

}  // namespace
}  // namespace diorama::test
