// The portals' faces, and the overlays that show how they work.
#include "modes/portals/flight_line.h"
#include "modes/portals/portal_mode.h"

namespace diorama {
namespace {

DrawOpening face_of(const Portal& portal, vec3 color, const DrawContext& context) {
    constexpr float opening_seconds = 0.25F;
    const float age =
        (static_cast<float>(portal.age) + (portal.age > 0 ? context.blend - 1 : 0)) * tick_seconds;
    const float left = 1 - std::min(age / opening_seconds, 1.0F);
    DrawOpening face{.color = glm::mix(color, vec3(1), 0.5F * left)};
    // A plain screenshot shows the gate as it is, whole from the moment of the shot; only its rim flashes.
    if (context.overlays) face.growth = 1 - 0.8F * left * left;
    return face;
}

void draw_clone_boxes(Frame& frame, const World& world) {
    for (const Object* object : world.objects()) {
        const auto box = object->box();
        if (!box) continue;
        for (const SpaceMap& clone : world.clones(object->id)) {
            draw_box(frame, *box, {1, 1, 1, 0.8F}, true);
            draw_box(frame, clone * *box, {0.4F, 1, 0.5F, 0.9F}, true);
        }
    }
}

/// The `View::gate` that is entered there; -1 if it is shut.
int gate_entered_at(const Frame& frame, PortalId portal) {
    const auto gate = std::ranges::find(frame.gates, portal, &Gate::entry_id);
    return gate == frame.gates.end() ? -1 : static_cast<int>(gate - frame.gates.begin());
}

void draw_fixed_portals(Frame& frame, const World& world, const PortalLooks& looks, float blend) {
    constexpr vec3 plain{0.55F, 0.56F, 0.6F};
    for (const Object* object : world.objects()) {
        const PortalId id = object->kind == Kind::portal ? world.portal_of(object->id) : PortalId{};
        if (id == PortalId{} || !object->flags.shown) continue;
        frame.openings.push_back({world.portal_at(id, blend), gate_entered_at(frame, id),
                                  object->color.value_or(plain), object->color ? looks.rim_width : 0});
    }
}

void tint_refusing_surfaces(Frame& frame, const World& world) {
    for (DrawItem& item : frame.items) {
        const Object* object = world.find(item.object);
        if (object && object->kind != Kind::character && !object->body && !object->flags.takes_portals)
            item.tint = {0.9F, 0.1F, 0.1F, 0.55F};
    }
}

void draw_view_rectangles(Frame& frame) {
    const Camera& camera = frame.views.front().camera;
    const float distance = std::max(2 * camera.lens.near_distance, 0.1F);
    const auto on_screen = [&](float x, float y) {
        return camera.pose.point({vec2(x, y) * camera.lens.half_size_at(distance), -distance});
    };
    for (const View& view : std::span(frame.views).subspan(1)) {
        const auto& [min, max] = view.scissor;
        const std::array corners{on_screen(min.x, min.y), on_screen(max.x, min.y), on_screen(max.x, max.y),
                                 on_screen(min.x, max.y)};
        const auto face = std::ranges::find(frame.openings, view.gate, &DrawOpening::gate);
        const vec4 color(glm::mix(face == frame.openings.end() ? vec3(1) : face->color, vec3(1), 0.5F), 1);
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
        face.opening = stage_.world.portal_at(pair_.id(end), context.blend);
        face.gate = gate_entered_at(frame, pair_.id(end));
    }
    draw_fixed_portals(frame, stage_.world, looks_, context.blend);
    frame.settings.light_through_gates = looks_.light;
    for (const DrawOpening& face : frame.openings) {
        if (context.overlays && looks_.frames) draw_axes(frame, face.opening.pose, 0.5F);
    }
    if (context.overlays && looks_.clones) draw_clone_boxes(frame, stage_.world);
    if (context.overlays && looks_.views) draw_view_rectangles(frame);
    if (!context.overlays) return;
    if (looks_.surfaces) tint_refusing_surfaces(frame, stage_.world);
    if (const auto flight = looks_.flight ? coming_flight(usual_throw_speed) : std::nullopt)
        draw_flight(frame, stage_.world, *flight);
    tool_.draw(frame, context.blend);
}

}  // namespace diorama
