// The regions that a set of segments encloses, by a trapezoidal decomposition. Segments may cross, overlap
// and end anywhere. Areas are sums of trapezoids, so they are exact, holes included.
//
//     const Arrangement regions(segments);
//     const double area = regions.faces[regions.face_at(point)].area;
#pragma once

#include "techniques/plan/detail/segments.h"

namespace diorama::planning {

class Arrangement {
public:
    /// A part of a segment. The face that owns it is on the side of its `normal`.
    struct Border {
        PlanSegment segment;
        std::size_t beyond = 0;  ///< The face on the other side.
    };
    struct Face {
        double area = 0;
        std::vector<PlanQuad> quads;
        std::vector<Border> borders;
    };

    explicit Arrangement(const std::vector<PlanSegment>& segments);

    std::size_t face_at(dvec2 point) const;

    std::vector<Face> faces;  ///< The first is the outside, which has only borders.

private:
    /// A segment in the frame of the sweep, from left to right.
    struct Slope {
        dvec2 from{0};
        dvec2 to{0};

        double y_at(double x) const { return from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x)); }
    };
    struct Trapezoid {
        std::size_t below = 0;
        std::size_t above = 0;
        double left = 0;
        double right = 0;
        std::size_t face = 0;
    };

    std::vector<double> events() const;
    void sweep();
    void gather_faces(const std::vector<PlanSegment>& segments);
    dvec2 point_on(std::size_t slope, double x) const;
    std::size_t bucket_of(double x) const;

    std::vector<Slope> slopes_;  ///< The last two lie below and above all others.
    std::vector<Trapezoid> trapezoids_;
    std::vector<std::vector<std::size_t>> buckets_;
};

}  // namespace diorama::planning
