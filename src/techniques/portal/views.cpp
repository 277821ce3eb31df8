#include "techniques/portal/views.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

// An eye in an opening's plane would see it edge on, and neither side would own the picture.
Camera clear_of_openings(Camera camera, std::span<const Gate> gates) {
    if (camera.lens.orthographic()) return camera;
    for (const Gate& gate : gates) {
        const Opening& entry = gate.entry;
        const vec3 eye = entry.pose.local_point(camera.pose.position);
        const float clearance = plane_margin(entry.pose.position) / 2;
        if (std::abs(eye.z) < clearance && std::abs(eye.x) <= entry.half_size.x &&
            std::abs(eye.y) <= entry.half_size.y) {
            camera.pose.position += entry.normal() * (clearance - eye.z);
        }
    }
    return camera;
}

std::optional<View> view_through(const View& parent, const Gate& gate, vec2 min_size) {
    if (!faces(gate.entry, parent.camera)) return std::nullopt;
    Polygon opening(gate.entry.corners());
    if (parent.clip) {
        // The margin drops the exit itself, and any other opening on the exit's wall.
        const float margin = plane_margin(gate.entry.pose.position);
        opening = opening.clipped({parent.clip->normal, parent.clip->offset - margin});
    }
    Lens lens = parent.camera.lens;
    const ScreenRect scissor =
        screen_rect(clip_to_sight(opening, parent.camera, parent.scissor), lens, parent.scissor);
    if (scissor.empty() || glm::any(glm::lessThan(scissor.max - scissor.min, min_size))) return std::nullopt;
    for (float* length : {&lens.ortho_half_height, &lens.near_distance, &lens.far_distance})
        *length *= gate.map.scale;
    return View{.depth = parent.depth + 1,
                .camera = {gate.map * parent.camera.pose, lens},
                .clip = gate.exit.plane(),
                .scissor = scissor,
                .scale = parent.scale * gate.map.scale};
}

/// Appends one of the first `found` views, and then all that are seen in it.
void append_depth_first(std::vector<View>& views, int found, int index, int parent) {
    const int position = static_cast<int>(views.size()) - found;
    views.push_back(views[index]);
    views.back().parent = parent;
    for (int child = index + 1; child < found; ++child) {
        if (views[child].parent == index) append_depth_first(views, found, child, position);
    }
}

}  // namespace

float plane_margin(vec3 near_point) {
    return std::max(2.5e-4F, 1e-6F * max_component(glm::abs(near_point)));
}

bool faces(const Opening& opening, const Camera& camera) {
    if (camera.lens.orthographic()) return glm::dot(opening.normal(), camera.pose.forward()) < 0;
    return opening.pose.local_point(camera.pose.position).z > 0;
}

std::array<Plane, 4> side_planes(const Lens& lens, const ScreenRect& rect) {
    const vec2 half = lens.half_size_at(1);
    const auto side = [&](vec2 inward, vec2 corner) -> Plane {
        const float edge = glm::dot(inward, corner * half);
        if (lens.orthographic()) return {vec3(inward, 0), -edge};
        return {glm::normalize(vec3(inward, edge)), 0};
    };
    return {side({1, 0}, rect.min), side({-1, 0}, rect.max), side({0, 1}, rect.min), side({0, -1}, rect.max)};
}

Polygon clip_to_sight(const Polygon& polygon, const Camera& camera, const ScreenRect& rect) {
    Polygon seen;
    for (const vec3 corner : polygon) seen.add(camera.pose.local_point(corner));
    for (const Plane& side : side_planes(camera.lens, rect)) seen = seen.clipped(side);
    constexpr float least_depth = 1e-7F;
    return seen.clipped({{0, 0, -1}, -least_depth}).clipped({{0, 0, 1}, camera.lens.far_distance});
}

ScreenRect screen_rect(const Polygon& seen, const Lens& lens, const ScreenRect& within) {
    ScreenRect rect{vec2(1), vec2(-1)};
    for (const vec3 corner : seen) {
        const vec2 screen = vec2(corner) / lens.half_size_at(-corner.z);
        rect = {glm::min(rect.min, screen), glm::max(rect.max, screen)};
    }
    return {glm::max(rect.min, within.min), glm::min(rect.max, within.max)};
}

void find_views(const Camera& camera, std::span<const Gate> gates, int max_depth, vec2 min_size,
                std::vector<View>& views) {
    assert(max_depth >= 0);
    // Breadth first, so that it is the deepest views that the limit leaves out.
    views.assign(1, {.camera = clear_of_openings(camera, gates)});
    for (int parent = 0; parent < std::ssize(views) && views[parent].depth < max_depth; ++parent) {
        for (int gate = 0; gate < std::ssize(gates) && views.size() < max_views; ++gate) {
            if (auto view = view_through(views[parent], gates[gate], min_size)) {
                view->parent = parent;
                view->gate = gate;
                views.push_back(*view);
            }
        }
    }
    const int found = static_cast<int>(views.size());
    append_depth_first(views, found, 0, -1);
    views.erase(views.begin(), views.begin() + found);
}

std::vector<View> find_views(const Camera& camera, std::span<const Gate> gates, int max_depth,
                             vec2 min_size) {
    std::vector<View> views;
    find_views(camera, gates, max_depth, min_size, views);
    return views;
}

}  // namespace diorama
