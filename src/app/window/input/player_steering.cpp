// What held keys, a held button and the gamepad do in each frame.
#include "app/window/input/hero_controls.h"
#include "app/window/input/player_input.h"
#include "techniques/character/steering.h"

namespace diorama {
namespace {

constexpr float fly_speed = 3;
constexpr float fast_fly_factor = 3;

}  // namespace

float PlayerInput::axis(const char* positive, const char* negative) const {
    const auto down = [&](const char* key) {
        return held_.contains(key) || tapped_.contains(key) ? 1.0F : 0.0F;
    };
    return down(positive) - down(negative);
}

/// Sends nothing while no key is held, so that an `input` from the console or a script stays in force.
void PlayerInput::send_hero_input(const std::string& line) {
    // Some other command may have made a new character, which holds no input yet.
    const bool stale = !line.empty() && app_.state.scene_changes != changes_at_input_;
    if ((std::exchange(hero_input_, line) == line && !stale) || !app_.simulation.hero().present()) return;
    app_.run({line.empty() ? "input move=0,0 run=0 jump=0" : line});
    changes_at_input_ = app_.state.scene_changes;
}

void PlayerInput::set_gamepad(const Gamepad& pad) {
    const float dead_zone = app_.simulation.hero().player().stick_dead_zone;
    const auto moves = [this] { return pad_.left_stick != vec2(0) || pad_.jump; };
    const bool was_moving = moves();
    pad_ = {without_dead_zone(pad.left_stick, dead_zone), without_dead_zone(pad.right_stick, dead_zone),
            pad.jump, pad.run};
    if (moves() && !was_moving) take_over_and_play();
}

bool PlayerInput::pad_in_use() const {
    return pad_.left_stick != vec2(0) || pad_.right_stick != vec2(0) || pad_.jump;
}

bool PlayerInput::pointer_leads() const {
    return !watches() && drag_ && drag_->button == MouseButton::left && drag_->steered == Steered::hero &&
           app_.simulation.stage().camera.driver == GameCamera::Driver::mode;
}

void PlayerInput::turn_hero_view(vec2 degrees) {
    const vec2 turn = as_preferred(app_.simulation.hero().player(), degrees);
    if (turn != vec2(0) && may_look()) app_.run({fmt::format("look by={},{}", turn.x, turn.y)});
}

void PlayerInput::steer_hero(vec2 keys) {
    const Simulation& simulation = app_.simulation;
    vec2 move = keys != vec2(0) ? keys : pad_.left_stick;
    if (move == vec2(0) && pointer_leads())
        move = stick_toward_pixel(simulation, app_.state.layout, app_.state.pointer);
    const bool jump = axis("Space", "") > 0 || pad_.jump;
    const bool run = pad_.run || (simulation.hero().player().key(Move::run) == "Shift" ? shift_ : run_key_);
    send_hero_input(move != vec2(0) || jump
                        ? fmt::format("input move={},{} run={:d} jump={:d}", move.x, move.y, run, jump)
                        : "");
}

void PlayerInput::steer(float seconds) {
    if (app_.tour.running() && pad_in_use()) end_tour();
    if (app_.tour.running()) {
        drag_.reset();
        return;
    }
    const vec3 move(axis("D", "A"), axis("Space", "C"), axis("W", "S"));
    const Steered whose = steered_by_keys();
    if (whose == Steered::hero)
        turn_hero_view(pad_.right_stick * vec2(-1, 1) *
                       (app_.simulation.hero().player().stick_degrees_per_second * seconds));
    if (watches()) {
        hero_input_.clear();  // so that what is held is sent again afterwards
    } else {
        whose == Steered::hero ? steer_hero({move.x, move.z}) : send_hero_input("");
    }
    if (move == vec3(0)) return;
    if (whose == Steered::observer && drag_)
        drag_->travel += longest_click_pixels;  // A drag with flying is no click.
    move_camera(whose, [&](OrbitCamera& view, const Lens&) {
        const float speed = std::max(fly_speed, view.distance / 3) * (shift_ ? fast_fly_factor : 1);
        view.fly(glm::normalize(move) * speed * seconds);
    });
}

}  // namespace diorama
