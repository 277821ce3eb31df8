#include "techniques/character/capsule_mover.h"

#include <gtest/gtest.h>

#include "support/geometry.h"

namespace diorama::test {
namespace {

/// Facets of one slope that touch the foot of a capsule at the origin, up to `arc` to either side of it.
std::vector<Triangle> funnel_facets(Random& random, float radius, float slope, float arc) {
    std::vector<Triangle> facets;
    for (int i = 0; i < 1000; ++i) {
        const float around = i == 300 ? arc : i == 700 ? -arc : random.between(-arc, arc);
        const vec3 inward(std::cos(around), 0, std::sin(around));
        const vec3 normal = inward * std::sin(slope) + world_up * std::cos(slope);
        const vec3 touch = (world_up - normal) * radius;
        const vec3 along = glm::cross(inward, world_up) * 0.05F;
        const vec3 across = glm::cross(normal, along);
        facets.push_back({touch + across, touch - across + along, touch - across - along});
    }
    return facets;
}

TEST(CapsuleMover, AFunnelOfAThousandFacetsBearsItWhereTheWayDownIsWalkable) {
    Random random(1);
    const MoverShape shape;
    int borne = 0;
    int dropped = 0;
    for (int round = 0; round < 200; ++round) {
        const float slope = glm::radians(random.between(50, 85));
        const float arc = glm::radians(random.between(5, 150));
        // The way down is the crease of the outermost two. Past a half circle there is none.
        const float way_down = glm::degrees(std::atan(std::tan(slope) * std::cos(arc)));
        if (std::abs(way_down - shape.max_slope_degrees) < 1) continue;
        const std::vector<Triangle> facets = funnel_facets(random, shape.radius, slope, arc);
        const bool is_borne = CapsuleMover(shape, {.triangles = facets}).footing(vec3(0), {}).has_value();
        EXPECT_EQ(is_borne, way_down < shape.max_slope_degrees) << "the way down is " << way_down;
        ++(is_borne ? borne : dropped);
    }
    EXPECT_GT(borne, 50);
    EXPECT_GT(dropped, 30);
}

}  // namespace
}  // namespace diorama::test
