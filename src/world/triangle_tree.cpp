#include "world/triangle_tree.h"

#include "world/bullet_math.h"

namespace diorama {
namespace {

struct TriangleCollector : btTriangleCallback {
    explicit TriangleCollector(std::vector<Triangle>& triangles) : out(triangles) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        out.push_back({from_bullet(corners[0]), from_bullet(corners[1]), from_bullet(corners[2])});
    }
    std::vector<Triangle>& out;
};

}  // namespace

TriangleTree::TriangleTree(const Model& model, const Part& part) {
    btIndexedMesh source;
    source.m_numTriangles = static_cast<int>(part.index_count / 3);
    source.m_triangleIndexBase =
        reinterpret_cast<const unsigned char*>(model.indices.data() + part.first_index);
    source.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
    source.m_numVertices = static_cast<int>(model.positions.size());
    source.m_vertexBase = reinterpret_cast<const unsigned char*>(model.positions.data());
    source.m_vertexStride = sizeof(vec3);
    source.m_vertexType = PHY_FLOAT;
    mesh_.addIndexedMesh(source);
    mesh_.setPremadeAabb(to_bullet(part.bounds.min), to_bullet(part.bounds.max));
    // The quantised tree is smaller, but crashes past 2,097,152 triangles.
    shape_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, false);
}

void TriangleTree::find(const Aabb& box, std::vector<Triangle>& out) const {
    TriangleCollector collector(out);
    shape_->processAllTriangles(&collector, to_bullet(box.min), to_bullet(box.max));
}

void TriangleTree::find_along(vec3 from, vec3 to, std::vector<Triangle>& out) const {
    // A thin box instead of a ray, which could slip between the flat bounds of two triangles.
    const btVector3 padding(1e-3F, 1e-3F, 1e-3F);
    TriangleCollector collector(out);
    shape_->performConvexcast(&collector, to_bullet(from), to_bullet(to), -padding, padding);
}

}  // namespace diorama
