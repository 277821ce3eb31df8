// Oracles for the survey that share nothing with it: they work on the triangles themselves.
#pragma once

#include <optional>
#include <ostream>

#include <gtest/gtest.h>

#include "support/room_builder.h"

namespace diorama::test {

/// How far a ray goes before it meets a triangle, from either side.
std::optional<float> distance_to_hit(const RoomMesh& mesh, const Ray& ray);

/// The feet are on a triangle or on the ground plane, and no triangle passes through the figure.
testing::AssertionResult stands_clear(const RoomMesh& mesh, const RoomSurvey& survey);

bool is_indoors(const FloorPlan& plan, vec3 point);
/// The angle between two sets of walls, which repeat every quarter turn.
float degrees_between_walls(float yaw, float other_yaw);

/// Every standard unit with both up axes: first square to the axes, then at random yaws, offsets and
/// windings.
std::vector<Export> all_exports(unsigned seed);
/// Random yaws, offsets and windings, in metres with +Y up. The first changes nothing.
std::vector<Export> placements(unsigned seed, int count);
std::ostream& operator<<(std::ostream& out, const Export& how);

testing::AssertionResult is_guessed_right(const RoomMesh& mesh, const Export& how);

}  // namespace diorama::test
