// Keeps items out of the room's closed parts, and on their own side of its walls.
#pragma once

#include "techniques/placement/enclosure.h"
#include "world/world.h"

namespace diorama {

/// The middles of an object's boxes, the largest first. None for a group.
std::vector<vec3> box_centers(const Object& object);

/// Raycasts against all that is fixed and is not furniture, with portals closed. Points are in the world.
class Walls {
public:
    /// How far from its old place a thing may be put.
    enum class Range {
        same_room,
        any_room,  ///< But not from indoors through a wall to outdoors.
    };
    struct Trespass {
        ObjectId wall;
        bool is_inside = false;  ///< Else it is beyond.

        /// Such as "It would be inside the pillar."
        std::string reason(const World& world) const;
    };

    /// The `ignored` objects, and all that is under them, are left out.
    Walls(const World& world, std::vector<ObjectId> ignored);

    bool in_sight(vec3 from, vec3 to) const;
    /// Whether no short way leads from one point to the other.
    bool separate(vec3 one, vec3 other) const;
    /// What forbids taking a point from one place to another, if anything does.
    std::optional<Trespass> trespass(vec3 from, vec3 to, Range range) const;
    /// The same for an object's `box_centers`, before and after.
    std::optional<Trespass> trespass(std::span<const vec3> from, std::span<const vec3> to, Range range) const;
    /// The closed part of the room that the point is in, if it is in one.
    ObjectId solid_around(vec3 point) const;
    /// Whether the scene starts indoors, and the point is outside it with only a roof or nothing below.
    bool is_outside_building(vec3 point) const;

private:
    WallRaycast raycast() const;
    std::optional<Hit> first_hit(vec3 from, vec3 toward) const;
    vec3 spawn() const;
    bool shuts_in(vec3 point, vec3 open) const;
    bool is_sheltered(vec3 point) const;

    const World& world_;
    quat frame_;
    Filter filter_;
};

}  // namespace diorama
