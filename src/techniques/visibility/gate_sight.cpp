#include "techniques/visibility/gate_sight.h"

#include <algorithm>

#include "techniques/geometry/polygon.h"

namespace diorama {
namespace {

// A window is a polygon in view space, at a depth of 1. It means the same pixels in every view, but for an
// orthographic lens, whose width a gate scales.

/// The view-space planes that hold the rays through a convex polygon's edges, facing inward.
GateSight::Planes planes_around(const Lens& lens, const Polygon& polygon, vec3 inside) {
    GateSight::Planes planes;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const vec3 corner = polygon[i];
        const vec3 edge = polygon[(i + 1) % polygon.size()] - corner;
        // Clipping leaves slivers of edges, whose direction is noise.
        if (glm::length(edge) < 1e-5F) continue;
        const vec3 normal = glm::cross(edge, lens.orthographic() ? vec3(0, 0, -1) : corner);
        if (glm::length(normal) < 1e-12F) continue;
        const Plane plane = Plane::through(corner, glm::normalize(normal));
        planes.push_back(plane.distance(inside) < 0 ? plane.flipped() : plane);
    }
    return planes;
}

Polygon narrowed_window(Polygon window, const Camera& camera, const Opening& opening) {
    Polygon outline;
    for (const vec3 corner : opening.corners()) outline.add(camera.pose.local_point(corner));
    for (const Plane& plane :
         planes_around(camera.lens, outline, camera.pose.local_point(opening.pose.position))) {
        window = window.clipped(plane);
    }
    return window;
}

std::optional<GateSight> sight_through(const View& view, const Polygon& window) {
    if (window.size() < 3) return std::nullopt;
    const Lens& lens = view.camera.lens;
    vec3 middle(0);
    for (const vec3 corner : window) middle += corner / static_cast<float>(window.size());
    GateSight::Planes planes = planes_around(lens, window, middle);
    if (planes.size() < 3) return std::nullopt;

    planes.push_back({{0, 0, -1}, -lens.near_distance});
    planes.push_back({{0, 0, 1}, lens.far_distance});
    for (Plane& plane : planes) plane = view.camera.pose * plane;
    if (view.clip) planes.push_back(*view.clip);
    const vec2 across = vec2(middle) * (lens.orthographic() ? 1 : lens.far_distance);
    return GateSight{std::move(planes), view.camera.pose.point(vec3(across, -lens.far_distance))};
}

bool in_sight(const GateSight& sight, const Obb& box) {
    for (const Plane& plane : sight.planes) {
        if (plane.distance(box.pose.position) < -box.extent_along(plane.normal)) return false;
    }
    for (const Triangle& triangle : triangles_of(box)) {
        Polygon rest(triangle);
        for (const Plane& plane : sight.planes) rest = rest.clipped(plane);
        if (!rest.empty()) return true;
    }
    // No face is in the region, so the box holds all of it or none.
    return Aabb::around(vec3(0), box.half_size).contains(box.pose.local_point(sight.far_point));
}

}  // namespace

void gate_sights(std::span<const View> views, std::span<const Gate> gates, std::vector<GateSight>& sights) {
    SmallVector<Polygon, max_views> windows;
    sights.clear();
    for (const View& view : views) {
        if (view.parent < 0) {
            const vec2 half = view.camera.lens.half_size_at(1);
            windows.push_back({{-half, -1}, {half.x, -half.y, -1}, {half, -1}, {-half.x, half.y, -1}});
            continue;
        }
        const auto parent = static_cast<std::size_t>(view.parent);
        const Gate& gate = gates[static_cast<std::size_t>(view.gate)];
        const float widened = view.camera.lens.orthographic() ? gate.map.scale : 1;
        Polygon window;
        for (const vec3 corner : narrowed_window(windows[parent], views[parent].camera, gate.entry))
            window.add({vec2(corner) * widened, corner.z});
        windows.push_back(window);
        if (auto sight = sight_through(view, windows.back())) sights.push_back(std::move(*sight));
    }
}

std::vector<GateSight> gate_sights(std::span<const View> views, std::span<const Gate> gates) {
    std::vector<GateSight> sights;
    gate_sights(views, gates, sights);
    return sights;
}

bool in_any_sight(std::span<const GateSight> sights, const Obb& box) {
    return std::ranges::any_of(sights, [&](const GateSight& sight) { return in_sight(sight, box); });
}

}  // namespace diorama
