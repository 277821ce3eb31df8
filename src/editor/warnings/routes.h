// Floor that the character could walk to in the bare room, and cannot for the furniture. A door is a way
// through, open or shut, and so is a pair of fixed portals.
#pragma once

#include "core/command.h"
#include "core/frame.h"
#include "editor/warnings/route_walker.h"

namespace diorama {

struct CutOffFloor {
    std::vector<vec3> places;  ///< Where the character's feet could be.
    float area = 0;            ///< In square metres.
    std::string blocker;       ///< The first item on the shortest way there.
};

/// Maps the room without its furniture and with it, a place at a time, so that it can run beside the game.
/// It is only a cache: it follows any change of the world, and what it finds depends on nothing else.
class RouteSurvey {
public:
    explicit RouteSurvey(const World& world) : world_(world), walker_(world) {}

    /// About a millisecond of work; nothing once it is done. It does not wait for the search for doors.
    std::optional<Preparation> prepare();
    /// The same, and takes no memory once it is done.
    void advance_for_a_tick();
    /// Gives what is cut off now, with platforms where they are.
    const std::vector<CutOffFloor>& finish();
    /// In a world that has been restored, goes on showing what it has found if that still holds.
    void recheck();
    /// Drops what it has found.
    void forget();
    /// As of the last survey that was finished.
    std::span<const CutOffFloor> cut_off() const;
    /// Counts the triangles that it has looked at, and the like.
    std::size_t work() const { return walker_.work; }

private:
    void notice_changes();
    Aabb limits() const;
    /// False once it is done.
    bool advance();
    void compare();

    const World& world_;
    RouteWalker walker_;
    Aabb limits_;
    std::optional<WalkMapper> bare_;
    std::optional<WalkMapper> furnished_;
    bool platforms_moved_ = false;  ///< Since the maps were begun. Only `finish` begins again for that.
    bool done_ = false;
    std::vector<CutOffFloor> cut_off_;
    std::uint64_t found_in_ = 0;  ///< The identity of that world's journal.
};

/// Such as "The wardrobe cuts off 9.5 m² of floor."
std::string describe_cut_off(const World& world, const CutOffFloor& floor);
void draw_cut_off(Frame& frame, const CutOffFloor& floor, vec3 color);

}  // namespace diorama
