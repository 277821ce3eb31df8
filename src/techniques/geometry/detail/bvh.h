// Finds the triangles of a mesh that are near a box, a ray or a moving capsule.
//
// A BVH with four boxes to a node, which are tested at once with SIMD. It is split at the mean of the
// triangles' centres, along the axis in which they vary most.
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
    /// It reads the mesh's own arrays, which must outlive it.
    explicit Bvh(MeshView mesh);

    // All append, and give triangles in one and the same order, so that a tie is settled alike by any query.

    /// Those whose bounds overlap the box.
    void find(const Aabb& box, std::vector<Triangle>& out) const;
    /// At least those that come within a millimetre of the line.
    void find_along(vec3 from, vec3 to, std::vector<Triangle>& out) const;
    /// At least those that are asked for.
    void find(const Reach& reach, std::vector<Triangle>& out) const;

private:
    struct Node {
        Vec3x4 min;
        Vec3x4 max;
        /// A node's index; or `leaf` and a place in `order_`; or 0 for none, whose box is far away.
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
