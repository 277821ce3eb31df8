// The camera's rig and its finding of occluders, among walls that stand across the Z axis.
#include <algorithm>

#include "support/geometry.h"
#include "techniques/camera/occlusion.h"
#include "techniques/camera/rig.h"

namespace diorama::test {
namespace {

RigQueries wall_at(float z) {
    const auto sweep = [z](const Ray& ray, float radius, float length) {
        return ray.direction.z > 0 ? std::min(length, (z - radius - ray.origin.z) / ray.direction.z) : length;
    };
    return {.boom = {sweep, [z](vec3 point, float limit) { return std::min(limit, z - point.z); }}};
}

TEST(CameraRig, ItStartsBehindTheTargetAndPullsInOnlyWhenAsked) {
    RigState state;
    const RigStep free = step_rig({}, state, {}, 0, wall_at(2));
    EXPECT_TRUE(free.cut);
    EXPECT_TRUE(close_to(free.boom.camera.pose.position, {0, 2, 3.5F}, 1e-4F));

    const RigStep pulled = step_rig({}, state, {.walls = WallResponse::pull}, 0.02F, wall_at(2));
    EXPECT_FALSE(pulled.cut);
    EXPECT_NEAR(pulled.boom.camera.pose.position.z, 2 - pulled.boom.radius, 0.02);
    EXPECT_TRUE(close_to(pulled.unshortened.pose.position, {0, 2, 3.5F}, 1e-4F));

    const auto crosses_wall = [](const Ray& ray, float length) {
        return (ray.origin.z < 1) != (ray.at(length).z < 1);
    };
    EXPECT_TRUE(is_lens_in_geometry(state, pulled.boom.camera, {}, crosses_wall));
    EXPECT_FALSE(is_lens_in_geometry(state, pulled.boom.camera, {}, [](const Ray&, float) { return false; }));
}

TEST(CameraRig, TheZoneOfHighestPriorityCountsAndThenTheSmallest) {
    std::array zones{Zone{"nook", {}, vec3(2)}, Zone{"hall", {}, vec3(20)},
                     Zone{"away", {3, 0, 3}, {10, 1, 1}}};
    EXPECT_EQ(zone_around(zones, {})->name, "nook");
    zones[2].yaw = glm::radians(-45.0F);
    zones[2].size.y = 0.5F;
    EXPECT_EQ(zone_around(zones, {})->name, "away");
    zones[1].priority = 1;
    EXPECT_EQ(zone_around(zones, {})->name, "hall");
}

TEST(Sight, EveryWallInTheWayFadesAndComesBack) {
    std::vector<float> walls{3, 1, -1};  // Their keys count from 1. The last is behind the character.
    SightQueries queries;
    queries.raycast = [&](const Ray& ray, float length, std::span<const Occluder> ignored) {
        for (OccluderKey key = 1; key <= walls.size(); ++key) {
            const float distance = (walls[key - 1] - ray.origin.z) / ray.direction.z;
            if (distance < length && std::ranges::count(ignored, key, &Occluder::key) == 0)
                return SightLine{ray.origin, ray.at(distance), key, 10};
        }
        return SightLine{ray.origin, ray.at(length)};
    };
    const OcclusionSettings settings{.strategy = OcclusionStrategy::fade, .fade_alpha = 0.25F};
    const SightInput input{{0, 1, 5}, {{0, 0.3F, 0}, {0, 1.4F, 0}, 0.3F}, {0, 0.85F, 0}};
    const Camera camera{{input.eye}};
    SightState state;
    EXPECT_EQ(step_sight(settings, state, input, 1, queries), 1);
    EXPECT_EQ(faded_opacity(settings, state.occlusion, 1), 0.25F);
    EXPECT_EQ(faded_opacity(settings, state.occlusion, 2), 0.25F);
    EXPECT_EQ(faded_opacity(settings, state.occlusion, 3), 1);
    EXPECT_NEAR(fraction_in_sight(settings, state, camera, camera), 0.75, 1e-5);

    walls.clear();
    EXPECT_EQ(step_sight(settings, state, input, 1, queries), 0);
    EXPECT_TRUE(state.occlusion.fades.empty());
    EXPECT_EQ(fraction_in_sight(settings, state, camera, camera), 1);
}

}  // namespace
}  // namespace diorama::test
