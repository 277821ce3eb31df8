#include "app/window/pictures/window_view.h"

#include <algorithm>
#include <cassert>

#include "app/window/input/pointer_ray.h"
#include "app/window/pictures/diagram_framing.h"
#include "modes/visibility/visibility_mode.h"

namespace diorama {
namespace {

/// In the room frame.
Aabb storey_bounds(const Pose& frame, const Storey& storey) {
    const FloorPlan& plan = storey.plan;
    Aabb bounds;
    for (int cell = 0; cell < std::ssize(plan.indoors); ++cell) {
        if (plan.indoors[cell] == 0) continue;
        const vec2 at = plan.origin +
                        (vec2(glm::ivec2(cell % plan.columns, cell / plan.columns)) + 0.5F) * plan.cell_size;
        for (const float y : {storey.floor_y, storey.ceiling_y})
            bounds.add(frame.local_point({at.x, y, at.y}));
    }
    return bounds;
}

Lens observer_lens(const OrbitCamera& view, float aspect) {
    return {.fov_degrees = 45,
            .near_distance = std::max(0.05F, view.distance / 100),
            .far_distance = std::max(300.0F, view.distance * 10),
            .aspect = aspect};
}

/// Around the shown storey, with a margin, along the room frame.
Obb home_box(const Simulation& simulation) {
    const World& world = simulation.stage().world;
    const Pose frame{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    Aabb bounds;
    if (const auto survey = world.survey())
        bounds = storey_bounds(frame, survey->storeys[shown_storey(simulation, *survey)]);
    if (bounds.empty()) {
        bounds = Aabb::around(frame.local_point(simulation.stage().camera.now.pose.position), {5, 2, 5});
        for (const Object* object : world.objects()) {
            if (const auto box = object->box()) bounds.add((inverse(frame) * *box).bounds());
        }
    }
    return frame * Obb::of(bounds.grown(0.6F));
}

/// Where there is no storey yet: room to draw in, around whatever is there but the ground.
Obb drawing_board(const World& world) {
    constexpr float side = 14;
    const Pose frame{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    Aabb bounds;
    for (const Object* object : world.objects()) {
        const auto box = object->box();
        if (!box || object->kind == Kind::character) continue;
        const Aabb own = (inverse(frame) * *box).bounds();
        if (!object->flags.solid || std::min(own.size().x, own.size().z) < side) bounds.add(own.grown(0.6F));
    }
    bounds.add(Aabb::around(bounds.empty() ? vec3(0) : bounds.center(), vec3(side / 2, 0, side / 2.6F)));
    return frame * Obb::of(bounds);
}

}  // namespace

void WindowView::resize(vec2 window_size, float scale) {
    state_.furnishing = session_.simulation().is_on("placement");
    const auto* visibility = session_.simulation().mode<VisibilityMode>();
    const auto example = visibility ? visibility->state().example : std::nullopt;
    if (std::exchange(state_.example, example) != example) show_example();
    const Layout layout = lay_out(window_size, scale, state_);
    if (std::exchange(state_.layout, layout) == layout) return;
    session_.set_picture_size(glm::ivec2(layout.picture.size));
    ++state_.scene_changes;
    // Keep a diagram framed, unless the user has moved the observer.
    if (diagram_home_ == observer_) send_observer_home();
}

void WindowView::show_example() {
    state_.plan = state_.split = false;
    set_observing(state_.example && visibility_examples()[*state_.example].view);
    update_layout();
    send_observer_home();
}

void WindowView::set_observing(bool on) {
    state_.observing = on;
    state_.mouse_captured &= !on;
    if (!on && std::exchange(state_.plan, false)) send_observer_home();
}

void WindowView::set_plan(bool on) {
    if (on == state_.plan) return;
    state_.plan = on;
    set_observing(on);
    update_layout();
    send_observer_home();
}

void WindowView::set_split(bool on) {
    state_.split = on;
    if (on) set_observing(true);
    update_layout();
    send_observer_home();
}

void WindowView::place_observer(vec3 eye, vec3 target) {
    assert(eye != target);
    state_.plan = false;
    observer_ = OrbitCamera::from({eye, looking_along(glm::normalize(target - eye), world_up)},
                                  glm::length(target - eye));
}

void WindowView::send_observer_home() {
    const Simulation& simulation = session_.simulation();
    const float aspect = state_.layout.observer.aspect();
    const World& world = simulation.stage().world;
    const Obb box = state_.plan && !world.survey() ? drawing_board(world) : home_box(simulation);
    const Lens lens = observer_lens({}, aspect);
    const float yaw = world.wall_yaw();
    diagram_home_ = state_.plan ? std::nullopt : frame_diagram(simulation, state_, lens.half_size_at(1).y);
    if (diagram_home_) {
        observer_ = *diagram_home_;
        return;
    }
    if (!state_.plan) {
        observer_ = framing(box, lens, yaw + glm::radians(28.0F), glm::radians(-50.0F));
        return;
    }
    // In the plan, the distance sets the scale. The margin keeps the room clear of the buttons and notices.
    const float half_height = std::max(1.2F * box.half_size.z, 1.1F * box.half_size.x / aspect);
    const float distance = half_height / lens.half_size_at(1).y;
    observer_ = {box.pose.position + world_up * distance, yaw, glm::radians(-90.0F), distance};
}

void WindowView::zoom_plan(float factor, vec2 pixel) {
    const Area& area = state_.layout.observer;
    const vec2 screen = (pixel - area.center()) / glm::max(area.size, 1.0F) * vec2(2, -2);
    observer_.pan(-screen, observer_camera().lens);
    observer_.zoom(factor);
    observer_.pan(screen, observer_camera().lens);
}

Camera WindowView::observer_camera() const {
    Lens lens = observer_lens(observer_, state_.layout.observer.aspect());
    if (!state_.plan && !diagram_home_) return {observer_.pose(), lens};
    lens.ortho_half_height = lens.half_size_at(observer_.distance).y;
    // A diagram has no perspective either. The camera stands back, so that zooming in cuts nothing off.
    if (!state_.plan) return {observer_.pose() * Pose{{0, 0, lens.far_distance / 10}}, lens};
    lens.near_distance = 0.05F;
    // From over the roof, however far it is zoomed in: within an upper storey nothing would be cut away.
    const World& world = session_.simulation().stage().world;
    Aabb all = world.room() != nullptr ? world.room()->model->bounds : Aabb{vec3(0), 3.0F * world_up};
    for (const Object* object : world.objects()) {
        if (object->kind != Kind::part && !object->body && object->box()) all.add(object->box()->bounds());
    }
    lens.far_distance += all.size().y;
    const vec3 eye(observer_.eye.x, all.max.y + 1, observer_.eye.z);
    return {{eye, yaw_pitch_roll(observer_.yaw, glm::radians(-90.0F))}, lens};
}

Ray WindowView::ray_at(vec2 pixel) const {
    const Simulation& simulation = session_.simulation();
    const bool observed = state_.observing && !state_.layout.game.contains(pixel);
    const Area& area = observed ? state_.layout.observer : state_.layout.game;
    const Camera camera = observed ? observer_camera() : simulation.stage().camera.now;
    const Ray ray = ray_through(camera, (pixel - area.center()) / glm::max(area.size, 1.0F) * vec2(2, -2));
    const Frame frame = simulation.frame({.observer = observed ? std::optional(camera) : std::nullopt});
    return past_unseen(simulation, ray, frame);
}

}  // namespace diorama
