#include "physics/detail/bullet/shape_parts.h"

#include <algorithm>

#include "physics/bullet_math.h"

namespace diorama {
namespace {

struct TriangleCollector : btTriangleCallback {
    TriangleCollector(const Pose& mesh_pose, std::vector<Triangle>& triangles)
        : pose(mesh_pose), out(triangles) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        out.push_back(pose *
                      Triangle{from_bullet(corners[0]), from_bullet(corners[1]), from_bullet(corners[2])});
    }

    const Pose& pose;
    std::vector<Triangle>& out;
};

/// Takes +Y to one of the three axes.
Pose upright_along(int axis) {
    if (axis == 1) return {};
    return {vec3(0), glm::angleAxis(glm::half_pi<float>(), axis == 0 ? vec3(0, 0, -1) : vec3(1, 0, 0))};
}

void add_ring(float radius, float height, std::vector<vec3>& points) {
    constexpr int sides = 24;
    for (int side = 0; side < sides; ++side) {
        const float turn = glm::two_pi<float>() * static_cast<float>(side) / sides;
        points.emplace_back(radius * std::cos(turn), height, radius * std::sin(turn));
    }
}

/// For a shape that says only how far it reaches.
std::vector<vec3> outermost_points(const btConvexShape& shape) {
    constexpr float golden_angle = 2.39996323F;
    std::vector<vec3> points;
    for (const vec3 axis : {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}) {
        for (const float sign : {-1.0F, 1.0F})
            points.push_back(from_bullet(shape.localGetSupportingVertex(to_bullet(axis * sign))));
    }
    for (std::size_t i = points.size(); i < most_hull_corners; ++i) {
        const float y = 1 - (2 * static_cast<float>(i) - 11) / (most_hull_corners - 6);
        const float turn = golden_angle * static_cast<float>(i);
        const float across = std::sqrt(1 - y * y);
        points.push_back(from_bullet(
            shape.localGetSupportingVertex({across * std::cos(turn), y, across * std::sin(turn)})));
    }
    return points;
}

std::vector<vec3> corners_of(const btCollisionShape& shape) {
    std::vector<vec3> points;
    if (shape.isPolyhedral()) {
        const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
        for (int i = 0; i < polyhedron.getNumVertices(); ++i) {
            btVector3 corner;
            polyhedron.getVertex(i, corner);
            points.push_back(from_bullet(corner));
        }
        // A hull of a mesh, for one, lists no corners.
        if (!points.empty()) return points;
    }
    if (shape.isConvex()) return outermost_points(static_cast<const btConvexShape&>(shape));
    std::vector<Triangle> triangles;
    add_triangles_in(static_cast<const btConcaveShape&>(shape), {}, Aabb::around(vec3(0), vec3(1e6F)),
                     triangles);
    for (const Triangle& triangle : triangles)
        points.insert(points.end(), {triangle.a, triangle.b, triangle.c});
    return points;
}

}  // namespace

void ShapeParts::add_hull(std::span<const vec3> points, const Pose& pose) {
    if (points.empty()) return;
    auto [hull, box] = make_hull(points);
    pieces.push_back({pose * box, false, &hulls_.emplace_back(std::move(hull))});
}

void ShapeParts::add_turned(std::span<const vec3> points, const Pose& pose) {
    add_hull(points, pose);
    const Pose& frame = pieces.back().box.pose;
    hulls_.back().axis = frame.local_direction(pose.up());
    hulls_.back().spoke = frame.local_direction(pose.direction({1, 0, 0}));
}

void ShapeParts::add(const btCollisionShape& shape, const Pose& pose, bool loose) {
    std::vector<vec3> points;
    switch (shape.getShapeType()) {
        case EMPTY_SHAPE_PROXYTYPE:
            return;
        case BOX_SHAPE_PROXYTYPE:
            pieces.push_back(
                {{pose, from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin())}});
            return;
        case SPHERE_SHAPE_PROXYTYPE:
            pieces.push_back({{pose, vec3(static_cast<const btSphereShape&>(shape).getRadius())}, true});
            return;
        case CAPSULE_SHAPE_PROXYTYPE: {
            const auto& capsule = static_cast<const btCapsuleShape&>(shape);
            const vec3 half = vec3(capsule.getRadius()) + world_up * capsule.getHalfHeight();
            pieces.push_back({{pose * upright_along(capsule.getUpAxis()), half}, true});
            return;
        }
        case CYLINDER_SHAPE_PROXYTYPE: {
            const auto& cylinder = static_cast<const btCylinderShape&>(shape);
            const float half = from_bullet(cylinder.getHalfExtentsWithMargin())[cylinder.getUpAxis()];
            for (const float height : {-half, half}) add_ring(cylinder.getRadius(), height, points);
            return add_turned(points, pose * upright_along(cylinder.getUpAxis()));
        }
        case CONE_SHAPE_PROXYTYPE: {
            const auto& cone = static_cast<const btConeShape&>(shape);
            add_ring(cone.getRadius(), -cone.getHeight() / 2, points);
            points.push_back(world_up * (cone.getHeight() / 2));
            return add_turned(points, pose * upright_along(cone.getConeUpIndex()));
        }
        case MULTI_SPHERE_SHAPE_PROXYTYPE: {
            // So that it rolls on true spheres. The hull below fills in between them.
            const auto& balls = static_cast<const btMultiSphereShape&>(shape);
            const vec3 scale = from_bullet(shape.getLocalScaling());
            for (int i = 0; i < balls.getSphereCount(); ++i) {
                const Pose at{from_bullet(balls.getSpherePosition(i)) * scale};
                pieces.push_back({{pose * at, vec3(balls.getSphereRadius(i) * min_component(scale))}, true});
            }
            break;
        }
        case COMPOUND_SHAPE_PROXYTYPE: {
            const auto& whole = static_cast<const btCompoundShape&>(shape);
            for (int i = 0; i < whole.getNumChildShapes(); ++i)
                add(*whole.getChildShape(i), pose * from_bullet(whole.getChildTransform(i)), loose);
            return;
        }
        default:
            break;
    }
    if (shape.isConcave() && !loose) {
        meshes.push_back({static_cast<const btConcaveShape*>(&shape), pose});
    } else if (shape.isConvex() || shape.isConcave()) {
        add_hull(corners_of(shape), pose);
    }
}

void add_triangles_in(const btConcaveShape& mesh, const Pose& pose, const Aabb& box,
                      std::vector<Triangle>& out) {
    Aabb local = (inverse(pose) * Obb::of(box)).bounds().grown(0.001F);
    // A plane gives two triangles that just span the box, and a body would catch on their rim.
    if (mesh.getShapeType() == STATIC_PLANE_PROXYTYPE) {
        const auto& flat = static_cast<const btStaticPlaneShape&>(mesh);
        const Plane plane{from_bullet(flat.getPlaneNormal()), -flat.getPlaneConstant()};
        if (std::abs(plane.distance(local.center())) > Obb::of(local).extent_along(plane.normal)) return;
        local = local.grown(1);
    }
    TriangleCollector collector(pose, out);
    mesh.processAllTriangles(&collector, to_bullet(local.min), to_bullet(local.max));
}

void add_triangles_along(const btConcaveShape& mesh, const Pose& pose, vec3 from, vec3 to,
                         std::vector<Triangle>& out) {
    // In pieces, since a box round a long slanting ray would hold most of a level.
    constexpr float piece_length = 2;
    const int count = 1 + static_cast<int>(std::min(glm::distance(from, to) / piece_length, 63.0F));
    for (int i = 0; i < count; ++i) {
        Aabb around;
        for (const int end : {i, i + 1})
            around.add(glm::mix(from, to, static_cast<float>(end) / static_cast<float>(count)));
        add_triangles_in(mesh, pose, around, out);
    }
}

}  // namespace diorama
