// The character controller in a world of a few boxes.
#include "techniques/character/controller.h"

#include <utility>

#include "support/geometry.h"

namespace diorama::test {
namespace {

constexpr float frame_seconds = 1.0F / 50;

class BoxLevel : public testing::Test {
protected:
    struct Solid {
        Obb box;
        vec3 velocity{0};  ///< Of a platform.
        float mass = 0;
        float pace = 1;
    };

    BoxLevel() {
        add({0, -0.5F, 0}, {50, 0.5F, 50});
        queries.obstacles = [this](const Capsule&, float, float fraction) {
            triangles_.clear();
            for (const Solid& solid : solids) {
                const Pose moved{solid.velocity * (std::min(fraction, solid.pace) * frame_seconds)};
                for (const Triangle& triangle : triangles_of(moved * solid.box))
                    triangles_.push_back(triangle);
            }
            return Obstacles{triangles_, [this](std::size_t triangle, vec3) {
                                 const Solid& solid = solids[triangle / 12];
                                 const vec3 velocity = solid.pace < 1 ? vec3(0) : solid.velocity;
                                 return Obstacle{velocity, 0, solid.mass > 0, velocity != vec3(0)};
                             }};
        };
        queries.owner = [this](std::size_t triangle) {
            const Solid& solid = solids[triangle / 12];
            const BodyKey key = 1 + triangle / 12;
            return TriangleOwner{key, solid.velocity != vec3(0) ? key : 0, solid.mass > 0 ? key : 0,
                                 solid.mass, solid.box.pose.position};
        };
        teleport_controller(settings, state, {}, {.feet = vec3(0)}, queries);
    }

    Solid& add(vec3 center, vec3 half_size) { return solids.emplace_back(Solid{{{center}, half_size}}); }
    vec3 feet() const { return state.character.feet; }

    /// Gives the types of the events.
    std::vector<ControllerEvent::Type> run(const ControllerInput& input, int frames) {
        std::vector<ControllerEvent::Type> types;
        for (int i = 0; i < frames; ++i) {
            for (const ControllerEvent& event :
                 step_controller(settings, state, input, frame_seconds, queries))
                types.push_back(event.type);
            for (Solid& solid : solids)
                solid.box.pose.position += solid.velocity * (std::exchange(solid.pace, 1.0F) * frame_seconds);
        }
        return types;
    }

    ControllerSettings settings;
    ControllerState state;
    ControllerQueries queries;
    std::vector<Solid> solids;

private:
    std::vector<Triangle> triangles_;
};

TEST_F(BoxLevel, AJumpIsReportedInOrderAndACopyOfTheStateRepeatsIt) {
    using enum ControllerEvent::Type;
    EXPECT_EQ(run({.move = {0, 1}, .jump = true}, 1), std::vector{jumped});
    const ControllerState saved = state;
    EXPECT_EQ(run({.move = {1, 0}}, 50), (std::vector{apex, landed}));
    const vec3 first = std::exchange(state, saved).character.feet;
    run({.move = {1, 0}}, 50);
    EXPECT_EQ(feet(), first);
}

TEST_F(BoxLevel, AThinWallStopsItAtAnySpeed) {
    add({0, 2, -5}, {5, 2, 0.01F});
    teleport_controller(settings, state, {}, {.feet = vec3(0, 1, 0), .velocity = vec3(0, 0, -900)}, queries);
    run({}, 2);
    EXPECT_NEAR(feet().z, -5 + 0.01 + 0.3, 0.005);
}

TEST_F(BoxLevel, TheEyeRisesUpAStepMoreSlowlyThanTheFeet) {
    add({0, 0.125F, -6}, {5, 0.125F, 5});
    float most_lag = 0;
    for (int i = 0; i < 100; ++i) {
        run({.move = {0, 1}}, 1);
        most_lag = std::max(most_lag, feet().y + settings.eye_height - eye_pose(settings, state).position.y);
    }
    EXPECT_GT(most_lag, 0.05F);
    EXPECT_NEAR(eye_pose(settings, state).position.y, 0.25F + settings.eye_height, 0.002);
}

TEST_F(BoxLevel, ItPushesAPropAwayFromItself) {
    add({0, 0.5F, -1.5F}, vec3(0.5F)).mass = 10;
    vec3 total(0);
    queries.velocity_at = [](BodyKey, vec3) { return vec3(0); };
    queries.push = [&](BodyKey body, vec3 impulse, vec3) { total += body == 2 ? impulse : vec3(1000); };
    run({.move = {0, 1}}, 60);
    EXPECT_TRUE(close_to(glm::normalize(total), {0, 0, -1}, 1e-3F));
}

TEST_F(BoxLevel, APlatformShovesItToAWallAndThenWaits) {
    add({2.5F, 2, 0}, {0.5F, 2, 5});
    add({-1.5F, 2, 0}, {0.5F, 2, 5}).velocity = {3, 0, 0};
    queries.platform_speed = [](const MoverShape&, vec3, float) { return 3.0F; };
    queries.hold_platform = [&](BodyKey key, float fraction) { solids[key - 1].pace = fraction; };
    queries.is_held = [&](BodyKey key) { return solids[key - 1].pace < 1; };
    run({}, 150);
    EXPECT_NEAR(feet().x, 2 - 0.3, 0.07);
    EXPECT_NEAR(solids[2].box.pose.position.x, 2 - 0.6 - 0.5, 0.07);
}

TEST_F(BoxLevel, AnEditMovesItClearAndTheFigureSlidesAfter) {
    add({0.6F, 2, 0}, {0.5F, 2, 5});
    const vec3 seen = figure_pose(settings, state).position;
    const ControllerEvents events = step_controller(settings, state, {.world_edited = true}, 0, queries);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(close_to(events[0].map.position, {-0.2F, 0, 0}, 0.002F));
    EXPECT_TRUE(close_to(figure_pose(settings, state).position, seen, 1e-5F));
    run({}, 100);
    EXPECT_NEAR(figure_pose(settings, state).position.x, -0.2, 0.002);
}

TEST_F(BoxLevel, AGateTurnsTheWalkAndTheView) {
    const Opening ahead{{{0, 1, -1}}, {1, 1}};
    const Opening facing_x{{{10, 1, 0}, yaw_pitch_roll(glm::half_pi<float>())}, {1, 1}};
    const std::array gates{link(ahead, facing_x), link(facing_x, ahead)};
    ControllerState plain = state;
    for (int i = 0; i < 60; ++i) step_controller(settings, plain, {.move = {0, 1}}, frame_seconds, queries);
    queries.gates = gates;
    EXPECT_EQ(run({.move = {0, 1}}, 60), std::vector{ControllerEvent::Type::teleported});
    EXPECT_TRUE(close_to(feet(), gates[0].map.point(plain.character.feet), 1e-3F));
    EXPECT_TRUE(close_to(eye_pose(settings, state).forward(), {1, 0, 0}, 1e-4F));
}

}  // namespace
}  // namespace diorama::test
