#include "editor/carving/mesh_pick.h"

#include <algorithm>

namespace diorama {

std::optional<std::uint32_t> shell_at(const World& world, const Hit& hit) {
    const Object& object = world[hit.object];
    if (object.kind != Kind::part) return std::nullopt;
    RoomContents& contents = RoomContents::of(*world.room());
    const RoomShells& room = contents.shells();
    const RoomTriangles triangles(world);
    const vec3 point = glm::conjugate(room.frame()) * object.pose.local_point(hit.point);
    const float reach = 0.002F + rounding_near(point);
    std::optional<std::uint32_t> nearest;
    float least = reach;
    for (std::uint32_t index = 0; index < room.shells().size(); ++index) {
        const Shell& shell = room.shells()[index];
        if (!shell.bounds.grown(reach).contains(point) || triangles.owner(shell.triangles.front()) != &object)
            continue;
        for (const std::uint32_t number : shell.triangles) {
            const Triangle triangle = room.mesh().triangle(number);
            if (!triangle.bounds().grown(reach).contains(point)) continue;
            // A picture with no thickness is meant, and not the wall in its plane.
            const float distance =
                glm::distance(point, closest_point(triangle, point)) + (shell.is_building ? 1e-4F : 0);
            if (distance < least) std::tie(least, nearest) = std::pair(distance, index);
        }
    }
    return nearest;
}

bool has_room_furniture(const World& world, std::span<const ObjectId> objects, const Aabb& region) {
    const auto is_part = [&](ObjectId id) { return world[id].kind == Kind::part; };
    if (region.empty() || std::ranges::none_of(objects, is_part)) return false;
    RoomContents& contents = RoomContents::of(*world.room());
    if (!contents.are_pieces_known()) return false;
    const RoomShells& room = contents.shells();
    const RoomTriangles triangles(world);
    // Without what the region only stands on or beside.
    const Aabb inner = region.grown(-0.002F);
    for (const FurniturePiece& piece : contents.pieces()) {
        for (const std::uint32_t index : piece.is_fixture ? std::span<const std::uint32_t>() : piece.shells) {
            const Shell& shell = room.shells()[index];
            const Object* owner = triangles.owner(shell.triangles.front());
            if (owner && std::ranges::count(objects, owner->id) > 0 &&
                (owner->pose * Pose{vec3(0), room.frame()} * Obb::of(shell.bounds)).bounds().overlaps(inner))
                return true;
        }
    }
    return false;
}

MeshPiece present_shells(const World& world, const RoomTriangles& triangles,
                         std::span<const std::uint32_t> shells, std::uint32_t first) {
    const std::vector<Shell>& all = RoomContents::of(*world.room()).shells().shells();
    const Object* lead = triangles.owner(all[first].triangles.front());
    if (!lead) return {};
    MeshPiece piece{.map = lead->pose};
    for (const std::uint32_t shell : shells) {
        const Object* owner = triangles.owner(all[shell].triangles.front());
        if (owner && owner->pose == lead->pose) piece.shells.push_back(shell);
    }
    return piece;
}

}  // namespace diorama
