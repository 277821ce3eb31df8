#include "core/orbit_camera.h"

#include "support/geometry.h"

namespace diorama::test {
namespace {

vec2 on_screen(const OrbitCamera& view, const Lens& lens, vec3 point) {
    const vec3 local = view.pose().local_point(point);
    return vec2(local) / lens.half_size_at(-local.z);
}

TEST(OrbitCamera, OrbitAndZoomKeepThePivotAndNeverTurnOver) {
    OrbitCamera view{{1, 2, 3}, 0.4F, -0.3F, 5};
    const vec3 pivot = view.pivot();
    for (int i = 0; i < 40; ++i) {
        view.orbit(0.7F, -0.2F);
        view.zoom(i < 20 ? 0.5F : 1.2F);
        EXPECT_LT(glm::distance(view.pivot(), pivot), 1e-4);
        EXPECT_GT(view.pose().up().y, 0);
        EXPECT_GE(view.distance, 0.2F);
    }
}

TEST(OrbitCamera, PanKeepsThePivotUnderThePointer) {
    const Lens lens{.fov_degrees = 45, .aspect = 1.6F};
    OrbitCamera view{{1, 2, 3}, 2, -0.8F, 7};
    const vec3 held = view.pivot();
    view.pan({0.3F, -0.5F}, lens);
    EXPECT_LT(glm::distance(on_screen(view, lens, held), vec2(0.3F, -0.5F)), 1e-5);
}

TEST(OrbitCamera, TakesOverFromALookStraightDown) {
    const Pose down{{0, 5, 0}, yaw_pitch_roll(1.1F, glm::radians(-90.0F))};
    const Pose taken = OrbitCamera::from(down, 5).pose();
    EXPECT_LT(glm::distance(taken.forward(), down.forward()), 1e-3);
    EXPECT_LT(glm::distance(taken.up(), down.up()), 1e-3);
}

TEST(OrbitCamera, FramingShowsEveryCornerAndOneAtTheEdge) {
    Random random(7);
    for (int i = 0; i < 200; ++i) {
        const Obb box{
            {{random.between(-9, 9), 0, random.between(-9, 9)}, yaw_pitch_roll(random.between(-3, 3))},
            {random.between(1, 20), random.between(1, 5), random.between(1, 20)}};
        const Lens lens{.fov_degrees = random.between(20, 90), .aspect = random.between(0.5F, 2.5F)};
        const float yaw = random.between(-3, 3);
        const OrbitCamera view = framing(box, lens, yaw, random.between(-1.5F, 0));
        float farthest = 0;
        for (const vec3 corner : box.corners()) {
            const vec2 at = glm::abs(on_screen(view, lens, corner));
            farthest = std::max({farthest, at.x, at.y});
        }
        EXPECT_NEAR(farthest, 1, 1e-3);
    }
}

}  // namespace
}  // namespace diorama::test
