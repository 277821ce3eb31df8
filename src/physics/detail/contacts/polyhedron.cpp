#include "physics/detail/contacts/polyhedron.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "physics/detail/contacts/box_contacts.h"
#include "techniques/geometry/detail/float4.h"
#include "techniques/geometry/detail/small_vector.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

const Hull& cube_hull() {
    static const Hull cube = make_hull(Obb{{}, vec3(1)}.corners()).first;
    return cube;
}

const Hull& triangle_hull() {
    static const Hull flat{.corners = std::vector<vec3>(3),
                           .faces = {{{}, {0, 1, 2}}, {{}, {2, 1, 0}}},
                           .edges = {{{0, 1}, {0, 1}}, {{1, 2}, {0, 1}}, {{2, 0}, {0, 1}}}};
    return flat;
}

/// `Polygon` holds too few corners for two ends of cylinders.
using Outline = SmallVector<vec3, 64>;

void clip(Outline& outline, const Plane& plane) {
    const Outline whole = std::exchange(outline, {});
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const vec3 next = whole[(i + 1) % whole.size()];
        const float here = plane.distance(whole[i]);
        const float there = plane.distance(next);
        if (here >= 0) outline.push_back(whole[i]);
        const bool is_way_back = whole.size() == 2 && i == 1;
        if ((here < 0) != (there < 0) && !is_way_back)
            outline.push_back(glm::mix(whole[i], next, here / (here - there)));
    }
}

}  // namespace

Polyhedron::Polyhedron(const Convex& shape) : hull_(shape.hull ? *shape.hull : cube_hull()) {
    assert(!shape.round);
    const vec3 half = glm::max(shape.box.half_size, 1e-5F);
    const mat3 axes = glm::mat3_cast(shape.box.pose.rotation);
    for (std::size_t i = 0; i < hull_.corners.size(); ++i)
        corners_[i] = shape.box.pose.position + axes * (hull_.corners[i] * half);
    for (std::size_t i = 0; i < hull_.faces.size(); ++i)
        normals_[i] = axes * glm::normalize(hull_.faces[i].normal / half);
}

Polyhedron::Polyhedron(const Triangle& triangle) : hull_(triangle_hull()) {
    corners_[0] = triangle.a;
    corners_[1] = triangle.b;
    corners_[2] = triangle.c;
    const vec3 area_normal = triangle.area_normal();
    normals_[0] = glm::dot(area_normal, area_normal) > 1e-24F ? glm::normalize(area_normal) : world_up;
    normals_[1] = -normals_[0];
}

float Polyhedron::gap_from(const Plane& plane, float floor) const {
    float least = std::numeric_limits<float>::max();
    // In strides, since neighbours are alike and most planes are far from the best.
    constexpr std::size_t stride = 7;
    const std::size_t count = hull_.corners.size();
    for (std::size_t first = 0; first < stride && least > floor; ++first) {
        for (std::size_t i = first; i < count; i += stride)
            least = std::min(least, plane.distance(corners_[i]));
    }
    return least;
}

std::pair<std::size_t, float> Polyhedron::farthest_face(vec3 point) const {
    std::pair<std::size_t, float> farthest{0, std::numeric_limits<float>::lowest()};
    for (std::size_t face = 0; face < hull_.faces.size(); ++face) {
        if (const float height = plane(face).distance(point); height > farthest.second)
            farthest = {face, height};
    }
    return farthest;
}

std::size_t Polyhedron::face_toward(vec3 direction) const {
    const float reach = -gap_from({-direction, 0});
    std::pair<std::size_t, float> best{0, -2.0F};
    for (std::size_t face = 0; face < hull_.faces.size(); ++face) {
        const float cosine = glm::dot(normals_[face], direction);
        const auto is_foremost = [&](std::uint8_t at) {
            return glm::dot(corners_[at], direction) > reach - touching_gap / 2;
        };
        if (cosine > best.second && std::ranges::any_of(hull_.faces[face].corners, is_foremost))
            best = {face, cosine};
    }
    return best.first;
}

Contact Polyhedron::nearest_to(vec3 center, float radius) const {
    const auto [face, height] = farthest_face(center);
    if (height < 1e-6F) return {center - normals_[face] * height, normals_[face], height - radius};
    vec3 nearest = corners_[0];
    for_each_triangle([&](const Triangle& triangle) {
        if (glm::dot(triangle.area_normal(), center - triangle.a) < 0) return;
        const vec3 point = closest_point(triangle, center);
        if (glm::distance(point, center) < glm::distance(nearest, center)) nearest = point;
    });
    const float distance = glm::distance(nearest, center);
    return {nearest, distance > 1e-6F ? (center - nearest) / distance : normals_[face], distance - radius};
}

void Polyhedron::add_points_over(std::size_t face, std::span<const vec3> outline, float radius, float margin,
                                 std::vector<Contact>& contacts) const {
    const Plane top = plane(face);
    const std::vector<std::uint8_t>& rim = hull_.faces[face].corners;
    Outline over;
    for (const vec3 corner : outline) over.push_back(corner);
    for (std::size_t i = 0; i < rim.size() && !over.empty(); ++i) {
        const vec3 from = corners_[rim[i]];
        clip(over, Plane::through(from, glm::cross(top.normal, corners_[rim[(i + 1) % rim.size()]] - from)));
    }
    for (const vec3 point : over) {
        const float height = top.distance(point);
        if (height - radius <= margin)
            contacts.push_back({point - top.normal * height, top.normal, height - radius});
    }
}

void Polyhedron::add_points_over(std::size_t face, const Polyhedron& other, float margin,
                                 std::vector<Contact>& contacts) const {
    Outline outline;
    for (const std::uint8_t at : other.hull_.faces[other.face_toward(-normals_[face])].corners)
        outline.push_back(other.corners_[at]);
    add_points_over(face, outline, 0, margin, contacts);
}

vec3 Polyhedron::outward_of(const Hull::Edge& edge) const {
    // The sum of the two normals would vanish at a triangle's edge.
    return glm::cross(along(edge), normals_[edge.faces[0]] - normals_[edge.faces[1]]);
}

Separation separation(const Polyhedron& shape, const Polyhedron& other, float enough) {
    using Feature = Separation::Feature;
    Separation best{std::numeric_limits<float>::lowest()};
    for (std::size_t face = 0; face < other.hull_.faces.size() && best.gap <= enough; ++face) {
        if (const float gap = shape.gap_from(other.plane(face), best.gap); gap > best.gap)
            best = {gap, other.normals_[face], Feature::other_face, 0, static_cast<int>(face)};
    }
    // A later kind of axis has to lead, so that the choice between flush faces does not flicker.
    constexpr float lead = 5e-5F;
    const float needed = best.gap + lead;
    for (std::size_t face = 0; face < shape.hull_.faces.size() && best.gap <= enough; ++face) {
        if (const float gap = other.gap_from(shape.plane(face), best.gap); gap > std::max(best.gap, needed))
            best = {gap, -shape.normals_[face], Feature::own_face, static_cast<int>(face), 0};
    }
    return best.gap > enough ? best : shape.widest_across_edges(other, best, best.gap + lead, enough);
}

Separation Polyhedron::widest_across_edges(const Polyhedron& other, Separation best, float needed,
                                           float enough) const {
    struct FourEdges {
        Vec3x4 along;
        Vec3x4 left;
        Vec3x4 right;
    };
    thread_local std::vector<FourEdges> fours;
    fours.clear();
    const std::size_t count = other.hull_.edges.size();
    for (std::size_t first = 0; first < count; first += 4) {
        const auto four = [&](auto&& of) {
            const auto at = [&](std::size_t i) {
                return of(other.hull_.edges[std::min(first + i, count - 1)]);
            };
            return Vec3x4::of(at(0), at(1), at(2), at(3));
        };
        fours.push_back({four([&](const Hull::Edge& edge) { return other.along(edge); }),
                         four([&](const Hull::Edge& edge) { return other.normals_[edge.faces[0]]; }),
                         four([&](const Hull::Edge& edge) { return other.normals_[edge.faces[1]]; })});
    }
    for (std::size_t i = 0; i < hull_.edges.size() && best.gap <= enough; ++i) {
        const Hull::Edge& own = hull_.edges[i];
        const vec3 from = corners_[own.corners[0]];
        const FourEdges each{Vec3x4::all(along(own)), Vec3x4::all(normals_[own.faces[0]]),
                             Vec3x4::all(normals_[own.faces[1]])};
        for (std::size_t group = 0; group < fours.size(); ++group) {
            // An edge is foremost across itself and another only if its faces lean opposite ways on that one.
            const FourEdges& four = fours[group];
            const Float4 leans = max(dot(each.left, four.along) * dot(each.right, four.along),
                                     dot(four.left, each.along) * dot(four.right, each.along));
            for (unsigned lanes = at_most(leans, -1e-20F); lanes != 0; lanes &= lanes - 1) {
                const std::size_t j = std::min(4 * group + std::countr_zero(lanes), count - 1);
                const Hull::Edge& theirs = other.hull_.edges[j];
                vec3 axis = glm::cross(along(own), other.along(theirs));
                axis = glm::faceforward(axis, outward_of(own), axis);
                const float squared = glm::dot(axis, axis);
                if (glm::dot(axis, other.outward_of(theirs)) <= 0 ||
                    squared <= 1e-8F * glm::dot(along(own), along(own)) *
                                   glm::dot(other.along(theirs), other.along(theirs)))
                    continue;
                axis /= std::sqrt(squared);
                if (glm::dot(axis, from - other.corners_[theirs.corners[0]]) <= needed) continue;
                // Measured in full, so that faces which were joined cannot give too wide a gap.
                const float gap =
                    gap_from(Plane::through(from, axis)) + other.gap_from(Plane::through(from, -axis));
                if (gap <= needed) continue;
                best = {gap, axis, Separation::Feature::edges, static_cast<int>(i), static_cast<int>(j)};
                needed = gap;
            }
        }
    }
    return best;
}

void add_contacts(const Polyhedron& shape, const Polyhedron& other, const Separation& apart, float margin,
                  std::vector<Contact>& contacts) {
    using Feature = Separation::Feature;
    const std::size_t first = contacts.size();
    const std::size_t own =
        apart.feature == Feature::own_face ? apart.own_axis : shape.face_toward(-apart.axis);
    const std::size_t theirs =
        apart.feature == Feature::other_face ? apart.other_axis : other.face_toward(apart.axis);
    const float own_cosine = -glm::dot(shape.plane(own).normal, apart.axis);
    const float other_cosine = glm::dot(other.plane(theirs).normal, apart.axis);
    if (other_cosine > std::max(flat_edge_cosine, own_cosine - 1e-6F)) {
        other.add_points_over(theirs, shape, margin, contacts);
    } else if (own_cosine > flat_edge_cosine) {
        shape.add_points_over(own, other, margin, contacts);
        for (Contact& contact : std::span(contacts).subspan(first)) contact = reversed(contact);
    }
    const auto as_deep = [&](const Contact& contact) { return contact.gap < apart.gap + box_bevel; };
    if (apart.feature != Feature::edges || std::ranges::any_of(std::span(contacts).subspan(first), as_deep))
        return;
    const auto [from, to] = shape.edge(apart.own_axis);
    const auto [other_from, other_to] = other.edge(apart.other_axis);
    contacts.push_back(
        {closest_between_segments(from, to, other_from, other_to).second, apart.axis, apart.gap});
}

}  // namespace diorama
