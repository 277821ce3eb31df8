// What a camera can see through gates, as convex regions of the world.
//
// A view's scissor is only a rectangle around its opening. A sight is the true shape: the rays that pass
// every opening on the way, from the last exit out to the far plane. Occlusion is not tested.
//
// Planes face inward. They and the boxes are in the world, where things really are and not where they appear.
//
//     const auto sights = gate_sights(find_views(camera, gates, 6), gates);
//     const bool seen = in_any_sight(sights, box);
#pragma once

#include <vector>

#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/views.h"

namespace diorama {

struct GateSight {
    using Planes = SmallVector<Plane, 16>;

    Planes planes;      ///< The region is in front of them all.
    vec3 far_point{0};  ///< In the middle of its far end.
};

/// One for each view but the camera's own, less those that their parents' openings hide.
std::vector<GateSight> gate_sights(std::span<const View> views, std::span<const Gate> gates);
/// The same into `sights`, whose memory is used again.
void gate_sights(std::span<const View> views, std::span<const Gate> gates, std::vector<GateSight>& sights);

bool in_any_sight(std::span<const GateSight> sights, const Obb& box);

}  // namespace diorama
