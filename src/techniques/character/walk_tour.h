// A bot that walks a whole level: it steers along a route that passes within about a metre of every place in
// a `WalkMap`.
//
// Conventions are those of character.h. The same seed gives the same route.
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
    std::optional<vec3> put;  ///< If set, teleport the character here first: it cannot walk there.
    bool stuck = false;       ///< The character could not move in any direction.
};

class WalkTour {
public:
    /// `map` must outlive the tour. The character must start at the map's first place.
    WalkTour(const WalkMap& map, unsigned seed);

    /// The steering for the next step, or nothing when the tour has ended.
    std::optional<TourLead> lead(const CharacterState& character, float seconds);
    /// Call this whenever the character crosses a gate, even one that is not on the route.
    void note_crossing(const SpaceMap& map);
    /// Starts another round from the current position.
    void start_again();
    /// The fraction of the places visited so far, from 0 to 1.
    float fraction_visited() const;

private:
    struct Reached {
        int place = 0;
        int from = -1;  ///< Index of the predecessor in the search results.
        int steps = 0;
    };

    /// Breadth-first search that stops at the first place for which `enough` is true.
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
    std::size_t repeats_ = 0;  ///< The number of `repeats` places, which count as visited from the start.
    int last_ = 0;
    SpaceMap map_from_last_;  ///< From the last place's frame to the character's, which may be a gate apart.
    float seconds_beyond_gate_ = 0;
    std::deque<int> ahead_;
    float seconds_since_arrival_ = 0;
    Aabb struggled_in_;  ///< Bounds of the character's positions since it was blocked.
};

}  // namespace diorama
