// A cabinet is aimed at the floor, too close to a wall. It snaps to the grid, then slides until it is flush.
#include <cstdio>

#include "techniques/placement/snap.h"

using namespace diorama;

int main() {
    // A stand-in world: two boxes, each with an owner id of our choice.
    const Aabb floor{{-5, -1, -5}, {5, 0, 5}};
    const Aabb wall{{2.03F, 0, -5}, {2.2F, 3, 5}};
    const SolidQuery solids_in = [&](const Obb& /*region*/) {
        return std::vector{Solid(Obb::of(floor), 0), Solid(Obb::of(wall), 1)};
    };

    // The cabinet's origin is the centre of its underside.
    const Obb cabinet = Obb::of({{-0.4F, 0, -0.25F}, {0.4F, 0.9F, 0.25F}});
    const HeldItem item{.pieces_at = [&](quat rotation) {
        return std::vector{Piece{Pose{vec3(0), rotation} * cabinet}};
    }};

    const Snap snap =
        snap_item(item, {.point = {1.88F, 0, 0.97F}, .normal = world_up}, {.grid = 0.1F}, solids_in);
    const vec3 at = snap.pose.position;
    std::printf("it stands at %.2f, %.2f, %.2f, after a slide of %.2f m\n", at.x, at.y, at.z, snap.slide);

    const vec3 flush(wall.min.x - cabinet.half_size.x, 0, 1);
    return snap.verdict == Verdict::fits && glm::distance(at, flush) < 1e-3F ? 0 : 1;
}
