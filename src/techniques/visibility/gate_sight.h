// Portal culling: the convex regions of the world that a camera can see through gates.
//
// A view's scissor is only a rectangle around its opening. A sight is the exact volume: the rays that pass
// through every opening on the way, from the last exit to the far plane. Occlusion is not tested.
//
// Planes face inward. Planes and boxes are at their real world positions, not where they appear on screen.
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

    Planes planes;      ///< The region is in front of all these planes.
    vec3 far_point{0};  ///< The centre of the region's far end.
};

/// One sight for each view except the main one. Views that their parents' openings hide are skipped.
std::vector<GateSight> gate_sights(std::span<const View> views, std::span<const Gate> gates);
/// Like the overload above, but reuses the memory of `sights`.
void gate_sights(std::span<const View> views, std::span<const Gate> gates, std::vector<GateSight>& sights);

bool in_any_sight(std::span<const GateSight> sights, const Obb& box);

}  // namespace diorama
