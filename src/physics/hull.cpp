#include "physics/hull.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>

#include <LinearMath/btConvexHullComputer.h>

#include "physics/bullet_math.h"
#include "physics/detail/contacts/polyhedron.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// A hull as Bullet finds it, where rounding may have split a flat side into several faces.
struct RawHull {
    std::vector<vec3> corners;
    std::vector<std::vector<int>> faces;

    explicit RawHull(std::span<const vec3> points) {
        btConvexHullComputer computer;
        computer.compute(&points.front().x, sizeof(vec3), static_cast<int>(points.size()), 0, 0);
        for (int i = 0; i < computer.vertices.size(); ++i)
            corners.push_back(points[computer.original_vertex_index[i]]);
        for (int i = 0; i < computer.faces.size(); ++i) {
            const auto* first = &computer.edges[computer.faces[i]];
            std::vector<int>& face = faces.emplace_back(1, first->getSourceVertex());
            for (const auto* edge = first->getNextEdgeOfFace(); edge != first;
                 edge = edge->getNextEdgeOfFace())
                face.push_back(edge->getSourceVertex());
        }
    }
    vec3 area_normal(const std::vector<int>& face) const {
        vec3 sum(0);
        for (std::size_t i = 2; i < face.size(); ++i)
            sum += Triangle{corners[face[0]], corners[face[i - 1]], corners[face[i]]}.area_normal();
        return sum;
    }
};

struct Moments {
    double volume = 0;
    dvec3 centroid{0};
    glm::dmat3 covariance{0};
};

/// Summed over the tetrahedra between the first corner and each face.
Moments moments_of(const RawHull& hull) {
    Moments all;
    const dvec3 apex(hull.corners.front());
    for (const std::vector<int>& face : hull.faces) {
        for (std::size_t i = 2; i < face.size(); ++i) {
            const auto corner = [&](std::size_t at) { return dvec3(hull.corners[face[at]]) - apex; };
            const glm::dmat3 arms(corner(0), corner(i - 1), corner(i));
            const double volume = glm::determinant(arms) / 6;
            const dvec3 sum = arms[0] + arms[1] + arms[2];
            all.volume += volume;
            all.centroid += sum * (volume / 4);
            all.covariance += (arms * glm::transpose(arms) + glm::outerProduct(sum, sum)) * (volume / 20);
        }
    }
    if (all.volume <= 0) return {};
    all.centroid /= all.volume;
    all.covariance = all.covariance / all.volume - glm::outerProduct(all.centroid, all.centroid);
    all.centroid += apex;
    return all;
}

std::vector<vec3> thickened(std::span<const vec3> points, float by) {
    std::vector<vec3> more;
    for (const vec3 point : points) {
        for (const vec3 corner : Obb{{point}, vec3(by)}.corners()) more.push_back(corner);
    }
    return more;
}

/// Starts from the outermost along each axis, and adds the corner that is farthest outside, again and again.
std::vector<vec3> outstanding(std::span<const vec3> corners) {
    std::vector<vec3> kept;
    for (const vec3 direction : Obb{{}, vec3(1)}.corners())
        kept.push_back(std::ranges::max(corners, {}, [&](vec3 at) { return glm::dot(at, direction); }));
    while (kept.size() < most_hull_corners) {
        const RawHull so_far(kept);
        std::vector<Plane> planes;
        planes.reserve(so_far.faces.size());
        for (const std::vector<int>& face : so_far.faces)
            planes.push_back(
                Plane::through(so_far.corners[face[0]], glm::normalize(so_far.area_normal(face))));
        std::pair<float, vec3> farthest{-1, corners.front()};
        for (const vec3 corner : corners) {
            for (const Plane& plane : planes) {
                if (plane.distance(corner) > farthest.first) farthest = {plane.distance(corner), corner};
            }
        }
        kept.push_back(farthest.second);
    }
    return kept;
}

Obb principal_box(const RawHull& hull, const Moments& moments) {
    Obb box{{vec3(moments.centroid), principal_axes(mat3(moments.covariance))}};
    for (const vec3 corner : hull.corners)
        box.half_size = glm::max(box.half_size, glm::abs(box.pose.local_point(corner)));
    return box;
}

/// Joins the faces that lie in one plane, since a body rocks on half a side.
Hull with_whole_faces(RawHull raw) {
    constexpr float flatness = 6e-4F;  // Bullet rounds to a ten-thousandth of the size.
    std::ranges::stable_sort(raw.faces, std::greater(),
                             [&](const auto& face) { return glm::length(raw.area_normal(face)); });
    Hull hull{.corners = raw.corners};
    std::vector<Plane> planes;
    const std::size_t count = raw.corners.size();
    std::vector<std::uint8_t> face_left_of(count * count);
    const auto for_each_side = [&](const std::vector<int>& face, auto&& visit) {
        for (std::size_t i = 0; i < face.size(); ++i)
            visit(static_cast<std::uint8_t>(face[i]), static_cast<std::uint8_t>(face[(i + 1) % face.size()]));
    };
    for (const std::vector<int>& face : raw.faces) {
        const auto holds = [&](const Plane& plane) {
            return std::ranges::all_of(face,
                                       [&](int at) { return plane.distance(raw.corners[at]) > -flatness; });
        };
        const auto index = static_cast<std::uint8_t>(std::ranges::find_if(planes, holds) - planes.begin());
        if (index == planes.size()) {
            planes.push_back(Plane::through(raw.corners[face[0]], glm::normalize(raw.area_normal(face))));
            hull.faces.push_back({planes.back().normal});
        }
        for_each_side(face, [&](auto from, auto to) { face_left_of[from * count + to] = index; });
    }
    for (const std::vector<int>& face : raw.faces) {
        for_each_side(face, [&](auto from, auto to) {
            const std::array sides{face_left_of[from * count + to], face_left_of[to * count + from]};
            if (sides[0] == sides[1]) return;
            hull.faces[sides[0]].corners.push_back(from);
            if (from < to) hull.edges.push_back({{from, to}, sides});
        });
    }
    for (Hull::Face& face : hull.faces) {
        vec3 middle(0);
        for (const std::uint8_t at : face.corners) middle += hull.corners[at];
        middle /= static_cast<float>(face.corners.size());
        const vec3 start = hull.corners[face.corners.front()] - middle;
        std::ranges::sort(face.corners, {}, [&](std::uint8_t at) {
            const vec3 arm = hull.corners[at] - middle;
            return std::atan2(glm::dot(glm::cross(start, arm), face.normal), glm::dot(start, arm));
        });
    }
    return hull;
}

void add_round_triangles(const Convex& shape, std::vector<Triangle>& out) {
    constexpr int sides = 24;
    constexpr int rings = sides / 2 + 2;  // The equator twice, for the straight part.
    const float radius = shape.box.half_size.x;
    const auto corner = [&](int ring, int side) {
        constexpr float step = glm::two_pi<float>() / sides;
        const bool upper = ring < rings / 2;
        const float down = step * static_cast<float>(upper ? ring : ring - 1);
        const float turn = step * static_cast<float>(side % sides);
        const vec3 normal(std::sin(down) * std::cos(turn), std::cos(down), std::sin(down) * std::sin(turn));
        return shape.box.pose.point(normal * radius +
                                    world_up * ((shape.box.half_size.y - radius) * (upper ? 1.0F : -1.0F)));
    };
    for (int ring = 0; ring + 1 < rings; ++ring) {
        if (ring + 1 == rings / 2 && shape.is_sphere()) continue;
        for (int side = 0; side < sides; ++side) {
            const vec3 first = corner(ring, side);
            const vec3 opposite = corner(ring + 1, side + 1);
            if (ring > 0) out.push_back({first, corner(ring, side + 1), opposite});
            if (ring + 2 < rings) out.push_back({first, opposite, corner(ring + 1, side)});
        }
    }
}

}  // namespace

std::pair<Hull, Obb> make_hull(std::span<const vec3> points) {
    assert(!points.empty());
    RawHull raw(points);
    Aabb bounds;
    for (const vec3 point : points) bounds.add(point);
    const float size = glm::length(bounds.size());
    const float thinnest = std::max(0.001F, 2e-4F * size);
    const Moments first = moments_of(raw);
    if (first.volume <= 0 || min_component(principal_box(raw, first).half_size) < thinnest / 2)
        raw = RawHull(thickened(raw.corners, thinnest));
    if (raw.corners.size() > most_hull_corners) raw = RawHull(outstanding(raw.corners));

    const Obb box = principal_box(raw, moments_of(raw));
    for (vec3& corner : raw.corners) corner = box.pose.local_point(corner) / box.half_size;
    raw = RawHull(raw.corners);
    const Moments moments = moments_of(raw);
    Hull hull = with_whole_faces(std::move(raw));
    hull.volume = static_cast<float>(moments.volume);
    hull.mean_squares = dvec3(moments.covariance[0][0], moments.covariance[1][1], moments.covariance[2][2]);
    return {std::move(hull), box};
}

void add_triangles(const Convex& shape, std::vector<Triangle>& out) {
    if (shape.round) return add_round_triangles(shape, out);
    if (!shape.hull) {
        for (const Triangle& side : triangles_of(shape.box)) out.push_back(side);
        return;
    }
    Polyhedron(shape).for_each_triangle([&](const Triangle& triangle) { out.push_back(triangle); });
}

float depth_inside(const Convex& shape, vec3 point) {
    if (shape.hull) return -Polyhedron(shape).farthest_face(point).second;
    const vec3 local = glm::abs(shape.box.pose.local_point(point));
    const vec3 half = shape.box.half_size;
    if (!shape.round) return min_component(half - local);
    return half.x - glm::length(vec3(local.x, std::max(0.0F, local.y - (half.y - half.x)), local.z));
}

}  // namespace diorama
