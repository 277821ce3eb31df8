#include "editor/portal_tools/portal_handles.h"

#include <algorithm>

#include "editor/portal_tools/portal_edits.h"

namespace diorama {
namespace {

constexpr float drag_step = 0.01F;
constexpr float ring_step = glm::radians(5.0F);

/// It lies within the portal, and leaves the edges to the knobs.
Gizmo gizmo_of(const Object& portal) {
    return {portal.pose, std::clamp(0.27F * std::min(portal.size.x, portal.size.y), 0.1F, 0.8F)};
}

FaceHandles knobs_of(const Object& portal) {
    return {{portal.pose, vec3(vec2(portal.size) / 2.0F, 0)}, 0.07F, 0b001111};
}

std::optional<float> distance_along(const Ray& ray, const Object& portal) {
    const vec3 origin = portal.pose.local_point(ray.origin);
    const vec3 direction = portal.pose.local_direction(ray.direction);
    if (origin.z * direction.z >= 0) return std::nullopt;
    const float distance = -origin.z / direction.z;
    const vec2 at = glm::abs(vec2(origin + direction * distance));
    return at.x <= portal.size.x / 2 && at.y <= portal.size.y / 2 ? std::optional(distance) : std::nullopt;
}

template <typename Value>
Value in_steps(Value value, float step) {
    return glm::round(value / step) * step;
}

PortalHandles::Start start_of(const World& world, const Object& portal) {
    return {portal.pose, portal.size, portal.parent, portal.parent ? world[portal.parent].pose : Pose{}};
}

/// How far a platform has taken the portal since the drag began. The drag goes on in that platform's frame.
Pose carried_since(const World& world, const PortalHandles::Start& start) {
    const Object* parent = world.find(start.parent);
    return parent && parent->pose != start.parent_pose ? parent->pose * inverse(start.parent_pose) : Pose{};
}

void place_dragged(World& world, const Object& portal, const Pose& carried, Pose pose) {
    if (carried != Pose{}) pose = carried * pose;
    if (pose != portal.pose) world.place(portal.id, pose);
}

Status drag_knob(PortalHandles& handles, World& world, const Object& portal) {
    const auto& [knobs, side, from, to, start] = *handles.knobs.drag;
    const int axis = axis_of(side);
    vec2 size = start.size;
    size[axis] = std::max(size[axis] + in_steps(to - from, drag_step), least_portal_side);
    if (start.partner_size) {
        size *= vec2(axis == 0 ? 1 : size.y / start.size.y, axis == 0 ? size.x / start.size.x : 1);
        return resize_portal(world, portal, size, size.y / start.partner_size->y);
    }
    if (Status resized = resize_portal(world, portal, size); !resized) return resized;
    // The opposite edge stays.
    const vec3 shift = face_axis(knobs.box, side).direction * ((size[axis] - start.size[axis]) / 2);
    place_dragged(world, portal, carried_since(world, start),
                  {start.pose.position + shift, start.pose.rotation});
    return {};
}

/// On the surface where the drag began, the point that was taken hold of stays under the pointer.
Status drag_over_surfaces(PortalHandles& handles, World& world, const Object& portal, Ray ray,
                          PortalWish wish) {
    const auto& [gizmo, handle, from, to, start] = *handles.gizmo.drag;
    const auto hit = fixed_surface_along(world, ray);
    if (!hit) return fail("There is nothing there.");
    const Pose carried = carried_since(world, start);
    const Pose home = carried * start.pose;
    const bool is_same =
        std::abs(home.local_point(hit->point).z) < 0.1F && glm::dot(hit->normal, home.forward()) > 0.9F;
    const vec3 aim = hit->point + (is_same ? home.position - carried.point(gizmo.pose.position) : vec3(0));
    constexpr float standoff = 0.05F;
    ray = {aim + hit->normal * standoff, -hit->normal};
    wish.footing = PortalFooting::surface;
    wish.size = wish.least = start.size;
    if (is_same) wish.up = home.up();
    const auto under = fixed_surface_along(world, ray, 3 * standoff);
    if (!under) return fail("There is no surface there.");
    const auto place = fit_on_surface(world, wish, ray, *under);
    if (!place) return place.error();
    move_portal_to(world, portal, *place);
    return {};
}

}  // namespace

const Object* portal_under(const World& world, const Ray& ray) {
    const auto hit = world.ray(ray, 1000, {.purpose = Filter::Purpose::sight, .through_gates = false}).hit;
    float nearest = hit ? glm::distance(ray.origin, hit->point) + 0.05F : 1000;
    const Object* found = nullptr;
    for (const Object* portal : fixed_portals(world)) {
        const auto distance = distance_along(ray, *portal);
        // Of two that stand back to back, the one that faces the viewer is meant.
        const float behind = glm::dot(ray.direction, portal->pose.forward()) > 0 ? 0.01F : 0;
        if (!distance || *distance + behind >= nearest) continue;
        nearest = *distance + behind;
        found = portal;
    }
    return found;
}

void hover_handles(PortalHandles& handles, const Object& portal, const Ray& ray) {
    handles.knobs.hover(knobs_of(portal), ray);
    handles.gizmo.hovered.reset();
    if (!handles.knobs.hovered) handles.gizmo.hover(gizmo_of(portal), ray);
}

bool grab_handle(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray,
                 bool alone) {
    hover_handles(handles, portal, ray);
    PortalHandles::Start start = start_of(world, portal);
    if (const Object* partner = partner_of(world, portal); partner && alone)
        start.partner_size = partner->size;
    if (const auto knob = handles.knobs.hovered)
        return handles.knobs.grab(knobs_of(portal), *knob, ray, start);
    const auto handle = handles.gizmo.hovered;
    return handle && handles.gizmo.grab(gizmo_of(portal), *handle, ray, start);
}

void grab_face(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray) {
    using Shape = GizmoHandle::Shape;
    const Gizmo grip{{ray.at(distance_along(ray, portal).value_or(0)), portal.pose.rotation}};
    const bool on_surface = is_on_surface(world, portal);
    // One that stands free slides over the floor; seen edge on, that is a line.
    const bool stands = !on_surface && portal.pose.up().y > 0.999F;
    const GizmoHandle handle = stands && std::abs(ray.direction.y) < 0.15F
                                   ? GizmoHandle{Shape::arrow, 0}
                                   : GizmoHandle{Shape::sheet, stands ? 1 : 2};
    PortalHandles::Start start = start_of(world, portal);
    start.on_surface = on_surface;
    handles.gizmo.grab(grip, handle, ray, start);
}

Status drag_portal(PortalHandles& handles, World& world, const Object& portal, const Ray& ray,
                   PortalWish wish) {
    const Pose carried =
        carried_since(world, handles.knobs.drag ? handles.knobs.drag->payload : handles.gizmo.drag->payload);
    const Ray own{carried.local_point(ray.origin), carried.local_direction(ray.direction)};
    if (handles.knobs.drag) return handles.knobs.move(own) ? drag_knob(handles, world, portal) : Status();
    const bool is_steered = handles.gizmo.move(own);
    auto& [gizmo, handle, from, to, start] = *handles.gizmo.drag;
    // A click is no drag, though the pointer may tremble.
    start.has_moved = start.has_moved || glm::distance(from, to) > 0.02F || (start.on_surface && !is_steered);
    if (!start.has_moved) return {};
    if (start.on_surface) return drag_over_surfaces(handles, world, portal, ray, std::move(wish));
    Pose pose = start.pose;
    if (handle.shape == GizmoHandle::Shape::ring) {
        const float angle = in_steps(angle_between(from, to, handle.axis), ring_step);
        if (angle != 0)
            pose.rotation = glm::normalize(pose.rotation * glm::angleAxis(angle, mat3(1)[handle.axis]));
    } else {
        pose.position += pose.direction(in_steps(to - from, drag_step));
    }
    place_dragged(world, portal, carried, pose);
    return {};
}

void draw_outline(Frame& frame, const Opening& opening, vec3 color) {
    const auto line = [&](vec3 from, vec3 to) {
        // Clear of the surface, so that it is bright where it is in sight; where it is hidden, it is faint.
        const auto at = [&](vec3 local) { return opening.pose.point(local + vec3(0, 0, 0.005F)); };
        frame.lines.push_back({at(from), at(to), vec4(color, 1)});
        frame.lines.push_back({at(from), at(to), vec4(color, 0.4F), true});
    };
    const float unit = std::min(opening.half_size.x, opening.half_size.y);
    for (const float inset : {0.0F, 0.01F, 0.02F}) {
        const auto corners = Opening{{}, opening.half_size - inset * unit}.corners();
        for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()]);
    }
    // Low down, where an eye before the portal does not see it end on.
    const vec3 tail(0, -0.9F * opening.half_size.y, 0);
    const vec3 tip = tail + vec3(0, 0, unit);
    line(tail, tip);
    for (const float side : {-1.0F, 1.0F}) line(tip, tip + vec3(0.3F * side, 0, -0.4F) * unit);
}

void draw_handles(Frame& frame, const PortalHandles& handles, const Object& portal) {
    const HandleStyle style;
    if (!handles.knobs.drag)
        draw_handles(frame, gizmo_of(portal), handles.gizmo.active(), handles.is_dragged(), style);
    if (!handles.gizmo.drag) draw_handles(frame, knobs_of(portal), handles.knobs.active(), style.knob_color);
}

}  // namespace diorama
