// Portals in a plain Bullet world. A light box slides into one, and hits a heavy crate beyond the other.
#include <cstdio>

#include <btBulletDynamicsCommon.h>

#include "physics/bullet_scene.h"
#include "techniques/camera/third_person.h"

namespace {

struct Box {
    Box(const btVector3& at, const btVector3& half_size, float mass)
        : shape(half_size), body(mass, nullptr, &shape) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        body.setMassProps(mass, inertia);
        body.getWorldTransform().setOrigin(at);
    }

    btBoxShape shape;
    btRigidBody body;
};

}  // namespace

int main() {
    Box floor({0, -0.5F, 0}, {20, 0.5F, 20}, 0);
    Box wall({0, 1.5F, -0.1F}, {10, 1.5F, 0.1F}, 0);
    Box light({0, 0.2F, 1}, {0.2F, 0.2F, 0.4F}, 2);
    Box heavy({5, 0.4F, 0.6F}, {0.4F, 0.4F, 0.4F}, 500);
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    for (Box* box : {&floor, &wall, &light, &heavy}) world.addRigidBody(&box->body);
    light.body.setLinearVelocity({0, 0, -5});

    diorama::BulletScene scene(world);
    const diorama::Opening blue{.pose = {{0, 1, 0}}, .half_size = {0.6F, 1}};
    const auto orange = scene.fit_portal({.origin = {5, 1.3F, 4}, .direction = {0, 0, -1}}, {1.2F, 2}, blue);
    if (!orange) return 1;
    scene.open_portals(blue, *orange);
    diorama::BulletCharacter hero(scene, {}, {0, 0, 4});
    diorama::CameraState camera;

    constexpr float seconds = 1.0F / 60;
    for (int tick = 0; tick < 60; ++tick) {
        hero.step({.move = {0, 1}}, seconds);
        scene.step(seconds);
        diorama::step_camera({}, camera, hero.settings, hero.state, {}, seconds, scene.casts());
    }
    const float stopped_at = light.body.getWorldTransform().getOrigin().z();
    const float shoved = heavy.body.getWorldTransform().getOrigin().z() - 0.6F;
    std::printf("the box stopped %.2f m before the portal, and the crate moved %.3f m\n", stopped_at, shoved);
    return stopped_at > 0.15F && stopped_at < 0.25F && shoved < 0.001F ? 0 : 1;
}
