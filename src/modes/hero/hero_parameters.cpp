#include "modes/hero/hero.h"

namespace diorama {
namespace {

void declare_movement(ParameterTable& table, const Field<CharacterSettings>& body) {
    table.number("hero.height", DIORAMA_FIELD(body, shape.height), 1, 2.2, "m",
                 "Height of the character's capsule. The model is scaled to match.");
    table.number("hero.radius", DIORAMA_FIELD(body, shape.radius), 0.2, 0.5, "m",
                 "Radius of the character's capsule.");
    table.number("hero.walk_speed", DIORAMA_FIELD(body, walk_speed), 0.1, 20, "m/s",
                 "Walking speed, at which the character starts to move.");
    table.number("hero.trot_speed", DIORAMA_FIELD(body, trot_speed), 0.1, 20, "m/s",
                 "Speed after walking for hero.trot_after seconds.");
    table.number("hero.run_speed", DIORAMA_FIELD(body, run_speed), 0.1, 30, "m/s",
                 "Speed while the run key is held.");
    table.number("hero.trot_after", DIORAMA_FIELD(body, trot_after_seconds), 0, 60, "s",
                 "How long the character walks before it starts to trot.");
    table.number("hero.speed_smoothing", DIORAMA_FIELD(body, speed_smoothing), 0.5, 100, "1/s",
                 "How quickly the character speeds up and slows down. Higher is snappier.");
    table.number("hero.turn_speed", DIORAMA_FIELD(body, turn_degrees_per_second), 30, 3600, "°/s",
                 "How fast the character turns while moving.");
    table.number("hero.pivot_below", DIORAMA_FIELD(body, pivot_below), 0, 3, "",
                 "Below this fraction of walking speed, the character turns instantly.");
    table.number("hero.step_height", DIORAMA_FIELD(body, shape.step_height), 0, 0.6, "m",
                 "The highest step that the character can walk up.");
    table.number("hero.max_slope", DIORAMA_FIELD(body, shape.max_slope_degrees), 5, 80, "°",
                 "The steepest slope that the character can stand on. It does not apply to steps.");
}

void declare_jump(ParameterTable& table, const Field<CharacterSettings>& body) {
    table.number("hero.gravity", DIORAMA_FIELD(body, gravity), 0.5, 100, "m/s²",
                 "Gravity for the character. Rigid bodies use physics.gravity.");
    table.number("hero.max_fall_speed", DIORAMA_FIELD(body, max_fall_speed), 1, 400, "m/s",
                 "Terminal velocity: gravity does not speed up a fall beyond this.");
    table.number("hero.jump_height", DIORAMA_FIELD(body, jump_height), 0, 5, "m",
                 "How far the feet rise in a jump.");
    table.number("hero.air_control", DIORAMA_FIELD(body, air_control), 0, 50, "m/s²",
                 "Air control: the acceleration with which the character steers in the air.");
    table.number("hero.jump_buffer", DIORAMA_FIELD(body, jump_buffer_seconds), 0, 1, "s",
                 "Jump buffering: a jump pressed up to this long before landing still counts.");
    table.number("hero.jump_grace", DIORAMA_FIELD(body, jump_grace_seconds), 0, 1, "s",
                 "Coyote time: the character can still jump this long after leaving a ledge.");
    table.number("hero.jump_repeat", DIORAMA_FIELD(body, jump_repeat_seconds), 0, 1, "s",
                 "The minimum time on the ground between two jumps.");
}

void declare_animation(ParameterTable& table, const Field<AnimationRates>& rates) {
    table.number("hero.animation.idle", DIORAMA_FIELD(rates, idle), 0, 3, "1/s",
                 "Breaths a second in the idle animation.");
    table.number("hero.animation.walk", DIORAMA_FIELD(rates, walk), 0.3, 5, "1/s",
                 "Strides a second at a walk.");
    table.number("hero.animation.trot", DIORAMA_FIELD(rates, trot), 0.3, 5, "1/s",
                 "Strides a second at a trot.");
    table.number("hero.animation.run", DIORAMA_FIELD(rates, run), 0.3, 5, "1/s",
                 "Strides a second at a run.");
    table.number("hero.animation.jump", DIORAMA_FIELD(rates, jump), 1, 60, "1/s",
                 "How quickly the animation blends into and out of the jump pose.");
    table.number("hero.animation.landing", DIORAMA_FIELD(rates, landing), 1, 60, "1/s",
                 "How quickly the character straightens up after landing.");
    table.number("hero.animation.blend", DIORAMA_FIELD(rates, blend), 1, 60, "1/s",
                 "How fast one gait blends into the next.");
}

void declare_player(ParameterTable& table, PlayerSettings& player) {
    const auto of_player = [](Parameter& parameter) { parameter.scope = Scope::player; };
    of_player(table.number("input.sensitivity", player.sensitivity, 0.05, 10, "×",
                           "How far the mouse and the right stick turn the view."));
    of_player(
        table.toggle("input.invert_y", player.invert_y,
                     "Inverts vertical look, so that pushing the mouse or the stick forward looks down."));
    of_player(table.number(
        "input.pointer_dead_zone", player.pointer_dead_zone, 0, 200, "px",
        "When you walk toward the pointer, the character stops if the pointer is this near its feet."));
    of_player(table.number("input.stick_dead_zone", player.stick_dead_zone, 0, 0.9, "",
                           "The fraction of a gamepad stick's travel that does nothing."));
    of_player(table.number("input.stick_look", player.stick_degrees_per_second, 10, 720, "°/s",
                           "How fast the right stick turns the view."));
    constexpr std::array<std::string_view, 6> keys{"input.key.forward", "input.key.back", "input.key.left",
                                                   "input.key.right",   "input.key.jump", "input.key.run"};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        of_player(table.choice(keys[i], player.keys[i], {bindable_keys.begin(), bindable_keys.end()},
                               "The key for this action. It overrides any other use of that key."));
    }
}

}  // namespace

void declare_hero_parameters(ParameterTable& table, HeroSettings& settings) {
    const Field<ControllerSettings> controller{settings, library::character};
    declare_movement(table, DIORAMA_FIELD(controller, character));
    declare_jump(table, DIORAMA_FIELD(controller, character));
    table.number("hero.push_mass", DIORAMA_FIELD(controller, push_mass), 0, 1000, "kg",
                 "The character pushes loose bodies up to this mass, and climbs heavier ones.");
    table.number("hero.step_smoothing", DIORAMA_FIELD(controller, step_smoothing), 2, 1000, "1/s",
                 "Step smoothing: how quickly the view catches up with the capsule on stairs.");
    table.number("hero.eye_height", DIORAMA_FIELD(controller, eye_height), 0.5, 2.1, "m",
                 "Height of the first-person camera. The camera never leaves the capsule.");
    table.number("hero.fov", settings.fov_degrees, 20, 120, "°",
                 "The first-person camera's vertical field of view.");
    table.number("hero.righting", DIORAMA_FIELD(controller, righting), 0.5, 60, "1/s",
                 "How quickly the view and the model turn upright after a tilted portal.");
    table.number(
        "hero.aid.funnel", DIORAMA_FIELD(controller, aids.funnel), 0, 100, "m/s²",
        "Portal funnelling: guides an unsteered fall into a floor portal, clear of the rim. 0 is off.");
    table.number("hero.aid.exit_speed", DIORAMA_FIELD(controller, aids.exit_speed), 0, 20, "m/s",
                 "The minimum speed at which the character leaves a floor portal. 0 is off.");
    table.number(
        "hero.aid.air_control", DIORAMA_FIELD(controller, aids.air_control), 0, 50, "m/s²",
        "Extra air control, and catching of ledges, after a portal that is not in a wall. 0 is off.");
    declare_animation(table, DIORAMA_FIELD(controller, animation));
    declare_player(table, settings.player);
}

}  // namespace diorama
