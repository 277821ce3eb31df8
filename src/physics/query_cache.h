// The triangles around a character, fetched for one shape cast at a time. A step can reach thousands of a
// scan's triangles, while each of its casts comes near only a few.
//
//     const Obstacles found = cache.around(capsule, reach, [&](const ShapeQuery& probe, Surroundings& out) {
//         space.find_triangles(level, probe, {}, out);
//     });
#pragma once

#include "techniques/character/capsule_mover.h"
#include "techniques/portal/space.h"

namespace diorama {

class QueryCache {
public:
    using Find = std::function<void(const ShapeQuery& probe, Surroundings& out)>;

    /// All that the shape could touch in moving up to `reach`. It is valid until the next call.
    Obstacles around(const Capsule& shape, float reach, Find find);

    // By the numbers that the obstacles have given their triangles.

    ObjectId object_of(std::size_t triangle) const { return fetched_.objects[triangle]; }
    /// Takes the triangle back to where its owner really is.
    const SpaceMap& frame_of(std::size_t triangle) const {
        return fetched_.frames[fetched_.frame_of[triangle]];
    }

private:
    TriangleRun fetch(const Reach& wanted);

    ShapeQuery probe_;
    Find find_;
    Surroundings latest_;
    Surroundings fetched_;  ///< The owners and frames of all since `around`.
};

}  // namespace diorama
