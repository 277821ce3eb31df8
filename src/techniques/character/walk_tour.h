// A route that passes within about a metre of every place of a walk map, and the steering that follows it.
//
// Conventions are those of character.h. One seed gives one route.
//
//     WalkTour tour(map, seed);
//     while (const auto lead = tour.lead(state, seconds)) {
//         if (lead->put) state = {.feet = *lead->put};
//         step_character(settings, state, {.move = lead->move}, seconds, query);
//     }
#pragma once

#include <deque>
#include <random>

#include "techniques/character/walk_map.h"

namespace diorama {

struct TourLead {
    vec3 move{0};             ///< For `CharacterInput`.
    std::optional<vec3> put;  ///< The character must be put here first, since it cannot walk there.
    bool stuck = false;       ///< The character could not move in any direction.
};

class WalkTour {
public:
    /// `map` must outlive it. The character starts at its first place.
    WalkTour(const WalkMap& map, unsigned seed);

    /// None at the end of the tour.
    std::optional<TourLead> lead(const CharacterState& character, float seconds);
    /// The character has gone through a gate with this map, on the route or off it.
    void note_crossing(const SpaceMap& map);
    /// Another round, from where this one ended.
    void start_again();
    /// 0 to 1, of the places.
    float fraction_visited() const;

private:
    struct Reached {
        int place = 0;
        int from = -1;  ///< Its predecessor among those reached.
        int steps = 0;
    };

    /// Breadth first, until `enough` is true of the last one.
    std::vector<Reached> spread(int start, const std::function<bool(const Reached&)>& enough);
    /// From the frame of the next place to the character's.
    SpaceMap map_from_next() const;
    void arrive();
    /// False if no unvisited place can be walked to.
    bool plan_leg();

    const WalkMap& map_;
    std::mt19937 random_;
    std::vector<bool> visited_;
    std::vector<bool> queued_;
    std::size_t visited_count_ = 0;
    std::size_t repeats_ = 0;  ///< They count as visited from the start.
    int last_ = 0;
    SpaceMap map_from_last_;  ///< To the character's frame. It may be a gate behind or ahead of the route.
    float seconds_beyond_gate_ = 0;
    std::deque<int> ahead_;
    float seconds_since_arrival_ = 0;
    Aabb struggled_in_;  ///< Where it has been since it was held up.
};

}  // namespace diorama
