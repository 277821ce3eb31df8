// Finds the triangles of one part of a model that are near a box or a ray, by Bullet's bounding volume tree.
#pragma once

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include "core/model.h"

namespace diorama {

class TriangleTree {
public:
    /// It reads the model's own arrays, so the model must outlive it.
    TriangleTree(const Model& model, const Part& part);

    /// Both append, in the model's frame.
    void find(const Aabb& box, std::vector<Triangle>& out) const;
    void find_along(vec3 from, vec3 to, std::vector<Triangle>& out) const;

private:
    btTriangleIndexVertexArray mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

}  // namespace diorama
