// A walk as a player would make it: straight legs that end up along walls, with turns of the view.
#pragma once

#include "support/sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {

template <typename EachTick>
void walk_at_random(Sandbox& sandbox, unsigned seed, int legs, EachTick&& each_tick) {
    Random random = sweep_random(seed);
    for (int leg = 0; leg < legs; ++leg) {
        const vec3 way = random.between({-1, -0.7F, 0}, {1, 1, 1});
        const vec3 dice = random.between(vec3(0), vec3(1));
        const float look = random.between(-120, 120);
        const vec2 stick = vec2(way) / std::max(glm::length(vec2(way)), 1e-3F);
        sandbox.run("input move={},{} run={} jump={} look={},0", stick.x, stick.y, dice.x < 0.25F,
                    dice.y < 0.08F, dice.z < 0.5F ? look : 0);
        for (int tick = 0; tick < 30 + static_cast<int>(60 * way.z); ++tick) {
            sandbox.session.tick();
            each_tick();
        }
    }
}

}  // namespace diorama::test
