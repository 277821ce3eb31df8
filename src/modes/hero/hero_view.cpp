#include "core/figure.h"
#include "editor/world_drawing.h"
#include "modes/hero/hero.h"
#include "world/world_casts.h"

namespace diorama {

void Hero::resume_first_person() {
    if (stage_.camera.driver != GameCamera::Driver::command) return;
    stage_.camera.driver = GameCamera::Driver::eyes;
    state_.changes.cut = true;
}

TargetChanges Hero::take_changes() {
    const TargetChanges taken = diorama::take_changes(state_);
    TargetChanges& past = state_.past_changes;
    past = {past.cut || taken.cut,
            taken.passage * past.passage,
            past.gate_turn + taken.gate_turn,
            past.turned.value_or(0) + *taken.turned,
            past.climbed.value_or(0) + *taken.climbed,
            past.look + taken.look};
    return taken;
}

void Hero::update_eyes() {
    GameCamera& camera = stage_.camera;
    if (!present() || !first_person()) return;
    const TargetChanges changes = take_changes();
    if (camera.driver != GameCamera::Driver::eyes) return;

    const Pose wanted = eye_pose(settings_, state_);
    const auto [eye, map] = cast_from_center(WorldCasts(stage_.world), target(), wanted.position);
    camera.now.lens = {.fov_degrees = settings_.fov_degrees, .aspect = camera.now.lens.aspect};
    camera.now.lens.near_distance *= scale() * map.scale;
    camera.now.lens.far_distance *= std::max(1.0F, scale());
    camera.follow({eye, map.rotation * wanted.rotation}, map, changes.passage, changes.cut, stage_.tick);
}

void Hero::take_camera_back() {
    stage_.camera.driver = present() ? GameCamera::Driver::eyes : GameCamera::Driver::command;
    set_view(state_.view_yaw, 0);
    state_.changes.cut = true;
    update_eyes();
}

Ray Hero::gaze() const {
    const Pose eye = eye_pose(settings_, state_);
    return {eye.position, eye.forward()};
}

void Hero::draw(Frame& frame, const DrawContext& context) const {
    if (!object()->flags.shown) return;
    const World& world = stage_.world;
    Pose middle = interpolate(state_.previous_figure, figure_pose(settings_, state_), context.blend);
    const std::span<const Gate> gates = world.gates_at(context.blend);
    const SpaceMap back = pass_through(gates, center(), middle.position, state_.pass, world.gates()).map;
    middle = back * middle;
    const GatePass pass{state_.pass.scale * back.scale, state_.pass.behind};
    const float height = shape().height * back.scale;
    const Animation animation = interpolate(state_.previous_animation, state_.animation, context.blend);
    const float figure_scale = settings_.figure_scale() * pass.scale;
    const Pose feet = middle * Pose{-world_up * (height / 2)};
    const RiggedFigure* own = look_.figure();
    const std::vector<DrawItem> items =
        own ? own->items(id(), feet, height, animation,
                         interpolate(state_.previous_clocks, state_.clocks, context.blend))
            : figure_items(id(), feet, pose_joints(animation), figure_scale);

    const std::size_t first = frame.items.size();
    vec3 reach = vec3(MoverShape{}.radius, MoverShape{}.height / 2, 0.45F) * figure_scale;  // in a stride
    if (own) {
        const Aabb& bounds = items.front().skin->bounds;
        reach = glm::max(reach, level_part(glm::max(bounds.max, -bounds.min)) * height);
    }
    frame.items.insert(frame.items.end(), items.begin(), items.end());
    slice_and_clone(frame, first, gates_around(gates, {middle, reach}, pass), world.remedies());
    if (stage_.camera.driver != GameCamera::Driver::eyes || context.observer || context.stand_in) return;

    // The view through a gate that it stands in is from inside its clone's head. So every copy of the
    // figure is told where the eye is in it. The clones come after the items, item by item.
    const std::span<DrawItem> drawn = std::span(frame.items).subspan(first);
    const std::size_t clones = drawn.size() / items.size() - 1;
    const auto copy_of = [&](std::size_t item, std::size_t copy) -> DrawItem& {
        return drawn[copy == 0 ? item : items.size() + item * clones + copy - 1];
    };
    const auto frame_of = [&](std::size_t copy) {
        return SpaceMap(copy_of(0, copy).pose, copy_of(0, copy).scale.x / items.front().scale.x);
    };
    vec3 eye(std::numeric_limits<float>::max());
    for (std::size_t copy = 0; copy <= clones; ++copy) {
        const vec3 local = frame_of(copy).local_point(frame.views.front().camera.pose.position);
        if (glm::length(local) < glm::length(eye)) eye = local;
    }
    for (std::size_t copy = 0; copy <= clones; ++copy) {
        for (std::size_t item = 0; item < items.size(); ++item)
            copy_of(item, copy).own_eye = frame_of(copy).point(eye);
    }
}

}  // namespace diorama
