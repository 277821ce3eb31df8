#include "techniques/portal/flight.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

Projectile beyond_gate(Projectile projectile, const Gate& gate, float max_speed) {
    const SpaceMap& map = gate.map;
    const vec3 center = projectile.shape.center();
    const vec3 half_axis = (projectile.shape.b - center) * map.scale;
    projectile.shape = {map.point(center) - half_axis, map.point(center) + half_axis,
                        projectile.shape.radius * map.scale};
    projectile.velocity = no_longer_than(map.velocity(center, projectile.velocity), max_speed);
    projectile.pass = {combined_scale(projectile.pass.scale, map.scale)};
    return projectile;
}

}  // namespace

Flight predict_flight(const FlightSettings& settings, Projectile projectile, const FlightQueries& queries) {
    assert(settings.step > 0 && queries.gates_at && queries.shape_cast);
    Flight flight{{{projectile.shape.center()}}};
    Passage passage;
    float now = 0;
    std::vector<Gate> gates = queries.gates_at(now);
    while (now < settings.seconds - settings.step / 100 && passage.gates < max_gates_per_move) {
        const float step = std::min(settings.step, settings.seconds - now);
        if (queries.steer) queries.steer(projectile, gates, step);
        const vec3 before = projectile.velocity;
        vec3 after = before;
        after.y =
            std::max(before.y - projectile.gravity * step, std::min(before.y, -projectile.max_fall_speed));
        if (passage.gates > 0) after = no_longer_than(after, settings.max_gate_speed);
        const vec3 move = (before + after) * (step / 2);

        const vec3 start = projectile.shape.center();
        std::vector<Gate> later = queries.gates_at(now + step);
        const auto met = first_crossing(later, start, start + move, projectile.pass, gates);
        float fraction = met ? met->fraction : 1;
        const auto hit = queries.shape_cast(projectile, move * fraction, now, now + step * fraction);
        fraction *= hit.value_or(1);
        now += step * fraction;
        projectile.shape = projectile.shape.moved(move * fraction);
        projectile.velocity = glm::mix(before, after, fraction);
        flight.points.push_back({projectile.shape.center(), now, passage});
        flight.hits = hit.has_value();
        if (hit) break;

        gates = met ? queries.gates_at(now) : std::move(later);
        if (!met) continue;
        const Gate& gate = gates[met->gate];
        const Projectile entering = projectile;
        projectile = beyond_gate(entering, gate, settings.max_gate_speed);
        if (queries.come_out) queries.come_out(entering, gate, projectile);
        passage = {gate.map * passage.map, passage.gates + 1};
        flight.points.push_back({projectile.shape.center(), now, passage});
    }
    return flight;
}

}  // namespace diorama
