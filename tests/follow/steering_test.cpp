#include "techniques/character/steering.h"

#include "follow/playground.h"

namespace diorama::test {
namespace {

constexpr vec2 steered_picture{1280, 720};

vec2 pixel_showing(const Camera& camera, vec3 point) {
    const vec4 clip = view_projection(camera) * vec4(point, 1);
    return (vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * steered_picture;
}

TEST(Steering, ThePointerLeadsToThePlaceUnderIt) {
    Playground ground;
    ground.add_ground();
    for (const auto* preset : {"indoor", "shoulder", "overhead"}) {
        for (const vec3 way : {vec3(0, 0, -3), vec3(1, 0, 0), vec3(-1, 0, -2), vec3(0.3F, 0, 0.4F)}) {
            ground.run("preset {}\nmove hero at=5,0,1 rot=25,0,0", preset);
            const Camera camera = ground.camera().now;
            const vec2 stick = stick_toward_pointer(
                camera, ground.feet(), pixel_showing(camera, ground.feet() + way), steered_picture, 10);
            ground.run("input move={},{}\nstep", stick.x, stick.y);
            EXPECT_TRUE(close_to(glm::normalize(ground.hero().velocity), glm::normalize(way), 0.01F))
                << preset;
            ground.run("input move=0,0");
        }
    }
}

TEST(Steering, ThePointerHasADeadZoneAndWorksAboveTheHorizon) {
    const Camera camera{{{0, 2, 3.5F}, looking_along({0, -0.5F, -3.5F})}};
    const auto stick = [&](vec2 pixel) {
        return stick_toward_pointer(camera, vec3(0), pixel, steered_picture, 10);
    };
    const vec2 feet = pixel_showing(camera, vec3(0));
    EXPECT_EQ(stick(feet + vec2(7, -7)), vec2(0));
    EXPECT_NEAR(stick(feet + vec2(11, 0)).x, 1, 1e-3);
    EXPECT_NEAR(stick({640, 0}).y, 1, 1e-3);
}

TEST(Steering, AStickRisesFromItsDeadZoneWithoutAJump) {
    EXPECT_EQ(without_dead_zone({0.1F, -0.15F}, 0.2F), vec2(0));
    EXPECT_NEAR(without_dead_zone({0.21F, 0}, 0.2F).x, 0.0125, 1e-5);
    EXPECT_NEAR(glm::length(without_dead_zone({1, 1}, 0.2F)), 1, 1e-5);
}

TEST(Steering, ALookBetweenTwoTicksShowsWholeInTheNextPicture) {
    for (const bool first_person : {false, true}) {
        Playground ground;
        ground.add_ground();
        ground.play_portals(first_person);
        ground.run("input move=0,1\nstep 30\nlook by=20,0");
        for (const float blend : {0.0F, 0.5F, 1.0F})
            EXPECT_NEAR(glm::degrees(yaw_of(ground.simulation.stage().camera_at(blend).pose.forward())), 20,
                        0.01)
                << blend;
    }
}

}  // namespace
}  // namespace diorama::test
