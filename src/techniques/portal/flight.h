// Predicts a ballistic flight through gates, which may scale and move, up to the first thing that it hits.
//
// Conventions are those of gate.h. Gravity pulls along -Y on both sides of a gate. The parabolas are exact;
// for a body that semi-implicit Euler steps will move, add half a step of gravity to its velocity.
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
    float max_gate_speed = 50;  ///< Caps what has passed through a gate.
};

struct Projectile {
    Capsule shape;  ///< A gate scales it, and does not turn it.
    vec3 velocity{0};
    float gravity = 9.81F;
    float max_fall_speed = std::numeric_limits<float>::max();
    GatePass pass;
};

struct FlightQueries {
    /// The same gates, in the same order, where they will be after this time.
    std::function<std::vector<Gate>(float seconds)> gates_at;
    /// The fraction of a straight move at which the shape hits something. The move lasts from one time to the
    /// other, and ends at a gate's opening or before it.
    std::function<std::optional<float>(const Projectile&, vec3 move, float from, float to)> shape_cast;
    /// Optional, for a character: changes its velocity before a step of this length.
    std::function<void(Projectile&, std::span<const Gate>, float seconds)> steer;
    /// Optional, for a character: corrects what the gate's map alone has made of it.
    std::function<void(const Projectile& before, const Gate&, Projectile& after)> come_out;
};

struct FlightPoint {
    vec3 position{0};
    float seconds = 0;
    Passage passage;  ///< The gates so far. A crossing gives two points, one on each side.
};

struct Flight {
    std::vector<FlightPoint> points;  ///< Of the shape's centre. Never empty.
    bool hits = false;                ///< Else the time is up.
};

Flight predict_flight(const FlightSettings& settings, Projectile projectile, const FlightQueries& queries);

}  // namespace diorama
