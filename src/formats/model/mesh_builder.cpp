#include "formats/model/mesh_builder.h"

#include <algorithm>
#include <limits>

namespace diorama {
namespace {

/// For each position of the file, the values made for it so far.
template <typename Value>
class ValuesByPosition {
public:
    explicit ValuesByPosition(std::size_t positions) : newest_(positions, no_index) {
        values.reserve(positions);
        older_.reserve(positions);
    }

    /// The number of a value that `matches`, or else of `fresh`, which is added.
    template <typename Matches>
    std::uint32_t find_or_add(std::uint32_t position, const Value& fresh, const Matches& matches) {
        // Looking further would take quadratic time at the hub of a fan, and a twin does no harm.
        constexpr int max_tries = 32;
        std::uint32_t number = newest_[position];
        for (int tries = 0; number != no_index && tries < max_tries; ++tries, number = older_[number]) {
            if (matches(values[number])) return number;
        }
        older_.push_back(newest_[position]);
        values.push_back(fresh);
        return newest_[position] = static_cast<std::uint32_t>(values.size() - 1);
    }

    std::vector<Value> values;

private:
    std::vector<std::uint32_t> newest_;
    std::vector<std::uint32_t> older_;
};

/// The triangles around a position that share a normal there.
struct SmoothPatch {
    std::uint32_t smoothing = smoothing_off;
    vec3 first_normal{0};
    vec3 sum{0};

    bool takes(std::uint32_t other_smoothing, vec3 normal) const {
        if (smoothing != other_smoothing) return false;
        const float cosine = glm::dot(first_normal, normal);
        if (smoothing == smoothing_off) return cosine > 0.999999F;
        if (smoothing == smoothing_unstated) return std::abs(cosine) > 0.7072F;  // Just under 45 degrees.
        return true;
    }

    /// Winding may be mixed. Only within a smoothing group is a sharp fold taken for what it seems.
    void add(vec3 normal, float weight) {
        const float flipped_below = smoothing == smoothing_unstated ? 0.0F : -0.9F;
        sum += glm::dot(first_normal, normal) < flipped_below ? -weight * normal : weight * normal;
    }
};

/// Grows with the angle between two unit edges, as a stand-in for it that needs no arc cosine.
float corner_weight(vec3 to_next, vec3 from_previous) {
    return 1.0001F + glm::dot(to_next, from_previous);
}

class NormalMaker {
public:
    NormalMaker(VertexLists& lists, double model_diagonal)
        : lists_(lists), patches_(lists.positions.size()), small_edge_(model_diagonal / 20) {}

    void cover(const Run& run) {
        for (std::size_t i = 0; i < run.corners.size(); i += 3) {
            const std::span<Corner> triangle = run.corners.subspan(i, 3);
            if (lacks_normal(triangle[0]) || lacks_normal(triangle[1]) || lacks_normal(triangle[2])) {
                cover(triangle, run.smoothing);
            }
        }
    }

    void finish() {
        for (const SmoothPatch& patch : patches_.values) {
            const float length = glm::length(patch.sum);
            lists_.normals.push_back(length > 1e-6F ? patch.sum / length : patch.first_normal);
        }
    }

private:
    bool lacks_normal(const Corner& corner) const {
        return corner.normal == no_index || lists_.normals[corner.normal] == vec3(0);
    }

    void cover(std::span<Corner> triangle, std::uint32_t smoothing) {
        vec3 edges[3];
        double longest = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const dvec3 edge =
                lists_.positions[triangle[(i + 1) % 3].position] - lists_.positions[triangle[i].position];
            const double length = glm::length(edge);
            edges[i] = length > 0 ? edge * (1 / length) : dvec3(0);
            longest = std::max(longest, length);
        }
        const vec3 across = glm::cross(edges[0], edges[1]);
        const bool has_area = glm::length(across) > 1e-12F;
        const vec3 normal = has_area ? glm::normalize(across) : world_up;
        // Where the file does not say, the fine triangles of a scan are smooth and those of walls are flat.
        if (!has_area || (smoothing == smoothing_unstated && longest > small_edge_))
            smoothing = smoothing_off;

        for (std::size_t i = 0; i < 3; ++i) {
            if (!lacks_normal(triangle[i])) continue;
            const std::uint32_t patch = patches_.find_or_add(
                triangle[i].position, {smoothing, normal},
                [&](const SmoothPatch& other) { return other.takes(smoothing, normal); });
            patches_.values[patch].add(normal, corner_weight(edges[i], edges[(i + 2) % 3]));
            triangle[i].normal = static_cast<std::uint32_t>(lists_.normals.size()) + patch;
        }
    }

    VertexLists& lists_;
    ValuesByPosition<SmoothPatch> patches_;
    double small_edge_;
};

/// Calls `visit` for each run in turn. False if it was cancelled.
template <typename Visit>
bool visit_runs(std::span<const Run> runs, Progress& progress, const char* stage, const Visit& visit) {
    progress.stage = stage;
    for (std::size_t i = 0; i < runs.size() && !progress.cancelled; ++i) {
        progress.fraction = static_cast<float>(i) / static_cast<float>(runs.size());
        visit(runs[i]);
    }
    return !progress.cancelled;
}

/// Returns the number of indices.
std::uint32_t lay_out_parts(std::span<const Run> runs, std::span<const std::string> part_names,
                            Model& model) {
    std::uint32_t index = 0;
    for (const Run& run : runs) {
        if (run.part == model.parts.size()) model.parts.push_back({part_names[run.part], index});
        Part& part = model.parts.back();
        if (part.surfaces.empty() || part.surfaces.back().material != run.material) {
            part.surfaces.push_back({index, 0, run.material});
        }
        const auto count = static_cast<std::uint32_t>(run.corners.size());
        part.surfaces.back().index_count += count;
        part.index_count += count;
        index += count;
    }
    return index;
}

}  // namespace

std::optional<std::vector<Corner>> index_corners(VertexLists& lists, std::span<const Run> runs,
                                                 std::span<const std::string> part_names, RawModel& mesh,
                                                 Progress& progress) {
    mesh.low = dvec3(std::numeric_limits<double>::max());
    mesh.high = -mesh.low;
    for (const Run& run : runs) {
        for (const Corner& corner : run.corners) {
            mesh.low = glm::min(mesh.low, lists.positions[corner.position]);
            mesh.high = glm::max(mesh.high, lists.positions[corner.position]);
        }
    }
    {
        NormalMaker normals(lists, glm::distance(mesh.low, mesh.high));
        if (!visit_runs(runs, progress, "Shading", [&](const Run& run) { normals.cover(run); })) return {};
        normals.finish();
    }

    std::vector<std::uint32_t>& indices = mesh.model.indices;
    indices.reserve(lay_out_parts(runs, part_names, mesh.model));
    ValuesByPosition<Corner> vertices(lists.positions.size());
    const bool finished = visit_runs(runs, progress, "Indexing", [&](const Run& run) {
        for (const Corner& corner : run.corners) {
            indices.push_back(vertices.find_or_add(corner.position, corner, [&](const Corner& other) {
                return other.uv == corner.uv && other.normal == corner.normal;
            }));
        }
    });
    if (!finished) return {};
    return std::move(vertices.values);
}

void copy_vertices(const VertexLists& lists, std::span<const Corner> vertices, RawModel& mesh) {
    Model& model = mesh.model;
    mesh.positions.resize(vertices.size());
    model.normals.resize(vertices.size());
    if (!lists.colors.empty()) model.colors.resize(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Corner& vertex = vertices[i];
        mesh.positions[i] = lists.positions[vertex.position];
        model.normals[i] = lists.normals[vertex.normal];
        if (!lists.colors.empty()) model.colors[i] = lists.colors[vertex.position];
        if (vertex.uv == no_index) continue;
        if (model.uvs.empty()) model.uvs.resize(vertices.size(), vec2(0));
        model.uvs[i] = lists.uvs[vertex.uv];
    }
}

}  // namespace diorama
