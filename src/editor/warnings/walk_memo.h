// Caches the walks of a route survey, so that after an edit only the nearby ones are walked again.
#pragma once

#include <unordered_map>

#include "techniques/character/walk_map.h"

namespace diorama {

class WalkMemo {
public:
    struct Walk {
        WalkLeg leg;
        std::optional<vec3> end;
        Aabb probed;  ///< Nothing outside this box affected the walk.
    };

    /// The cached walk, or null. The pointer is valid until the cache changes.
    const Walk* find(const WalkLeg& leg) const;
    void add(const Walk& walk);
    /// Drops the walks that something in this box could have met.
    void forget(const Aabb& box);

private:
    std::unordered_map<std::uint64_t, std::vector<Walk>> tiles_;  ///< Keyed by the tile where they start.
    Aabb reach_;  ///< Encloses every walk's `probed` box, relative to that walk's start.
};

}  // namespace diorama
