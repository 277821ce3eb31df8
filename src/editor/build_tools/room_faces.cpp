#include "editor/build_tools/room_faces.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

Filter unbuilt_walls() {
    return {.fixed_only = true, .through_gates = false, .accept = is_unbuilt_wall};
}

/// Where the plan cuts, then over a window, and then under one. All are over the skirting.
std::array<double, 3> probe_levels(const WallStyle& style) {
    const double scale = std::min(style.height / 2.5, 1.0);
    return {style.base + 1.13 * scale, style.base + 2.25 * scale, style.base + 0.35 * scale};
}

}  // namespace

bool is_unbuilt_wall(const Object& object) {
    return object.kind == Kind::part || (object.kind == Kind::box && !object.body);
}

std::optional<dvec2> onto_room_face(const World& world, const WallStyle& style, dvec2 pointer, dvec2 rounded,
                                    double reach) {
    for (const double y : probe_levels(style)) {
        const vec3 point = at_level(pointer, y);
        Surroundings around;
        world.gather(Capsule::sphere(point, static_cast<float>(reach)), 0, unbuilt_walls(), around);
        std::vector<std::pair<double, WallLine>> faces;
        for (const Triangle& triangle : around.triangles) {
            const vec3 normal = triangle.area_normal();
            const vec3 nearest = closest_point(triangle, point);
            if (!(std::abs(normal.y) < 0.05F * glm::length(normal)) || glm::distance(nearest, point) > reach)
                continue;
            const dvec2 at = on_plan(nearest);
            faces.emplace_back(glm::distance(nearest, point),
                               WallLine{.ends = {at, at + right_of(glm::normalize(on_plan(normal)))}});
        }
        if (faces.empty()) continue;
        std::ranges::stable_sort(faces, {}, [](const auto& face) { return face.first; });
        const WallLine& first = faces.front().second;
        for (const auto& [distance, other] : faces) {
            const bool is_across = std::abs(cross_of(first.direction(), other.direction())) > 0.3;
            const auto corner = is_across ? first.crossing(other) : std::nullopt;
            if (corner && glm::distance(*corner, pointer) < 1.5 * reach) return tidied(*corner);
        }
        return tidied(first.at(first.along(rounded)));
    }
    return std::nullopt;
}

std::optional<dvec2> room_face_ahead(const World& world, const WallStyle& style, dvec2 from, dvec2 direction,
                                     double length, double reach) {
    const double start = std::max(length - reach, 0.1);
    if (length + reach <= start) return std::nullopt;
    for (const double y : probe_levels(style)) {
        const Trace trace = world.ray({at_level(from + direction * start, y), at_level(direction, 0)},
                                      static_cast<float>(length + reach - start), unbuilt_walls());
        if (trace.hit && std::abs(trace.hit->normal.y) < 0.5F)
            return tidied(from + direction * (start + trace.distance));
    }
    return std::nullopt;
}

}  // namespace diorama
