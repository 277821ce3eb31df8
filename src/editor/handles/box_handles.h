// Handles that resize a box: picking them with a ray, and dragging them. They are used like a `Gizmo`.
//
// Lengths are in metres, and rays are in the same space as the box.
//
//     const FaceHandles handles{box, 0.04F};
//     if (const auto face = handle_at(handles, pressed_ray)) {
//         const auto from = point_on(handles, *face, pressed_ray);
//         const auto to = point_on(handles, *face, ray);
//         if (from && to) box = with_face_moved(handles.box, *face, *to - *from);
//     }
#pragma once

#include <optional>
#include <span>

#include "techniques/placement/rules.h"

namespace diorama {

/// A knob outside the middle of each face of a box.
struct FaceHandles {
    Obb box;
    float size = 0.04F;               ///< A knob's size, and its distance from its face.
    std::bitset<6> faces = 0b111111;  ///< Which faces have a knob, indexed by `Side`.
};

/// The outward ray from the centre of a face.
Ray face_axis(const Obb& box, Side face);
/// The face whose knob the ray passes nearest to. Distant knobs get a larger hit area.
std::optional<Side> handle_at(const FaceHandles& handles, const Ray& ray);
/// The distance along the face's axis of the point closest to the ray. Unset if the two are almost parallel.
std::optional<float> point_on(const FaceHandles& handles, Side face, const Ray& ray);
/// The box with one face moved outward, and the other five where they were. It cannot be turned inside out.
Obb with_face_moved(const Obb& box, Side face, float outward);
/// The first box that the ray enters.
std::optional<std::size_t> box_under(std::span<const Obb> boxes, const Ray& ray);

/// A handle on each side and corner of a horizontal rectangle. Dragging the inside moves the whole rectangle.
struct OutlineHandles {
    /// For X and Z: -1 is the low side, 1 the high one, and 0 neither. Zero is the inside.
    using Handle = vec3;
    static constexpr std::array<Handle, 8> around{
        {{-1, 0, -1}, {0, 0, -1}, {1, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 1}, {0, 0, 1}, {1, 0, 1}}};
    /// The pick radius. It is in radians, so that a distant handle is as easy to grab as a close one.
    static constexpr float reach = 0.04F;

    Aabb outline;       ///< Has zero height.
    float grid = 0.1F;  ///< The snap step of a drag, and the minimum width.

    vec3 position(Handle handle) const { return outline.center() + outline.size() * handle * 0.5F; }
    /// `box` after a drag of one handle.
    Aabb dragged(Aabb box, Handle handle, vec3 shift) const;
};

std::optional<OutlineHandles::Handle> handle_at(const OutlineHandles& handles, const Ray& ray);
std::optional<vec3> point_on(const OutlineHandles& handles, OutlineHandles::Handle handle, const Ray& ray);
/// Where a ray hits the horizontal plane at height `level`, snapped to the grid.
vec3 grid_point_at(const Ray& ray, float level, float grid);

}  // namespace diorama
