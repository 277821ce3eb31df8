// The line segments of a wall section, and a grid for finding the segments near a point.
//
//     const SegmentGrid grid(segments);
//     const bool is_free = grid.around(point, 0.1).empty();
#pragma once

#include <unordered_map>

#include "techniques/plan/plan.h"

namespace diorama::planning {

using glm::dvec2;

inline double cross(dvec2 a, dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

struct PlanSegment {
    enum class Type { wall, window, doorway, floor_edge };

    dvec2 from{0};
    dvec2 to{0};
    Type type = Type::wall;
    int opening = -1;  ///< Index of the opening that this is a face or jamb of, or -1.

    double length() const { return glm::distance(from, to); }
    dvec2 middle() const { return (from + to) * 0.5; }
    dvec2 direction() const { return (to - from) / length(); }
    dvec2 normal() const { return {-direction().y, direction().x}; }
    dvec2 nearest(dvec2 point) const;
    bool is_opening() const { return type == Type::window || type == Type::doorway; }
};

/// Keeps a reference to the segments, and indexes only those that existed at construction.
class SegmentGrid {
public:
    explicit SegmentGrid(const std::vector<PlanSegment>& segments);

    /// The segments within `radius`, without duplicates.
    std::vector<std::size_t> around(dvec2 point, double radius) const;
    /// The distance to the first segment that the ray hits or grazes, or `reach` if there is none.
    double cast(dvec2 from, dvec2 direction, double reach) const;

private:
    static std::uint64_t key_of(glm::ivec2 cell);

    const std::vector<PlanSegment>& segments_;
    double cell_ = 0.5;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> cells_;
};

/// A group of segments that lie on one straight line, to within 0.6 mm.
struct Collinear {
    struct Member {
        double from = 0;  ///< Position along the line, at most `to`.
        double to = 0;
        std::size_t segment = 0;
    };

    dvec2 origin{0};
    dvec2 direction{0};
    std::vector<Member> members;  ///< Sorted by `from`.

    dvec2 at(double along) const { return origin + direction * along; }
};
std::vector<Collinear> group_by_line(const std::vector<PlanSegment>& segments);

}  // namespace diorama::planning
