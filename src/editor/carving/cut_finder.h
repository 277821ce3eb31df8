// Describes a set of room triangles as a `Cut`, and finds it again after the room has changed. The search
// tries triangle indices, then the positions of the shells (connected sets of triangles), then shape, then
// position.
#pragma once

#include "editor/carving/room_contents.h"

namespace diorama {

class CutFinder {
public:
    explicit CutFinder(RoomContents& room) : room_(room), model_(room.model()) {}

    /// `triangles` must be in ascending order, and form whole shells.
    Cut describe(std::span<const std::uint32_t> triangles, const Pose& origin);
    FoundCut find(const Cut& cut);

private:
    /// A whole piece or a door's leaf.
    struct Candidate {
        std::span<const std::uint32_t> shells;
        const DoorLeaf* leaf = nullptr;
        std::size_t triangle_count = 0;
    };

    std::optional<FoundCut> by_numbers(const Cut& cut, const mat4& map) const;
    std::optional<FoundCut> by_shells(const Cut& cut, const mat4& map);
    std::optional<FoundCut> by_shape(const Cut& cut, const mat4& map);
    std::optional<FoundCut> by_place(const Cut& cut, const mat4& map);
    FoundCut found_as(const Candidate& candidate, const Cut& cut, const mat4& map);
    std::vector<Candidate> candidates();
    std::vector<Candidate> alike(std::size_t triangle_count, float area);
    Aabb bounds_of(std::span<const std::uint32_t> triangles) const;
    float area_of(std::span<const std::uint32_t> triangles) const;

    RoomContents& room_;
    const Model& model_;
};

}  // namespace diorama
