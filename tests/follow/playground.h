// A sandbox with the character in it, and short ways to steer and watch it.
#pragma once

#include "support/sandbox.h"

namespace diorama::test {

class Playground : public Sandbox {
public:
    Playground() { run("mode follow on"); }

    void add_ground() { run("box ground at=0,-0.5,0 size=200,1,200"); }
    void put(vec3 feet, float yaw_degrees = 0) {
        run("move hero at={} rot={},0,0", as_word(feet), yaw_degrees);
    }
    const CharacterState& hero() const { return simulation.hero().character(); }
    vec3 feet() const { return hero().feet; }
    vec3 center() const { return simulation.hero().center(); }
    int teleports() const { return world()[simulation.hero().id()].teleports; }
    const GameCamera& camera() const { return simulation.stage().camera; }
    vec3 eye() const { return camera().now.pose.position; }

    void step(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) session.tick();
    }

    /// Holds the stick so that it goes this way in the world, whichever way the view is turned.
    void steer(vec3 direction) {
        const vec3 stick = yaw_pitch_roll(-yaw_of(simulation.hero().gaze().direction)) * direction;
        run("input move={},{}", stick.x, -stick.z);
    }

    /// Heads straight for a point of the floor plan, and stops. False if it is not there in time.
    template <typename EachTick>
    bool walk_to(vec2 goal, EachTick&& each_tick) {
        for (int tick = 0; tick < 10 * ticks_per_second; ++tick) {
            const vec3 way = level_part(vec3(goal.x, 0, goal.y) - feet());
            if (glm::length(way) < 0.1F) {
                run("input move=0,0\nstep 20");
                return true;
            }
            steer(glm::normalize(way) * std::min(1.0F, 0.3F + glm::length(way)));
            step();
            each_tick();
        }
        return false;
    }
    bool walk_to(vec2 goal) {
        return walk_to(goal, [] {});
    }

    /// How many events of a type there have been since the last call, which forgets the others too.
    int take_events(std::string_view type) {
        return static_cast<int>(std::ranges::count(simulation.stage().take_events(), type, &Event::type));
    }

    /// Shoots a portal at that place. A refusal ends the test.
    void shoot(std::string_view colour, const Opening& where) {
        const Json reply =
            run("portal {} from={} dir={} up={}", colour, as_word(where.pose.point({0, 0, 0.5F})),
                as_word(-where.normal()), as_word(where.pose.up()));
        if (reply["placed"] != true) throw std::runtime_error(reply["reason"].get<std::string>());
    }
    void open_gates(const Opening& blue, const Opening& orange) {
        run("portal close");
        shoot("blue", blue);
        shoot("orange", orange);
    }
    void play_portals(bool first_person) {
        run("mode portals on\nmode follow {}", first_person ? "off" : "on");
    }

    /// How far the capsule is inside the walls as they would be with no gates.
    float depth_in_walls() const {
        const Capsule body = MoverShape{}.at(feet());
        Surroundings near;
        world().gather(body, 0, {.fixed_only = true, .through_gates = false}, near);
        float depth = 0;
        for (const Triangle& triangle : near.triangles)
            depth = std::max(depth, -proximity(body, triangle).gap);
        return depth;
    }
};

inline Opening opening_at(vec3 center, vec3 normal, vec3 up = world_up) {
    return {{center, looking_along(-normal, up)}};
}

inline float degrees_between(quat one, quat other) {
    const quat turn = glm::conjugate(one) * other;
    return glm::degrees(2 * std::atan2(glm::length(vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

}  // namespace diorama::test
