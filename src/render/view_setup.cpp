#include "render/view_setup.h"

#include <algorithm>

namespace diorama {

ViewSetup ViewSetup::of(const Camera& camera, ivec2 picture_size, const ScreenRect& rect) {
    ViewSetup view{.camera = camera, .picture_size = picture_size};
    view.rect = view.on_whole_pixels(rect);
    const auto sides = side_planes(camera.lens, view.rect);
    std::ranges::copy(sides, view.frustum.begin());
    view.frustum[4] = {{0, 0, -1}, -camera.lens.near_distance};
    view.frustum[5] = {{0, 0, 1}, camera.lens.far_distance};
    for (Plane& plane : view.frustum) plane = camera.pose * plane;
    return view;
}

ViewSetup ViewSetup::through(const View& own, const View& child, const ScreenRect& child_rect) const {
    const View moved = drawn_view(child, own, camera);
    ViewSetup view = of(moved.camera, picture_size, child_rect);
    view.clip = moved.clip;
    view.depth = depth + 1;
    view.scale = child.scale;
    return view;
}

mat4 ViewSetup::clip_from_eye_offset() const {
    return view_projection({{vec3(0), camera.pose.rotation}, camera.lens});
}

bool ViewSetup::may_see(const Obb& box) const {
    const auto any_plane = [&](auto test) {
        return std::ranges::any_of(frustum, test) || (clip && test(*clip));
    };
    const vec3 center = box.pose.position;
    const float radius = glm::length(box.half_size);
    if (any_plane([&](const Plane& plane) { return plane.distance(center) < -radius; })) return false;
    const mat3 axes = glm::mat3_cast(box.pose.rotation);
    return !any_plane([&](const Plane& plane) {
        return plane.distance(center) < -glm::dot(glm::abs(plane.normal * axes), box.half_size);
    });
}

float ViewSetup::distance_to(const Obb& box) const {
    if (camera.lens.orthographic()) {
        const vec3 forward = camera.pose.forward();
        return glm::dot(box.pose.position - camera.pose.position, forward) - box.extent_along(forward);
    }
    return glm::length(glm::max(glm::abs(box.pose.local_point(camera.pose.position)) - box.half_size, 0.0F));
}

ScreenRect ViewSetup::rect_around(const Obb& box) const {
    Polygon corners;
    for (const vec3 corner : (inverse(camera.pose) * box).corners()) {
        if (-corner.z < camera.lens.near_distance) return rect;
        corners.add(corner);
    }
    return screen_rect(corners, camera.lens, rect);
}

std::array<ivec2, 2> ViewSetup::pixels_of(const ScreenRect& area) const {
    return diorama::pixels_of(area, picture_size);
}

ScreenRect ViewSetup::on_whole_pixels(const ScreenRect& area) const {
    return diorama::on_whole_pixels(area, picture_size);
}

void ViewSetup::scissor_to(const ScreenRect& area) const {
    const auto pixels = pixels_of(area);
    glScissor(pixels[0].x, pixels[0].y, pixels[1].x, pixels[1].y);
}

}  // namespace diorama
