#include <algorithm>

#include "modes/hero/figure.h"
#include "modes/hero/hero_state.h"

namespace diorama {
namespace {

constexpr float steepest_look = glm::radians(89.9F);

}  // namespace

void Hero::State::resume_first_person() {
    if (stage.camera.driver != GameCamera::Driver::command) return;
    stage.camera.driver = GameCamera::Driver::eyes;
    changes.cut = true;
}

void Hero::State::turn_view(vec2 turn) {
    changes.look += turn;
    if (!first_person() || turn == vec2(0)) return;
    view_yaw = std::remainder(view_yaw + turn.x, glm::two_pi<float>());
    view_pitch = std::clamp(view_pitch + turn.y, -steepest_look, steepest_look);
}

/// In first person the line of sight stays as the gate leaves it, and only the roll is taken out.
void Hero::State::carry_view(const GateTrip& trip) {
    if (trip.upright || !first_person()) {
        view_yaw = std::remainder(view_yaw + trip.turn, glm::two_pi<float>());
        return;
    }
    const Pose view{vec3(0), trip.map.rotation * yaw_pitch_roll(view_yaw, view_pitch) * view_roll};
    const vec3 forward = view.forward();
    // Straight up or down any yaw will do, so it takes the one that needs no roll.
    view_yaw = yaw_of(std::abs(forward.y) > 0.99F ? view.up() * -forward.y : forward);
    view_pitch = std::clamp(std::asin(std::clamp(forward.y, -1.0F, 1.0F)), -steepest_look, steepest_look);
    view_roll = glm::normalize(glm::conjugate(yaw_pitch_roll(view_yaw, view_pitch)) * view.rotation);
}

Pose Hero::State::eye_pose() const {
    const float height = std::min(settings.eye_height, shape().height - 0.1F);
    return {sway.around(center()).point(character.feet + world_up * (height - step_lag)),
            yaw_pitch_roll(view_yaw, view_pitch) * view_roll};
}

Pose Hero::State::figure_pose() const {
    return sway.around(center()) * Pose{center(), yaw_pitch_roll(character.yaw + animation.twist)};
}

Trace Hero::reach_out(vec3 point, float radius) const {
    const World& world = state_->stage.world;
    // Upright and still, it holds the point within its own capsule, where no wall can be.
    const bool inside = sway().lean == no_rotation && sway().offset == vec3(0) && step_lag() >= 0;
    const auto blocks = [inside](const Object& /*object*/) { return !inside; };
    return world.sweep(Capsule::sphere(center(), radius), point - center(),
                       {.fixed_only = true, .accept = blocks});
}

void Hero::update_eyes() {
    State& hero = *state_;
    GameCamera& camera = hero.stage.camera;
    if (!present() || !hero.first_person()) return;
    const HeroChanges changes = take_changes();
    if (camera.driver != GameCamera::Driver::eyes) return;

    camera.now.lens = {.fov_degrees = hero.settings.fov_degrees, .aspect = camera.now.lens.aspect};
    const Pose wanted = hero.eye_pose();
    const Trace neck = reach_out(wanted.position, 0.1F);
    const Pose pose{neck.end(), neck.map().rotation * wanted.rotation};
    if (changes.cut) {
        hero.eyes.cut(camera, hero.stage.tick, pose, neck.map());
    } else {
        hero.eyes.move(camera, hero.stage.tick, pose, neck.map(), changes.passage);
    }
}

void Hero::set_view(float yaw, float pitch) {
    state_->view_yaw = yaw;
    state_->view_pitch = pitch;
    state_->view_roll = no_rotation;
}

float Hero::view_yaw() const {
    return state_->view_yaw;
}

void Hero::take_camera_back() {
    State& hero = *state_;
    hero.stage.camera.driver = present() ? GameCamera::Driver::eyes : GameCamera::Driver::command;
    set_view(hero.view_yaw, 0);
    hero.changes.cut = true;
    update_eyes();
}

Ray Hero::gaze() const {
    const Pose eye = state_->eye_pose();
    return {eye.position, eye.forward()};
}

void Hero::draw(Frame& frame, const DrawContext& context) const {
    const State& hero = *state_;
    const Object* object = hero.object();
    if (!object || !object->flags.shown) return;
    const World& world = hero.stage.world;

    Pose middle = interpolate(hero.previous_figure, hero.figure_pose(), context.blend);
    const Pose map = pass_through(world.gates(), center(), middle.position).map;
    middle = map * middle;
    const float half_height = hero.shape().height / 2;
    const JointPoses joints =
        pose_joints(interpolate(hero.previous_animation, hero.animation, context.blend));
    const std::vector<DrawItem> items =
        figure_items(object->id, middle * Pose{-world_up * half_height}, joints, hero.figure_scale());

    const std::size_t first = frame.items.size();
    const vec3 reach =
        vec3(MoverShape{}.radius, MoverShape{}.height / 2, 0.45F) * hero.figure_scale();  // in a stride
    world.draw_through_gates(frame, items, {middle, reach});
    if (hero.stage.camera.driver != GameCamera::Driver::eyes || context.observer || context.stand_in) return;

    // The view through a gate that it stands in is from inside its clone's head. So every copy of the
    // figure is told where the eye is in it. The clones come after the items, item by item.
    const std::span<DrawItem> drawn = std::span(frame.items).subspan(first);
    const std::size_t clones = drawn.size() / items.size() - 1;
    const auto copy_of = [&](std::size_t item, std::size_t copy) -> DrawItem& {
        return drawn[copy == 0 ? item : items.size() + item * clones + copy - 1];
    };
    vec3 eye(std::numeric_limits<float>::max());
    for (std::size_t copy = 0; copy <= clones; ++copy) {
        const vec3 local = copy_of(0, copy).pose.local_point(frame.views.front().camera.pose.position);
        if (glm::length(local) < glm::length(eye)) eye = local;
    }
    for (std::size_t copy = 0; copy <= clones; ++copy) {
        for (std::size_t item = 0; item < items.size(); ++item)
            copy_of(item, copy).own_eye = copy_of(0, copy).pose.point(eye);
    }
}

}  // namespace diorama
