// A sandbox with portal mode on, and what the tests of this folder ask of it.
#pragma once

#include "formats/text_file.h"
#include "support/room_builder.h"
#include "support/sandbox.h"
#include "techniques/geometry/separation.h"

namespace diorama::test {

class PortalSandbox : public Sandbox {
public:
    /// The character waits far away, where it is in nothing's way.
    PortalSandbox() {
        run("mode portals on");
        park_hero();
    }

    void park_hero() { run("box perch at=500,-0.5,0 size=2,1,2\nmove hero at=500,0,0"); }

    void load_mesh(const RoomMesh& mesh) {
        const ScratchFolder folder;
        run("load {} unit=m up=y", as_word(path_text(folder.write("room.obj", mesh.obj_text()))));
    }

    Json shoot(std::string_view colour, vec3 from, vec3 direction, std::string_view more = "") {
        return run("portal {} from={} dir={} {}", colour, as_word(from), as_word(direction), more);
    }
    /// A refusal ends the test.
    Json open(std::string_view colour, vec3 from, vec3 direction, std::string_view more = "") {
        Json reply = shoot(colour, from, direction, more);
        if (!reply["placed"].get<bool>()) throw std::runtime_error(reply["reason"].get<std::string>());
        return reply;
    }

    int teleports(std::string_view name) const { return world().find(name)->teleports; }
    float speed(std::string_view name) const { return glm::length(world().find(name)->velocity); }
    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) session.tick();
    }

    /// How far the object is sunk into anything fixed, where it really is and where its clones are.
    float depth_in_walls(std::string_view name) const {
        const Object& object = *world().find(name);
        const Capsule ball = Capsule::sphere(object.pose.position, object.size.x / 2);
        const bool round = object.kind == Kind::sphere;
        Surroundings near;
        if (round) world().gather(ball, 0, {.fixed_only = true}, near);
        if (!round) world().gather(*object.box(), 0, {.fixed_only = true}, near);
        float depth = 0;
        for (const Triangle& triangle : near.triangles)
            depth = std::max(
                depth, round ? -proximity(ball, triangle).gap : -separation(*object.box(), triangle).gap);
        return depth;
    }
};

/// A portal's frame, from the answer to its shot.
inline Pose frame_of(const Json& portal) {
    const vec3 up = vec3_of(portal["up"]);
    const vec3 normal = vec3_of(portal["normal"]);
    return {vec3_of(portal["pos"]), glm::quat_cast(mat3(glm::cross(up, normal), up, normal))};
}

/// Into the entry's frame, half a turn, out of the exit's; worked out apart from the code under test.
inline vec3 mapped_direction(const Json& entry, const Json& exit, vec3 direction) {
    return frame_of(exit).direction(frame_of(entry).local_direction(direction) * vec3(-1, 1, -1));
}
inline vec3 mapped_point(const Json& entry, const Json& exit, vec3 point) {
    return vec3_of(exit["pos"]) + mapped_direction(entry, exit, point - vec3_of(entry["pos"]));
}

}  // namespace diorama::test
