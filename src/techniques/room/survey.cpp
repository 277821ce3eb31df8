#include "techniques/room/survey.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

Aabb bounds_of_mesh(MeshView mesh) {
    Aabb bounds;
    for (const std::uint32_t index : mesh.indices) bounds.add(mesh.positions[index]);
    return bounds.empty() ? Aabb::around(vec3(0), vec3(0)) : bounds;
}

}  // namespace

RoomGuess guess_room(MeshView mesh, const RoomUnits& given, const RoomUnits& hint) {
    const vec3 size = bounds_of_mesh(mesh).size();
    RoomGuess guess{hint.unit.value_or(1), given.up.value_or(size.z < size.y ? UpAxis::z : UpAxis::y), ""};
    const double height = guess.up == UpAxis::z ? size.z : size.y;
    for (const double unit : {0.001, 0.01, 1.0}) {
        if (height * unit > 1.8 && height * unit < 30) guess.unit = unit;
    }
    guess.unit = given.unit.value_or(guess.unit);
    if (!given.unit || !given.up) guess.reason = "Guessed from the model's height.";
    return guess;
}

RoomSurvey survey_room(MeshView mesh) {
    const Aabb bounds = bounds_of_mesh(mesh);
    RoomSurvey survey;
    survey.spawn.feet = {bounds.center().x, bounds.min.y, bounds.center().z};
    float area = 0;
    float largest = 0;
    for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle triangle = mesh.triangle(i);
        const float flat_area = std::abs(triangle.area_normal().y) / 2;
        if (flat_area == 0 || triangle.bounds().max.y > bounds.min.y + 0.3F) continue;
        survey.floor_triangles.push_back(i);
        area += flat_area;
        if (flat_area > largest) survey.spawn.feet = (triangle.a + triangle.b + triangle.c) / 3.0F;
        largest = std::max(largest, flat_area);
    }
    if (area == 0) survey.ground_y = bounds.min.y;
    const float side = std::max({bounds.size().x, bounds.size().z, 0.1F});
    survey.storeys.push_back(
        {survey.spawn.feet.y, bounds.max.y, area, {{bounds.min.x, bounds.min.z}, side, 1, 1, {1}}});
    return survey;
}

}  // namespace diorama
