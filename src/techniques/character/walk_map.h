// All the floor that a character can walk to, found by walking there: a flood fill over a grid in which
// every move is made by the character's own mover, so the map agrees with it on steps, slopes and doors.
//
// Lengths are metres, and +Y is up. A place is where the feet are.
//
//     WalkMapper mapper(shape, {.start = spawn, .limits = room_bounds}, query);
//     while (mapper.explore_next()) {}
//     const float square_metres = mapper.map().floor.area();
#pragma once

#include <cstdint>
#include <map>

#include "techniques/character/character.h"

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
    static constexpr float spacing = 0.25F;
    static constexpr int nowhere = -1;

    struct Place {
        vec3 feet{0};
        std::array<int, 4> next{nowhere, nowhere, nowhere, nowhere};  ///< The places a walk leads to.
    };

    std::vector<Place> places;  ///< The start first. Empty if there is no floor under that.
    FloorCover floor;           ///< What the capsule covers, so it reaches the walls.
};

struct WalkArea {
    vec3 start{0};
    float yaw = 0;  ///< Of the grid. Along the walls is best.
    Aabb limits;    ///< Seen from above.
};

/// It takes no jumps, and no drops of more than a step. It keeps sixteen places to a square metre and has no
/// limit of its own, so in a large world narrow `limits` or stop exploring.
class WalkMapper {
public:
    WalkMapper(const MoverShape& shape, const WalkArea& area, ObstacleQuery query);

    /// Tries the ways on from one more place. False when none is left.
    bool explore_next();
    const WalkMap& map() const { return map_; }

private:
    glm::ivec2 cell_of(vec3 feet) const;
    int place_at(vec3 feet);
    MoverResult walk_toward(const CapsuleMover& mover, const MoverResult& from, vec3 goal) const;

    MoverShape shape_;
    WalkArea area_;
    Pose grid_;
    ObstacleQuery query_;
    WalkMap map_;
    std::map<std::pair<int, int>, std::vector<int>> places_in_cell_;
    int explored_ = 0;
};

}  // namespace diorama
