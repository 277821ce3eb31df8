// Floor that the character could walk to in the bare room, and cannot for the furniture. A door is a way
// through, open or shut, and so is a pair of fixed portals.
#pragma once

#include "core/frame.h"
#include "editor/doors/doors.h"
#include "physics/query_cache.h"
#include "techniques/character/walk_map.h"
#include "world/world.h"

namespace diorama {

struct CutOffFloor {
    std::vector<vec3> places;  ///< Where the character's feet could be.
    float area = 0;            ///< In square metres.
    std::string blocker;       ///< The first item on the shortest way there.
};

/// Maps the room without its furniture and with it, a place at a time, so that it can run beside the game.
class RouteSurvey {
public:
    explicit RouteSurvey(const World& world) : world_(world) {}
    RouteSurvey(const RouteSurvey&) = delete;
    RouteSurvey& operator=(const RouteSurvey&) = delete;

    /// Begins again if anything fixed has changed. The bare room's map is kept while the room is the same.
    void notice_changes();
    /// As much as a tick can spare. It does not wait for the search for doors.
    void advance_for_a_tick();
    /// False once it is done.
    bool advance();
    void forget();
    /// As of the last survey that was finished.
    const std::vector<CutOffFloor>& cut_off() const { return cut_off_; }

private:
    WalkQueries queries(bool furnished);
    bool has_furniture() const;
    void compare();

    const World& world_;
    QueryCache near_;
    std::vector<Door> doors_;
    std::vector<Triangle> past_doors_;
    std::size_t work_ = 0;  ///< In triangles that have been looked at.
    Aabb limits_;
    std::uint64_t room_mark_ = 0;
    std::uint64_t furniture_mark_ = 0;
    std::optional<WalkMapper> bare_;
    std::optional<WalkMapper> furnished_;
    bool done_ = false;
    std::vector<CutOffFloor> cut_off_;
};

/// Such as "The wardrobe cuts off 9.5 m² of floor."
std::string describe_cut_off(const World& world, const CutOffFloor& floor);
void draw_cut_off(Frame& frame, const CutOffFloor& floor, vec3 color);

}  // namespace diorama
