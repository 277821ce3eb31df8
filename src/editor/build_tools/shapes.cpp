#include "editor/build_tools/shapes.h"

#include <algorithm>
#include <cmath>

#include "editor/build_tools/pointing.h"
#include "editor/building/slabs.h"
#include "editor/editor.h"

namespace diorama {
namespace {

constexpr float usual_going = 0.27F;
constexpr float usual_ramp_slope = 0.25F;
constexpr float usual_flight_width = 1;

std::optional<ObjectSpec> sketched_block(const Pose& surface, const Ray& ray, double grid) {
    const auto point =
        point_on_level({surface.local_point(ray.origin), surface.local_direction(ray.direction)}, 0);
    if (!point) return std::nullopt;
    vec2 reach = on_grid(*point, grid, 0);
    const auto least = static_cast<float>(std::max(grid, 0.05));
    if (std::max(std::abs(reach.x), std::abs(reach.y)) < least * 0.99F) return std::nullopt;
    for (const int axis : {0, 1}) reach[axis] = std::abs(reach[axis]) < least / 2 ? least : reach[axis];
    const bool is_on_wall = std::abs(surface.up().y) < 0.5F;
    const vec3 size(reach.x, is_on_wall ? 0.5F : 1, reach.y);
    Obb box{surface * Pose{size / 2.0F}, glm::abs(size) / 2.0F};
    if (is_on_wall) {
        // So that its height is up.
        box.pose.rotation = looking_along(surface.up(), surface.forward());
        std::swap(box.half_size.y, box.half_size.z);
    }
    return shape_filling(Structure::Form::block, box);
}

/// From `foot` to the floor over a built ceiling, or to where that would be.
std::optional<float> rise_to_next_storey(const World& world, vec3 foot) {
    const auto slab_over = [&](vec3 point, float reach, Structure::Form form) {
        const auto is_it = [form](const Object& object) { return has_form(object, form); };
        const Trace trace = world.ray({point, world_up}, reach, {.through_gates = false, .accept = is_it});
        return trace.hit ? std::optional(world[trace.hit->object].pose.position.y) : std::nullopt;
    };
    const auto ceiling = slab_over(foot + world_up * 0.5F, 20, Structure::Form::ceiling);
    if (!ceiling) return std::nullopt;
    const auto floor = slab_over({foot.x, *ceiling - 0.01F, foot.z}, 1, Structure::Form::floor);
    return floor.value_or(*ceiling + 2 * static_cast<float>(usual_slab)) - foot.y;
}

std::optional<ObjectSpec> sketched_flight(const Editor& editor, vec3 foot, const Ray& ray,
                                          Structure::Form form) {
    const World& world = editor.world;
    const auto hit = surface_along(world, ray);
    const bool leads_onto = hit && hit->normal.y > 0.99F && hit->point.y > foot.y + 0.05F;
    const auto head = leads_onto ? std::optional(on_plan(hit->point)) : point_on_level(ray, foot.y);
    if (!head || glm::distance(*head, on_plan(foot)) < 0.2) return std::nullopt;
    const vec3 way = at_level(snapped_direction(*head - on_plan(foot), world.wall_yaw()), 0);
    auto run = static_cast<float>(on_grid(glm::distance(*head, on_plan(foot)), editor.settings.grid_step()));
    float rise = form == Structure::Form::ramp ? run * usual_ramp_slope
                                               : std::max(1.0F, std::round(run / usual_going)) * usual_riser;
    if (leads_onto) {
        rise = hit->point.y - foot.y;
        const Ray toward_edge{foot + world_up * (rise - 0.02F), way};
        run =
            std::min(run, world.ray(toward_edge, run, {.fixed_only = true, .through_gates = false}).distance);
    } else if (const auto storey = rise_to_next_storey(world, foot); storey && rise >= 0.7F * *storey) {
        rise = *storey;
    }
    if (run < 0.1F) return std::nullopt;
    const Pose middle{foot + way * (run / 2) + world_up * (rise / 2), yaw_pitch_roll(yaw_of(way))};
    return shape_filling(form, {middle, vec3(usual_flight_width, rise, run) / 2.0F});
}

}  // namespace

bool is_built_shape(const ObjectSpec& spec) {
    return is_flight(spec) || has_form(spec, Structure::Form::block);
}

ObjectSpec shape_filling(Structure::Form form, const Obb& box) {
    ObjectSpec spec{.kind = kind_of(form), .pose = box.pose};
    Structure structure{form};
    if (form == Structure::Form::block) {
        spec.size = box.half_size * 2.0F;
        spec.color = vec3(0.8F, 0.78F, 0.74F);
    } else {
        structure.size = box.half_size * 2.0F;
        spec.pose.position = box.pose.point({0, -box.half_size.y, 0});
    }
    spec.structure = std::make_shared<const Structure>(std::move(structure));
    return spec;
}

Obb box_of_shape(const ObjectSpec& shape) {
    if (shape.kind == Kind::box) return {shape.pose, shape.size / 2.0F};
    const vec3 half = shape.structure->size / 2.0F;
    return {{shape.pose.point({0, half.y, 0}), shape.pose.rotation}, half};
}

Status set_shape_box(World& world, ObjectId id, const Obb& box) {
    if (2 * min_component(box.half_size) < least_built || 2 * max_component(box.half_size) > largest_built)
        return fail("each edge must be {} to {} m long", least_built, largest_built);
    const ObjectSpec wanted = shape_filling(world[id].structure->form, box);
    if (glm::distance(wanted.pose.position, world[id].pose.position) > 1e-5F ||
        wanted.pose.rotation != world[id].pose.rotation)
        world.place(id, wanted.pose);
    set_structure(world, id, *wanted.structure);
    if (wanted.size == world[id].size) return {};
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.size = wanted.size;
    world.remake(id, std::move(spec));
    return {};
}

Status resize_shape(World& world, ObjectId id, vec3 size) {
    const Obb old = box_of_shape(world[id]);
    return set_shape_box(
        world, id, {{old.pose.point({0, size.y / 2 - old.half_size.y, 0}), old.pose.rotation}, size / 2.0F});
}

std::optional<Pose> shape_start(const Editor& editor) {
    const BuildingState& state = editor.state.building;
    const World& world = editor.world;
    if (!state.pointer) return std::nullopt;
    std::optional<Hit> hit = surface_along(world, *state.pointer);
    const bool stands = editor.state.tool != Tool::block;
    if (hit && stands && hit->normal.y < 0.5F)
        hit = surface_along(world, {hit->point + hit->normal * 0.01F, -world_up});
    const auto level = point_on_level(*state.pointer, state.style.base);
    if (!hit && !level) return std::nullopt;
    const vec3 point = hit ? hit->point : at_level(*level, state.style.base);
    const vec3 normal = hit && !stands && hit->normal.y < 0.99999F ? hit->normal : world_up;
    quat turn = yaw_pitch_roll(world.wall_yaw());
    const vec3 ahead = std::abs(normal.y) < 0.5F ? world_up : turn * vec3(0, 0, -1);
    if (normal != world_up) turn = looking_along(ahead - normal * glm::dot(ahead, normal), normal);
    const vec3 local = glm::conjugate(turn) * point;
    const dvec2 shift = on_grid(on_plan(local), editor.settings.grid_step(), 0) - on_plan(local);
    return Pose{point + turn * at_level(shift, 0), turn};
}

std::optional<ObjectSpec> sketched_shape(const Editor& editor) {
    const BuildingState& state = editor.state.building;
    if (!state.shape || !state.pointer) return std::nullopt;
    if (editor.state.tool == Tool::block)
        return sketched_block(state.shape->surface, *state.pointer, editor.settings.grid_step());
    return sketched_flight(editor, state.shape->surface.position, *state.pointer,
                           editor.state.tool == Tool::ramp ? Structure::Form::ramp : Structure::Form::stairs);
}

}  // namespace diorama
