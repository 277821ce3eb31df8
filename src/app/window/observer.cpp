#include "app/window/observer.h"

#include <algorithm>

#include "ui/window_state.h"

namespace diorama {
namespace {

/// In the room frame.
Aabb storey_bounds(const Room& room, const Storey& storey) {
    const Pose frame{vec3(0), yaw_pitch_roll(room.survey.wall_yaw)};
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

}  // namespace

Lens observer_lens(const OrbitCamera& view, float aspect) {
    return {.fov_degrees = 45,
            .near_distance = std::max(0.05F, view.distance / 100),
            .far_distance = std::max(300.0F, view.distance * 10),
            .aspect = aspect};
}

Obb home_box(const Simulation& simulation) {
    const World& world = simulation.stage().world;
    Aabb bounds;
    if (const Room* room = world.room()) {
        bounds = storey_bounds(*room, room->survey.storeys[shown_storey(simulation, *room)]);
    }
    const Pose frame{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    if (bounds.empty()) {
        bounds = Aabb::around(frame.local_point(simulation.stage().camera.now.pose.position), vec3(2));
        for (const Object* object : world.objects()) {
            if (const auto box = object->box()) bounds.add((inverse(frame) * *box).bounds());
        }
    }
    return frame * Obb::of(bounds.grown(0.6F));
}

OrbitCamera home_view(const Simulation& simulation, float aspect) {
    return framing(home_box(simulation), observer_lens({}, aspect),
                   simulation.stage().world.wall_yaw() + glm::radians(28.0F), glm::radians(-50.0F));
}

}  // namespace diorama
