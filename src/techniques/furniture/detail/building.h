// Marks the shells that are walls, floors and ceilings, and separates furniture that is welded to them.
//
//     BuildingFinder(room, survey).run();
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

class BuildingFinder {
public:
    BuildingFinder(RoomShells& room, const RoomSurvey& survey) : room_(room), survey_(survey) {}

    void run();

private:
    bool has_building_size(const Aabb& bounds) const;
    bool is_floor_or_ceiling(const Aabb& bounds) const;
    bool mark_by_names();
    void free_welded_furniture();
    bool continues_building(const Shell& shell) const;
    bool is_flooring(const Shell& shell) const;
    bool is_skirting(const Shell& shell) const;
    void mark_stray_faces();
    float area_of(std::span<const std::uint32_t> triangles) const;
    Aabb bounds_of(std::span<const std::uint32_t> triangles) const;

    RoomShells& room_;
    const RoomSurvey& survey_;
};

}  // namespace diorama
