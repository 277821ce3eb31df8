// Raycasts that find the wall, floor or table top meant by a rough aim. Values are in world space unless
// noted.
#pragma once

#include "world/world.h"

namespace diorama {

struct NearWall {
    vec3 normal{0};      ///< Horizontal, and pointing toward the query point.
    float distance = 0;  ///< From the query point.
};

class Probes {
public:
    /// The `ignored` objects and their descendants are skipped.
    Probes(const World& world, const std::vector<ObjectId>& ignored);

    /// The first solid within `length`, furniture included.
    std::optional<Hit> cast(const Ray& ray, float length) const;
    /// The first hit on the building within `length`. Furniture is ignored.
    std::optional<Hit> cast_at_building(const Ray& ray, float length) const;
    /// Whether no part of the building lies between the two points.
    bool in_sight(vec3 from, vec3 to) const;

    /// The walls around a point on a floor or worktop, nearest first. Pillars and low furniture do not count.
    std::vector<NearWall> walls_near(vec3 point, float reach) const;
    /// Whether there is wall behind most of an item's back. `point` is the middle of the back's bottom edge.
    bool is_backed(vec3 point, vec3 normal, float width) const;
    /// A click on a wall in the plan view starts inside that wall. Returns such a ray moved to the wall's
    /// indoor side.
    Ray out_of_wall(const Ray& ray) const;
    /// The height of the floor of the storey that the point is in.
    float floor_under(vec3 point) const;
    /// The top of the table under the point, in the room frame. The table may be an item or part of the
    /// room's mesh.
    std::optional<Aabb> table_under(vec3 point) const;

private:
    struct WallSurvey {
        float distance = 0;
        bool is_broad = false;
        bool is_flat = false;
    };
    std::optional<WallSurvey> survey_wall(vec3 point, vec3 normal, float reach) const;
    Aabb top_around(vec3 point) const;

    const World& world_;
    quat frame_;
    Filter solids_;
    Filter building_;
};

}  // namespace diorama
