#include "world/platforms.h"

#include <algorithm>

#include "core/platform_path.h"
#include "techniques/geometry/separation.h"

namespace diorama {

const Object* platform_of(const World& world, const Object& object) {
    if (!is_platform(object)) return nullptr;
    const Object* top = &object;
    while (top->parent && world[top->parent].moving()) top = &world[top->parent];
    return top;
}

Pose platform_pose(const Object& platform, float fraction) {
    const float seconds = std::min(fraction, platform.pace) * tick_seconds;
    Pose pose{platform.pose.position + platform.velocity * seconds, platform.pose.rotation};
    if (const float rate = glm::length(platform.spin); rate * seconds > 0)
        pose.rotation = glm::normalize(glm::angleAxis(rate * seconds, platform.spin / rate) * pose.rotation);
    return pose;
}

ObjectMotion motion_along_path(const Object& platform) {
    const Pose next = platform.path->at(platform.path_seconds + tick_seconds);
    const Pose goal = platform.path_start * next;
    quat turn = goal.rotation * glm::conjugate(platform.pose.rotation);
    if (turn.w < 0) turn = -turn;
    const vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    // Rounding would keep one that waits trembling.
    if (next == platform.path->at(platform.path_seconds)) return {};
    const vec3 angle = sine > 1e-6F ? axis * (2 * std::atan2(sine, turn.w) / sine) : vec3(0);
    return {(goal.position - platform.pose.position) / tick_seconds, angle / tick_seconds};
}

bool is_moving_near(const Gate& gate, vec3 point, float reach) {
    const float travel = glm::length(gate.entry.velocity_at(point)) * tick_seconds;
    return gate.moves() && gate.entry.box().bounds().grown(reach + travel).contains(point);
}

float platform_speed_near(const World& world, vec3 point, float reach) {
    SmallVector<vec3, 3> places{point};
    float fastest = 0;
    for (const Gate& gate : world.gates()) {
        if (gate.entry.box().bounds().grown(reach).contains(point)) places.push_back(gate.map.point(point));
        if (!is_moving_near(gate, point, reach)) continue;
        fastest = std::max(
            {fastest, glm::length(gate.entry.velocity_at(point)) + glm::length(gate.entry.spin) * reach,
             glm::length(gate.exit.velocity) / gate.map.scale + glm::length(gate.exit.spin) * reach});
    }
    for (const ObjectId id : world.ids_with(Trait::platform)) {
        const Object* object = &world[id];
        if (!object->box() || !object->flags.solid) continue;
        const Aabb bounds = object->box()->bounds();
        for (const vec3 place : places) {
            const float speed =
                glm::length(world.velocity_at(object->id, place)) + glm::length(object->spin) * reach;
            if (bounds.grown(reach + speed * tick_seconds).contains(place))
                fastest = std::max(fastest, speed);
        }
    }
    return fastest;
}

const Object* platform_behind(const World& world, ObjectId body, vec3 point, Surroundings& scratch) {
    constexpr float touching = 0.02F;
    const vec3 center = world.center(body);
    for (const ObjectId member : world.family(body)) {
        const auto box = world[member].box();
        if (!box) continue;
        world.gather(*box, touching, {.fixed_only = true, .through_gates = false, .accept = is_platform},
                     scratch);
        for (std::size_t i = 0; i < scratch.triangles.size(); ++i) {
            const vec3 velocity = world.velocity_at(scratch.objects[i], center);
            const vec3 face = scratch.triangles[i].area_normal();
            const vec3 away = glm::faceforward(face, scratch.triangles[i].a - center, face);
            const bool shoves = glm::dot(velocity, away) > 0.5F * glm::length(velocity) * glm::length(away);
            if (shoves && glm::dot(velocity, point - center) > 0 &&
                separation(*box, scratch.triangles[i]).gap < touching)
                return platform_of(world, world[scratch.objects[i]]);
        }
    }
    return nullptr;
}

}  // namespace diorama
