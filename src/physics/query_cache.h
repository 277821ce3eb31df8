// Fetches the triangles around a character lazily, one shape cast at a time. In a scanned room, thousands of
// triangles are within reach of a step, but each cast comes near only a few.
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

    /// The obstacles that the shape could touch if it moved up to `reach`. Valid until the next call.
    Obstacles around(const Capsule& shape, float reach, Find find);

    // `triangle` is an index from the obstacles that `around` returned.

    ObjectId object_of(std::size_t triangle) const { return fetched_.objects[triangle]; }
    /// The map back to the triangle's real position, if it is beyond a gate.
    const SpaceMap& frame_of(std::size_t triangle) const {
        return fetched_.frames[fetched_.frame_of[triangle]];
    }

private:
    TriangleRun fetch(const Reach& wanted);

    ShapeQuery probe_;
    Find find_;
    Surroundings latest_;
    Surroundings fetched_;  ///< The owners and frames of all triangles fetched since the last `around`.
};

}  // namespace diorama
