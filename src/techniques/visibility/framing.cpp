#include "techniques/visibility/framing.h"

#include <algorithm>
#include <cassert>

#include "techniques/visibility/frustum.h"

namespace diorama {

Camera camera_framing(Camera camera, std::span<const Obb> boxes, float margin) {
    assert(margin < 1);
    if (boxes.empty()) return camera;
    const Frustum frustum(camera, margin);
    // In X and Y: where the side planes that touch the boxes cross the eye's plane. In Z: their depths.
    dvec3 low(std::numeric_limits<double>::max());
    dvec3 high(std::numeric_limits<double>::lowest());
    for (const Obb& box : boxes) {
        for (const dvec3 corner : frustum.to_view(box).corners()) {
            const double depth = -corner.z;
            low = glm::min(low, dvec3(dvec2(corner) + frustum.spread() * depth, depth));
            high = glm::max(high, dvec3(dvec2(corner) - frustum.spread() * depth, depth));
        }
    }

    Lens& lens = camera.lens;
    const dvec2 half = dvec2(high - low) / 2.0;
    constexpr double clearance = 0.01;
    double back = frustum.near_depth() + clearance - low.z;
    if (lens.orthographic()) {
        back = std::max(back, 0.0);
        lens.ortho_half_height =
            static_cast<float>(std::max({half.x / lens.aspect, half.y, clearance}) / (1 - margin));
    } else {
        back = std::max({back, half.x / frustum.spread().x, half.y / frustum.spread().y});
    }
    lens.far_distance = std::max(lens.far_distance, static_cast<float>((high.z + back) * 1.01 + clearance));
    camera.pose.position = frustum.eye() + frustum.direction_to_world(dvec3(dvec2(low + high) / 2.0, back));
    return camera;
}

}  // namespace diorama
