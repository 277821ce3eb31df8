// Finds the triangles of a mesh that are near a box, a ray or a moving capsule.
//
// The BVH has four boxes per node, which are tested together with SIMD. Nodes split at the mean of the
// triangles' centres, along the axis of greatest variance.
//
//     const Bvh bvh(mesh);
//     bvh.find(box, triangles);
#pragma once

#include <vector>

#include "techniques/geometry/detail/float4.h"
#include "techniques/geometry/mesh_view.h"
#include "techniques/geometry/sweep.h"

namespace diorama {

class Bvh {
public:
    /// Does not copy the mesh, whose arrays must outlive the BVH.
    explicit Bvh(MeshView mesh);

    // All queries append to `out` in the same triangle order, so that every query breaks ties the same way.

    /// The triangles whose bounds overlap the box.
    void find(const Aabb& box, std::vector<Triangle>& out) const;
    /// At least the triangles within a millimetre of the segment.
    void find_along(vec3 from, vec3 to, std::vector<Triangle>& out) const;
    /// At least the triangles that `reach` asks for.
    void find(const Reach& reach, std::vector<Triangle>& out) const;

private:
    struct Node {
        Vec3x4 min;
        Vec3x4 max;
        /// Each is a node index, or `leaf` plus an index into `order_`, or 0 if empty (with a far-away box).
        std::array<std::uint32_t, 4> children;
    };
    class Builder;
    class Approach;
    struct FirstHit;

    static constexpr std::uint32_t leaf = 1U << 31U;

    Triangle triangle_at(std::uint32_t child) const { return mesh_.triangle(order_[child & ~leaf]); }
    template <typename Meets>
    void collect(const Node& node, const Meets& meets, std::vector<Triangle>& out) const;
    void find_first(const Node& node, const Reach& reach, const Approach& approach, FirstHit& first) const;

    MeshView mesh_;
    std::vector<Node> nodes_;  ///< The root is first.
    std::vector<std::uint32_t> order_;
};

}  // namespace diorama
