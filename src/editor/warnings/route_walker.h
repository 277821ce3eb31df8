// Simulates the short walks of a route survey, with or without the furniture. Each result is cached until
// something changes along its way.
#pragma once

#include "editor/doors/doors.h"
#include "editor/warnings/walk_memo.h"
#include "physics/query_cache.h"

namespace diorama {

inline constexpr MoverShape usual_walker;

class RouteWalker {
public:
    /// What has changed, in increasing order of impact.
    enum class News { none, platforms, furniture, room };

    explicit RouteWalker(const World& world) : world_(world) {}
    RouteWalker(const RouteWalker&) = delete;
    RouteWalker& operator=(const RouteWalker&) = delete;

    /// Returns what has changed since the last call. Call it after any change to the world, before the next
    /// walk.
    News notice_changes();
    /// Call after `News::room` or `News::platforms`. Waits for the door search to finish.
    void notice_doors();
    bool has_furniture() const { return furniture_ > 0; }
    WalkQueries queries(bool furnished);

    std::size_t work = 0;  ///< A cost counter: triangles examined, and similar work.

private:
    /// The last known state of a fixed object.
    struct Known {
        std::uint64_t mark = 0;  ///< A hash of the object. 0 if there is none.
        Aabb bounds;
        ModelPtr model;  ///< Kept alive, because `mark` includes its address.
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

    std::vector<std::pair<Aabb, Door>> doors_;  ///< The doors that are still in the room's mesh.
    std::vector<const Door*> near_doors_;
    QueryCache near_;
    std::vector<Triangle> past_doors_;
    Aabb probed_;
};

}  // namespace diorama
