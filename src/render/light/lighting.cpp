#include "render/light/lighting.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include <glm/gtc/matrix_transform.hpp>

#include "render/creases.h"

namespace diorama {
namespace {

// The old light can stay while the new one bakes, but only if it is still the same room.
bool is_same_place(const Aabb& a, const Aabb& b) {
    return !a.empty() && !b.empty() && glm::distance(a.min, b.min) + glm::distance(a.max, b.max) < 1;
}

// From (x, y, 1, 0) on screen to where that pixel sees a level plane. W is positive if it does, from above.
mat4 ground_from_screen(const Camera& camera, float ground_y) {
    const Pose& pose = camera.pose;
    const float height = pose.position.y - ground_y;
    if (height <= 0) return mat4(0);
    const auto meeting = [](vec3 origin, float above, vec3 way) {
        return vec4(way * above - origin * way.y, -way.y);
    };
    const auto gained_by = [&](vec3 aside) {
        return camera.lens.orthographic() ? meeting(aside, aside.y, pose.forward()) * vec4(1, 1, 1, 0)
                                          : meeting(pose.position, height, aside);
    };
    const vec2 half = camera.lens.half_size_at(1);
    return {gained_by(pose.right() * half.x), gained_by(pose.up() * half.y),
            meeting(pose.position, height, pose.forward()), vec4(0)};
}

// The file's own sun counts until the user moves ours.
vec3 toward_sun(const Frame& frame, std::span<const SceneItem> items) {
    constexpr float lowest_sun = 0.08F;
    const vec2 angles(frame.settings.sun_azimuth_degrees, frame.settings.sun_elevation_degrees);
    const bool is_default =
        angles == vec2(RenderSettings().sun_azimuth_degrees, RenderSettings().sun_elevation_degrees);
    for (const SceneItem& entry : is_default ? items : std::span<const SceneItem>()) {
        for (const Light& light : entry.bare->lights[entry.item->part]) {
            if (light.kind == Light::Kind::sun && light.direction.y < -lowest_sun &&
                is_building(*entry.item->model))
                return -glm::normalize(light.direction);
        }
    }
    return yaw_pitch_roll(frame.wall_yaw + glm::radians(angles.x), glm::radians(angles.y)) * vec3(0, 0, -1);
}

// A portal that is not drawn lets no light through.
std::vector<Gate> gates_open_to_light(const Frame& frame) {
    std::vector<Gate> gates;
    if (!frame.settings.shadows || !frame.settings.light_through_gates) return gates;
    for (const DrawOpening& opening : frame.openings) {
        if (opening.gate >= 0 && opening.gate < std::ssize(frame.gates))
            gates.push_back(frame.gates[opening.gate]);
    }
    return gates;
}

// The middle and the axes of each end. Those of a portal in motion are rounded, so that it has the light
// baked again only now and then.
std::vector<vec3> places_of(std::span<const Gate> gates) {
    constexpr float step = 0.5F;
    std::vector<vec3> places;
    for (const Gate& gate : gates) {
        for (const Opening* end : {&gate.entry, &gate.exit}) {
            const vec3 middle = end->pose.position;
            for (const vec3 point :
                 {middle, end->pose.right() * end->half_size.x, end->pose.up() * end->half_size.y})
                places.push_back(end->moves() ? glm::round(point / step) : point);
        }
    }
    return places;
}

// How far before a gate a thing's light begins to blend with that beyond.
float blend_reach(const Opening& opening) {
    return std::min(opening.half_size.x, opening.half_size.y);
}

}  // namespace

Task<BakedLight> Lighting::start_baking(const BakeKey& key, std::span<const SceneItem> items) {
    bool may_lag = background_ && baked_.scene.cells > 0;
    if (std::exchange(fixed_revision_, key.scene.fixed_revision) != key.scene.fixed_revision) {
        const Aabb before = std::exchange(fixed_bounds_, fixed_bounds(items, no_rotation));
        may_lag = may_lag && is_same_place(before, fixed_bounds_);
    }
    if (baking_.pending()) {
        if (may_lag && !baking_.ready()) return {};
        volume_.upload(baking_.take());
    }
    if (baked_ == key) return {};

    const bool is_new_scene = std::exchange(baked_, key).scene != key.scene;
    std::vector<SceneItem> fixed;
    if (is_new_scene) {
        scene_ = std::make_shared<BakeScene>();
        std::ranges::copy_if(items, std::back_inserter(fixed),
                             [&](const SceneItem& entry) { return entry.item->fixed && key.scene.shadows; });
    }
    const auto prepare = [scene = scene_, fixed = std::move(fixed), is_new_scene, of = key.scene] {
        if (is_new_scene)
            *scene = {LightGrid::around(fixed, yaw_pitch_roll(of.wall_yaw), of.cells), find_lamps(fixed)};
    };
    const auto bake = [scene = scene_, gates = gates_, sun = key.toward_sun, passes = budget_.light_passes] {
        return bake_light(scene->grid, scene->lamps, gates, sun, passes);
    };
    if (!may_lag) {
        return Task([prepare, bake] {
            prepare();
            return bake();
        });
    }
    prepare();  // The items last only as long as the frame.
    baking_ = Task(bake);
    return {};
}

void Lighting::update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                      const QualityBudget& budget, const std::optional<CutawayCut>& cutaway,
                      ShaderLibrary& shaders, StreamMesh& stream) {
    const RenderSettings& settings = frame.settings;
    budget_ = budget;
    // A doll's house is lit as the closed rooms that it shows, but stands in the open.
    exposure_ = settings.exposure * (cutaway ? 1.15F : 1);
    const bool has_building = std::ranges::any_of(items, [](const SceneItem& entry) {
        // What is built here has a model for each wall, floor and ceiling.
        const Model& model = *entry.item->model;
        return is_building(model) || model.parts.front().name == "floor";
    });
    backdrop_ = cutaway ? Backdrop::dark : has_building ? Backdrop::landscape : Backdrop::studio;
    toward_sun_ = toward_sun(frame, items);
    metre_grid_ = settings.metre_grid;
    gates_ = gates_open_to_light(frame);
    Task<BakedLight> awaited =
        start_baking({{fixed_revision, frame.wall_yaw, budget.light_cells, settings.shadows},
                      toward_sun_,
                      places_of(gates_)},
                     items);
    if (!settings.shadows) items = {};
    std::vector<Opening> openings(gates_.size());
    std::ranges::transform(gates_, openings.begin(), &Gate::entry);
    const Aabb region = shadow_region(items, openings, fixed_bounds_, frame.views[0].camera.pose.position);
    CasterPainter painter(cutaway, shaders, stream);
    sun_shadow_.update(items, openings, region, toward_sun_, region.empty() ? 16 : budget.shadow_size,
                       cutaway, painter);
    sun_beams_.update({items, gates_, openings, frame.views, sun_shadow_, fixed_revision, budget.shadow_size,
                       budget.shadow_blur_texels, yaw_pitch_roll(frame.wall_yaw)},
                      painter);
    may_warm_up_ = background_ && settings.shadows && settings.light_through_gates && !frame.openings.empty();
    if (may_warm_up_) sun_beams_.reserve(budget.shadow_size);
    if (awaited.pending()) {
        glFlush();  // The device draws the shadows meanwhile.
        volume_.upload(awaited.take());
    }
    volume_.bind();
}

bool Lighting::warms_up(unsigned features) {
    if (!may_warm_up_ || !warmed_up_.insert(features).second) return false;
    may_warm_up_ = false;
    return true;
}

const Gate* Lighting::gate_beside(const SceneItem& entry) const {
    if (entry.item->fixed) return nullptr;
    const vec3 middle = entry.box.pose.position;
    const float radius = glm::length(entry.box.half_size);
    const Gate* nearest = nullptr;
    float least = std::numeric_limits<float>::max();
    for (const Gate& gate : gates_) {
        const Opening& opening = gate.entry;
        if (glm::distance(middle, opening.pose.position) > radius + 2 * glm::length(opening.half_size))
            continue;
        const Plane plane = opening.plane();
        const bool is_in = std::ranges::any_of(entry.item->slices, [&](const std::optional<Plane>& slice) {
            return slice && glm::dot(slice->normal, plane.normal) > 0.999F &&
                   std::abs(slice->distance(opening.pose.position)) < 0.01F;
        });
        const float extent = entry.box.extent_along(plane.normal);
        if (!is_in && (plane.distance(middle) < 0 || plane.distance(middle) - extent > blend_reach(opening)))
            continue;
        const float distance = distance_to(opening, middle) - (is_in ? radius : 0);
        if (distance < least) std::tie(nearest, least) = std::pair(&gate, distance);
    }
    return nearest;
}

void Lighting::set_gate_uniforms(Program& program, const Gate& gate) const {
    const float scale = gate.map.scale;
    program.set("u_opening_from_world", to_matrix(inverse(gate.entry.pose)));
    program.set("u_opening", vec3(gate.entry.half_size, blend_reach(gate.entry)));
    program.set("u_exit_from_opening", glm::scale(to_matrix(gate.exit.pose), vec3(-scale, scale, -scale)));
}

void Lighting::set_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_exposure", exposure_);
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    volume_.set_uniforms(program);
}

void Lighting::set_sky_uniforms(Program& program, const Camera& camera) const {
    const bool has_ground = backdrop_ != Backdrop::studio && !fixed_bounds_.empty();
    program.set("u_ground_from_screen",
                has_ground ? ground_from_screen(camera, fixed_bounds_.min.y) : mat4(0));
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    program.set("u_toward_sun", toward_sun_);
    program.set("u_backdrop", static_cast<int>(backdrop_));
}

}  // namespace diorama
