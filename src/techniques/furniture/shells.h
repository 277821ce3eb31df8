// Divides a room's mesh into shells, which are runs of triangles joined edge to edge, and tells the shells
// of the building from those of what is in it.
//
// The mesh is in metres, with +Y up. Any winding works, and its vertices need not be welded. Bounds, rays and
// directions here are in the room frame: the mesh's axes, turned about +Y to line up with the walls.
//
//     const RoomShells room(mesh, groups, survey_room(mesh));
//     const bool fixed = room.shells()[room.shell_of(triangle)].is_building;
#pragma once

#include <memory>
#include <string_view>

#include "techniques/room/survey.h"

namespace diorama {

class Bvh;

/// The triangles under one name of the file.
struct MeshGroup {
    std::string name;  ///< Empty where it says nothing of objects, as in a file that is grouped by material.
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
};

struct Shell {
    std::vector<std::uint32_t> triangles;  ///< Ascending.
    std::uint32_t group = 0;
    Aabb bounds;
    bool is_building = false;  ///< Of a wall, a floor, a ceiling or the like.
};

/// It keeps a copy of the mesh, and does not change once it is made.
class RoomShells {
public:
    /// The groups are in the mesh's order, and hold each triangle once.
    RoomShells(MeshView mesh, std::vector<MeshGroup> groups, const RoomSurvey& survey);
    RoomShells(const RoomShells&) = delete;
    RoomShells& operator=(const RoomShells&) = delete;
    ~RoomShells();

    /// In the order of their first triangles.
    const std::vector<Shell>& shells() const { return shells_; }
    std::uint32_t shell_of(std::uint32_t triangle) const { return shell_of_[triangle]; }
    const std::vector<MeshGroup>& groups() const { return groups_; }
    const std::string& name_of(const Shell& shell) const { return groups_[shell.group].name; }
    /// From the room frame to the mesh's own.
    quat frame() const { return frame_; }
    /// In the room frame, with its vertices welded.
    MeshView mesh() const { return {positions_, indices_}; }

    /// How far the ray goes before it meets the building, if that is within `reach`.
    std::optional<float> to_building(const Ray& ray, float reach) const;
    /// Whether a floor is at most `gap` under the point.
    bool is_on_floor(vec3 point, float gap) const;
    /// The turn about +Y, within ±45°, from the room frame to the sides of these shells.
    float yaw_of_sides(std::span<const std::uint32_t> shells) const;
    /// Around these shells, in the room frame turned by `yaw`.
    Aabb bounds_of(std::span<const std::uint32_t> shells, float yaw) const;

private:
    friend class BuildingFinder;

    void add_shells(std::vector<std::vector<std::uint32_t>> sets, std::uint32_t group);
    void index_building();

    quat frame_;
    std::vector<vec3> positions_;
    std::vector<std::uint32_t> indices_;
    std::vector<MeshGroup> groups_;
    std::vector<float> floors_;
    std::vector<Shell> shells_;
    std::vector<std::uint32_t> shell_of_;
    std::vector<std::uint32_t> building_indices_;
    std::unique_ptr<Bvh> building_;
};

}  // namespace diorama
