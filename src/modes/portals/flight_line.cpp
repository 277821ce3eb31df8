#include "modes/portals/flight_line.h"

#include <algorithm>

#include "core/platform_path.h"
#include "world/platforms.h"

namespace diorama {
namespace {

/// From where a platform is now to where it will be. No platform stays put.
Pose move_of(const Object* platform, float seconds) {
    if (!platform) return {};
    Pose later{platform->pose.position + platform->velocity * seconds, platform->pose.rotation};
    if (platform->path) {
        later = platform->path_start * platform->path->at(platform->path_seconds + seconds);
    } else if (const float rate = glm::length(platform->spin); rate > 0) {
        later.rotation = glm::angleAxis(rate * seconds, platform->spin / rate) * later.rotation;
    }
    return later * inverse(platform->pose);
}

/// The world as it will be: platforms go their ways with their portals, and loose bodies stay where they are.
class Forecast {
public:
    Forecast(const World& world, bool passes_gates) : world_(world) {
        if (passes_gates) gates_ = world.gates();
        for (const Object* object : world.objects()) {
            if (platform_of(world, *object) == object) movers_.push_back(object);
        }
    }

    FlightQueries queries() const {
        return {[this](float seconds) { return gates_at(seconds); },
                [this](const Projectile& projectile, vec3 move, float from, float to) {
                    std::optional<float> first;
                    for (const Object* mover : movers_) {
                        const auto hit = cast_among(mover, projectile, move, from, to);
                        if (hit && (!first || *hit < *first)) first = hit;
                    }
                    return first;
                }};
    }

private:
    const Object* mover_of(PortalId portal) const {
        const ObjectId carrier = world_.carrier_of(portal);
        return carrier ? platform_of(world_, world_[carrier]) : nullptr;
    }

    Opening opening_at(Opening opening, PortalId portal, float seconds) const {
        const Object* mover = mover_of(portal);
        if (!mover) return opening;
        const Pose next = move_of(mover, seconds + tick_seconds) * opening.pose;
        opening.pose = move_of(mover, seconds) * opening.pose;
        const quat turn = next.rotation * glm::conjugate(opening.pose.rotation);
        opening.velocity = (next.position - opening.pose.position) / tick_seconds;
        opening.spin = vec3(turn.x, turn.y, turn.z) * (std::copysign(2.0F, turn.w) / tick_seconds);
        return opening;
    }

    std::vector<Gate> gates_at(float seconds) const {
        std::vector<Gate> gates(gates_.begin(), gates_.end());
        if (movers_.size() == 1) return gates;
        for (Gate& gate : gates) {
            gate.entry = opening_at(gate.entry, gate.entry_id, seconds);
            gate.exit = opening_at(gate.exit, gate.exit_id, seconds);
            gate.map = link(gate.entry, gate.exit).map;
        }
        return gates;
    }

    /// Against all that one platform moves, in that platform's frame, where the world has it now.
    std::optional<float> cast_among(const Object* mover, const Projectile& projectile, vec3 move, float from,
                                    float to) const {
        const Capsule shape = inverse(move_of(mover, from)) * projectile.shape;
        const vec3 relative =
            move_of(mover, to).local_point(projectile.shape.center() + move) - shape.center();
        const float length = glm::length(relative);
        if (length < 1e-6F) return std::nullopt;
        const float reach = glm::length(move) + length + shape.radius + glm::distance(shape.a, shape.b) / 2;
        bool meets_gate = false;
        std::vector<Plane> other_openings;
        for (const Gate& gate : gates_) {
            const Opening entry = opening_at(gate.entry, gate.entry_id, to);
            const vec3 center = projectile.shape.center();
            if (distance_to(entry, center) > reach || projectile.pass.is_behind(gate)) continue;
            const bool is_on_it = mover_of(gate.entry_id) == mover;
            meets_gate = meets_gate || is_on_it;
            if (!is_on_it && projectile.pass.opens(gate) && entry.plane().distance(center) > -length)
                other_openings.push_back(entry.plane());
        }
        const auto is_moved_by_it = [&](const Object& object) {
            return platform_of(world_, object) == mover && !is_carried(world_, object);
        };
        const Trace trace =
            world_.sweep(shape, relative,
                         {.through_gates = meets_gate, .accept = is_moved_by_it, .pass = projectile.pass});
        if (!trace.hit) return std::nullopt;
        // What is behind a portal is not there for a shape that is in it.
        const vec3 point = move_of(mover, to).point(trace.hit->point);
        if (std::ranges::any_of(other_openings,
                                [&](const Plane& plane) { return plane.distance(point) < 0; }))
            return std::nullopt;
        return std::min(trace.distance / length, 1.0F);
    }

    const World& world_;
    std::span<const Gate> gates_;
    std::vector<const Object*> movers_{nullptr};  ///< Null stands for all that is still.
};

/// Whether an eye that looks at `seen` has `real` before it, with at least one gate in between.
bool shows_through_gates(const World& world, vec3 eye, vec3 seen, vec3 real) {
    const float distance = glm::distance(eye, seen);
    if (distance < 1e-3F) return false;
    const auto in_the_way = [&](const Object& object) { return !is_carried(world, object); };
    const Trace sight = world.ray({eye, (seen - eye) / distance}, distance,
                                  {.purpose = Filter::Purpose::sight, .accept = in_the_way});
    return sight.gates() > 0 && !sight.hit && glm::distance(sight.end(), real) < 0.01F;
}

}  // namespace

Flight predict_throw(const Stage& stage, const Hero& hero, const HandsState& hands, float speed) {
    const World& world = stage.world;
    const Object& body = world[hands.held];
    const bool passes = std::ranges::all_of(world.family(body.id),
                                            [&](ObjectId id) { return world[id].flags.passes_portals; });
    const vec3 center = world.center(body.id);
    const SpaceMap map =
        way_to(passes ? world.gates() : std::span<const Gate>(), hero.center(), center).value_or(hands.map);
    const vec3 thrown = hero.velocity() + hero.gaze().direction * (speed * hero.scale());
    const float substep = tick_seconds / static_cast<float>(stage.physics.substeps);
    const Projectile projectile{
        .shape = Capsule::sphere(center, min_component(hands.half_size) * body.scale / hands.relative_scale),
        .velocity = map.velocity(hero.center(), thrown) - world_up * (stage.physics.gravity * substep / 2),
        .gravity = stage.physics.gravity,
        .pass = {body.scale}};
    return predict_flight({.max_gate_speed = stage.physics.max_gate_speed}, projectile,
                          Forecast(world, passes).queries());
}

Flight predict_fall(const Stage& stage, const Hero& hero) {
    const CharacterSettings& first_size = hero.settings().character;
    const GateAids& aids = hero.settings().aids;
    const float max_speed = stage.physics.max_gate_speed;

    const auto as_projectile = [&](const CharacterState& state, const GatePass& pass) {
        const CharacterSettings sized = scaled(first_size, pass.scale);
        return Projectile{sized.shape.at(state.feet), state.velocity, sized.gravity, sized.max_fall_speed,
                          pass};
    };
    const auto as_character = [&](const Projectile& projectile) {
        const float half_height = first_size.shape.height * projectile.pass.scale / 2;
        return CharacterState{.feet = projectile.shape.center() - world_up * half_height,
                              .velocity = projectile.velocity,
                              .drive = projectile.velocity};
    };
    const Forecast forecast(stage.world, stage.world[hero.id()].flags.passes_portals);
    FlightQueries queries = forecast.queries();
    queries.steer = [&](Projectile& projectile, std::span<const Gate> gates, float seconds) {
        const float scale = projectile.pass.scale;
        CharacterState state = as_character(projectile);
        funnel_into_gates(scaled(first_size, scale), scaled(aids, scale), state, gates, seconds);
        projectile.velocity = state.drive;
    };
    queries.come_out = [&](const Projectile& before, const Gate& gate, Projectile& after) {
        // Its centre is in the opening, and has to be seen to cross.
        const vec3 nudge = gate.entry.normal() * 0.002F;
        const float scale = before.pass.scale;
        CharacterState state = as_character(before);
        state.feet -= nudge;
        const bool crossed = !cross_gates(scaled(first_size, scale), scaled(aids, scale), state,
                                          before.shape.center() + nudge, {&gate, 1}, max_speed, before.pass)
                                  .empty();
        after = as_projectile(crossed ? state : as_character(after), after.pass);
    };
    return predict_flight({.max_gate_speed = max_speed}, as_projectile(hero.character(), hero.state().pass),
                          queries);
}

void draw_flight(Frame& frame, const World& world, const Flight& flight) {
    constexpr vec4 color{0.1F, 0.95F, 1, 1};
    const Camera& camera = frame.views.front().camera;
    const vec3 eye = camera.pose.position;
    // The frame's lines are a pixel wide, so a bold one is several side by side.
    const auto stroke = [&](vec3 from, vec3 to, bool on_top) {
        const vec3 across = glm::cross(to - from, from - eye);
        if (glm::length(across) < 1e-9F) return;
        const vec3 aside =
            glm::normalize(across) * (0.002F * camera.lens.half_size_at(glm::distance(from, eye)).y);
        for (const float side : {-1.0F, 0.0F, 1.0F})
            frame.lines.push_back({from + aside * side, to + aside * side, color, on_top});
    };
    const auto draw = [&](vec3 from, vec3 to, const Passage& passage) {
        stroke(from, to, false);
        // Faintly through what hides it, as the character does from a camera at its back.
        frame.lines.push_back({from, to, vec4(vec3(color), 0.6F), true});
        const vec3 middle = (from + to) / 2.0F;
        if (passage.gates > 0 && shows_through_gates(world, eye, passage.map.local_point(middle), middle))
            stroke(passage.map.local_point(from), passage.map.local_point(to), true);
    };
    for (std::size_t i = 1; i < flight.points.size(); ++i) {
        const FlightPoint& from = flight.points[i - 1];
        const FlightPoint& to = flight.points[i];
        if (from.passage.gates == to.passage.gates) draw(from.position, to.position, to.passage);
    }
    const FlightPoint& end = flight.points.back();
    for (int axis = 0; axis < 3 && flight.hits; ++axis) {
        const vec3 arm = mat3(0.12F)[axis];
        draw(end.position - arm, end.position + arm, end.passage);
    }
}

}  // namespace diorama
