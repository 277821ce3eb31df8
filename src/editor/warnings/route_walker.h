// Walks the legs of a route survey, with the furniture or without it, and remembers each until something
// changes where it went.
#pragma once

#include "editor/doors/doors.h"
#include "editor/warnings/walk_memo.h"
#include "physics/query_cache.h"

namespace diorama {

inline constexpr MoverShape usual_walker;

class RouteWalker {
public:
    /// What has changed, from the least to the most.
    enum class News { none, platforms, furniture, room };

    explicit RouteWalker(const World& world) : world_(world) {}
    RouteWalker(const RouteWalker&) = delete;
    RouteWalker& operator=(const RouteWalker&) = delete;

    /// Since the last call. It must come between a change of the world and the next walk.
    News notice_changes();
    /// After news of the room or its platforms. It waits for the search for doors.
    void notice_doors();
    bool has_furniture() const { return furniture_ > 0; }
    WalkQueries queries(bool furnished);

    std::size_t work = 0;  ///< Counts the triangles that it looks at, and the like.

private:
    /// What the walks were last told of a fixed object.
    struct Known {
        std::uint64_t mark = 0;  ///< 0 for nothing.
        Aabb bounds;
        ModelPtr model;  ///< Held, since the mark has its address.
        bool is_furniture = false;
        bool moves = false;
    };

    Known known_of(const Object* object) const;
    News notice(std::uint32_t slot);
    Obstacles obstacles(const Capsule& capsule, float reach, const GatePass& pass, bool furnished);
    std::optional<vec3> walk(const WalkLeg& leg, bool furnished);

    const World& world_;
    std::uint64_t journal_ = 0;
    ChangeJournal::Moment seen_ = 0;
    std::uint64_t grid_mark_ = 0;
    std::uint64_t gates_mark_ = 0;
    std::vector<Known> known_;  ///< By slot.
    int furniture_ = 0;
    WalkMemo bare_;
    WalkMemo furnished_;

    std::vector<std::pair<Aabb, Door>> doors_;  ///< Those that are in the room's mesh.
    std::vector<const Door*> near_doors_;
    QueryCache near_;
    std::vector<Triangle> past_doors_;
    Aabb probed_;
};

}  // namespace diorama
