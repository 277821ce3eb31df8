// The hero's commands and bookkeeping. It moves in hero_motion.cpp, and sees and is seen in hero_view.cpp.
#include "core/json.h"
#include "modes/hero/hero_state.h"

namespace diorama {

Hero::Hero(Stage& stage) : state_(std::make_unique<State>(stage)) {}

Hero::~Hero() = default;

void Hero::declare(Controls& controls) {
    declare_hero_parameters(controls.parameters, state_->settings);
    controls.commands.push_back(
        {"input",
         {maybe(arg::pair("move")), maybe(arg::toggle("run")), maybe(arg::toggle("jump")),
          maybe(arg::pair("look"))},
         "Holds the character's controls until they are changed. move is right and forward of the camera; "
         "look is degrees a second, to the left and up.",
         [this](const Arguments& args) -> Reply {
             HeldInput& held = state_->input;
             held.move = args.pair("move", held.move);
             held.run = args.toggle("run", held.run);
             const bool jump = args.toggle("jump", held.jump);
             held.jump_pressed = held.jump_pressed || (jump && !held.jump);
             held.jump = jump;
             if (args.has("look")) held.look = glm::radians(args.pair("look"));
             state_->resume_first_person();
             state_->only_steered = true;
             return Json();
         },
         Effect::plays,
         /*discards=*/{},
         /*holds_controls=*/true});
    controls.commands.push_back({"look",
                                 {arg::pair("by")},
                                 "Turns the player's view at once, by degrees to the left and up.",
                                 [this](const Arguments& args) -> Reply {
                                     state_->resume_first_person();
                                     state_->turn_view(glm::radians(args.pair("by")));
                                     state_->only_steered = true;
                                     return Json();
                                 },
                                 Effect::plays});
}

const PlayerSettings& Hero::player() const {
    return state_->settings.player;
}

void Hero::enter() {
    State& hero = *state_;
    if (present()) return;
    World& world = hero.stage.world;
    const auto added = world.add(
        {.name = std::string(hero_name), .kind = Kind::character, .size = hero.size(), .generated = true});
    if (!added) return;
    hero.input.jump_pressed = false;
    hero.carrying = false;
    hero.known_gates.clear();
    hero.waiting.clear();
    hero.restart(world.spawn().feet, world.spawn().yaw);
    hero.finish_placing();
    hero.resume_first_person();
    update_eyes();
}

void Hero::leave() {
    Stage& stage = state_->stage;
    if (present()) stage.world.remove(id());
    state_->input = {};
    if (stage.camera.driver == GameCamera::Driver::eyes) stage.camera.driver = GameCamera::Driver::command;
}

ObjectId Hero::id() const {
    const Object* object = state_->object();
    return object ? object->id : ObjectId{};
}

void Hero::relocate(std::optional<vec3> feet, std::optional<quat> rotation, std::optional<vec3> velocity) {
    State& hero = *state_;
    if (!present()) return;
    const CharacterState before = hero.character;
    float yaw = before.yaw;
    float pitch = hero.first_person() ? hero.view_pitch : 0;
    if (rotation) {
        // The right-hand side tells the yaw even of a look straight down.
        yaw = yaw_of(glm::cross(world_up, *rotation * vec3(1, 0, 0)));
        pitch = std::asin(std::clamp((*rotation * vec3(0, 0, -1)).y, -1.0F, 1.0F));
    }
    hero.restart(feet.value_or(before.feet), yaw);
    if (hero.first_person()) hero.turn_view({0, pitch});
    if (!feet) {
        hero.character = before;
        hero.character.yaw = yaw;
    }
    if (velocity) hero.launch(*velocity);
    if (feet) hero.finish_placing();
    hero.publish_velocity();
    update_eyes();
}

void Hero::move() {
    if (present()) state_->tick();
}

void Hero::after_command() {
    if (!present()) return;
    state_->take_size();
    state_->leave_closed_gates();
    if (!std::exchange(state_->only_steered, false)) state_->slide_clear();
    state_->find_ground();
}

vec3 Hero::center() const {
    return state_->center();
}

vec3 Hero::velocity() const {
    return state_->character.velocity;
}

const HeroTravel& Hero::travel() const {
    return state_->travel;
}

void Hero::set_carrying(bool carrying) {
    state_->carrying = carrying;
}

HeroChanges Hero::take_changes() {
    const HeroChanges taken = std::exchange(state_->changes, {});
    HeroChanges& past = state_->past_changes;
    past = {past.cut || taken.cut,      taken.passage * past.passage, past.gate_turn + taken.gate_turn,
            past.turned + taken.turned, past.climbed + taken.climbed, past.look + taken.look};
    return taken;
}

HeroChanges Hero::take_past_changes() {
    return std::exchange(state_->past_changes, {});
}

const CharacterState& Hero::character() const {
    return state_->character;
}

const MoverShape& Hero::shape() const {
    return state_->shape();
}

const Sway& Hero::sway() const {
    return state_->sway;
}

float Hero::step_lag() const {
    return state_->step_lag;
}

vec2 Hero::stick() const {
    return state_->input.move;
}

Capsule Hero::body() const {
    return state_->sway.around(center()) * state_->shape().at(state_->character.feet);
}

void Hero::describe(Json& state) const {
    state["grounded"] = state_->character.grounded;
    state["gait"] = name_of(state_->character.gait);
}

void Hero::hash(Hasher& hasher) const {
    if (!present()) return;
    const State& hero = *state_;
    const CharacterState& body = hero.character;
    hasher.add(body.drive, body.ground_velocity, body.grounded, body.jumping, body.walked_seconds,
               body.press_left, body.grace_left, body.repeat_left);
    hasher.add(hero.input.move, hero.input.run, hero.input.jump, hero.input.jump_pressed, hero.input.look);
    hasher.add(hero.view_yaw, hero.view_pitch, hero.view_roll, hero.sway.lean, hero.sway.offset,
               hero.step_lag, hero.flung, hero.aided);
}

}  // namespace diorama
