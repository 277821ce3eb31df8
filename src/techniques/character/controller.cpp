#include "techniques/character/controller.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "techniques/camera/damping.h"
#include "techniques/character/detail/depenetration.h"
#include "techniques/character/detail/free_spot.h"
#include "techniques/portal/cut.h"

namespace diorama {
namespace {

// One query serves a whole substep, and gates are folded into it only so deep.
constexpr float longest_substep = 0.4F;
constexpr float top_speed = 1000;
constexpr float most_substeps = 400;
constexpr float steepest_look = glm::radians(89.9F);

/// One call's work.
struct Controller {
    using enum ControllerEvent::Type;

    const ControllerSettings& unscaled;
    ControllerState& state;
    const ControllerInput& input;
    const ControllerQueries& queries;
    ControllerSettings settings = scaled(unscaled, state.pass.scale);
    CharacterState& character = state.character;
    const MoverShape& shape = settings.character.shape;
    float fraction = 0;  ///< Of the step, for the platforms.
    float step_seconds = 0;
    ControllerEvents events{};

    vec3 center() const { return shape.center(character.feet); }
    Capsule capsule() const { return shape.at(character.feet); }
    Obstacles obstacles(const Capsule& around, float reach) const {
        return queries.obstacles(around, reach, fraction);
    }
    ObstacleQuery obstacle_query() const {
        return [this](const Capsule& around, float reach) { return obstacles(around, reach); };
    }
    TriangleOwner owner(std::size_t triangle) const {
        return queries.owner ? queries.owner(triangle) : TriangleOwner{};
    }
    float raycast(const Ray& ray, float length, Barriers barriers, std::span<const BodyKey> intruders) const {
        return queries.raycast ? queries.raycast(ray, length, barriers, intruders) : length;
    }
    void note_displaced() {
        events.push_back({displaced, Pose{character.feet, yaw_pitch_roll(character.yaw)}});
    }

    void stop_moving_against(vec3 normal) {
        for (vec3* velocity : {&character.velocity, &character.drive})
            *velocity -= normal * std::min(0.0F, glm::dot(*velocity, normal));
    }

    /// Grounds a resting character at once, as after a teleport onto a floor, so that it need not land.
    void find_ground() {
        if (character.grounded || character.velocity != vec3(0)) return;
        const CapsuleMover mover(shape, obstacles(capsule(), 0.01F));
        character.grounded = mover.footing(character.feet, {}).has_value();
    }

    /// Moves it to the nearest free place if it is in a solid, and gives that move.
    vec3 get_clear() {
        SpotQueries search{obstacle_query(),
                           [this](vec3 point) { return queries.is_inside && queries.is_inside(point); }};
        if (fits_at(shape, character.feet, search)) {
            state.self_wedged = false;
            return vec3(0);
        }
        std::vector<BodyKey> intruders;
        const Capsule core{capsule().a, capsule().b, shape.radius - 0.003F};
        const TriangleRun nearby = obstacles(core, 0).within({.shape = core});
        for (std::size_t i = 0; i < nearby.triangles.size() && !state.self_wedged; ++i) {
            if (proximity(core, nearby.triangles[i]).gap < 0)
                intruders.push_back(owner(nearby.first + i).object);
        }
        std::optional<vec3> spot;
        for (const Barriers barriers : {Barriers::all_solids, Barriers::walls, Barriers::room_walls}) {
            search.raycast = [&](const Ray& ray, float length) {
                if (const auto gate = first_crossing(queries.gates, ray.origin, ray.at(length), state.pass))
                    length *= gate->fraction;
                return raycast(ray, length, barriers, intruders);
            };
            if (!spot) spot = nearest_free_spot(shape, character.feet, search);
        }
        state.self_wedged = !spot;
        if (!spot) return vec3(0);

        const vec3 way = *spot - std::exchange(character.feet, *spot);
        stop_moving_against(glm::normalize(way));
        if (character.grounded) character.drive.y = 0;
        note_displaced();
        return way;
    }

    /// As `get_clear`, but the drawn figure eases to the new place.
    void slide_clear() { state.sway.offset -= get_clear(); }

    void leave_closed_gates() {
        const std::span<const Gate> open = queries.gates;
        if (std::ranges::equal(state.known_gates, open, is_same_gate)) return;
        for (const Gate& gate : std::exchange(state.known_gates, {open.begin(), open.end()})) {
            const auto is_it = [&](const Gate& other) { return is_same_gate(gate, other); };
            if (std::ranges::any_of(open, is_it) || !state.pass.opens(gate)) continue;
            const vec3 way = way_out_of(gate.entry, shape, character.feet);
            if (glm::length(way) < 1e-4F) continue;
            // Straight out, unless that would take its centre through something. Then the search goes on from
            // just in front of the wall.
            const vec3 nudge = no_longer_than(way, 0.01F);
            const Ray out{center() + nudge, gate.entry.normal()};
            const float length = glm::length(way);
            const vec3 move = raycast(out, length, Barriers::fixed_solids, {}) < length ? nudge : way;
            character.feet += move;
            state.sway.offset -= move;
            stop_moving_against(out.direction);
            state.self_wedged = true;
            note_displaced();
        }
        slide_clear();
    }

    /// In first person the line of sight stays as the gate leaves it, and only the roll is taken out.
    void carry_view(const GateTrip& trip) {
        if (trip.upright || !input.first_person) {
            state.view_yaw = std::remainder(state.view_yaw + trip.turn, glm::two_pi<float>());
            return;
        }
        const auto level_view = [&] { return yaw_pitch_roll(state.view_yaw, state.view_pitch); };
        const Pose view{vec3(0), trip.map.rotation * level_view() * state.view_roll};
        const vec3 forward = view.forward();
        // Straight up or down any yaw will do, so it takes the one that needs no roll.
        state.view_yaw = yaw_of(std::abs(forward.y) > 0.99F ? view.up() * -forward.y : forward);
        state.view_pitch =
            std::clamp(std::asin(std::clamp(forward.y, -1.0F, 1.0F)), -steepest_look, steepest_look);
        state.view_roll = glm::normalize(glm::conjugate(level_view()) * view.rotation);
    }

    /// Crosses the gates that its centre has entered, or that have moved over it. True if one tilted it.
    bool cross(const GateAids& aids, vec3 center_before, float max_speed) {
        std::span<const Gate> before;
        if (!std::ranges::equal(state.known_gates, queries.gates)) {
            state.gates_before.swap(state.known_gates);
            state.known_gates.assign(queries.gates.begin(), queries.gates.end());
            if (std::ranges::equal(state.gates_before, queries.gates, is_same_gate))
                before = state.gates_before;
        }
        bool tilted = false;
        for (const GateTrip& trip : cross_gates(settings.character, aids, character, center_before,
                                                queries.gates, max_speed, state.pass, before)) {
            tilted = tilted || !trip.upright;
            state.flung = true;
            state.aided = state.aided || !trip.doorway;
            state.pass = {combined_scale(state.pass.scale, trip.map.scale)};
            settings = scaled(unscaled, state.pass.scale);
            state.step_lag *= trip.map.scale;
            if (state.changes.climbed) *state.changes.climbed *= trip.map.scale;
            if (!trip.upright) state.sway.offset.y -= std::exchange(state.step_lag, 0.0F);
            state.sway.absorb(trip);
            carry_view(trip);
            // A gate that moves maps each moment in its own way.
            state.previous_figure = advanced(trip.map, -fraction * step_seconds) * state.previous_figure;
            const SpaceMap at_end = advanced(trip.map, (1 - fraction) * step_seconds);
            state.passage = {at_end * state.passage.map, state.passage.gates + 1};
            state.changes.passage = at_end * state.changes.passage;
            state.changes.gate_turn += trip.turn;
            events.push_back({teleported, trip.map});
        }
        return tilted;
    }

    /// For those that have moved since the last step, too far off to be followed through it.
    void meet_moved_gates() {
        if (!std::ranges::equal(state.known_gates, queries.gates))
            cross(settings.aids, center(), input.max_gate_speed);
    }

    /// It may have been put more than halfway through a gate, or inside a solid.
    void finish_teleport() {
        for (const Gate& gate : queries.gates) {
            const vec3 normal = gate.entry.normal();
            const float reach = std::abs(glm::dot(normal, capsule().b - center())) + shape.radius - 0.005F;
            const vec3 foremost = center() + normal * reach;
            if (!state.pass.opens(gate) || !crossing(gate.entry, foremost, center())) continue;
            cross({0, 0, 0}, foremost, top_speed);
            note_displaced();
            break;
        }
        state.self_wedged = true;
        if (get_clear() == vec3(0)) return;
        state.previous_figure = figure_pose(unscaled, state);
        character.grounded = false;
        find_ground();
    }

    void push_props(const MoverContacts& contacts, vec3 velocity, float seconds) const {
        constexpr float strength_per_kilogram = 10;  // newtons: enough to slide the heaviest that it pushes
        SmallVector<BodyKey, 8> pushed;
        for (const MoverContact& contact : contacts) {
            const TriangleOwner prop = owner(contact.triangle);
            if (prop.body == 0 || std::ranges::find(pushed, prop.body) != pushed.end()) continue;
            // Beyond a gate the character is as much larger as the gate makes it.
            const float larger = prop.frame.scale;
            const float push_mass = settings.push_mass * larger * larger * larger;
            if (prop.mass > push_mass || glm::length(level_part(contact.normal)) < 0.1F) continue;
            assert(queries.velocity_at && queries.push);
            pushed.push_back(prop.body);

            const vec3 direction = prop.frame.direction(-glm::normalize(level_part(contact.normal)));
            // Near the centre of mass, so that a crate slides and turns where a shove at its rim would tip
            // it.
            const vec3 point = glm::mix(prop.center, prop.frame.point(contact.point), vec3(0.5F, 0, 0.5F));
            const vec3 lacking =
                prop.frame.velocity(contact.point, velocity) - queries.velocity_at(prop.body, point);
            const float impulse =
                std::min(prop.mass * glm::dot(lacking, direction),
                         push_mass * strength_per_kilogram * (state.pass.scale * larger) * seconds);
            if (impulse > 0) queries.push(prop.body, direction * impulse, point);
        }
    }

    /// Its centre may be past a gate that it has yet to be taken through. It then has to meet what it would
    /// from just in front.
    Obstacles obstacles_before_crossing(vec3 center_before) const {
        Obstacles around = obstacles(capsule(), shape.radius);
        const auto met =
            first_crossing(queries.gates, center_before, center(), state.pass, state.known_gates);
        if (!met) return around;
        const Plane plane = queries.gates[met->gate].entry.plane();
        const float depth = -plane.distance(center());
        return obstacles(capsule().moved(plane.normal * depth), shape.radius + depth);
    }

    /// Lets platforms move on to this fraction of the step. They push the character, or wait.
    void meet_platforms(CharacterStep& step, vec3 center_before, float to, float seconds) {
        const BodyKey ridden = step.footing ? owner(step.footing->triangle).platform : 0;
        const float from = std::exchange(fraction, to);
        // Each round stops at least one platform, which then pushes no more.
        while (true) {
            const WayMade way =
                make_way(settings.character, character, obstacles_before_crossing(center_before), seconds);
            if (way.blocked_by.empty()) {
                if (way.landing_speed) step.landing_speed = way.landing_speed;
                push_props(way.props, way.pushed / seconds, seconds);
                return;
            }
            for (const MoverContact& contact : way.blocked_by)
                queries.hold_platform(owner(contact.triangle).platform, from);
            if (ridden != 0 && queries.is_held(ridden)) {
                character.feet -= std::exchange(step.carried, vec3(0));
                character.yaw -= std::exchange(step.carried_turn, 0.0F);
                character.velocity -= std::exchange(character.ground_velocity, vec3(0));
            }
        }
    }

    /// Step smoothing, the animation and the events.
    void show(const CharacterState& before, const CharacterStep& step, float seconds) {
        const float turned = std::remainder(character.yaw - before.yaw, glm::two_pi<float>());
        state.changes.turned = state.changes.turned.value_or(0) + turned;
        state.changes.climbed = state.changes.climbed.value_or(0) + (character.feet.y - before.feet.y);
        const float most_lag = 0.3F * state.pass.scale;
        state.step_lag = std::clamp(
            damped_lag(state.step_lag, step.climbed, settings.step_smoothing, seconds), -most_lag, most_lag);
        if (step.landing_speed) absorb_landing(state.animation, *step.landing_speed / state.pass.scale);
        // The joints are those of a figure of the usual height, which covers more ground when it is smaller.
        CharacterState animated = character;
        animated.velocity /= settings.figure_scale();
        animated.ground_velocity /= settings.figure_scale();
        advance_animation(settings.animation, state.animation, unscaled.character, animated, turned,
                          input.carrying, seconds);
        if (step.jumped) events.push_back({jumped});
        if (step.apex) events.push_back({apex});
        // A dip in rough ground gives no landing event.
        if (step.landing_speed && (before.jumping || *step.landing_speed > 1)) events.push_back({landed});
    }

    void substep(int index, int count, float seconds, bool among_platforms) {
        fraction = static_cast<float>(index) / static_cast<float>(count);
        CharacterInput wish{.move = yaw_pitch_roll(state.view_yaw) * vec3(input.move.x, 0, -input.move.y),
                            .run = input.run,
                            .jump = input.jump && index == 0,
                            .air_aid = state.aided ? settings.aids.air_control : 0};
        if (input.first_person) wish.facing = state.view_yaw;
        if (glm::length(input.move) <= 1e-3F)
            funnel_into_gates(settings.character, settings.aids, character, queries.gates, seconds);

        note_side(state.pass, queries.gates, Obb::of(capsule().bounds()), character.velocity, seconds);
        CharacterSettings limited = settings.character;
        if (state.flung) limited.max_fall_speed = std::min(limited.max_fall_speed, input.max_gate_speed);
        const CharacterState before = character;
        CharacterStep step = step_character(limited, character, wish, seconds, obstacle_query());
        push_props(step.contacts, step.attempted_velocity, seconds);
        if (among_platforms)
            meet_platforms(step, shape.center(before.feet),
                           static_cast<float>(index + 1) / static_cast<float>(count), seconds);
        if (wish.facing) state.view_yaw = character.yaw;  // a turning platform takes the view with it
        show(before, step, seconds);

        // Stood upright at once, it may be in what stands before the exit, or be too tall for the opening.
        if (cross(settings.aids, shape.center(before.feet), input.max_gate_speed)) {
            state.self_wedged = true;
            slide_clear();
        }
        if (character.grounded) state.flung = state.aided = false;
    }

    void advance(float seconds) {
        step_seconds = seconds;
        state.previous_figure = figure_pose(unscaled, state);
        state.previous_animation = state.animation;
        state.moved_from = center();
        state.passage = {};
        turn_view(state, input.look * seconds, input.first_person);

        state.sway.lean = relaxed(state.sway.lean, settings.righting, seconds);
        state.view_roll = relaxed(state.view_roll, settings.righting, seconds);
        state.sway.offset = damp(state.sway.offset, vec3(0), 2 * settings.righting, seconds);
        if (glm::length(state.sway.offset) < 1e-4F) state.sway.offset = vec3(0);

        const float distance = std::min(glm::length(character.drive), top_speed) * seconds;
        const float speed =
            queries.platform_speed ? queries.platform_speed(shape, character.feet, distance) : 0;
        // A platform moves a small part of the capsule's radius at a time, so that it cannot get inside.
        const float parts =
            std::max(distance / (longest_substep * state.pass.scale), speed * seconds / (shape.radius / 4));
        const int count = 1 + static_cast<int>(std::min(parts, most_substeps));
        for (int i = 0; i < count; ++i) substep(i, count, seconds / static_cast<float>(count), speed > 0);
        if (std::abs(state.step_lag) < 1e-5F) state.step_lag = 0;
    }
};

}  // namespace

ControllerSettings scaled(ControllerSettings settings, float scale) {
    settings.character = scaled(settings.character, scale);
    settings.aids = scaled(settings.aids, scale);
    settings.push_mass *= scale * scale * scale;
    settings.eye_height *= scale;
    return settings;
}

ControllerEvents step_controller(const ControllerSettings& settings, ControllerState& state,
                                 const ControllerInput& input, float seconds,
                                 const ControllerQueries& queries) {
    assert(seconds >= 0 && settings.character.shape.radius > 0 && queries.obstacles);
    assert(!queries.platform_speed || (queries.owner && queries.hold_platform && queries.is_held));
    state.stick = input.move;
    Controller controller{settings, state, input, queries};
    controller.leave_closed_gates();
    controller.meet_moved_gates();
    if (input.world_edited) controller.slide_clear();
    if (seconds > 0) controller.advance(seconds);
    if (seconds == 0) controller.find_ground();
    return controller.events;
}

ControllerEvents teleport_controller(const ControllerSettings& settings, ControllerState& state,
                                     const ControllerInput& input, const Destination& destination,
                                     const ControllerQueries& queries) {
    assert(queries.obstacles);
    const auto& [feet, yaw, pitch, velocity] = destination;
    CharacterState character = feet ? CharacterState{.feet = *feet} : state.character;
    character.yaw = yaw;
    static_cast<ControllerMotion&>(state) = {
        .character = character, .view_yaw = yaw, .changes = {.cut = true}};
    if (feet) state.pass.behind = {};
    state.previous_figure = figure_pose(settings, state);
    if (input.first_person) turn_view(state, {0, pitch}, true);

    Controller controller{settings, state, input, queries};
    controller.note_displaced();
    if (feet) controller.find_ground();
    if (velocity) {
        state.character.velocity = state.character.drive = no_longer_than(*velocity, top_speed);
        state.character.ground_velocity = vec3(0);
        if (velocity->y != 0) state.character.grounded = state.character.jumping = false;
    }
    if (feet) controller.finish_teleport();
    return controller.events;
}

void turn_view(ControllerState& state, vec2 turn, bool first_person) {
    state.changes.look += turn;
    if (!first_person || turn == vec2(0)) return;
    state.view_yaw = std::remainder(state.view_yaw + turn.x, glm::two_pi<float>());
    state.view_pitch = std::clamp(state.view_pitch + turn.y, -steepest_look, steepest_look);
}

TargetChanges take_changes(ControllerState& state) {
    TargetChanges taken = std::exchange(state.changes, {});
    // With no step since, whatever moved it was no climb or turn of its own.
    taken.turned = taken.turned.value_or(0);
    taken.climbed = taken.climbed.value_or(0);
    return taken;
}

void set_view(ControllerState& state, float yaw, float pitch) {
    state.view_yaw = yaw;
    state.view_pitch = pitch;
    state.view_roll = no_rotation;
}

Pose eye_pose(const ControllerSettings& settings, const ControllerState& state) {
    const CameraTarget body = camera_target(settings, state);
    const float height = std::min(settings.eye_height * body.scale, body.height - 0.1F * body.scale);
    return {body.sway.point(body.feet + world_up * (height - body.step_lag)),
            yaw_pitch_roll(state.view_yaw, state.view_pitch) * state.view_roll};
}

Pose figure_pose(const ControllerSettings& settings, const ControllerState& state) {
    const CameraTarget body = camera_target(settings, state);
    return body.sway * Pose{body.center(), yaw_pitch_roll(body.yaw + state.animation.twist)};
}

CameraTarget camera_target(const ControllerSettings& settings, const ControllerState& state) {
    const CharacterState& body = state.character;
    const MoverShape shape = scaled(settings.character, state.pass.scale).shape;
    return {.feet = body.feet,
            .height = shape.height,
            .radius = shape.radius,
            .yaw = body.yaw,
            .velocity = body.velocity,
            .grounded = body.grounded,
            .jumping = body.jumping,
            .step_lag = state.step_lag,
            .sway = state.sway.around(shape.center(body.feet)),
            .scale = state.pass.scale,
            .behind = state.pass.behind};
}

}  // namespace diorama
