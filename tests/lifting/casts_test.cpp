// The character and the camera on casts alone, against the same on triangles.
#include <algorithm>

#include "lifting/engines.h"
#include "support/geometry.h"
#include "techniques/camera/third_person.h"
#include "techniques/character/cast_controller.h"
#include "techniques/portal/space_casts.h"

namespace diorama::test {
namespace {

constexpr float tick = 1.0F / 60;

Obb block(vec3 low, vec3 high) {
    return Obb::of({low, high});
}

const Obb level_ground = block({-20, -1, -20}, {20, 0, 20});

/// It leaves the ground at `z`, and rises toward -Z.
Obb ramp(float degrees, float z, float x = 0) {
    const Pose foot{{x, 0, z}, yaw_pitch_roll(0, glm::radians(degrees))};
    return foot * block({-1, -0.2F, -3}, {1, 0, 0.5F});
}

Boxes with_stairs(Boxes boxes, float rise, float tread, float x = 0) {
    for (int i = 0; i < 6; ++i) {
        const auto step = static_cast<float>(i);
        boxes.push_back(block({x - 1, 0, -6}, {x + 1, rise * (step + 1), -1 - tread * step}));
    }
    return boxes;
}

class BoxColliders final : public Colliders {
public:
    explicit BoxColliders(Boxes boxes) : boxes_(std::move(boxes)) {}

    void find(const Aabb& box, bool, std::vector<Collider>& out) const override {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            if (boxes_[i].bounds().grown(0.001F).overlaps(box)) out.push_back({id_of(box_key(i))});
        }
    }
    void triangles_in(ObjectId id, const Aabb&, std::vector<Triangle>& out) const override {
        for (const Triangle& triangle : triangles_of(boxes_[id.slot])) out.push_back(triangle);
    }

private:
    Boxes boxes_;
};

/// The controller's own queries, answered with every triangle.
struct OnTriangles {
    explicit OnTriangles(const Boxes& boxes) {
        for (const Obb& box : boxes) {
            for (const Triangle& triangle : triangles_of(box)) triangles.push_back(triangle);
        }
        queries.obstacles = [this](const Capsule&, float, float) { return Obstacles{triangles}; };
    }

    std::vector<Triangle> triangles;
    ControllerQueries queries;
};

/// Passes the three queries on, and counts them.
struct Counted : Casts {
    explicit Counted(const Casts& casts) : inner(casts) {}

    std::optional<CastHit> raycast(const Ray& ray, float length, const CastFilter& filter) const override {
        ++count;
        return inner.raycast(ray, length, filter);
    }
    std::optional<CastHit> capsule_cast(const Capsule& shape, vec3 direction, float length,
                                        const CastFilter& filter) const override {
        ++count;
        return inner.capsule_cast(shape, direction, length, filter);
    }
    void overlap(const Capsule& shape, const CastFilter& filter,
                 std::vector<Penetration>& out) const override {
        ++count;
        inner.overlap(shape, filter, out);
    }

    const Casts& inner;
    mutable int count = 0;
};

struct Course {
    const char* name;
    Boxes boxes;
    vec2 move{0, 1};
    vec3 start{0};
    int jump_at = -1;
};

std::vector<Course> courses() {
    const Obb wall = block({-9, 0, -3}, {9, 3, -2});
    const Obb side = block({0.6F, 0, -9}, {2, 4, 9});
    const auto turned = [](float degrees, const Obb& box) {
        return Pose{{0, 0, -3}, yaw_pitch_roll(glm::radians(degrees))} * box;
    };
    const Obb ledge = block({-2, 0, -9}, {2, 0.45F, -1.5F});
    return {
        {"wall", {level_ground, wall}},
        {"along a wall", {level_ground, wall}, {0.6F, 0.8F}},
        {"corner", {level_ground, wall, side}, {0.6F, 0.8F}},
        {"sharp corner",
         {level_ground, turned(15, block({0, 0, -1}, {1, 3, 5})), turned(-15, block({-1, 0, -1}, {0, 3, 5}))},
         {0.1F, 1}},
        {"stairs", with_stairs({level_ground}, 0.18F, 0.28F)},
        {"steep stairs", with_stairs({level_ground}, 0.28F, 0.2F)},
        {"stairs by a wall", with_stairs({level_ground, side}, 0.18F, 0.28F), {0.3F, 0.95F}},
        {"down stairs", with_stairs({level_ground}, 0.18F, 0.28F), {0, -1}, {0, 1.08F, -3}},
        {"slope", {level_ground, ramp(35, -1)}},
        {"slope by a wall", {level_ground, ramp(35, -1), side}, {0.3F, 0.95F}},
        {"steep slope", {level_ground, ramp(60, -1)}},
        {"too high a step", {level_ground, ledge}},
        {"jump onto a ledge", {level_ground, ledge}, {0, 1}, vec3(0), 28},
        {"off a ledge", {level_ground, ledge}, {0, -1}, {0, 0.45F, -3}},
        {"jump under a ceiling", {level_ground, block({-9, 1.9F, -9}, {9, 3, 9})}, {0, 1}, vec3(0), 20},
        {"too low a lintel", {level_ground, block({-9, 1.6F, -3}, {9, 3, -2})}}};
}

/// A closed room with all of those in it.
Boxes obstacle_room() {
    return with_stairs(
        {level_ground, block({-5, 0, -7}, {5, 5, -6}), block({-5, 0, 2}, {5, 5, 3}),
         block({-5, 0, -7}, {-4, 5, 3}), block({4, 0, -7}, {5, 5, 3}), ramp(30, -1, -3), ramp(60, -3, 0),
         block({-1, 0, -1}, {0, 0.45F, 0}), block({-4, 1.9F, 0}, {-2, 2.2F, 2}),
         Pose{{2, 0, 1.5F}, yaw_pitch_roll(0.4F)} * block({-1.5F, 0, 0}, {1.5F, 3, 0.05F})},
        0.18F, 0.28F, 3);
}

class CharacterOnCasts : public testing::TestWithParam<Engine> {
protected:
    ControllerSettings settings;
};

TEST_P(CharacterOnCasts, WalksEachCourseAsOnTriangles) {
    for (const Course& course : courses()) {
        const auto casts = make_casts(GetParam(), course.boxes);
        const OnTriangles exact(course.boxes);
        ControllerState expected;
        ControllerState state;
        teleport_controller(settings, expected, {}, {.feet = course.start}, exact.queries);
        teleport_controller(settings, state, {}, {.feet = course.start}, *casts);
        float furthest = 0;
        int other_footing = 0;
        for (int i = 0; i < 100; ++i) {
            const ControllerInput input{.move = course.move, .jump = i == course.jump_at};
            step_controller(settings, expected, input, tick, exact.queries);
            step_controller(settings, state, input, tick, *casts);
            furthest = std::max(furthest, glm::distance(state.character.feet, expected.character.feet));
            other_footing += state.character.grounded != expected.character.grounded;
        }
        EXPECT_LT(furthest, 0.01F) << course.name;
        EXPECT_EQ(other_footing, 0) << course.name;
    }
}

TEST_P(CharacterOnCasts, RandomWalksNeverEnterASolid) {
    constexpr int ticks = 2400;
    const Boxes boxes = obstacle_room();
    const auto casts = make_casts(GetParam(), boxes);
    const Counted counted(*casts);
    const OnTriangles exact(boxes);
    Random random(1);
    ControllerState state;
    teleport_controller(settings, state, {}, {.feet = vec3(1, 0, 0)}, *casts);
    ControllerInput input;
    int other_steps = 0;
    float highest = 0;
    for (int i = 0; i < ticks; ++i) {
        if (i % 40 == 0) {
            const float heading = random.between(0, glm::two_pi<float>());
            input.move = {std::sin(heading), std::cos(heading)};
            input.run = random.between(0, 1) < 0.5F;
        }
        input.jump = random.between(0, 1) < 0.01F;
        ControllerState expected = state;
        step_controller(settings, expected, input, tick, exact.queries);
        step_controller(settings, state, input, tick, counted);
        const vec3 feet = state.character.feet;
        ASSERT_GT(gap_to(boxes, settings.character.shape.at(feet)), -0.002) << i;
        ASSERT_TRUE((Aabb{{-4, -0.01F, -6}, {4, 5, 2}}.contains(feet))) << i;
        other_steps += glm::distance(feet, expected.character.feet) > 0.001F;
        highest = std::max(highest, feet.y);
    }
    EXPECT_LT(other_steps, ticks / 100);
    EXPECT_LT(counted.count, 20 * ticks);
    EXPECT_GT(highest, 1) << "it never climbed";
}

INSTANTIATE_TEST_SUITE_P(Engines, CharacterOnCasts,
                         testing::Values(Engine::exact, Engine::one_contact, Engine::bullet_boxes,
                                         Engine::bullet_mesh));

/// The second box is a crate or a platform, which stays where it is.
struct WithMover final : Counted {
    using Counted::Counted;

    ObjectInfo info(ObjectKey key) const override { return key == box_key(1) ? mover : ObjectInfo(); }
    vec3 velocity_at(ObjectKey key, vec3 point) const override {
        return key == box_key(1) ? velocity + glm::cross(spin, point) : vec3(0);
    }
    void push(ObjectKey key, vec3 impulse, vec3) const override {
        EXPECT_EQ(key, box_key(1));
        pushed += impulse;
    }

    ObjectInfo mover;
    vec3 velocity{0};
    vec3 spin{0};
    mutable vec3 pushed{0};
};

ControllerState after_walking(const Casts& casts, vec3 start, vec2 move, int ticks) {
    ControllerState state;
    teleport_controller({}, state, {}, {.feet = start}, casts);
    for (int i = 0; i < ticks; ++i) step_controller({}, state, {.move = move}, tick, casts);
    return state;
}

TEST(CastController, PushesOnlyWhatIsLightEnough) {
    const auto level = make_casts(Engine::exact, {level_ground, block({-1, 0, -2}, {1, 1, -1})});
    for (const float mass : {10.0F, 500.0F}) {
        WithMover casts(*level);
        casts.mover = {.loose = true, .mass = mass, .center = {0, 0.5F, -1.5F}};
        EXPECT_NEAR(after_walking(casts, vec3(0), {0, 1}, 60).character.feet.z, -0.7, 0.003);
        EXPECT_EQ(casts.pushed.z < -1, mass < 80);
    }
}

TEST(CastController, APlatformCarriesAndTurnsItButNotThroughAWall) {
    const auto level = make_casts(
        Engine::exact, {level_ground, block({-3, 0, -3}, {3, 0.2F, 3}), block({1, 0, -3}, {1.1F, 3, 3})});
    WithMover casts(*level);
    casts.velocity = {1, 0, 0};
    EXPECT_TRUE(close_to(after_walking(casts, {0, 0.2F, 0}, {}, 30).character.feet, {0.5F, 0.2F, 0}, 0.003F));
    EXPECT_TRUE(close_to(after_walking(casts, {0, 0.2F, 0}, {}, 90).character.feet, {0.7F, 0.2F, 0}, 0.003F));
    casts.velocity = vec3(0);
    casts.spin = world_up;
    EXPECT_NEAR(after_walking(casts, {0, 0.2F, 0}, {}, 60).character.yaw, 1, 1e-3);
}

TEST(CastController, ATeleportIntoASolidEndsBesideIt) {
    const Boxes boxes{level_ground, block({-1, 0, -5}, {5, 4, 5})};
    const ControllerState state = after_walking(*make_casts(Engine::exact, boxes), vec3(0), {}, 0);
    EXPECT_TRUE(close_to(state.character.feet, {-1.3F, 0, 0}, 0.05F));
}

TEST(CastController, CastsThatPassPortalsTakeItThroughOneInASolidWall) {
    const BoxColliders level({level_ground, block({-5, 0, -4}, {5, 3, -2}), block({10, 0, -5}, {12, 3, 5})});
    const GateRemedies remedies;
    Space space(remedies);
    const vec2 half_size(0.6F, 1.05F);
    const PortalId entry = space.add_portal({{{0, 1.05F, -2}}, half_size});
    space.link(entry, space.add_portal({{{10, 1.05F, 0}, yaw_pitch_roll(-glm::half_pi<float>())}, half_size}),
               level);
    const float walked =
        -after_walking(*make_casts(Engine::exact, {level_ground}), vec3(0), {0, 1}, 120).character.feet.z;
    EXPECT_TRUE(close_to(after_walking(SpaceCasts(space, level), vec3(0), {0, 1}, 120).character.feet,
                         {12 - walked, 0, 0}, 0.003F));
}

TEST(ThirdPerson, MovesAlikeOnAnEnginesCastsAndOnTriangles) {
    const Boxes boxes = obstacle_room();
    const BoxColliders level(boxes);
    const GateRemedies remedies;
    const Space space(remedies);
    const SpaceCasts triangles(space, level);
    const auto casts = make_casts(Engine::exact, boxes);
    for (const auto strategy : {OcclusionStrategy::automatic, OcclusionStrategy::pull}) {
        const CameraSettings settings{.occlusion = {.strategy = strategy}};
        const Counted counted(*casts);
        ControllerState hero = after_walking(*casts, {1, 0, 0}, {}, 0);
        CameraState expected;
        CameraState state;
        float shortest = 10;
        for (int i = 0; i < 100; ++i) {
            step_controller({}, hero, {.move = {0, 1}, .look = {2, 0}}, tick, *casts);
            ControllerState twin = hero;
            step_camera(settings, expected, {}, twin, {}, tick, triangles);
            step_camera(settings, state, {}, hero, {}, tick, counted);
            ASSERT_TRUE(close_to(state.camera().pose.position, expected.camera().pose.position, 0.005F)) << i;
            shortest = std::min(shortest, state.shot.boom.length);
        }
        EXPECT_LT(counted.count, 100 * 80);
        EXPECT_LT(shortest, 2.5F);
        EXPECT_NEAR(std::abs(hero.view_yaw), 3, 0.15) << "steering turns with the orbit";
    }
}

TEST(ThirdPerson, FadesAPropAndCutsAWall) {
    const auto casts = make_casts(Engine::exact, {level_ground, block({-0.2F, 0, 0.4F}, {0.2F, 2, 0.5F}),
                                                  block({-9, 0, 0.6F}, {9, 3, 0.7F})});
    CameraState state;
    for (int i = 0; i < 30; ++i) step_camera({}, state, {}, {}, tick, *casts);
    EXPECT_EQ(state.opacity(box_key(0)), 1);
    EXPECT_EQ(state.opacity(box_key(1)), 0.5F);
    EXPECT_EQ(state.opacity(box_key(2)), 1);
    EXPECT_EQ(state.hole_strength(box_key(2)), 1);
    const CameraCuts cuts = camera_cuts(state);
    ASSERT_TRUE(cuts.hole);
    EXPECT_TRUE(close_to(cuts.hole->center, {0, 0.875F, 0}, 1e-4F));
    ASSERT_EQ(cuts.fourth_walls.size(), 1U);
    EXPECT_TRUE(lies_before(cuts.fourth_walls[0].wall, state.camera().pose.position, {0.3F, 1.5F, 0.7F}));
}

TEST(ThirdPerson, AZoneBringsItsOwnSettings) {
    const auto casts = make_casts(Engine::exact, {level_ground});
    const CameraZone zone{{.center = {10, 1, 0}, .size = vec3(4)},
                          {.rig = {.framing = {.distance = 2, .fov_degrees = 40}}}};
    for (const auto& [x, distance, fov] : {std::array{0.0F, 3.5F, 60.0F}, {10.0F, 2.0F, 40.0F}}) {
        CameraState state;
        step_camera({}, state, {{.feet = {x, 0, 0}}}, {.zones = {&zone, 1}}, tick, *casts);
        EXPECT_TRUE(close_to(state.camera().pose.position, {x, 2, distance}, 1e-3F));
        EXPECT_EQ(state.camera().lens.fov_degrees, fov);
    }
}

TEST(ThirdPerson, WorksOutTheClimbAndTheTurnOfAGamesOwnCharacter) {
    const auto casts = make_casts(Engine::exact, {level_ground});
    CameraState state;
    for (int i = 0; i <= 15; ++i) {
        const float seconds = static_cast<float>(i) / 15;
        step_camera({}, state, {{.feet = world_up * seconds, .yaw = seconds}}, {}, 1.0F / 15, *casts);
    }
    // A follower at rate k trails a steady speed v by (1 - exp(-k t)) v / k.
    const float yaw = 1 - (1 - std::exp(-3.0F)) / 3;
    EXPECT_TRUE(close_to(state.camera().pose.position,
                         {3.5F * std::sin(yaw), 3 - (1 - std::exp(-2.0F)) / 2, 3.5F * std::cos(yaw)}, 1e-3F));
}

TEST(ThirdPerson, TheBoomAloneTakesTheFramingsFieldOfView) {
    const FollowShot shot = follow_shot(follow_from_behind({.fov_degrees = 35}, {}), {});
    BoomState state;
    EXPECT_EQ(step_boom({}, state, {.shot = shot}, {}, {}, tick).camera.lens.fov_degrees, 35);
}

}  // namespace
}  // namespace diorama::test
