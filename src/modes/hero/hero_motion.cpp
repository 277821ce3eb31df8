#include <algorithm>

#include "modes/hero/hero_state.h"
#include "techniques/camera/damping.h"
#include "world/platforms.h"

namespace diorama {
namespace {

// One query serves a whole step, and gates are folded into it only so deep.
constexpr float longest_step = 0.4F;
constexpr float top_speed = 1000;
constexpr float most_steps = 400;

bool is_doorway(const Gate& gate) {
    return std::abs(gate.entry.normal().y) < 0.1F && gate.map.up().y > 0.9999F;
}

}  // namespace

Obstacles Hero::State::obstacles_near(const Capsule& capsule, float reach) {
    const World& world = stage.world;
    const auto not_carried = [&world](const Object& other) { return !is_carried(world, other); };
    Obstacles obstacles =
        near.around(world, capsule, reach, {.through_gates = !gates().empty(), .accept = not_carried}, lead);
    obstacles.owner = [this](std::size_t triangle, vec3 point) -> Obstacle {
        const Object& owner = stage.world[near.object_of(triangle)];
        if (!owner.body && !owner.moving()) return {};
        const Pose& frame = near.frame_of(triangle);
        const Object* platform = driver_of(owner);
        Obstacle obstacle{.pushable = owner.body && stage.world.body_mass(owner.id) <= settings.push_mass};
        if (!platform) {
            obstacle.velocity = frame.local_direction(stage.world.velocity_at(owner.id, frame.point(point)));
            obstacle.yaw_rate = frame.local_direction(owner.spin).y;
        } else if (platform->pace == 1) {  // Else it has stopped for the rest of this tick.
            const vec3 pivot = platform->pose.position + platform->velocity * (lead.fraction * tick_seconds);
            const vec3 velocity = platform->velocity + glm::cross(platform->spin, frame.point(point) - pivot);
            // A crate that rides up with it can still be pushed aside; one that is shoved at it cannot.
            obstacle = {frame.local_direction(velocity), frame.local_direction(platform->spin).y,
                        obstacle.pushable && velocity.y > glm::length(level_part(velocity)), true};
        }
        return obstacle;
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
    self_wedged = true;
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
        break;
    }
    self_wedged = true;
    if (get_clear() == vec3(0)) return;
    previous_figure = figure_pose();
    character.grounded = false;
    find_ground();
}

void Hero::State::push_props(const MoverContacts& contacts, vec3 velocity, float seconds) {
    constexpr float strength_per_kilogram = 10;  // newtons: enough to slide the heaviest that it pushes
    World& world = stage.world;
    ShortList<ObjectId, 8> pushed;
    for (const MoverContact& contact : contacts) {
        const ObjectId body = world[near.object_of(contact.triangle)].body;
        if (!body || std::find(pushed.begin(), pushed.end(), body) != pushed.end()) continue;
        const float mass = world.body_mass(body);
        if (mass > settings.push_mass || glm::length(level_part(contact.normal)) < 0.1F) continue;
        pushed.push_back(body);

        const Pose& frame = near.frame_of(contact.triangle);
        const vec3 direction = frame.direction(-glm::normalize(level_part(contact.normal)));
        // Near the centre of mass, so that a crate slides and turns where a shove at its rim would tip it.
        const vec3 point = glm::mix(world.center(body), frame.point(contact.point), vec3(0.5F, 0, 0.5F));
        const float lacking = glm::dot(frame.direction(velocity) - world.velocity_at(body, point), direction);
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
    travel.passage = {trip.map * travel.passage.map, travel.passage.gates + 1};
    changes.gate_turn += trip.turn;
    stage.world.teleport(object()->id, trip.map);
    stage.log("teleported", hero_name);
}

void Hero::State::advance(int part, int parts) {
    const float seconds = tick_seconds / static_cast<float>(parts);
    lead.fraction = static_cast<float>(part) / static_cast<float>(parts);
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
    CharacterStep step = step_character(
        limited, character, wish, seconds,
        [this](const Capsule& capsule, float reach) { return obstacles_near(capsule, reach); });
    push_props(step.contacts, step.attempted_velocity, seconds);
    if (lead.speed > 0)
        meet_platforms(step, static_cast<float>(part + 1) / static_cast<float>(parts), seconds);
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

    bool righted = false;
    for (const GateTrip& trip : cross_gates(limited, settings.aids, character, shape().center(before.feet),
                                            gates, stage.physics.max_gate_speed)) {
        follow_trip(trip);
        righted = righted || !trip.upright;
    }
    // Stood upright at once, it may be in what stands before the exit, or be too tall for the opening.
    if (righted) {
        self_wedged = true;
        slide_clear();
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

    travel = {center()};
    const float distance = std::min(glm::length(character.drive), top_speed) * tick_seconds;
    find_platforms(distance);
    // A platform moves a small part of the capsule's radius at a time, so that it cannot get inside.
    const float parts = std::max(distance / longest_step, lead.speed * tick_seconds / (shape().radius / 4));
    const int steps = 1 + static_cast<int>(std::min(parts, most_steps));
    for (int i = 0; i < steps; ++i) advance(i, steps);
    finish_with_platforms();
    if (std::abs(step_lag) < 1e-5F) step_lag = 0;

    if (world.is_lost(character.feet)) {
        restart(world.spawn().feet, world.spawn().yaw);
        finish_placing();
        stage.log("returned", hero_name);
        return;
    }
    world.glide(object()->id, pose());
    publish_velocity();
}

}  // namespace diorama
