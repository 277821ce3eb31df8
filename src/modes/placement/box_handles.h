// The handles on the faces of a box: where they are, which one a ray means, and how a drag moves a face.
#pragma once

#include "core/frame.h"
#include "techniques/placement/rules.h"

namespace diorama {

struct HandleStyle {
    vec3 color{1.0F, 0.15F, 0.75F};
    vec3 box_color{0.25F, 0.8F, 1.0F};
    float size = 0.04F;  ///< In metres.
};

/// From the middle of a face, outward.
Ray face_axis(const Obb& box, Side face);

/// The box with one face moved outward, and the other five where they were. It cannot be turned inside out.
Obb with_face_moved(const Obb& box, Side face, float outward);

/// How far along `axis` the point lies that is nearest to the ray. Nothing where they are all but parallel.
std::optional<float> nearest_along(const Ray& axis, const Ray& ray);

/// The face whose handle the ray passes nearest to. One that is far away is easier to hit than it looks.
std::optional<Side> handle_under(const Obb& box, const Ray& ray, float handle_size);

/// The first box that the ray enters.
std::optional<std::size_t> box_under(std::span<const Obb> boxes, const Ray& ray);

void draw_handles(Frame& frame, const Obb& box, std::optional<Side> lit, const HandleStyle& style);

}  // namespace diorama
