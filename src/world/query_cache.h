// The triangles around a character, fetched for one shape cast at a time. A step can reach thousands of a
// scan's triangles, while each of its casts comes near only a few.
#pragma once

#include "techniques/character/capsule_mover.h"
#include "world/world.h"

namespace diorama {

/// Platforms move last in a tick. This shows them where they will be partway through it.
struct PlatformLead {
    float fraction = 0;  ///< Of the tick.
    float speed = 0;     ///< That of the fastest one nearby; 0 if there is none.
};

class QueryCache {
public:
    /// Stands for `world.gather(shape, reach, filter, ...)`, and is valid until the next call.
    Obstacles around(const World& world, const Capsule& shape, float reach, Filter filter,
                     const PlatformLead& lead = {});

    // By the numbers that the obstacles have given their triangles.

    ObjectId object_of(std::size_t triangle) const { return fetched_.objects[triangle]; }
    /// Takes the triangle back to where its owner really is.
    const Pose& frame_of(std::size_t triangle) const { return fetched_.frames[fetched_.frame_of[triangle]]; }

private:
    TriangleRun fetch(const Reach& wanted);
    void note_owners(const Surroundings& found);
    void add_platforms(const Reach& wanted);

    const World* world_ = nullptr;
    Capsule shape_;
    float reach_ = 0;
    Filter filter_;
    PlatformLead lead_;
    Surroundings latest_;
    Surroundings platforms_;
    Surroundings fetched_;  ///< The owners and frames of all since `around`.
};

}  // namespace diorama
