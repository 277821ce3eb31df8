// Finds the unit, up axis, storeys and a spawn point of a room or game level, from its triangles alone.
//
// Any winding works. Walls may have one face or two, and the mesh may be open or closed, modelled or scanned.
//
// `guess_room` takes the file's own unit and axes. `survey_room` works in metres and radians, with +Y up.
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

/// A file's unit and up axis, if known.
struct RoomUnits {
    std::optional<double> unit;  ///< Metres per file unit.
    std::optional<UpAxis> up;

    bool operator==(const RoomUnits&) const = default;
};

/// One interpretation of a file's coordinates.
struct RoomReading {
    double unit = 1;
    UpAxis up = UpAxis::y;
};

struct RoomGuess {
    double unit = 1;
    UpAxis up = UpAxis::y;
    /// A sentence for the user on what was guessed and why. Empty if nothing was guessed.
    std::string reason;
    std::optional<RoomReading> other;  ///< A clearly different reading that is nearly as likely.
};

/// A parallel-for from your job system: calls `work(i)` for each `i` below `count`, on any threads, and
/// returns when all calls have finished.
using TaskCallback = std::function<void(int count, const std::function<void(int)>& work)>;

/// Guesses the unit and up axis of `mesh`, which is in the file's coordinates. `given` values are always
/// kept. Values `stated` by the file are used unless the result is absurd. A `hint` only breaks ties. With
/// `run_tasks`, two up axes are measured in parallel; otherwise everything runs on the calling thread.
RoomGuess guess_room(MeshView mesh, const RoomUnits& given, const RoomUnits& hint = {},
                     const TaskCallback& run_tasks = {}, const RoomUnits& stated = {});

/// A grid over the world's X and Z, row by row along Z.
struct FloorPlan {
    vec2 origin{0};  ///< The minimum corner of the first cell.
    float cell_size = 0.1F;
    int columns = 0;
    int rows = 0;
    std::vector<std::uint8_t> indoors;  ///< 1 where the storey has floor, under furniture too.
};

struct Storey {
    float floor_y = 0;
    float ceiling_y = 0;  ///< The typical ceiling height, or the top of the walls if there is no ceiling.
    float area = 0;       ///< The floor area that can be stood on, in square metres.
    FloorPlan plan;
};

struct Spawn {
    vec3 feet{0};
    float yaw = 0;  ///< Faces into the room, with floor ahead and space for a camera behind.

    bool operator==(const Spawn&) const = default;
};

struct RoomSurvey {
    float wall_yaw = 0;           ///< The yaw that aligns the world's axes with the walls, within ±45°.
    std::vector<Storey> storeys;  ///< Lowest first; never empty.
    std::size_t main_storey = 0;
    std::vector<std::uint32_t> floor_triangles;
    Spawn spawn;  ///< On the main storey, clear for a figure 1.75 m tall and 0.3 m in radius.
    /// The height for a ground plane. Set if the room is open or has no floor.
    std::optional<float> ground_y;
};

/// `mesh` is in metres, with +Y up.
RoomSurvey survey_room(MeshView mesh);

}  // namespace diorama
