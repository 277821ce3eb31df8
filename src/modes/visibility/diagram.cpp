#include "modes/visibility/diagram.h"

#include <algorithm>

namespace diorama {

void Diagram::add_edges(const std::array<vec3, 8>& corners, Ink ink, Pen pen) {
    for (const auto& [from, to] : edges_between(corners)) strokes.push_back({from, to, ink, pen});
}

void Diagram::add_outline(const Obb& box, vec3 sight, Ink ink, Pen pen) {
    const vec3 local_sight = box.pose.local_direction(sight);
    const auto corners = box.corners();
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        const auto faces_viewer = [&](int axis) {
            return ((corner >> axis & 1U) != 0 ? local_sight[axis] : -local_sight[axis]) < -1e-4F;
        };
        for (int axis = 0; axis < 3; ++axis) {
            if ((corner >> axis & 1U) == 0 && (faces_viewer((axis + 1) % 3) || faces_viewer((axis + 2) % 3)))
                strokes.push_back({corners[corner], corners[corner | 1U << axis], ink, pen});
        }
    }
}

void Diagram::add_point(vec3 at, std::string text, Ink ink, vec2 side) {
    dots.push_back({at, ink});
    labels.push_back({at, std::move(text), ink, side});
}

std::vector<vec3> Diagram::points() const {
    std::vector<vec3> all;
    for (const Stroke& stroke : strokes) all.insert(all.end(), {stroke.from, stroke.to});
    for (const Region& region : regions) all.insert(all.end(), region.points.begin(), region.points.end());
    for (const Dot& dot : dots) all.push_back(dot.at);
    for (const Label& label : labels) all.push_back(label.at);
    return all;
}

Hexahedron::Hexahedron(const Obb& box) : corners(box.corners()) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        vec3 outward(0);
        outward[static_cast<int>(i / 2)] = i % 2 == 0 ? -1 : 1;
        planes[i] = Plane::through(box.pose.point(outward * box.half_size), box.pose.direction(-outward));
    }
}

Hexahedron::Hexahedron(const Camera& camera) : corners(frustum_corners(camera, camera.lens.far_distance)) {
    const Frustum frustum(camera);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const vec3 normal = frustum.direction_to_world(glm::normalize(frustum.planes()[i].normal));
        planes[i] = Plane::through(face(static_cast<FrustumPlane>(i))[0], normal);
    }
}

std::array<vec3, 4> Hexahedron::face(FrustumPlane which) const {
    constexpr std::array<std::array<std::size_t, 4>, 6> faces{
        {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}};
    const auto [a, b, c, d] = faces[static_cast<std::size_t>(which)];
    return {corners[a], corners[b], corners[c], corners[d]};
}

std::array<LineSegment, 12> edges_between(const std::array<vec3, 8>& corners) {
    std::array<LineSegment, 12> edges{};
    std::size_t count = 0;
    for (unsigned i = 0; i < corners.size(); ++i) {
        for (const unsigned bit : {1U, 2U, 4U}) {
            if ((i & bit) == 0) edges[count++] = {corners[i], corners[i | bit]};
        }
    }
    return edges;
}

std::optional<LineSegment> clip_segment(LineSegment segment, std::span<const Plane> planes) {
    for (const Plane& plane : planes) {
        const float from = plane.distance(segment[0]);
        const float to = plane.distance(segment[1]);
        if (from < 0 && to < 0) return std::nullopt;
        if (from < 0 || to < 0)
            segment[from < 0 ? 0 : 1] = glm::mix(segment[0], segment[1], from / (from - to));
    }
    return segment;
}

// Every vertex of the intersection lies on an edge of one of the two solids.
std::vector<vec3> intersection_points(const Hexahedron& a, const Hexahedron& b) {
    std::vector<vec3> points;
    for (const auto& [clipped, by] : {std::pair{&a, &b}, {&b, &a}}) {
        for (const LineSegment& edge : edges_between(clipped->corners)) {
            if (const auto part = clip_segment(edge, by->planes))
                points.insert(points.end(), part->begin(), part->end());
        }
    }
    return points;
}

vec3 support_point(const std::array<vec3, 8>& corners, vec3 direction) {
    return *std::ranges::max_element(corners, {}, [&](vec3 corner) { return glm::dot(corner, direction); });
}

vec3 point_on_screen(const Camera& camera, vec2 screen) {
    const Lens& lens = camera.lens;
    const float depth = std::min(lens.near_distance + 2, (lens.near_distance + lens.far_distance) / 2);
    return camera.pose.point(vec3(screen * lens.half_size_at(depth), -depth));
}

}  // namespace diorama
