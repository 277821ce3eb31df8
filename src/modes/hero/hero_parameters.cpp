#include "modes/hero/hero.h"

namespace diorama {
namespace {

void declare_movement(ParameterTable& table, CharacterSettings& body) {
    table.number("hero.height", body.shape.height, 1, 2.2, "m",
                 "Of its capsule. The figure is scaled to it.");
    table.number("hero.radius", body.shape.radius, 0.2, 0.5, "m", "Of its capsule.");
    table.number("hero.walk_speed", body.walk_speed, 0.1, 20, "m/s", "Speed when it sets off.");
    table.number("hero.trot_speed", body.trot_speed, 0.1, 20, "m/s", "Speed once it has walked a while.");
    table.number("hero.run_speed", body.run_speed, 0.1, 30, "m/s", "Speed while run is held.");
    table.number("hero.trot_after", body.trot_after_seconds, 0, 60, "s",
                 "Walking becomes a trot after this.");
    table.number("hero.speed_smoothing", body.speed_smoothing, 0.5, 100, "1/s",
                 "How briskly it starts and stops.");
    table.number("hero.turn_speed", body.turn_degrees_per_second, 30, 3600, "°/s",
                 "How fast it turns on the move.");
    table.number("hero.pivot_below", body.pivot_below, 0, 3, "",
                 "Below this fraction of walking speed it turns at once.");
    table.number("hero.step_height", body.shape.step_height, 0, 0.6, "m",
                 "The highest step that it walks up.");
    table.number("hero.max_slope", body.shape.max_slope_degrees, 5, 80, "°",
                 "The steepest slope that it stands on. Steps are exempt.");
}

void declare_jump(ParameterTable& table, CharacterSettings& body) {
    table.number("hero.gravity", body.gravity, 0.5, 100, "m/s²",
                 "Its own gravity; bodies have physics.gravity.");
    table.number("hero.max_fall_speed", body.max_fall_speed, 1, 400, "m/s", "Gravity takes it no faster.");
    table.number("hero.jump_height", body.jump_height, 0, 5, "m", "How far its feet rise in a jump.");
    table.number("hero.air_control", body.air_control, 0, 50, "m/s²", "How hard it steers in the air.");
    table.number("hero.jump_buffer", body.jump_buffer_seconds, 0, 1, "s",
                 "A press this long before landing still jumps.");
    table.number("hero.jump_grace", body.jump_grace_seconds, 0, 1, "s",
                 "A press this long after leaving an edge still jumps.");
    table.number("hero.jump_repeat", body.jump_repeat_seconds, 0, 1, "s",
                 "The least time on the ground between two jumps.");
}

void declare_animation(ParameterTable& table, AnimationRates& rates) {
    table.number("hero.animation.idle", rates.idle, 0, 3, "1/s", "Breaths a second.");
    table.number("hero.animation.walk", rates.walk, 0.3, 5, "1/s", "Strides a second at a walk.");
    table.number("hero.animation.trot", rates.trot, 0.3, 5, "1/s", "Strides a second at a trot.");
    table.number("hero.animation.run", rates.run, 0.3, 5, "1/s", "Strides a second at a run.");
    table.number("hero.animation.jump", rates.jump, 1, 60, "1/s",
                 "How fast it takes and leaves its pose in the air.");
    table.number("hero.animation.landing", rates.landing, 1, 60, "1/s", "How fast it rises from a landing.");
    table.number("hero.animation.blend", rates.blend, 1, 60, "1/s",
                 "How fast one gait blends into the next.");
}

void declare_player(ParameterTable& table, PlayerSettings& player) {
    const auto of_player = [](Parameter& parameter) { parameter.scope = Scope::player; };
    of_player(table.number("input.sensitivity", player.sensitivity, 0.05, 10, "×",
                           "How far the mouse and the right stick turn the view."));
    of_player(table.toggle("input.invert_y", player.invert_y, "Pushing forward looks down."));
    of_player(table.number("input.pointer_dead_zone", player.pointer_dead_zone, 0, 200, "px",
                           "A pointer held this near the character's feet does not move it."));
    of_player(table.number("input.stick_dead_zone", player.stick_dead_zone, 0, 0.9, "",
                           "The fraction of a gamepad stick's travel that does nothing."));
    of_player(table.number("input.stick_look", player.stick_degrees_per_second, 10, 720, "°/s",
                           "How fast the right stick turns the view."));
    constexpr std::array<std::string_view, 6> keys{"input.key.forward", "input.key.back", "input.key.left",
                                                   "input.key.right",   "input.key.jump", "input.key.run"};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        of_player(table.choice(keys[i], player.keys[i], {bindable_keys.begin(), bindable_keys.end()},
                               "The key for this move. It loses any other meaning."));
    }
}

}  // namespace

void declare_hero_parameters(ParameterTable& table, HeroSettings& settings) {
    declare_movement(table, settings.character);
    declare_jump(table, settings.character);
    table.number("hero.push_mass", settings.push_mass, 0, 1000, "kg",
                 "It pushes loose bodies up to this mass, and climbs heavier ones.");
    table.number("hero.step_smoothing", settings.step_smoothing, 2, 1000, "1/s",
                 "How fast the view catches up with a step.");
    table.number("hero.eye_height", settings.eye_height, 0.5, 2.1, "m",
                 "Of the first-person camera, which stays within the capsule.");
    table.number("hero.fov", settings.fov_degrees, 20, 120, "°",
                 "The first-person camera's vertical field of view.");
    table.number("hero.righting", settings.righting, 0.5, 60, "1/s",
                 "How fast it comes upright after a tilted portal.");
    table.number("hero.aid.funnel", settings.aids.funnel, 0, 100, "m/s²",
                 "Guides an unsteered fall clear of a floor portal's rim. 0 is off.");
    table.number("hero.aid.exit_speed", settings.aids.exit_speed, 0, 20, "m/s",
                 "The least speed out of a floor portal. 0 is off.");
    table.number("hero.aid.air_control", settings.aids.air_control, 0, 50, "m/s²",
                 "More steering, and a grip on ledges, after a portal that is not in a wall. 0 is off.");
    declare_animation(table, settings.animation);
    declare_player(table, settings.player);
}

}  // namespace diorama
