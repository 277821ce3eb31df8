// What a game does with its Bullet world goes on working, and its bodies meet portals as doorways.
#include "bullet/game_world.h"
#include "techniques/camera/third_person.h"

namespace diorama::test {
namespace {

using Setup = std::function<btRigidBody&(GameWorld&)>;

/// Runs the same world under Bullet's own step and under ours, and compares where one body ends.
testing::AssertionResult ends_as_in_bullet(const Setup& setup, float tolerance,
                                           const std::function<void(btRigidBody&)>& each_tick = {}) {
    std::array<vec3, 2> ends{};
    for (const bool ours : {false, true}) {
        GameWorld game;
        btRigidBody& body = setup(game);
        BulletScene scene(game.world);
        for (int i = 0; i < 60; ++i) {
            if (each_tick) each_tick(body);
            ours ? (void)scene.step(tick) : (void)game.world.stepSimulation(tick, 4, tick / 4);
        }
        ends.at(ours ? 1 : 0) = from_bullet(body.getWorldTransform()({0.2F, 0.2F, 0.2F}));
    }
    return close_to(ends[1], ends[0], tolerance);
}

btRigidBody& cube(GameWorld& game) {
    return game.box({0, 2, 0}, vec3(0.4F), 2);
}

TEST(BulletScene, ForcesImpulsesDampingAndOwnGravityActAsInBullet) {
    EXPECT_TRUE(ends_as_in_bullet(cube, 0.002F, [](btRigidBody& body) {
        body.applyCentralForce({3, 10, 0});
        body.applyTorque({0, 0.1F, 0});
        body.applyCentralImpulse({0, 0, 0.05F});
    }));
    EXPECT_TRUE(ends_as_in_bullet(
        [](GameWorld& game) -> btRigidBody& {
            btRigidBody& body = cube(game);
            body.setGravity({1, 2, 0});
            body.setDamping(0.5F, 0.7F);
            body.setLinearVelocity({0, 0, 3});
            body.setAngularVelocity({2, 0, 0});
            return body;
        },
        0.005F));
}

TEST(BulletScene, FrictionAndLockedRotationActAsInBullet) {
    EXPECT_TRUE(ends_as_in_bullet(
        [](GameWorld& game) -> btRigidBody& {
            game.floor().setFriction(0.9F);
            btRigidBody& post = game.box({0, 0.8F, 0}, {0.2F, 1.6F, 0.2F}, 2);
            post.setAngularFactor(0);
            post.setLinearVelocity({3, 0, 0});
            return post;
        },
        0.02F));
}

TEST(BulletScene, RestitutionsAreMultipliedAsInBullet) {
    GameWorld game;
    game.floor().setRestitution(0.8F);
    btRigidBody& ball = game.add(game.make<btSphereShape>(0.2F), {{0, 2.2F, 0}}, 1);
    ball.setRestitution(0.7F);
    BulletScene scene(game.world);
    run(scene, 45);
    float apex = 0;
    for (int i = 0; i < 40; ++i) {
        scene.step(tick);
        apex = std::max(apex, position_of(ball).y - 0.2F);
    }
    EXPECT_NEAR(apex, 2 * 0.56F * 0.56F, 0.01F);
}

TEST(BulletScene, FiltersAndTriggersStopNothing) {
    EXPECT_TRUE(ends_as_in_bullet(
        [](GameWorld& game) -> btRigidBody& {
            game.box({0, -2, 0}, {4, 1, 4});
            game.box({0, 1, 0}, {4, 0.2F, 4})
                .setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                   btCollisionObject::CF_NO_CONTACT_RESPONSE);
            game.floor().getBroadphaseHandle()->m_collisionFilterMask = btBroadphaseProxy::CharacterFilter;
            btRigidBody& body = cube(game);
            body.setIgnoreCollisionCheck(&game.box({0, 0.4F, 0}, vec3(0.4F), 2), true);
            game.world.getNonStaticRigidBodies()[1]->setGravity({0, 0, 0});
            return body;
        },
        0.02F));
}

TEST(BulletScene, JointsActAsInBullet) {
    EXPECT_TRUE(ends_as_in_bullet(
        [](GameWorld& game) -> btRigidBody& {
            btRigidBody& upper = game.box({0.5F, 3, 0}, {1, 0.1F, 0.1F}, 1);
            btRigidBody& lower = game.box({1.5F, 3, 0}, {1, 0.1F, 0.1F}, 1);
            const btVector3 end(0.5F, 0, 0);
            game.world.addConstraint(game.make<btHingeConstraint>(upper, -end, btVector3(0, 0, 1)));
            game.world.addConstraint(game.make<btPoint2PointConstraint>(upper, lower, end, -end), true);
            return lower;
        },
        0.03F));
}

TEST(BulletScene, MotorsAndBreakingJointsAreAsStrongAsInBulletAtTheSameStep) {
    for (const float threshold : {0.2F, 0.5F}) {
        std::array<std::pair<float, bool>, 2> ends{};
        for (const bool ours : {false, true}) {
            GameWorld game;
            btRigidBody& wheel = game.box({0, 2, 0}, vec3(1), 20);
            auto* motor = game.make<btHingeConstraint>(wheel, btVector3(0, 0, 0), btVector3(0, 1, 0));
            motor->enableAngularMotor(true, 100, 0.1F);
            auto* hook =
                game.make<btPoint2PointConstraint>(game.box({5, 2, 0}, vec3(0.4F), 2), btVector3(0, 0.2F, 0));
            hook->setBreakingImpulseThreshold(threshold);
            game.world.addConstraint(motor);
            game.world.addConstraint(hook);
            BulletScene scene(game.world);
            for (int i = 0; i < 60; ++i)
                ours ? (void)scene.step(tick) : (void)game.world.stepSimulation(tick, 0);
            ends.at(ours ? 1 : 0) = {wheel.getAngularVelocity().y(), hook->isEnabled()};
            EXPECT_EQ(motor->getMaxMotorImpulse(), 0.1F);
        }
        EXPECT_NEAR(ends[1].first, ends[0].first, 0.01F);
        EXPECT_EQ(ends[1].second, ends[0].second);
        EXPECT_EQ(ends[1].second, threshold > 2 * 9.81F * tick);
    }
}

TEST(BulletScene, APoolsBodyAndShapeAreNewAtTheirOldAddresses) {
    Passageway game(true, 2);
    auto* shape = game.make<btBoxShape>(btVector3(0.2F, 0.2F, 0.2F));
    btRigidBody& body = game.add(shape, {{0, 0.2F, 1}}, 2);
    body.setLinearVelocity({0, 0, -4});
    run(game.scene, 60);
    game.world.removeRigidBody(&body);
    run(game.scene, 1);
    game.world.addRigidBody(&body);
    run(game.scene, 1);
    EXPECT_EQ(game.scene.scale_of(body), 2);

    const ObjectKey old = game.scene.key_of(body);
    game.world.removeRigidBody(&body);
    body.setMassProps(2, {0.1F, 0.1F, 0.1F});
    game.world.addRigidBody(&body);
    run(game.scene, 60);
    EXPECT_NE(game.scene.key_of(body), old);
    EXPECT_NEAR(position_of(body).y, 0.2F, 0.003F);

    *shape = btBoxShape({0.1F, 0.1F, 0.1F});
    run(game.scene, 60);
    EXPECT_NEAR(position_of(body).y, 0.1F, 0.003F);
}

TEST(BulletScene, ForgivesTheUsualSlips) {
    GameWorld game;
    auto scene = std::make_unique<BulletScene>(game.world);
    const BulletCharacter outlives_it(*scene, {}, vec3(0));
    const auto [first, second] = scene->open_portals({{{5, 1, 0}}, {2, 1}}, {{{15, 2, 0}}, {1, 2}});
    EXPECT_EQ(scene->gates().front().entry.half_size, vec2(0.5F, 1));
    scene->close_portals(first);
    scene->close_portals(second);
    EXPECT_TRUE(scene->gates().empty());
    scene.reset();
}

TEST(BulletScene, FollowsWhatTheGameAddsMovesAndRemoves) {
    GameWorld game;
    game.floor();
    BulletScene scene(game.world);
    btRigidBody& table = game.box({0, 0.5F, 0}, vec3(1));
    btRigidBody& body = game.box({0, 1.2F, 0}, vec3(0.4F), 2);
    run(scene, 200);
    ASSERT_FALSE(body.isActive());
    EXPECT_EQ(scene.object_of(scene.key_of(table)), &table);

    const ObjectKey gone = scene.key_of(table);
    game.world.removeRigidBody(&table);
    run(scene, 60);
    EXPECT_NEAR(position_of(body).y, 0.2F, 0.003F);
    EXPECT_EQ(scene.object_of(gone), nullptr);

    body.setWorldTransform(to_bullet(Pose{{5, 1, 0}}));
    body.setCollisionShape(game.make<btSphereShape>(0.5F));
    run(scene, 60);
    btTransform drawn;
    body.getMotionState()->getWorldTransform(drawn);
    EXPECT_TRUE(close_to(from_bullet(drawn.getOrigin()), {5, 0.5F, 0}, 0.003F));
    btCollisionWorld::ClosestRayResultCallback ray({5, 3, 0}, {5, -1, 0});
    game.world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    EXPECT_EQ(ray.m_collisionObject, &body);
}

TEST(BulletScene, ALightBoxAndAHeavyCrateMeetInAPortalAsInADoorway) {
    for (const auto& [thrown, struck] : {std::pair(2.0F, 500.0F), std::pair(500.0F, 2.0F)}) {
        std::array<std::pair<vec3, vec3>, 2> ends{};
        for (const bool by_portal : {false, true}) {
            Passageway game(by_portal);
            btRigidBody& box = game.box({0, 0.2F, 1.2F}, {0.4F, 0.4F, 0.8F}, thrown);
            btRigidBody& crate = game.add(game.make<btBoxShape>(btVector3(0.4F, 0.4F, 0.4F)),
                                          game.beyond * Pose{{0, 0.4F, -0.6F}}, struck);
            box.setLinearVelocity({0, 0, -4});
            run(game.scene, 120);
            ends.at(by_portal ? 1 : 0) = {game.unfolded(position_of(box)), game.unfolded(position_of(crate))};
        }
        EXPECT_TRUE(close_to(ends[1].first, ends[0].first, 0.01F));
        EXPECT_TRUE(close_to(ends[1].second, ends[0].second, 0.01F));
        EXPECT_EQ(close_to(ends[1].second, {0, 0.4F, -0.6F}, 0.002F), thrown < struck);
    }
}

TEST(BulletScene, ALargerExitScalesABodyButNotItsSharedShape) {
    Passageway game(true, 2);
    btRigidBody& body = game.box({0, 0.2F, 1}, vec3(0.4F), 2);
    body.setLinearVelocity({0, 0, -4});
    run(game.scene, 180);
    EXPECT_EQ(game.scene.scale_of(body), 2);
    EXPECT_NEAR(body.getMass(), 16, 1e-3F);
    EXPECT_NEAR(position_of(body).y, 0.4F, 0.003F);
    EXPECT_EQ(body.getCollisionShape()->getLocalScaling(), btVector3(1, 1, 1));
}

TEST(BulletScene, ClosingPortalsLeavesNothingInTheWall) {
    Passageway game(true);
    btRigidBody& body = game.box({0.6F, 0.2F, 0.05F}, vec3(0.4F), 2);
    BulletCharacter hero(game.scene, {}, {-0.3F, 0, 0.05F});
    run(game.scene, 5);
    game.scene.close_portals(game.entry);
    hero.step({}, tick);
    EXPECT_TRUE(game.scene.gates().empty());
    EXPECT_NEAR(position_of(body).z, 0.2F, 0.01F);
    EXPECT_NEAR(hero.state.character.feet.z, 0.3F, 0.02F);
}

TEST(BulletScene, AShotPortalSlidesOntoItsWallAndDownToTheFloor) {
    GameWorld game;
    game.floor();
    game.box({0, 1.5F, -0.1F}, {4, 3, 0.2F});
    game.box({5, 0.5F, 0}, vec3(1));
    const BulletScene scene(game.world);
    const auto fitted = scene.fit_portal({{1.9F, 1.3F, 3}}, {1, 2});
    ASSERT_TRUE(fitted);
    EXPECT_TRUE(close_to(fitted->pose.position, {1.5F, 1, 0}, 0.005F));
    EXPECT_TRUE(close_to(fitted->normal(), {0, 0, 1}, 1e-5F));
    EXPECT_NEAR(scene.fit_portal({{0.8F, 1.3F, 3}}, {1, 2}, fitted).value().pose.position.x, 0.5F, 0.1F);
    EXPECT_FALSE(scene.fit_portal({{5, 0.5F, 3}}, {1, 2}));
    EXPECT_FALSE(scene.fit_portal({{9, 0.5F, 3}}, {1, 2}));
}

TEST(BulletCharacter, PushesACrateThroughAPortalAsThroughADoorway) {
    std::array<std::pair<vec3, vec3>, 2> ends{};
    for (const bool by_portal : {false, true}) {
        Passageway game(by_portal);
        const btRigidBody& crate = game.box({0, 0.3F, 1}, vec3(0.6F), 10);
        BulletCharacter hero(game.scene, {}, {0, 0, 2});
        for (int i = 0; i < 100; ++i) {
            hero.step({.move = {0, 1}}, tick);
            game.scene.step(tick);
        }
        ends.at(by_portal ? 1 : 0) = {game.unfolded(hero.state.character.feet),
                                      game.unfolded(position_of(crate))};
    }
    EXPECT_LT(ends[1].first.z, -0.3F);
    EXPECT_TRUE(close_to(ends[1].first, ends[0].first, 0.02F));
    EXPECT_TRUE(close_to(ends[1].second, ends[0].second, 0.02F));
}

TEST(BulletCharacter, RidesAKinematicBodyWithItsCargoAndItsPortal) {
    GameWorld game;
    btRigidBody& lift = game.platform({0, -0.1F, 0}, {6, 0.2F, 6});
    const btRigidBody& crate = game.box({1, 0.2F, 1}, vec3(0.4F), 2);
    BulletScene scene(game.world);
    scene.open_portals({{{-2, 0, 0}, yaw_pitch_roll(0, -glm::half_pi<float>())}, vec2(0.5F)},
                       {{{30, 5, 0}}, vec2(0.5F)});
    BulletCharacter hero(scene, {}, vec3(0));
    for (int i = 0; i < 120; ++i) {
        shift(lift, vec3(0.3F, 0.5F, 0) * tick);
        hero.step({}, tick);
        scene.step(tick);
    }
    const vec3 moved(0.6F, 1, 0);
    EXPECT_TRUE(close_to(hero.state.character.feet, moved, 0.01F));
    EXPECT_TRUE(close_to(position_of(crate), vec3(1, 0.2F, 1) + moved, 0.03F));
    EXPECT_TRUE(close_to(scene.gates().front().entry.pose.position, vec3(-2, 0, 0) + moved, 1e-3F));
}

TEST(BulletCharacter, HoldsAKinematicBodyThatWouldCrushIt) {
    GameWorld game;
    game.floor();
    btRigidBody& press = game.platform({0, 2.5F, 0}, {4, 0.2F, 4});
    BulletScene scene(game.world);
    BulletCharacter hero(scene, {}, vec3(0));
    for (int i = 0; i < 120; ++i) {
        shift(press, -world_up * tick);
        hero.step({}, tick);
        scene.step(tick);
    }
    EXPECT_TRUE(scene.was_held(press));
    EXPECT_NEAR(position_of(press).y, 1.85F, 0.03F);
    EXPECT_TRUE(close_to(hero.state.character.feet, vec3(0), 0.01F));
}

TEST(BulletCharacter, AHeldBodyCatchesUpGentlyAndAJumpDragsNoOne) {
    GameWorld game;
    game.floor();
    btRigidBody& press = game.platform({0, 2.5F, 0}, {2, 0.2F, 2});
    BulletScene scene(game.world);
    BulletCharacter hero(scene, {}, vec3(0));
    for (int i = 1; i <= 400; ++i) {
        const float before = position_of(press).y;
        press.getMotionState()->setWorldTransform(
            to_bullet(Pose{{0, 2.5F - 0.01F * static_cast<float>(std::min(i, 200)), 0}}));
        hero.step({.move = {i > 200 && i < 260 ? 1 : 0, 0}}, tick);
        scene.step(tick);
        ASSERT_LT(before - position_of(press).y, 0.0201F) << i;
    }
    EXPECT_NEAR(position_of(press).y, 0.5F, 1e-4F);
    EXPECT_FALSE(scene.was_held(press));

    const vec3 feet = hero.feet();
    shift(press, {10, 0, 0});
    press.setInterpolationWorldTransform(to_bullet(Pose{position_of(press) + vec3(10, 0, 0)}));
    hero.step({}, tick);
    EXPECT_TRUE(close_to(hero.feet(), feet, 1e-3F));
}

TEST(BulletCharacter, TellsWhenItIsInATrigger) {
    GameWorld game;
    game.floor();
    btRigidBody& trigger = game.box({0, 1, -2}, vec3(1));
    trigger.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                              btCollisionObject::CF_NO_CONTACT_RESPONSE);
    BulletScene scene(game.world);
    BulletCharacter hero(scene, {}, vec3(0));
    for (int i = 0; i < 120; ++i) {
        hero.step({.move = {0, 1}}, tick);
        const float gap = std::abs(hero.feet().z + 2) - 0.8F;
        EXPECT_TRUE(std::abs(gap) < 0.005F || hero.overlaps(trigger) == (gap < 0)) << gap;
    }
    EXPECT_LT(hero.feet().z, -3);
}

TEST(BulletCamera, FadesWhatHidesTheCharacterUnlessTheGameFiltersItOut) {
    for (const bool filtered : {false, true}) {
        GameWorld game;
        const btRigidBody& floor = game.floor();
        const btRigidBody& wall = game.box({0, 1.5F, 1.5F}, {6, 3, 0.2F});
        BulletScene scene(game.world);
        if (filtered)
            scene.set_camera_filter([&](const btCollisionObject& object) { return &object != &wall; });
        BulletCharacter hero(scene, {}, vec3(0));
        const CameraSettings settings{.occlusion = {.strategy = OcclusionStrategy::fade}};
        CameraState camera;
        for (int i = 0; i < 30; ++i)
            step_camera(settings, camera, hero.settings, hero.state, {}, tick, scene.casts());
        EXPECT_EQ(camera.opacity(scene.key_of(wall)), filtered ? 1 : settings.occlusion.fade_alpha);
        EXPECT_EQ(camera.opacity(scene.key_of(floor)), 1);
    }
}

}  // namespace
}  // namespace diorama::test
