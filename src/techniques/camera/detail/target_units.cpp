#include "techniques/camera/detail/target_units.h"

#include <algorithm>

namespace diorama {
namespace {

SpaceMap in_units(SpaceMap map, float unit) {
    map.position /= unit;
    map.drift /= unit;
    return map;
}

Gate in_units(Gate gate, float unit) {
    for (Opening* end : {&gate.entry, &gate.exit}) {
        end->pose.position /= unit;
        end->half_size /= unit;
        end->lift /= unit;
        end->velocity /= unit;
    }
    gate.map = in_units(gate.map, unit);
    return gate;
}

/// The rest of the state is relative to the target, and so always in its units.
void divide_places(RigState& state, float unit) {
    for (vec3* point : {&state.boom.pivot, &state.boom.ideal, &state.boom.trail.eye}) *point /= unit;
    state.boom.length /= unit;
    state.pivot_map = in_units(state.pivot_map, unit);
    state.rail_eye /= unit;
    if (state.follow.target_feet) *state.follow.target_feet /= unit;
    for (Gate& gate : state.boom.trail.gates) gate = in_units(gate, unit);
}

Camera in_metres(Camera camera, float scale) {
    camera.pose.position *= scale;
    camera.lens.near_distance *= scale;
    camera.lens.far_distance *= std::max(scale, 1.0F);
    return camera;
}

}  // namespace

TargetUnits::TargetUnits(RigState& state, const RigInput& input, const RigQueries& queries)
    : state_(state), queries_(queries), scale_(input.target.scale), input_(input) {
    divide_places(state, scale_);
    state.scaled_gates.clear();
    for (const Gate& gate : queries.gates) state.scaled_gates.push_back(in_units(gate, scale_));

    CameraTarget& target = input_.target;
    for (vec3* length : {&target.feet, &target.velocity, &target.sway.position}) *length /= scale_;
    for (float* length : {&target.height, &target.radius, &target.step_lag}) *length /= scale_;
    if (input.changes.climbed) *input_.changes.climbed /= scale_;
    input_.changes.passage = in_units(input.changes.passage, scale_);
    if (!input.zone) return;
    zone_.blend_seconds = input.zone->blend_seconds;
    if (const auto& rail = input.zone->rail) zone_.rail = {rail->from / scale_, rail->to / scale_};
    input_.zone = &zone_;
}

RigQueries TargetUnits::queries() const {
    RigQueries scaled{state_.scaled_gates};
    scaled.boom.sweep = [this](const Ray& ray, float radius, float length) {
        const float free =
            queries_.boom.sweep({ray.origin * scale_, ray.direction}, radius * scale_, length * scale_);
        return free < length * scale_ ? free / scale_ : length;
    };
    scaled.boom.clearance = [this](vec3 point, float limit) {
        return queries_.boom.clearance(point * scale_, limit * scale_) / scale_;
    };
    scaled.walls = [this](const Ray& ray, float length) {
        auto hit = queries_.walls({ray.origin * scale_, ray.direction}, length * scale_);
        if (hit) hit->distance /= scale_;
        return hit;
    };
    if (!queries_.cast_from_center) return scaled;
    scaled.cast_from_center = [this](vec3 point) {
        const auto [end, map] = queries_.cast_from_center(point * scale_);
        return std::pair(end / scale_, in_units(map, scale_));
    };
    return scaled;
}

RigStep TargetUnits::finish(RigStep step) const {
    divide_places(state_, 1 / scale_);
    step.boom.camera = in_metres(step.boom.camera, scale_);
    step.unshortened = in_metres(step.unshortened, scale_);
    for (SpaceMap* map : {&step.boom.map, &step.map}) *map = in_units(*map, 1 / scale_);
    step.boom.length *= scale_;
    step.boom.radius *= scale_;
    return step;
}

}  // namespace diorama
