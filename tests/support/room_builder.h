// Synthetic rooms, as triangles and as OBJ text. In metres with +Y up, and the lowest floor at y = 0.
//
//     const RoomMesh house = building({.storeys = 2, .furnished = true});
//     folder.write("house.obj", exported(house, {.unit = 0.01, .up = UpAxis::z}).obj_text());
#pragma once

#include <string>
#include <vector>

#include "techniques/room/survey.h"

namespace diorama::test {

struct RoomMesh {
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;

    MeshView view() const { return {positions, indices}; }
    Aabb bounds() const;
    /// One part, with no materials.
    std::string obj_text() const;

    void add(const Triangle& triangle);
    /// Faces along `cross(u, v)`.
    void add_quad(vec3 corner, vec3 u, vec3 v);
    /// Faces outward.
    void add_box(const Aabb& box);
    /// A top on four legs that fills `box`.
    void add_table(const Aabb& box);
    void add(const RoomMesh& other, vec3 offset = vec3(0));
};

struct BoxSides {
    bool floor = true;
    bool ceiling = true;
    bool front = true;  ///< The wall at +Z.
};

/// Single triangles facing in, centred on x = z = 0.
RoomMesh box_room(vec3 size = {4, 2.5F, 3}, BoxSides sides = {});

/// Rooms in a row along X, centred on x = z = 0, between walls and slabs that have two skins.
/// Each partition has an open doorway at z = 0.
struct Building {
    vec3 room{4, 2.5F, 5};  ///< The clear size of each; at least 3.5 m square if it is furnished.
    int rooms = 2;
    int storeys = 1;
    float wall = 0.2F;
    float slab = 0.2F;
    vec2 door{0.9F, 2.05F};
    float skirting = 0.015F;  ///< Its thickness; 0 for none.
    bool furnished = false;   ///< A bed, a table and a wardrobe in each room.
    bool floor = true;        ///< The lowest slab.
    bool roof = true;
    float plate = 0;  ///< The side of a square of ground around it, 0.1 m below the floor.

    float floor_y(int storey) const { return static_cast<float>(storey) * (room.y + slab); }
    /// The air in one room.
    Aabb space(int index, int storey = 0) const;
};
RoomMesh building(const Building& plan = {});

/// 0.9 m tall.
RoomMesh chair();

struct Scan {
    float edge = 0.12F;   ///< The longest that a triangle's edge may be.
    float noise = 0.01F;  ///< The most that a vertex moves along each axis.
    int holes = 6;        ///< Every other one is in the lowest floor.
    float hole_radius = 0.3F;
    unsigned seed = 1;
};
/// As a phone would capture it: small uneven triangles, with holes.
RoomMesh scanned(const RoomMesh& mesh, const Scan& scan = {});

enum class Winding { kept, flipped, mixed };

/// Applied in order: yaw about the origin, offset, up axis, unit.
struct Export {
    double unit = 1;  ///< Metres per file unit.
    UpAxis up = UpAxis::y;
    float yaw = 0;
    vec3 offset{0};  ///< In metres.
    Winding winding = Winding::kept;
};
/// As another tool would write it.
RoomMesh exported(RoomMesh mesh, const Export& how);

}  // namespace diorama::test
