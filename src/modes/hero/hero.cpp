// The hero's commands and motion. It sees and is seen in hero_view.cpp.
#include "modes/hero/hero.h"

#include <cassert>

#include "core/json.h"
#include "editor/doors/doors.h"
#include "world/platforms.h"

namespace diorama {

void Hero::declare(Controls& controls) {
    declare_hero_parameters(controls.parameters, settings_);
    const auto hold = [this](const Arguments& args) -> Reply {
        ControllerInput& held = state_.input;
        held.move = args.pair("move", held.move);
        held.run = args.toggle("run", held.run);
        const bool was_held = std::exchange(state_.jump_held, args.toggle("jump", state_.jump_held));
        held.jump = held.jump || (state_.jump_held && !was_held);
        if (args.has("look")) held.look = glm::radians(args.pair("look"));
        resume_first_person();
        state_.only_steered = true;
        return Json();
    };
    const auto look = [this](const Arguments& args) -> Reply {
        resume_first_person();
        turn_view(state_, glm::radians(args.pair("by")), first_person());
        state_.only_steered = true;
        return Json();
    };
    const auto is_by_a_door = [this] {
        const World& world = stage_.world;
        return present() && std::ranges::none_of(world.objects(), &Object::carried) &&
               are_doors_known(world) && door_within_reach(world, character().feet);
    };
    controls.keys.push_back({"F", "Open or shut the door", "door toggle", is_by_a_door});
    controls.commands = {{"input",
                          {maybe(arg::pair("move")), maybe(arg::toggle("run")), maybe(arg::toggle("jump")),
                           maybe(arg::pair("look"))},
                          "Sets the character's controls, which stay held until changed. move= is right and "
                          "forward, relative to the camera. look= is degrees a second, left and up.",
                          hold,
                          Effect::plays,
                          /*discards=*/{},
                          /*holds_controls=*/true},
                         {"look",
                          {arg::pair("by")},
                          "Turns the player's view instantly, in degrees left and up.",
                          look,
                          Effect::looks}};
}

void Hero::enter() {
    assert(!present());
    World& world = stage_.world;
    state_.pass = {};
    if (!world.add(
            {.name = std::string(hero_name), .kind = Kind::character, .size = size(), .generated = true}))
        return;
    state_.input.jump = state_.input.carrying = false;
    state_.known_gates.clear();
    state_.waiting.clear();
    teleport({world.spawn().feet, world.spawn().yaw});
    resume_first_person();
    update_eyes();
}

void Hero::leave() {
    assert(present());
    stage_.world.remove(id());
    state_.input = {};
    state_.jump_held = false;
    if (stage_.camera.driver == GameCamera::Driver::eyes) stage_.camera.driver = GameCamera::Driver::command;
}

ControllerInput Hero::input_now(bool world_edited) const {
    ControllerInput input = state_.input;
    input.first_person = first_person();
    input.world_edited = world_edited;
    input.max_gate_speed = stage_.physics.max_gate_speed;
    return input;
}

ControllerQueries Hero::queries() {
    assert(present());
    return queries_.begin(settings_, state_, tick_seconds, object()->flags.passes_portals);
}

void Hero::apply(const ControllerEvents& events) {
    constexpr std::array<std::string_view, 4> names{"jumped", "apex", "landed", "teleported"};
    for (const auto& [type, map] : events) {
        if (type == ControllerEvent::Type::teleported) stage_.world.teleport(id(), map);
        if (type == ControllerEvent::Type::displaced) {
            stage_.world.place(id(), map.pose());
            stage_.world.set_velocity(id(), velocity(), vec3(0));
        } else {
            stage_.log(names.at(static_cast<std::size_t>(type)), hero_name);
        }
    }
    stage_.world.set_behind(id(), state_.pass.behind);
}

void Hero::teleport(const Destination& destination) {
    apply(teleport_controller(settings_, state_, input_now(), destination, queries()));
}

void Hero::relocate(std::optional<vec3> feet, std::optional<quat> rotation, std::optional<vec3> velocity) {
    if (!present()) return;
    Destination destination{feet, character().yaw, state_.view_pitch, velocity};
    if (rotation) {
        // The right-hand side tells the yaw even of a look straight down.
        destination.yaw = yaw_of(glm::cross(world_up, *rotation * vec3(1, 0, 0)));
        destination.pitch = std::asin(std::clamp((*rotation * vec3(0, 0, -1)).y, -1.0F, 1.0F));
    }
    teleport(destination);
    update_eyes();
}

void Hero::move() {
    World& world = stage_.world;
    const ControllerEvents events = step_controller(settings_, state_, input_now(), tick_seconds, queries());
    queries_.end();
    apply(events);
    state_.input.jump = false;
    state_.previous_clocks = state_.clocks;
    if (const RiggedFigure* figure = look_.figure()) {
        const float speed = glm::length(level_part(velocity() - character().ground_velocity));
        figure->advance(state_.clocks, state_.animation, character(), speed / shape().height, tick_seconds);
    }
    log_waiting_platforms();
    if (world.is_lost(character().feet)) {
        world.rescale(id(), 1 / std::exchange(state_.pass, {}).scale);
        teleport({world.spawn().feet, world.spawn().yaw});
        stage_.log("returned", hero_name);
        return;
    }
    world.glide(id(), {character().feet, yaw_pitch_roll(character().yaw)});
    world.set_velocity(id(), velocity(), vec3(0));
}

void Hero::log_waiting_platforms() {
    const World& world = stage_.world;
    std::vector<ObjectId>& waiting = state_.waiting;
    std::erase_if(waiting,
                  [&](ObjectId platform) { return !world.find(platform) || world[platform].pace == 1; });
    if (!queries_.met_platforms()) return;
    for (const ObjectId id : world.ids_with(Trait::platform)) {
        const Object* platform = &world[id];
        if (platform->pace == 1 || platform_of(world, *platform) != platform) continue;
        if (std::ranges::find(waiting, platform->id) != waiting.end()) continue;
        waiting.push_back(platform->id);
        stage_.log("waiting", platform->name);
    }
}

void Hero::after_command() {
    if (glm::distance(object()->size, size()) > 1e-5F * size().y) {
        ObjectSpec resized = *object();
        resized.size = size();
        stage_.world.remake(id(), std::move(resized));
        state_.self_wedged = true;
        state_.previous_figure = figure_pose(settings_, state_);
    }
    apply(step_controller(settings_, state_, input_now(!std::exchange(state_.only_steered, false)), 0,
                          queries()));
}

void Hero::describe(Json& state) const {
    const auto [grounded, gait] = status();
    state["grounded"] = grounded;
    state["gait"] = name_of(gait);
}

Hero::Snapshot Hero::snapshot() const {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [stage, settings, state, look, scene, queries] = *this;
    return {state, look};
}

void Hero::restore(const Snapshot& snapshot) {
    state_ = snapshot.state;
    look_ = snapshot.look;
}

void Hero::hash(Hasher& hasher) const {
    const CharacterState& body = character();
    const ControllerInput& input = state_.input;
    hasher.add(body.drive, body.ground_velocity, body.grounded, body.jumping, body.walked_seconds,
               body.press_left, body.grace_left, body.repeat_left);
    hasher.add(input.move, input.run, state_.jump_held, input.jump, input.look);
    hasher.add(state_.view_yaw, state_.view_pitch, state_.view_roll, state_.sway.lean, state_.sway.offset,
               state_.step_lag, state_.flung, state_.aided);
}

}  // namespace diorama
