// Understands a room or a game level from its triangles alone: its unit, which way is up, its storeys and
// where to stand.
//
// Any winding works, with one skin or two to a wall, open or closed, clean or scanned.
//
// The guess takes the file's own unit and axes. The survey takes and gives metres and radians, with +Y up.
//
//     const RoomGuess guess = guess_room({positions, indices}, {});
//     for (vec3& at : positions) at = with_y_up(at, guess.up) * static_cast<float>(guess.unit);
//     const vec3 start = survey_room({positions, indices}).spawn.feet;
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "techniques/geometry/mesh_view.h"

namespace diorama {

enum class UpAxis { y, z, x, minus_y, minus_z, minus_x };

/// Turns a file's point or direction so that +Y is up. With `z` up, (x, y, z) becomes (x, z, -y).
template <typename Vector>
Vector with_y_up(Vector value, UpAxis up) {
    const Vector minus = Vector(0) - value;  // A subtraction makes no negative zero.
    const Vector turned[] = {value,
                             {value.x, value.z, minus.y},
                             {minus.y, value.x, value.z},
                             {value.x, minus.y, minus.z},
                             {value.x, minus.z, value.y},
                             {value.y, minus.x, value.z}};
    return turned[static_cast<std::size_t>(up)];
}

/// What is known of a file's coordinates.
struct RoomUnits {
    std::optional<double> unit;  ///< Metres per file unit.
    std::optional<UpAxis> up;

    bool operator==(const RoomUnits&) const = default;
};

/// One way to read a file's coordinates.
struct RoomReading {
    double unit = 1;
    UpAxis up = UpAxis::y;
};

struct RoomGuess {
    double unit = 1;
    UpAxis up = UpAxis::y;
    std::string reason;  ///< A sentence for people, on what was guessed and why. Empty if all was given.
    std::optional<RoomReading> other;  ///< A clearly different reading that is nearly as likely.
};

/// Your job system: calls `work(i)` for each `i` below `count`, on any threads, and returns when all are
/// done.
using TaskCallback = std::function<void(int count, const std::function<void(int)>& work)>;

/// `mesh` is in the file's unit and axes. What is `given` is kept, what the file has `stated` is believed
/// unless the result is absurd, and a `hint` only breaks ties. With `run_tasks` it measures two up axes at
/// once; without, all runs on the calling thread.
RoomGuess guess_room(MeshView mesh, const RoomUnits& given, const RoomUnits& hint = {},
                     const TaskCallback& run_tasks = {}, const RoomUnits& stated = {});

/// A grid over the world's X and Z, row by row along Z.
struct FloorPlan {
    vec2 origin{0};  ///< The least corner of the first cell.
    float cell_size = 0.1F;
    int columns = 0;
    int rows = 0;
    std::vector<std::uint8_t> indoors;  ///< 1 where the storey has floor, under furniture too.
};

struct Storey {
    float floor_y = 0;
    float ceiling_y = 0;  ///< The usual ceiling over its floor; the top of its walls where it is open.
    float area = 0;       ///< Of floor that can be stood on, in square metres.
    FloorPlan plan;
};

struct Spawn {
    vec3 feet{0};
    float yaw = 0;  ///< Into the room, with floor ahead and space for a camera behind.

    bool operator==(const Spawn&) const = default;
};

struct RoomSurvey {
    float wall_yaw = 0;           ///< Turns the world's axes about +Y onto the walls; within ±45°.
    std::vector<Storey> storeys;  ///< Lowest first; never empty.
    std::size_t main_storey = 0;
    std::vector<std::uint32_t> floor_triangles;
    Spawn spawn;  ///< On the main storey, clear for a figure 1.75 m tall and 0.3 m in radius.
    /// Set where the room is open or has no floor: the height for a ground plane.
    std::optional<float> ground_y;
};

/// `mesh` is in metres, with +Y up.
RoomSurvey survey_room(MeshView mesh);

}  // namespace diorama
