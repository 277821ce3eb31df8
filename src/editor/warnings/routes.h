// Finds floor that the character could reach in the empty room, but that furniture cuts off. Doors count as
// passable, open or shut, and so do pairs of fixed portals.
#pragma once

#include "core/command.h"
#include "core/frame.h"
#include "editor/warnings/route_walker.h"

namespace diorama {

struct CutOffFloor {
    std::vector<vec3> places;  ///< Where the character's feet could be.
    float area = 0;            ///< In square metres.
    std::string blocker;       ///< The first item on the shortest route to this floor.
};

/// Maps the walkable floor with and without furniture, incrementally, so that it can run during play. It is
/// only a cache: it follows changes to the world, and its result depends on nothing else.
class RouteSurvey {
public:
    explicit RouteSurvey(const World& world) : world_(world), walker_(world) {}

    /// Does about a millisecond of work, and returns nullopt once done. Does not wait for the door search.
    std::optional<Preparation> prepare();
    /// Does the same work as `prepare`, without reporting progress. Does not allocate once done.
    void advance_for_a_tick();
    /// Completes the survey and returns the cut-off floor, with platforms at their current positions.
    const std::vector<CutOffFloor>& finish();
    /// Call after the world has been restored. Keeps the current results if they are still valid.
    void recheck();
    /// Discards the results.
    void forget();
    /// The result of the last finished survey.
    std::span<const CutOffFloor> cut_off() const;
    /// A cost counter: triangles examined, and similar work.
    std::size_t work() const { return walker_.work; }

private:
    void notice_changes();
    Aabb limits() const;
    /// Does one step of work. Returns false once done.
    bool advance();
    void compare();

    const World& world_;
    RouteWalker walker_;
    Aabb limits_;
    std::optional<WalkMapper> bare_;
    std::optional<WalkMapper> furnished_;
    bool platforms_moved_ = false;  ///< Since mapping began. Only `finish` restarts the mapping for this.
    bool done_ = false;
    std::vector<CutOffFloor> cut_off_;
    std::uint64_t found_in_ = 0;  ///< The journal identity of the world that `cut_off_` was found in.
};

/// Such as "The wardrobe cuts off 9.5 m² of floor."
std::string describe_cut_off(const World& world, const CutOffFloor& floor);
void draw_cut_off(Frame& frame, const CutOffFloor& floor, vec3 color);

}  // namespace diorama
