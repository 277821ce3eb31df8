// A hull, a box or a triangle as corners, faces and edges: its separating axes and its contact points
// (Gregorius, "The Separating Axis Test between Convex Polyhedra", 2013). Units and signs are those of
// contact.h.
#pragma once

#include "physics/detail/contacts/contact.h"
#include "physics/hull.h"
#include "techniques/geometry/separation.h"

namespace diorama {

class Polyhedron {
public:
    /// It must not be round.
    explicit Polyhedron(const Convex& shape);
    /// It must have an area. Its first face is the one that its corners wind round.
    explicit Polyhedron(const Triangle& triangle);

    std::span<const vec3> corners() const { return {corners_.data(), hull_.corners.size()}; }
    Plane plane(std::size_t face) const {
        return Plane::through(corners_[hull_.faces[face].corners.front()], normals_[face]);
    }
    std::pair<vec3, vec3> edge(std::size_t index) const {
        return {corners_[hull_.edges[index].corners[0]], corners_[hull_.edges[index].corners[1]]};
    }
    /// The least distance of a corner in front of a plane. It may end at any that is under `floor`.
    float gap_from(const Plane& plane, float floor = std::numeric_limits<float>::lowest()) const;
    /// The face that a point is farthest in front of, and how far.
    std::pair<std::size_t, float> farthest_face(vec3 point) const;
    /// Of the faces at the corner that is farthest in a direction, the one that looks most that way.
    std::size_t face_toward(vec3 direction) const;
    /// The point of its surface that is nearest to a sphere, which the contact pushes.
    Contact nearest_to(vec3 center, float radius) const;

    /// Cuts an outline or a segment to what lies over a face, and adds the corners that are within `margin`
    /// of it, taking them for spheres of `radius`. Points lie on the face, and normals leave it.
    void add_points_over(std::size_t face, std::span<const vec3> outline, float radius, float margin,
                         std::vector<Contact>& contacts) const;
    /// The same for the face of `other` that presses on it.
    void add_points_over(std::size_t face, const Polyhedron& other, float margin,
                         std::vector<Contact>& contacts) const;

    template <typename Visit>
    void for_each_triangle(Visit&& visit) const {
        for (const Hull::Face& face : hull_.faces) {
            for (std::size_t i = 2; i < face.corners.size(); ++i)
                visit(Triangle{corners_[face.corners[0]], corners_[face.corners[i - 1]],
                               corners_[face.corners[i]]});
        }
    }

    /// `own_axis` and `other_axis` number the faces or edges. It may end at any gap wider than `enough`.
    friend Separation separation(const Polyhedron& shape, const Polyhedron& other, float enough);

private:
    vec3 along(const Hull::Edge& edge) const { return corners_[edge.corners[1]] - corners_[edge.corners[0]]; }
    vec3 outward_of(const Hull::Edge& edge) const;
    /// `best`, unless a pair of edges gives a gap over `needed`.
    Separation widest_across_edges(const Polyhedron& other, Separation best, float needed,
                                   float enough) const;

    const Hull& hull_;
    std::array<vec3, most_hull_corners> corners_;
    std::array<vec3, 2 * most_hull_corners> normals_;
};

/// For two that are `apart` by no more than `margin`. Points lie on `other`.
void add_contacts(const Polyhedron& shape, const Polyhedron& other, const Separation& apart, float margin,
                  std::vector<Contact>& contacts);

}  // namespace diorama
