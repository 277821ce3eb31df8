// Built walls as lines on the plan, and how their ends meet. A `dvec2` is the world's X and Z.
#pragma once

#include "core/structure.h"
#include "world/world.h"

namespace diorama {

using glm::dvec2;

/// In metres: points of a plan that are nearer than this are one.
inline constexpr double joint_gap = 0.002;
inline constexpr std::size_t most_walls = 1000;

inline double cross_of(dvec2 a, dvec2 b) {
    return a.x * b.y - a.y * b.x;
}
/// A quarter turn, which takes +X to +Z: to the right, seen from above.
inline dvec2 right_of(dvec2 way) {
    return {-way.y, way.x};
}
inline dvec2 on_plan(vec3 point) {
    return {point.x, point.z};
}
inline vec3 at_level(dvec2 point, double y) {
    return dvec3(point.x, y, point.y);
}
/// To a hundredth of a millimetre, which takes off what a pose's rounding has added.
inline double tidied(double metres) {
    return glm::round(metres * 1e5) / 1e5 + 0.0;
}
inline dvec2 tidied(dvec2 point) {
    return {tidied(point.x), tidied(point.y)};
}

struct WallLine {
    ObjectId id;
    std::array<dvec2, 2> ends{};  ///< Of its centre line: `from`, then `to`.
    double half = 0.05;           ///< Of its thickness.
    double base = 0;
    double top = 2.5;

    double length() const { return glm::distance(ends[0], ends[1]); }
    dvec2 direction() const { return (ends[1] - ends[0]) / length(); }
    dvec2 middle() const { return (ends[0] + ends[1]) / 2.0; }
    /// From an end into the wall.
    dvec2 inward(int end) const { return end == 0 ? direction() : -direction(); }
    dvec2 at(double along) const { return ends[0] + direction() * along; }
    double along(dvec2 point) const { return glm::dot(point - ends[0], direction()); }
    /// Positive to its right.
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
    /// A quick test: whether their boxes, grown by their thickness and `margin`, overlap.
    bool is_near(const WallLine& other, double margin) const;
    /// Where the two endless lines cross. Nothing where they are parallel.
    std::optional<dvec2> crossing(const WallLine& other) const;

    Pose pose() const;
    vec3 size() const;
    Obb box() const { return pose() * Obb{{{0, size().y / 2, 0}}, size() / 2.0F}; }
};

/// Around something that has a `Structure`, with all that its joints can reach.
Aabb built_bounds(const Object& object);
/// A built wall that is upright and still. Any other takes no part in joints or rooms.
bool is_standing_wall(const Object& object);
WallLine line_of(const Object& wall);
/// Of a wall that is in no world, under any `id`.
WallLine line_of(const ObjectSpec& wall, ObjectId id);
/// Of the standing walls, in the world's order.
std::vector<WallLine> wall_lines(const World& world);
/// The same walls, with each end that touches another wall taken to where their centre lines cross.
std::vector<WallLine> joined_lines(const std::vector<WallLine>& walls);

/// A wall that leads away from a joint. One that passes through it makes two.
struct WallArm {
    const WallLine* wall = nullptr;
    dvec2 direction{1, 0};
    double angle = 0;  ///< To the right from the wall that was asked about, between 0 and 2 pi.
};
/// The other walls at one end of a wall, by their angle. The lines are joined.
std::vector<WallArm> arms_at(std::span<const WallLine> walls, const WallLine& wall, int end);
/// Of one face, between the walls that it meets. `side` is 1 for its right, and -1 for its left.
double face_length(std::span<const WallLine> walls, const WallLine& wall, double side);

Status check_wall(const WallLine& line);
Result<ObjectId> add_wall(World& world, const std::string& name, const WallLine& line);
/// Gives the wall `line.id` that line. Its doors and windows go to the nearest place on it.
void set_wall_line(World& world, const WallLine& line);
/// Does nothing if it has that structure already.
void set_structure(World& world, ObjectId id, Structure structure);

}  // namespace diorama
