// The triangles around a character, fetched for one shape cast at a time. A step can reach thousands of a
// scan's triangles, while each of its casts comes near only a few.
#pragma once

#include "techniques/character/capsule_mover.h"
#include "world/world.h"

namespace diorama {

class QueryCache {
public:
    /// Stands for `world.gather(shape, reach, filter, ...)`, and is valid until the next call.
    Obstacles around(const World& world, const Capsule& shape, float reach, Filter filter,
                     bool among_platforms = false);

    // By the numbers that the obstacles have given their triangles.

    ObjectId object_of(std::size_t triangle) const { return fetched_.objects[triangle]; }
    /// Takes the triangle back to where its owner really is.
    const SpaceMap& frame_of(std::size_t triangle) const {
        return fetched_.frames[fetched_.frame_of[triangle]];
    }

private:
    TriangleRun fetch(const Reach& wanted);
    void note_owners(const Surroundings& found);

    const World* world_ = nullptr;
    Capsule shape_;
    float reach_ = 0;
    Filter filter_;
    Surroundings latest_;
    Surroundings fetched_;  ///< The owners and frames of all since `around`.
};

}  // namespace diorama
