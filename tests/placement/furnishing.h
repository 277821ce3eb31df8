// A sandbox with placement on, and checks that trust only the drawn triangles, never an item's boxes.
#pragma once

#include "support/room_builder.h"
#include "support/sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {

inline constexpr float flush = 0.001F;

/// Of the object and all that is under it, in the world.
std::vector<Triangle> drawn_triangles(const World& world, std::string_view name);

/// The name of an object that its surface cuts through by more than `flush`; empty if there is none.
std::string cut_through_by(const World& world, std::string_view name);

/// Whether, a little lower, it would cut a face that is level enough to stand on.
bool stands_on_something(const World& world, std::string_view name);

bool some_box_holds(std::span<const Obb> boxes, vec3 point);

class Furnishing : public Sandbox {
public:
    ScratchFolder folder;

    Furnishing() { run("mode placement on"); }

    Json aim(vec3 from, vec3 direction) {
        return run("aim from={} dir={}", as_word(from), as_word(direction));
    }
    Json aim_down(float x, float z) { return aim({x, 2.4F, z}, -world_up); }
    /// Picks an item, and places it from above. Ends the test if that is refused.
    void put(std::string_view item, std::string_view name, float x, float z);
    /// Picks a plain box of this size, from an OBJ file whose origin is off it.
    void pick_block(vec3 size, std::string_view stem = "block");
    void load_mesh(const RoomMesh& mesh);
    /// Of the drawn mesh, along the room frame's axes.
    Aabb bounds_in_room(std::string_view name);
    vec3 from_room(vec3 point) const { return yaw_pitch_roll(world().wall_yaw()) * point; }
};

}  // namespace diorama::test
