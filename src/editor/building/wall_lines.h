// Built walls as lines on the plan, and how their ends meet. A `dvec2` is the world's X and Z.
#pragma once

#include "core/structure.h"
#include "world/world.h"

namespace diorama {

using glm::dvec2;

/// Plan points closer than this, in metres, count as the same point.
inline constexpr double joint_gap = 0.002;
inline constexpr std::size_t most_walls = 1000;

inline double cross_of(dvec2 a, dvec2 b) {
    return a.x * b.y - a.y * b.x;
}
/// Rotates a direction 90° to the right, seen from above: +X becomes +Z.
inline dvec2 right_of(dvec2 way) {
    return {-way.y, way.x};
}
inline dvec2 on_plan(vec3 point) {
    return {point.x, point.z};
}
inline vec3 at_level(dvec2 point, double y) {
    return dvec3(point.x, y, point.y);
}
/// Rounds to 0.01 mm, which removes the rounding error of a float pose.
inline double tidied(double metres) {
    return glm::round(metres * 1e5) / 1e5 + 0.0;
}
inline dvec2 tidied(dvec2 point) {
    return {tidied(point.x), tidied(point.y)};
}

struct WallLine {
    ObjectId id;
    std::array<dvec2, 2> ends{};  ///< The ends of the centre line: `from`, then `to`.
    double half = 0.05;           ///< Half the thickness.
    double base = 0;
    double top = 2.5;

    double length() const { return glm::distance(ends[0], ends[1]); }
    dvec2 direction() const { return (ends[1] - ends[0]) / length(); }
    dvec2 middle() const { return (ends[0] + ends[1]) / 2.0; }
    /// The direction from one end into the wall.
    dvec2 inward(int end) const { return end == 0 ? direction() : -direction(); }
    dvec2 at(double along) const { return ends[0] + direction() * along; }
    double along(dvec2 point) const { return glm::dot(point - ends[0], direction()); }
    /// The signed distance from the centre line, positive to the right.
    double across(dvec2 point) const { return cross_of(direction(), point - ends[0]); }
    double distance(dvec2 point) const {
        return glm::distance(point, at(glm::clamp(along(point), 0.0, length())));
    }
    bool shares_height(const WallLine& other) const {
        return base < other.top - joint_gap && other.base < top - joint_gap;
    }
    bool is_parallel(const WallLine& other) const {
        return glm::abs(cross_of(direction(), other.direction())) < 0.002;
    }
    /// A quick test of whether the two walls' boxes overlap, when grown by their thickness and `margin`.
    bool is_near(const WallLine& other, double margin) const;
    /// The intersection of the two infinite lines. Unset if they are parallel.
    std::optional<dvec2> crossing(const WallLine& other) const;

    Pose pose() const;
    vec3 size() const;
    Obb box() const { return pose() * Obb{{{0, size().y / 2, 0}}, size() / 2.0F}; }
};

/// The AABB of an object with a `Structure`, including as far as its joints can reach.
Aabb built_bounds(const Object& object);
/// Whether the object is a built wall that is upright and still. Other walls form no joints or rooms.
bool is_standing_wall(const Object& object);
WallLine line_of(const Object& wall);
/// The line of a wall that is not in a world. `id` may be anything.
WallLine line_of(const ObjectSpec& wall, ObjectId id);
/// The lines of all standing walls, in the order of `World::objects`.
std::vector<WallLine> wall_lines(const World& world);
/// Joins the walls: each end that touches another wall is moved to where their centre lines cross.
std::vector<WallLine> joined_lines(const std::vector<WallLine>& walls);

/// A wall that leads away from a joint. A wall that passes through the joint gives two arms.
struct WallArm {
    const WallLine* wall = nullptr;
    dvec2 direction{1, 0};
    double angle = 0;  ///< Clockwise from the queried wall, 0 to 2 pi.
};
/// The other walls at one end of a wall, sorted by angle. `walls` must come from `joined_lines`.
std::vector<WallArm> arms_at(std::span<const WallLine> walls, const WallLine& wall, int end);
/// The length of one face, between the adjoining walls. `side` is 1 for the right face and -1 for the left.
double face_length(std::span<const WallLine> walls, const WallLine& wall, double side);

Status check_wall(const WallLine& line);
Result<ObjectId> add_wall(World& world, const std::string& name, const WallLine& line);
/// Moves the wall `line.id` onto `line`. Its doors and windows go to the nearest position on the new line.
void set_wall_line(World& world, const WallLine& line);
/// Sets an object's structure. Does nothing if it is unchanged.
void set_structure(World& world, ObjectId id, Structure structure);

}  // namespace diorama
