// Builds an indexed mesh from a file's corners, and makes the normals that the file lacks.
#pragma once

#include <span>

#include "formats/model/limits.h"
#include "formats/model_file.h"

namespace diorama {

inline constexpr std::uint32_t smoothing_off = 0;
inline constexpr std::uint32_t smoothing_unstated = no_index;

/// Indices from 0, all in range.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;
};

/// What corners point into.
struct VertexLists {
    std::vector<dvec3> positions;
    std::vector<vec3> colors;  ///< One for each position, 0 to 1, or none.
    std::vector<vec2> uvs;
    std::vector<vec3> normals;  ///< Of unit length, or zero where the file's is of no use.
};

/// Triangles that have their part, material and smoothing group in common.
struct Run {
    std::span<Corner> corners;
    std::uint32_t part = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing = smoothing_unstated;
};

/// Gives `mesh` its parts, indices and extent, and returns the corner that each vertex stands for. `runs` are
/// sorted by part, then by material. Nothing if it was cancelled.
std::optional<std::vector<Corner>> index_corners(VertexLists& lists, std::span<const Run> runs,
                                                 std::span<const std::string> part_names, RawModel& mesh,
                                                 Progress& progress);
/// The second step, for which the runs are no longer needed.
void copy_vertices(const VertexLists& lists, std::span<const Corner> vertices, RawModel& mesh);

}  // namespace diorama
