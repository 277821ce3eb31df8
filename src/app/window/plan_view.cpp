#include "app/window/plan_view.h"

#include <algorithm>

#include "app/window/observer.h"

namespace diorama {

OrbitCamera plan_home(const Simulation& simulation, float aspect) {
    const Obb box = home_box(simulation);
    // The margin keeps the room clear of the bar of hints.
    const float half_height = 1.1F * std::max(box.half_size.z, box.half_size.x / aspect);
    const float distance = half_height / observer_lens({}, aspect).half_size_at(1).y;
    return {box.pose.position + world_up * distance, simulation.stage().world.wall_yaw(),
            glm::radians(-90.0F), distance};
}

Camera plan_camera(const Simulation& simulation, const OrbitCamera& view, float aspect) {
    Lens lens = observer_lens(view, aspect);
    lens.ortho_half_height = lens.half_size_at(view.distance).y;
    lens.near_distance = 0.05F;
    // From over the roof, however far it is zoomed in: within an upper storey nothing would be cut away.
    const Room* room = simulation.stage().world.room();
    const Aabb all = room != nullptr ? room->model->bounds : home_box(simulation).bounds();
    const vec3 eye(view.eye.x, all.max.y + 1, view.eye.z);
    lens.far_distance += all.size().y;
    return {{eye, yaw_pitch_roll(view.yaw, glm::radians(-90.0F))}, lens};
}

}  // namespace diorama
