// Finds all the floor that a character can walk to, by a flood fill over a grid. Each move uses the
// character's own `CapsuleMover`, so the map matches real movement on steps, slopes and in doorways.
//
// The fill follows gates that are upright doorways. Gates can resize the character, so the same floor may be
// mapped at several sizes.
//
// Lengths are metres, and +Y is up. A place is where the feet are.
//
//     WalkMapper mapper(shape, {.start = spawn, .limits = room_bounds}, query);
//     while (mapper.explore_next()) {}
//     const float square_metres = mapper.map().floor.area();
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <unordered_map>

#include "techniques/character/character.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Floor coverage as 5 cm squares. Floors may lie above one another.
class FloorCover {
public:
    static constexpr float square_size = 0.05F;

    /// Adds the disc under a capsule, clipped to `limits` in X and Z.
    void add(vec3 feet, float radius, const Aabb& limits);
    float area() const;
    /// The middle of each square.
    std::vector<vec3> squares() const;

private:
    struct Tile {
        float y = 0;
        std::uint32_t squares = 0;  ///< A bit for each of 5 by 5.
    };

    std::map<std::pair<int, int>, std::vector<Tile>> tiles_;
};

struct WalkMap {
    static constexpr float spacing = 0.25F;  ///< Grid spacing for a character of scale 1.
    static constexpr int nowhere = -1;

    struct Place {
        vec3 feet{0};
        /// Indices of the reachable neighbours.
        std::array<int, 4> next{nowhere, nowhere, nowhere, nowhere};
        GatePass pass;  ///< The character's scale and open gates at this place.
        /// Other places cover the same floor, so this place serves only as a connection.
        bool repeats = false;
    };

    std::vector<Place> places;  ///< The first is the start. Empty if there is no floor under the start.
    FloorCover floor;           ///< The area that the capsule covers, which extends to the walls.
    /// For each pair of neighbouring places with a gate between them, the gate's map.
    std::map<std::pair<int, int>, SpaceMap> crossings;
};

struct WalkArea {
    vec3 start{0};
    float yaw = 0;                    ///< The grid's yaw. Align it with the walls for the best result.
    Aabb limits;                      ///< Bounds of the search in X and Z.
    std::optional<vec3> grid_origin;  ///< Defaults to `start`.
    bool covers_floor = true;         ///< False leaves `WalkMap::floor` empty, which is quicker.
};

/// The walk from a place toward the middle of a neighbouring cell.
struct WalkLeg {
    vec3 from{0};
    vec3 goal{0};
    GatePass pass;

    bool operator==(const WalkLeg&) const = default;
};

/// The radius around a leg's start in which the mover needs obstacles. Scale `shape` by `pass.scale` first.
float reach_of_leg(const MoverShape& shape, const GatePass& pass);
/// Walks a leg and returns the final position of the feet, or nothing if there is no ground at the start.
std::optional<vec3> walk_leg(const CapsuleMover& mover, const WalkLeg& leg);

struct WalkQueries {
    /// Like `ObstacleQuery`, for a character with the given `pass`.
    std::function<Obstacles(const Capsule& capsule, float reach, const GatePass& pass)> obstacles;
    std::function<std::span<const Gate>()> gates;  ///< If unset, there are no gates.
    /// Whether to walk through a doorway gate. If unset, all are taken.
    std::function<bool(const Gate&)> takes;
    /// Optional replacement for `walk_leg`, for caching. If set, each leg's start is rounded to about a
    /// millimetre, so that the same legs recur however a place was reached.
    std::function<std::optional<vec3>(const WalkLeg&)> walk;
};

/// Builds a `WalkMap` incrementally. It never jumps, and never drops further than one step. It stores 16
/// places per square metre without limit, so in a large world narrow `limits` or stop exploring early.
class WalkMapper {
public:
    /// The most character sizes to map. Scaling portals can produce any number; those reached through the
    /// fewest gates are kept.
    static constexpr std::size_t most_sizes = 8;

    WalkMapper(const MoverShape& shape, const WalkArea& area, WalkQueries queries);
    /// For a world without gates.
    WalkMapper(const MoverShape& shape, const WalkArea& area, ObstacleQuery query);

    /// Explores the neighbours of one more place. Returns false when the map is complete.
    bool explore_next();
    const WalkMap& map() const { return map_; }
    /// Whether the floor at `place` has been reached at any size. `place` may come from another map.
    bool covers(const WalkMap::Place& place) const { return covers(place, sizes_.size()); }

private:
    struct Stacked {
        float y = 0;
        int place = 0;
    };
    struct Size {
        float scale = 1;
        std::unordered_map<std::uint64_t, std::vector<Stacked>> places_in_cell;
        std::deque<int> unexplored;
    };

    std::span<const Gate> gates() const;
    glm::ivec2 cell_of(vec3 feet, float scale) const;
    bool covers(const WalkMap::Place& place, std::size_t sizes) const;
    void add_floor(vec3 feet, const GatePass& pass);
    /// Finds or adds a place. Returns `nowhere` if that would exceed `most_sizes`.
    int place_at(vec3 feet, GatePass pass);
    void link(int here, std::size_t way, vec3 feet, bool arrived);

    MoverShape shape_;
    WalkArea area_;
    Pose grid_;
    WalkQueries queries_;
    WalkMap map_;
    std::vector<Size> sizes_;  ///< One is explored at a time.
};

/// The shape of the same character at another size.
MoverShape scaled(MoverShape shape, float scale);

}  // namespace diorama
