// Predicts a ballistic trajectory through gates, up to the first hit. The gates may scale and move.
//
// Conventions are those of gate.h. Gravity pulls along -Y on both sides of a gate. The parabolas are exact.
// To match a body that is integrated by semi-implicit Euler, add half a step of gravity to its velocity.
//
//     const Flight flight = predict_flight({}, {Capsule::sphere(hand, 0.1F), velocity}, {gates_at, cast});
//     for (const FlightPoint& point : flight.points) plot(point.position);
#pragma once

#include <functional>
#include <vector>

#include "techniques/portal/gate.h"

namespace diorama {

struct FlightSettings {
    float seconds = 4;
    float step = 1.0F / 60;
    float max_gate_speed = 50;  ///< Speed limit after passing through a gate, in m/s.
};

struct Projectile {
    Capsule shape;  ///< Gates scale the shape but do not rotate it.
    vec3 velocity{0};
    float gravity = 9.81F;
    float max_fall_speed = std::numeric_limits<float>::max();
    GatePass pass;
};

struct FlightQueries {
    /// The gates as they will be after `seconds`. Always return the same gates in the same order.
    std::function<std::vector<Gate>(float seconds)> gates_at;
    /// Returns the fraction of `move` at which the shape hits something. The move lasts from time `from` to
    /// time `to`, and never goes past a gate's opening.
    std::function<std::optional<float>(const Projectile&, vec3 move, float from, float to)> shape_cast;
    /// Optional, for a character: adjusts the velocity before each step.
    std::function<void(Projectile&, std::span<const Gate>, float seconds)> steer;
    /// Optional, for a character: adjusts `after`, the result of applying the gate's map to `before`.
    std::function<void(const Projectile& before, const Gate&, Projectile& after)> come_out;
};

struct FlightPoint {
    vec3 position{0};
    float seconds = 0;
    Passage passage;  ///< The gates crossed so far. A crossing gives two points, one on each side.
};

struct Flight {
    std::vector<FlightPoint> points;  ///< Positions of the shape's centre. Never empty.
    bool hits = false;                ///< False if the time ran out before a hit.
};

Flight predict_flight(const FlightSettings& settings, Projectile projectile, const FlightQueries& queries);

}  // namespace diorama
