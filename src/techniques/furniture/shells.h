// Splits a room's mesh into shells (sets of triangles connected by edges), and classifies each shell as
// building or contents.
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

/// A named range of triangles from the model file.
struct MeshGroup {
    std::string name;  ///< Empty if the name does not describe an object, as in a file grouped by material.
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
};

struct Shell {
    std::vector<std::uint32_t> triangles;  ///< Triangle indices, sorted.
    std::uint32_t group = 0;
    Aabb bounds;
    bool is_building = false;  ///< Part of a wall, floor, ceiling or similar.
};

/// Keeps its own copy of the mesh, and is immutable after construction.
class RoomShells {
public:
    /// `groups` must be in the mesh's order and contain each triangle exactly once.
    RoomShells(MeshView mesh, std::vector<MeshGroup> groups, const RoomSurvey& survey);
    RoomShells(const RoomShells&) = delete;
    RoomShells& operator=(const RoomShells&) = delete;
    ~RoomShells();

    /// The shells, ordered by their first triangle.
    const std::vector<Shell>& shells() const { return shells_; }
    std::uint32_t shell_of(std::uint32_t triangle) const { return shell_of_[triangle]; }
    const std::vector<MeshGroup>& groups() const { return groups_; }
    const std::string& name_of(const Shell& shell) const { return groups_[shell.group].name; }
    /// The rotation from the room frame to mesh space.
    quat frame() const { return frame_; }
    /// The mesh in the room frame, with its vertices welded.
    MeshView mesh() const { return {positions_, indices_}; }

    /// Raycast against the building only. Returns the distance, if there is a hit within `reach`.
    std::optional<float> to_building(const Ray& ray, float reach) const;
    /// Whether a floor is at most `gap` under the point.
    bool is_on_floor(vec3 point, float gap) const;
    /// The yaw, within ±45°, that aligns the room frame with the sides of these shells.
    float yaw_of_sides(std::span<const std::uint32_t> shells) const;
    /// The bounds of these shells, in the room frame rotated by `yaw`.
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
