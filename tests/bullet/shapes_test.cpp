// Each kind of Bullet's shapes, on each kind of floor and through a portal.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include "bullet/game_world.h"

namespace diorama::test {
namespace {

btTriangleMesh* mesh_of(GameWorld& game, std::span<const Triangle> triangles) {
    auto* mesh = game.make<btTriangleMesh>();
    for (const auto& [a, b, c] : triangles) mesh->addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
    return mesh;
}

constexpr int kinds_of_shape = 10;

btCollisionShape* shape_number(int kind, GameWorld& game) {
    const std::vector<vec3> wedge{{-0.2F, 0, -0.3F}, {0.2F, 0, -0.3F},    {-0.2F, 0, 0.3F},
                                  {0.2F, 0, 0.3F},   {-0.2F, 0.3F, 0.3F}, {0.2F, 0.3F, 0.3F}};
    switch (kind) {
        case 0:
            return game.make<btBoxShape>(btVector3(0.2F, 0.15F, 0.3F));
        case 1:
            return game.make<btSphereShape>(0.2F);
        case 2:
            return game.make<btCapsuleShapeX>(0.12F, 0.4F);
        case 3:
            return game.make<btCylinderShapeZ>(btVector3(0.2F, 0.2F, 0.25F));
        case 4:
            return game.make<btConeShape>(0.25F, 0.4F);
        case 5:
            return game.hull(wedge);  // Its origin is on its base.
        case 6: {
            auto* whole = game.make<btCompoundShape>();
            whole->addChildShape(to_bullet(Pose{{0, 0, 0.1F}}), shape_number(0, game));
            whole->addChildShape(to_bullet(Pose{{0, 0.1F, -0.2F}}), shape_number(2, game));
            whole->addChildShape(to_bullet(Pose{{0, 0.1F, 0}, yaw_pitch_roll(1)}), shape_number(5, game));
            return whole;
        }
        case 7: {
            btCollisionShape* stretched = game.hull(Obb{{}, vec3(0.1F)}.corners());
            stretched->setLocalScaling({3, 1, 2});
            return stretched;
        }
        case 8: {
            const std::array centers{btVector3(-0.15F, 0, 0), btVector3(0.15F, 0, 0)};
            const std::array radii{0.1F, 0.2F};
            return game.make<btMultiSphereShape>(centers.data(), radii.data(), 2);
        }
        default: {
            auto* mesh =
                game.make<btGImpactMeshShape>(mesh_of(game, triangles_of({{}, {0.2F, 0.15F, 0.3F}})));
            mesh->setMargin(0);
            mesh->updateBound();
            return mesh;
        }
    }
}

/// By Bullet's own support functions.
float lowest_point(const btCollisionShape& shape, const btTransform& at) {
    if (shape.isCompound()) {
        const auto& whole = static_cast<const btCompoundShape&>(shape);
        float lowest = 1e9F;
        for (int i = 0; i < whole.getNumChildShapes(); ++i)
            lowest = std::min(lowest, lowest_point(*whole.getChildShape(i), at * whole.getChildTransform(i)));
        return lowest;
    }
    if (shape.isConcave()) return lowest_point(btBoxShape({0.2F, 0.15F, 0.3F}), at);
    const auto& convex = static_cast<const btConvexShape&>(shape);
    const btVector3 down = btVector3(0, -1, 0) * at.getBasis();
    const int type = shape.getShapeType();
    if (type == CYLINDER_SHAPE_PROXYTYPE) {
        return at.getOrigin().y() - 0.25F * std::abs(down.z()) - 0.2F * std::hypot(down.x(), down.y());
    }
    const bool is_outside = type == CONVEX_HULL_SHAPE_PROXYTYPE || type == CONE_SHAPE_PROXYTYPE;
    return at(is_outside ? convex.localGetSupportingVertexWithoutMargin(down)
                         : convex.localGetSupportingVertex(down))
        .y();
}

void add_floor_number(int kind, GameWorld& game) {
    std::vector<Triangle> tiles;
    for (int tile = 0; tile < 1600; ++tile) {
        const vec3 corner = vec3(tile % 40 - 20, 0, tile / 40 - 20) * 0.5F;
        tiles.push_back({corner, corner + vec3(0.5F, 0, 0), corner + vec3(0.5F, 0, 0.5F)});
        tiles.push_back({corner, corner + vec3(0, 0, 0.5F), corner + vec3(0.5F, 0, 0.5F)});
    }
    if (kind == 0) game.floor();
    if (kind == 1) game.add(game.make<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0F), {});
    if (kind == 2) game.add(game.make<btBvhTriangleMeshShape>(mesh_of(game, tiles), true), {});
    if (kind < 3) return;
    const auto* heights = game.make<std::vector<float>>(900, 0.0F);
    game.add(game.make<btHeightfieldTerrainShape>(30, 30, heights->data(), -1.0F, 1.0F, 1, false), {});
}

TEST(BulletShapes, EachComesToRestOnEachKindOfFloor) {
    Random random(1);
    for (int each = 0; each < 4 * kinds_of_shape; ++each) {
        GameWorld game;
        add_floor_number(each / kinds_of_shape, game);
        btRigidBody& body =
            game.add(shape_number(each % kinds_of_shape, game), {{0, 1, 0}, random.rotation()}, 3);
        body.setDamping(0.3F, 0.8F);  // Or the round ones would roll on.
        BulletScene scene(game.world);
        run(scene, 600);
        EXPECT_NEAR(lowest_point(*body.getCollisionShape(), body.getWorldTransform()), 0, 0.005F) << each;
        EXPECT_LT(body.getLinearVelocity().length(), 0.02F) << each;
    }
}

TEST(BulletShapes, EachSlidesOverSeamsAsOverOneFace) {
    for (const int kind : {0, 2, 5, 7}) {
        std::array<float, 2> ends{};
        for (const int floor : {0, 2}) {
            GameWorld game;
            add_floor_number(floor, game);
            btCollisionShape* shape = shape_number(kind, game);
            btRigidBody& body = game.add(shape, {{-8, -lowest_point(*shape, to_bullet(Pose{})), 0.1F}}, 3);
            body.setLinearVelocity({6, 0, 0});
            BulletScene scene(game.world);
            run(scene, 180);
            ends.at(floor / 2) = position_of(body).x + 8;
        }
        const float by_coulomb = 6 * 6 / (2 * 0.5F * 0.5F * 9.81F);
        EXPECT_NEAR(ends[0], by_coulomb, 0.1F) << kind;
        EXPECT_NEAR(ends[1], by_coulomb, 0.1F) << kind;
    }
}

TEST(BulletShapes, ABarrelRollsOn) {
    for (const int floor : {0, 2}) {
        GameWorld game;
        add_floor_number(floor, game);
        btRigidBody& barrel = game.add(shape_number(3, game), {{-8, 0.2F, 0.1F}}, 5);
        barrel.setLinearVelocity({3, 0, 0});
        barrel.setAngularVelocity({0, 0, -15});
        BulletScene scene(game.world);
        run(scene, 300);
        EXPECT_TRUE(close_to(from_bullet(barrel.getLinearVelocity()), {3, 0, 0}, 0.05F)) << floor;
    }
}

TEST(BulletShapes, EachGoesThroughAPortalAsThroughADoorway) {
    Random random(2);
    for (int kind = 0; kind < kinds_of_shape; ++kind) {
        const quat rotation = random.rotation();
        const vec3 spin = random.point(3);
        std::array<vec3, 2> ends{};
        for (const bool by_portal : {false, true}) {
            Passageway game(by_portal);
            btRigidBody& body = game.add(shape_number(kind, game), {{0.2F, 1.6F, 1.5F}, rotation}, 3);
            body.setLinearVelocity({0, 1, -5});
            body.setAngularVelocity(to_bullet(spin));
            run(game.scene, 33);
            ends.at(by_portal ? 1 : 0) =
                game.unfolded(from_bullet(body.getWorldTransform()({0.2F, 0.1F, 0.3F})));
            EXPECT_EQ(position_of(body).x > 10, by_portal) << kind;
        }
        EXPECT_TRUE(close_to(ends[1], ends[0], 0.002F)) << kind;
    }
}

TEST(BulletShapes, EachLiesHalfwayThroughAPortal) {
    for (int kind = 0; kind < kinds_of_shape; ++kind) {
        Passageway game(true);
        btCollisionShape* shape = shape_number(kind, game);
        btRigidBody& body = game.add(shape, {{0, 0.05F - lowest_point(*shape, to_bullet(Pose{})), 0.05F}}, 3);
        run(game.scene, 120);
        EXPECT_NEAR(game.unfolded(position_of(body)).z, 0.05F, kind == 8 ? 0.1F : 0.02F) << kind;
        EXPECT_NEAR(lowest_point(*shape, body.getWorldTransform()), 0, 0.005F) << kind;
    }
}

TEST(BulletShapes, NoneLeavesAClosedRoomOfThinWalls) {
    Random random(3);
    GameWorld game;
    game.add(game.make<btBvhTriangleMeshShape>(mesh_of(game, triangles_of({{{0, 2, 0}}, {3, 2, 3}})), true),
             {});
    std::vector<btRigidBody*> bodies;
    for (int i = 0; i < 2 * kinds_of_shape; ++i) {
        const vec3 at(i % 5 - 2, 1 + i / 10, i / 5 % 2);
        bodies.push_back(&game.add(shape_number(i % kinds_of_shape, game), {at, random.rotation()}, 3));
        bodies.back()->setLinearVelocity(to_bullet(random.point(30)));
    }
    BulletScene scene(game.world);
    scene.open_portals({{{0, 1.2F, -3}}, {1, 1.2F}},
                       {{{3, 1.2F, 0}, yaw_pitch_roll(-glm::half_pi<float>())}, {1, 1.2F}});
    std::size_t crossings = 0;
    for (int i = 0; i < 300; ++i) crossings += scene.step(tick).size();
    EXPECT_GT(crossings, 0U);
    for (const btRigidBody* body : bodies) {
        EXPECT_TRUE(Aabb::around({0, 2, 0}, {3, 2, 3}).contains(position_of(*body)));
        EXPECT_GT(lowest_point(*body->getCollisionShape(), body->getWorldTransform()), -0.01F);
    }
}

TEST(BulletShapes, ACentreBetweenItsPiecesDoesNotCreepThroughAWall) {
    GameWorld game;
    game.world.setGravity({0, 0, 0});
    game.add(game.make<btBvhTriangleMeshShape>(
                 mesh_of(game, std::array{Triangle{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}}), true),
             {});
    auto* ends = game.make<btCompoundShape>();
    for (const float side : {-1.0F, 1.0F})
        ends->addChildShape(to_bullet(Pose{{0, side, 0}}), shape_number(1, game));
    btRigidBody& body = game.add(ends, {{0, 0.02F, 0}}, 3);
    body.setLinearVelocity({0, -0.05F, 0});
    BulletScene scene(game.world);
    run(scene, 60);
    EXPECT_GT(position_of(body).y, 0);
}

TEST(BulletShapes, AStackOfHullsAndDrumsStandsAndSleeps) {
    GameWorld game;
    game.floor();
    btRigidBody* top = nullptr;
    for (int i = 0; i < 6; ++i) {
        btCollisionShape* shape = game.hull(Obb{{}, {0.3F, 0.15F, 0.25F}}.corners());
        if (i % 3 != 0) shape = game.make<btCylinderShape>(btVector3(0.25F, 0.15F, 0.25F));
        top = &game.add(shape,
                        {{0.01F * static_cast<float>(i), 0.15F + 0.3F * static_cast<float>(i), 0},
                         yaw_pitch_roll(static_cast<float>(i))},
                        5);
    }
    const vec3 start = position_of(*top);
    BulletScene scene(game.world);
    run(scene, 300);
    EXPECT_TRUE(close_to(position_of(*top), start, 0.005F));
    EXPECT_FALSE(top->isActive());
}

}  // namespace
}  // namespace diorama::test
