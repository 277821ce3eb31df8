// Where the walks of a route survey have ended, so that after an edit only those near it are walked again.
#pragma once

#include <unordered_map>

#include "techniques/character/walk_map.h"

namespace diorama {

class WalkMemo {
public:
    struct Walk {
        WalkLeg leg;
        std::optional<vec3> end;
        Aabb probed;  ///< Nothing outside this has had a say in it.
    };

    /// Null if it is not known. It lasts until the next change.
    const Walk* find(const WalkLeg& leg) const;
    void add(const Walk& walk);
    /// Drops the walks that something in this box could have met.
    void forget(const Aabb& box);

private:
    std::unordered_map<std::uint64_t, std::vector<Walk>> tiles_;  ///< By where they start.
    Aabb reach_;  ///< Around what each has probed, as seen from its start.
};

}  // namespace diorama
