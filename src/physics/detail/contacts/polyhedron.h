// SAT and contact points for a hull, box or triangle, stored as corners, faces and edges (Gregorius, "The
// Separating Axis Test between Convex Polyhedra", 2013). Units and signs are those of contact.h.
#pragma once

#include "physics/detail/contacts/contact.h"
#include "physics/hull.h"
#include "techniques/geometry/separation.h"

namespace diorama {

class Polyhedron {
public:
    /// `shape` must not be a sphere or a capsule.
    explicit Polyhedron(const Convex& shape);
    /// `triangle` must not be degenerate. Face 0 is its front, by winding.
    explicit Polyhedron(const Triangle& triangle);

    std::span<const vec3> corners() const { return {corners_.data(), hull_.corners.size()}; }
    Plane plane(std::size_t face) const {
        return Plane::through(corners_[hull_.faces[face].corners.front()], normals_[face]);
    }
    std::pair<vec3, vec3> edge(std::size_t index) const {
        return {corners_[hull_.edges[index].corners[0]], corners_[hull_.edges[index].corners[1]]};
    }
    /// The smallest signed distance of a corner from the plane. May exit early at any distance below `floor`.
    float gap_from(const Plane& plane, float floor = std::numeric_limits<float>::lowest()) const;
    /// The face that a point is farthest in front of, and how far.
    std::pair<std::size_t, float> farthest_face(vec3 point) const;
    /// Among the faces at the support point in `direction`, the one whose normal is closest to `direction`.
    std::size_t face_toward(vec3 direction) const;
    /// The contact at the surface point nearest to a sphere. The normal points toward the sphere.
    Contact nearest_to(vec3 center, float radius) const;

    /// Clips an outline or segment to the region above a face. Adds a contact for each corner within `margin`
    /// of the face, treating the corners as spheres of `radius`. Points lie on the face, and normals point
    /// away from it.
    void add_points_over(std::size_t face, std::span<const vec3> outline, float radius, float margin,
                         std::vector<Contact>& contacts) const;
    /// Like the overload above, with the incident face of `other` as the outline.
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

    /// `own_axis` and `other_axis` index the faces or edges. May exit early at any gap wider than `enough`.
    friend Separation separation(const Polyhedron& shape, const Polyhedron& other, float enough);

private:
    vec3 along(const Hull::Edge& edge) const { return corners_[edge.corners[1]] - corners_[edge.corners[0]]; }
    vec3 outward_of(const Hull::Edge& edge) const;
    /// Returns `best`, unless a pair of edges gives a gap wider than `needed`.
    Separation widest_across_edges(const Polyhedron& other, Separation best, float needed,
                                   float enough) const;

    const Hull& hull_;
    std::array<vec3, most_hull_corners> corners_;
    std::array<vec3, 2 * most_hull_corners> normals_;
};

/// Adds contacts for two polyhedra whose separation, `apart`, is at most `margin`. Points lie on `other`.
void add_contacts(const Polyhedron& shape, const Polyhedron& other, const Separation& apart, float margin,
                  std::vector<Contact>& contacts);

}  // namespace diorama
