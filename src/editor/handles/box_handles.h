// The handles that resize a box, and what a pointer's ray means to them. They are used as a `Gizmo` is.
//
// Lengths are metres, and rays are in the frame that the box is in.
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
    float size = 0.04F;               ///< Of a knob, and how far it stands off its face.
    std::bitset<6> faces = 0b111111;  ///< By `Side`: those that have one.
};

/// From the middle of a face, outward.
Ray face_axis(const Obb& box, Side face);
/// The face whose knob the ray passes nearest to. A distant knob is easier to hit than it looks.
std::optional<Side> handle_at(const FaceHandles& handles, const Ray& ray);
/// How far along the face's axis the ray comes nearest to it. Nothing where the two are almost parallel.
std::optional<float> point_on(const FaceHandles& handles, Side face, const Ray& ray);
/// The box with one face moved outward, and the other five where they were. It cannot be turned inside out.
Obb with_face_moved(const Obb& box, Side face, float outward);
/// The first box that the ray enters.
std::optional<std::size_t> box_under(std::span<const Obb> boxes, const Ray& ray);

/// A handle on each side and corner of a level rectangle. The inside moves the whole.
struct OutlineHandles {
    /// For X and Z: -1 is the low side, 1 the high one, and 0 neither. Zero is the inside.
    using Handle = vec3;
    static constexpr std::array<Handle, 8> around{
        {{-1, 0, -1}, {0, 0, -1}, {1, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 1}, {0, 0, 1}, {1, 0, 1}}};
    /// In radians, so that a distant handle is as easy to take as a close one.
    static constexpr float reach = 0.04F;

    Aabb outline;       ///< It has no height.
    float grid = 0.1F;  ///< What a drag snaps to, and the least width that it leaves.

    vec3 position(Handle handle) const { return outline.center() + outline.size() * handle * 0.5F; }
    /// `box` after a drag of one handle.
    Aabb dragged(Aabb box, Handle handle, vec3 shift) const;
};

std::optional<OutlineHandles::Handle> handle_at(const OutlineHandles& handles, const Ray& ray);
std::optional<vec3> point_on(const OutlineHandles& handles, OutlineHandles::Handle handle, const Ray& ray);
/// Where a ray meets the level plane at this height, snapped to the grid.
vec3 grid_point_at(const Ray& ray, float level, float grid);

}  // namespace diorama
