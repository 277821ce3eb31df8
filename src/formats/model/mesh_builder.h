// Builds an indexed mesh from a file's corners, and makes the normals that the file lacks.
#pragma once

#include <span>

#include "formats/model/limits.h"
#include "formats/model_file.h"

namespace diorama {

inline constexpr std::uint32_t smoothing_off = 0;
inline constexpr std::uint32_t smoothing_unstated = no_index;

/// A triangle corner. Its indices are zero-based and in range.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;
};

/// The attribute arrays that corners index.
struct VertexLists {
    std::vector<dvec3> positions;
    std::vector<vec3> colors;  ///< One for each position, 0 to 1, or none.
    std::vector<vec2> uvs;
    std::vector<vec3> normals;  ///< Unit length, or zero if the file's normal is unusable.
};

/// Triangles that share a part, a material and a smoothing group.
struct Run {
    std::span<Corner> corners;
    std::uint32_t part = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing = smoothing_unstated;
};

/// Fills in the parts, indices and extent of `mesh`, and returns the corner for each vertex. `runs` must be
/// sorted by part, then by material. Unset if cancelled.
std::optional<std::vector<Corner>> index_corners(VertexLists& lists, std::span<const Run> runs,
                                                 std::span<const std::string> part_names, RawModel& mesh,
                                                 Progress& progress);
/// Copies the vertex attributes into `mesh`. Call it after `index_corners`. The runs may be freed first.
void copy_vertices(const VertexLists& lists, std::span<const Corner> vertices, RawModel& mesh);

}  // namespace diorama
