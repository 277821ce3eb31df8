// The portals' faces, and the overlays that show how they work.
#include "modes/portals/portal_mode.h"

namespace diorama {
namespace {

DrawOpening face_of(const Portal& portal, vec3 color, const DrawContext& context) {
    constexpr float opening_seconds = 0.25F;
    const float age =
        (static_cast<float>(portal.age) + (portal.age > 0 ? context.blend - 1 : 0)) * tick_seconds;
    const float left = 1 - std::min(age / opening_seconds, 1.0F);
    DrawOpening face{.opening = portal.opening, .color = glm::mix(color, vec3(1), 0.5F * left)};
    // A plain screenshot shows the gate as it is, whole from the moment of the shot; only its rim flashes.
    if (context.overlays) face.growth = 1 - 0.8F * left * left;
    return face;
}

void draw_clone_boxes(Frame& frame, const World& world) {
    for (const Object* object : world.objects()) {
        const auto box = object->box();
        if (!box) continue;
        for (const Pose& clone : world.clones(object->id)) {
            draw_box(frame, *box, {1, 1, 1, 0.8F}, true);
            draw_box(frame, clone * inverse(object->pose) * *box, {0.4F, 1, 0.5F, 0.9F}, true);
        }
    }
}

void draw_view_rectangles(Frame& frame, const PortalLooks& looks) {
    const Camera& camera = frame.views.front().camera;
    const float distance = std::max(2 * camera.lens.near_distance, 0.1F);
    const auto on_screen = [&](float x, float y) {
        return camera.pose.point({vec2(x, y) * camera.lens.half_size_at(distance), -distance});
    };
    for (const View& view : std::span(frame.views).subspan(1)) {
        const auto& [min, max] = view.scissor;
        const std::array corners{on_screen(min.x, min.y), on_screen(max.x, min.y), on_screen(max.x, max.y),
                                 on_screen(min.x, max.y)};
        const vec4 color(glm::mix(looks.colors.at(view.gate), vec3(1), 0.5F), 1);
        for (std::size_t i = 0; i < corners.size(); ++i)
            frame.lines.push_back({corners[i], corners[(i + 1) % corners.size()], color, true});
    }
}

}  // namespace

void PortalMode::draw(Frame& frame, const DrawContext& context) const {
    const PortalPair::Ends& ends = state_.ends;
    for (std::size_t end = 0; end < ends.size(); ++end) {
        if (!ends[end]) continue;
        DrawOpening& face = frame.openings.emplace_back(face_of(*ends[end], looks_.colors.at(end), context));
        face.rim_width = looks_.rim_width;
        if (ends[1 - end]) face.gate = static_cast<int>(end);
        if (context.overlays && looks_.frames) draw_axes(frame, face.opening.pose, 0.5F);
    }
    if (context.overlays && looks_.clones) draw_clone_boxes(frame, stage_.world);
    if (context.overlays && looks_.views) draw_view_rectangles(frame, looks_);
}

}  // namespace diorama
