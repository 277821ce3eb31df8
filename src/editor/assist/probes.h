// Raycasts that find the wall, the floor or the table top that a rough aim means. All is in the world.
#pragma once

#include "world/world.h"

namespace diorama {

struct NearWall {
    vec3 normal{0};      ///< Level, and toward the point that was asked about.
    float distance = 0;  ///< From that point.
};

class Probes {
public:
    /// The `ignored` objects, and all that is under them, are left out.
    Probes(const World& world, const std::vector<ObjectId>& ignored);

    /// The first solid within `length`, furniture included.
    std::optional<Hit> cast(const Ray& ray, float length) const;
    /// The same for the building alone.
    std::optional<Hit> cast_at_building(const Ray& ray, float length) const;
    /// Whether nothing of the building lies between them.
    bool in_sight(vec3 from, vec3 to) const;

    /// Around a point of a floor or a worktop, the nearest first. Pillars and low furniture are no walls.
    std::vector<NearWall> walls_near(vec3 point, float reach) const;
    /// Whether the building lies behind most of a back of this width, whose foot has its middle at the point.
    bool is_backed(vec3 point, vec3 normal, float width) const;
    /// A click on a wall in the plan starts within that wall. This moves such a ray to its indoor side.
    Ray out_of_wall(const Ray& ray) const;
    /// The height of the floor of the storey that the point is in.
    float floor_under(vec3 point) const;
    /// The top of the table under the point, be it placed or part of the room's mesh. In the room frame.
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
