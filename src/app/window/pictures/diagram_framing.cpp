#include "app/window/pictures/diagram_framing.h"

#include "modes/visibility/visibility_mode.h"

namespace diorama {

std::optional<OrbitCamera> frame_diagram(const Simulation& simulation, const WindowState& window,
                                         float slope) {
    const auto* mode = simulation.mode<VisibilityMode>();
    if (mode == nullptr || !window.example) return std::nullopt;
    const std::optional<vec2> degrees = visibility_examples()[*window.example].view;
    if (!degrees) return std::nullopt;
    OrbitCamera view{vec3(0), glm::radians(degrees->x), glm::radians(degrees->y)};
    const Pose turn = view.pose();
    Aabb bounds;
    for (const vec3 point : mode->lesson(turn.forward()).value_or(Lesson()).diagram.points())
        bounds.add(turn.local_point(point));
    if (bounds.empty()) return std::nullopt;

    const Layout& layout = window.layout;
    Area room = layout.observer;
    if (layout.shows_game() && room.overlaps(layout.game)) room.size.x = layout.game.min.x - room.min.x;
    const vec2 free_size = glm::max(room.size - vec2(80, 90) * layout.scale, room.size / 2.0F);
    const vec2 scales = glm::max(vec2(bounds.size()), 1.0F) / glm::max(free_size, 1.0F);
    const float metres_per_pixel = std::max(scales.x, scales.y);
    const vec2 to_middle = (layout.observer.center() - room.center()) * vec2(1, -1) * metres_per_pixel;
    view.distance = std::max(layout.observer.size.y, 1.0F) / 2 * metres_per_pixel / slope;
    view.eye = turn.point(bounds.center() + vec3(to_middle, view.distance));
    return view;
}

}  // namespace diorama
