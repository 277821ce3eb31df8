#include <algorithm>

#include "modes/hero/hero_state.h"
#include "techniques/camera/damping.h"

namespace diorama {
namespace {

// One query serves a whole step, and gates are folded into it only so deep.
constexpr float longest_step = 0.4F;
constexpr float top_speed = 1000;

bool is_doorway(const Gate& gate) {
    return std::abs(gate.entry.normal().y) < 0.1F && gate.map.up().y > 0.9999F;
}

}  // namespace

Obstacles Hero::State::obstacles_near(const Capsule& capsule, float reach) {
    const World& world = stage.world;
    const auto not_carried = [&world](const Object& other) { return !is_carried(world, other); };
    Obstacles obstacles =
        near.around(world, capsule, reach, {.through_gates = !gates().empty(), .accept = not_carried});
    obstacles.owner = [this](std::size_t triangle, vec3 point) -> Obstacle {
        const Object& owner = stage.world[near.object_of(triangle)];
        if (!owner.body && !owner.moving()) return {};
        const Pose& frame = near.frame_of(triangle);
        return {frame.local_direction(stage.world.velocity_at(owner.id, frame.point(point))),
                frame.local_direction(owner.spin).y,
                owner.body && stage.world.body_mass(owner.id) <= settings.push_mass};
    };
    return obstacles;
}

void Hero::State::restart(vec3 feet, float yaw) {
    static_cast<HeroMotion&>(*this) = {.character = {.feet = feet, .yaw = yaw}, .view_yaw = yaw};
    changes = {.cut = true};
    previous_figure = figure_pose();
    stage.world.place(object()->id, pose());
    publish_velocity();
    find_ground();
}

void Hero::State::launch(vec3 velocity) {
    character.velocity = character.drive = no_longer_than(velocity, top_speed);
    character.ground_velocity = vec3(0);
    if (velocity.y != 0) character.grounded = character.jumping = false;
}

void Hero::State::publish_velocity() const {
    stage.world.set_velocity(object()->id, character.velocity, vec3(0));
}

/// The world fixes an object's size when it is added, so a new size takes a new object.
void Hero::State::take_size() {
    if (object()->size == size()) return;
    ObjectSpec resized = *object();
    resized.size = size();
    stage.world.remove(object()->id);
    if (stage.world.add(std::move(resized))) previous_figure = figure_pose();
}

/// So that one that was just put on a floor, or had a floor put under it, does not have to land first.
void Hero::State::find_ground() {
    if (character.grounded || character.velocity != vec3(0)) return;
    const CapsuleMover mover(shape(), obstacles_near(shape().at(character.feet), 0.01F));
    character.grounded = mover.footing(character.feet, {}).has_value();
}

std::span<const Gate> Hero::State::gates() const {
    return object()->flags.passes_portals ? stage.world.gates() : std::span<const Gate>();
}

void Hero::State::finish_placing() {
    const vec3 center = shape().center(character.feet);
    for (const Gate& gate : gates()) {
        const vec3 normal = gate.entry.normal();
        const Capsule capsule = shape().at(character.feet);
        const vec3 foremost =
            center + normal * (std::abs(glm::dot(normal, capsule.b - center)) + capsule.radius - 0.005F);
        if (!crossing(gate.entry, foremost, center)) continue;
        for (const GateTrip& trip :
             cross_gates(settings.character, {0, 0, 0}, character, foremost, gates(), top_speed))
            follow_trip(trip);
        stage.world.place(object()->id, pose());
        return;
    }
}

void Hero::State::leave_closed_gates() {
    const std::span<const Gate> open = gates();
    if (std::ranges::equal(known_gates, open)) return;
    for (const Gate& gate : std::exchange(known_gates, {open.begin(), open.end()})) {
        if (std::ranges::find(open, gate) != open.end()) continue;
        const Opening& old = gate.entry;
        const vec3 way = way_out_of(old, shape(), character.feet);
        if (glm::length(way) < 1e-4F) continue;
        // It is seen to slide out, from where it was.
        character.feet += way;
        sway.offset -= way;
        for (vec3* velocity : {&character.velocity, &character.drive}) {
            *velocity -= old.normal() * std::min(0.0F, glm::dot(*velocity, old.normal()));
        }
        const CapsuleMover mover(shape(), obstacles_near(shape().at(character.feet), shape().radius));
        character.feet = mover.push_out(character.feet, false);
        stage.world.place(object()->id, pose());
        publish_velocity();
    }
}

void Hero::State::push_props(const CharacterStep& step, float seconds) {
    constexpr float strength_per_kilogram = 10;  // newtons: enough to slide the heaviest that it pushes
    World& world = stage.world;
    ShortList<ObjectId, 8> pushed;
    for (const MoverContact& contact : step.contacts) {
        const ObjectId body = world[near.object_of(contact.triangle)].body;
        if (!body || std::find(pushed.begin(), pushed.end(), body) != pushed.end()) continue;
        const float mass = world.body_mass(body);
        if (mass > settings.push_mass || glm::length(level_part(contact.normal)) < 0.1F) continue;
        pushed.push_back(body);

        const Pose& frame = near.frame_of(contact.triangle);
        const vec3 direction = frame.direction(-glm::normalize(level_part(contact.normal)));
        // Near the centre of mass, so that a crate slides and turns where a shove at its rim would tip it.
        const vec3 point = glm::mix(world.center(body), frame.point(contact.point), vec3(0.5F, 0, 0.5F));
        const float lacking =
            glm::dot(frame.direction(step.attempted_velocity) - world.velocity_at(body, point), direction);
        const float impulse = std::min(mass * lacking, settings.push_mass * strength_per_kilogram * seconds);
        if (impulse > 0) world.push(body, direction * impulse, point);
    }
}

void Hero::State::follow_trip(const GateTrip& trip) {
    flung = true;
    aided = aided || !std::ranges::all_of(stage.world.gates(), is_doorway);
    if (!trip.upright) sway.offset.y -= std::exchange(step_lag, 0.0F);
    sway.absorb(trip);
    carry_view(trip);
    previous_figure = trip.map * previous_figure;
    changes.passage = trip.map * changes.passage;
    changes.gate_turn += trip.turn;
    stage.world.teleport(object()->id, trip.map);
    stage.log("teleported", hero_name);
}

void Hero::State::advance(float seconds) {
    const auto gates = this->gates();
    CharacterInput wish{.move = yaw_pitch_roll(view_yaw) * vec3(input.move.x, 0, -input.move.y),
                        .run = input.run,
                        .jump = std::exchange(input.jump_pressed, false),
                        .air_aid = aided ? settings.aids.air_control : 0};
    if (first_person()) wish.facing = view_yaw;
    if (!steered()) funnel_into_gates(settings.character, settings.aids, character, gates, seconds);

    CharacterSettings limited = settings.character;
    if (flung) limited.max_fall_speed = std::min(limited.max_fall_speed, stage.physics.max_gate_speed);
    const CharacterState before = character;
    const CharacterStep step = step_character(
        limited, character, wish, seconds,
        [this](const Capsule& capsule, float reach) { return obstacles_near(capsule, reach); });
    push_props(step, seconds);
    if (wish.facing) view_yaw = character.yaw;  // a turning platform takes the view with it

    const float turned = std::remainder(character.yaw - before.yaw, glm::two_pi<float>());
    changes.turned += turned;
    changes.climbed += character.feet.y - before.feet.y;
    step_lag = std::clamp(damped_lag(step_lag, step.climbed, settings.step_smoothing, seconds), -0.3F, 0.3F);
    if (step.landing_speed) absorb_landing(animation, *step.landing_speed);
    // The joints are those of a figure of the usual height, which covers more ground when it is smaller.
    CharacterState animated = character;
    animated.velocity /= figure_scale();
    animated.ground_velocity /= figure_scale();
    advance_animation(settings.animation, animation, limited, animated, turned, carrying, seconds);

    if (step.jumped) stage.log("jumped", hero_name);
    if (step.apex) stage.log("apex", hero_name);
    // A dip in rough ground is no fall.
    if (step.landing_speed && (before.jumping || *step.landing_speed > 1)) stage.log("landed", hero_name);

    for (const GateTrip& trip : cross_gates(limited, settings.aids, character, shape().center(before.feet),
                                            gates, stage.physics.max_gate_speed)) {
        follow_trip(trip);
    }
    if (character.grounded) flung = aided = false;
}

void Hero::State::tick() {
    World& world = stage.world;
    leave_closed_gates();
    previous_figure = figure_pose();
    previous_animation = animation;
    turn_view(input.look * tick_seconds);

    sway.lean = relaxed(sway.lean, settings.righting, tick_seconds);
    view_roll = relaxed(view_roll, settings.righting, tick_seconds);
    sway.offset = damp(sway.offset, vec3(0), 2 * settings.righting, tick_seconds);
    if (glm::length(sway.offset) < 1e-4F) sway.offset = vec3(0);

    const float travel = std::min(glm::length(character.drive), top_speed) * tick_seconds;
    const int steps = 1 + static_cast<int>(travel / longest_step);
    for (int i = 0; i < steps; ++i) advance(tick_seconds / static_cast<float>(steps));
    if (std::abs(step_lag) < 1e-5F) step_lag = 0;

    if (world.is_lost(character.feet)) {
        restart(world.spawn().feet, world.spawn().yaw);
        stage.log("returned", hero_name);
        return;
    }
    world.glide(object()->id, pose());
    publish_velocity();
}

}  // namespace diorama
