// Keeps items out of the room's solid parts, and stops them from passing through its walls.
#pragma once

#include "techniques/placement/enclosure.h"
#include "world/world.h"

namespace diorama {

/// The centres of an object's boxes, largest box first. Empty for a group.
std::vector<vec3> box_centers(const Object& object);

/// Raycasts against fixed objects other than furniture, ignoring portals. Points are in world space.
class Walls {
public:
    /// How far from its old position an item may be put.
    enum class Range {
        same_room,
        any_room,  ///< Anywhere, except from indoors through a wall to outdoors.
    };
    struct Trespass {
        ObjectId wall;
        bool is_inside = false;  ///< True if inside the wall, false if beyond it.

        /// Such as "It would be inside the pillar."
        std::string reason(const World& world) const;
    };

    /// The `ignored` objects and their descendants are skipped.
    Walls(const World& world, std::vector<ObjectId> ignored);

    bool in_sight(vec3 from, vec3 to) const;
    /// Whether walls separate the two points, with no short way around.
    bool separate(vec3 one, vec3 other) const;
    /// The wall that forbids moving a point from `from` to `to`, if any.
    std::optional<Trespass> trespass(vec3 from, vec3 to, Range range) const;
    /// The wall that forbids moving an object, given its `box_centers` before and after the move.
    std::optional<Trespass> trespass(std::span<const vec3> from, std::span<const vec3> to, Range range) const;
    /// The closed room part that contains the point, if any.
    ObjectId solid_around(vec3 point) const;
    /// Whether the start is indoors and the point is outdoors, with only a roof or nothing below it.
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
