#include "techniques/geometry/polygon.h"

namespace diorama {

Polygon Polygon::clipped(const Plane& plane) const {
    Polygon result;
    if (empty()) return result;
    vec3 from = corners_[size_ - 1];
    float from_distance = plane.distance(from);
    for (const vec3 to : *this) {
        const float to_distance = plane.distance(to);
        if ((from_distance < 0 && to_distance > 0) || (from_distance > 0 && to_distance < 0)) {
            result.add(from + (to - from) * (from_distance / (from_distance - to_distance)));
        }
        if (to_distance >= 0) result.add(to);
        from = to;
        from_distance = to_distance;
    }
    return result;
}

Aabb Polygon::bounds() const {
    Aabb box;
    for (const vec3 corner : *this) box.add(corner);
    return box;
}

}  // namespace diorama
