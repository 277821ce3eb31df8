// All the floor that a character can walk to, found by walking there: a flood fill over a grid in which
// every move is made by the character's own mover, so the map agrees with it on steps, slopes and doors.
//
// It follows gates that are doorways, so one floor may be mapped at several sizes of the character.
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

/// Floor as squares of 5 cm, at any number of heights over one another.
class FloorCover {
public:
    static constexpr float square_size = 0.05F;

    /// Adds the disc under a capsule, as far as it lies within `limits` seen from above.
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
    static constexpr float spacing = 0.25F;  ///< At the character's first size.
    static constexpr int nowhere = -1;

    struct Place {
        vec3 feet{0};
        std::array<int, 4> next{nowhere, nowhere, nowhere, nowhere};  ///< The places a walk leads to.
        GatePass pass;                                                ///< The character's, when it is there.
        bool repeats = false;  ///< Its floor is that of other places too, so it is only a way to elsewhere.
    };

    std::vector<Place> places;  ///< The start first. Empty if there is no floor under that.
    FloorCover floor;           ///< What the capsule covers, so it reaches the walls.
    /// The map of the gate that lies between a place and a next one, where one does.
    std::map<std::pair<int, int>, SpaceMap> crossings;
};

struct WalkArea {
    vec3 start{0};
    float yaw = 0;                    ///< Of the grid. Along the walls is best.
    Aabb limits;                      ///< Seen from above.
    std::optional<vec3> grid_origin;  ///< Unset: the start.
    bool covers_floor = true;         ///< False leaves `WalkMap::floor` empty, which is quicker.
};

/// The walk from a place toward the middle of a neighbouring cell.
struct WalkLeg {
    vec3 from{0};
    vec3 goal{0};
    GatePass pass;

    bool operator==(const WalkLeg&) const = default;
};

/// How far around its start the mover has to know the obstacles. `shape` has the pass's size.
float reach_of_leg(const MoverShape& shape, const GatePass& pass);
/// Where it ends. Nothing if it has no footing at its start.
std::optional<vec3> walk_leg(const CapsuleMover& mover, const WalkLeg& leg);

struct WalkQueries {
    /// As an `ObstacleQuery`, for a character with this pass.
    std::function<Obstacles(const Capsule& capsule, float reach, const GatePass& pass)> obstacles;
    std::function<std::span<const Gate>()> gates;  ///< Unset: there are none.
    std::function<bool(const Gate&)> takes;        ///< Unset: every doorway. The walk keeps out of the rest.
    /// Stands in for `walk_leg`, for a caller that remembers legs. Their starts are then rounded to a
    /// millimetre, so that the same legs come again however a place has been reached.
    std::function<std::optional<vec3>(const WalkLeg&)> walk;
};

/// It takes no jumps, and no drops of more than a step. It keeps sixteen places to a square metre and has no
/// limit of its own, so in a large world narrow `limits` or stop exploring.
class WalkMapper {
public:
    /// Pairs that scale can give a character any number of sizes. Those that take the fewest gates count.
    static constexpr std::size_t most_sizes = 8;

    WalkMapper(const MoverShape& shape, const WalkArea& area, WalkQueries queries);
    /// For a world without gates.
    WalkMapper(const MoverShape& shape, const WalkArea& area, ObstacleQuery query);

    /// Tries the ways on from one more place. False when none is left.
    bool explore_next();
    const WalkMap& map() const { return map_; }
    /// Whether the floor at a place of this or another map has been reached, at any size.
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
    /// `nowhere` if that would be one size too many.
    int place_at(vec3 feet, GatePass pass);
    void link(int here, std::size_t way, vec3 feet, bool arrived);

    MoverShape shape_;
    WalkArea area_;
    Pose grid_;
    WalkQueries queries_;
    WalkMap map_;
    std::vector<Size> sizes_;  ///< One is explored at a time.
};

/// For the same character at another size.
MoverShape scaled(MoverShape shape, float scale);

}  // namespace diorama
