#include "render/lod/simplify.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <meshoptimizer.h>

#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// A change of an attribute is taken to show as much as moving a vertex does.
struct Sensitivity {
    float unseen = 0;      ///< A change up to this counts as none.
    float as_an_edge = 1;  ///< This much more counts as moving it by the length of an edge.

    float edges(float change) const { return std::max(change - unseen, 0.0F) / as_an_edge; }
};
constexpr Sensitivity color_sensitivity{0.015F, 0.12F};
constexpr Sensitivity normal_sensitivity{0.15F, 0.8F};  // In radians.
// Faces that meet at a smaller angle than this has may share a vertex.
constexpr float least_welded_cosine = 0.85F;

/// The group with vertices of its own, since meshoptimizer takes time for every vertex that it is given.
struct LocalMesh {
    std::vector<std::uint32_t> vertices;  ///< Their numbers in the model.
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
};

LocalMesh local_mesh_of(const Model& model, std::span<const LodTriangle> triangles) {
    LocalMesh mesh;
    constexpr std::uint32_t empty = ~0U;
    std::vector<std::uint32_t> table(std::bit_ceil(6 * triangles.size()), empty);
    mesh.indices.reserve(3 * triangles.size());
    for (const LodTriangle& triangle : triangles) {
        for (const std::uint32_t vertex : triangle.corners) {
            std::size_t slot = (vertex * 0x9E3779B1U >> 12U) & (table.size() - 1);
            while (table[slot] != empty && mesh.vertices[table[slot]] != vertex)
                slot = (slot + 1) & (table.size() - 1);
            if (table[slot] == empty) {
                table[slot] = static_cast<std::uint32_t>(mesh.vertices.size());
                mesh.vertices.push_back(vertex);
                mesh.positions.push_back(model.positions[vertex]);
            }
            mesh.indices.push_back(table[slot]);
        }
    }
    return mesh;
}

// A mesh that is shaded flat has a seam at every edge, and meshoptimizer would keep them all.
void weld_soft_edges(const Model& model, LocalMesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    std::vector<std::uint32_t> places(count);
    if (meshopt_generateVertexRemap(places.data(), nullptr, count, mesh.positions.data(), count,
                                    sizeof(vec3)) == count)
        return;
    const auto alike = [&](std::uint32_t a, std::uint32_t b) {
        return glm::dot(model.normals[a], model.normals[b]) > least_welded_cosine &&
               (model.uvs.empty() || model.uvs[a] == model.uvs[b]) &&
               (model.colors.empty() || model.colors[a] == model.colors[b]);
    };
    LocalMesh welded;
    std::vector<std::vector<std::uint32_t>> kept_at(count);
    std::vector<std::uint32_t> numbers(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::vector<std::uint32_t>& kept = kept_at[places[i]];
        auto twin = std::ranges::find_if(
            kept, [&](std::uint32_t other) { return alike(welded.vertices[other], mesh.vertices[i]); });
        if (twin == kept.end()) {
            twin = kept.insert(twin, static_cast<std::uint32_t>(welded.vertices.size()));
            welded.vertices.push_back(mesh.vertices[i]);
            welded.positions.push_back(mesh.positions[i]);
        }
        numbers[i] = *twin;
    }
    for (const std::uint32_t index : mesh.indices) welded.indices.push_back(numbers[index]);
    mesh = std::move(welded);
}

// On a rough wall meshoptimizer leaves slivers that stand on edge or are folded over, and would be lit from
// behind. Flipping an edge of theirs mends most.
void unfold(const Model& model, std::span<LodTriangle> triangles) {
    constexpr float least_facing = 0.7F;
    const auto flip_edge = [&](std::array<std::uint32_t, 3>& own, int edge, float facing) {
        const std::uint32_t a = own[edge];
        const std::uint32_t b = own[(edge + 1) % 3];
        const std::uint32_t c = own[(edge + 2) % 3];
        for (LodTriangle& other : triangles) {
            for (int i = 0; i < 3; ++i) {
                if (other.corners[i] != b || other.corners[(i + 1) % 3] != a) continue;
                const std::uint32_t d = other.corners[(i + 2) % 3];
                if (std::min(facing_of(model, {c, a, d}), facing_of(model, {b, c, d})) <=
                        std::min(facing, facing_of(model, other.corners)) ||
                    c == d)
                    return false;
                own = {c, a, d};
                other.corners = {b, c, d};
                return true;
            }
        }
        return false;
    };
    for (int pass = 0, flips = 1; pass < 4 && flips > 0; ++pass) {
        flips = 0;
        for (LodTriangle& each : triangles) {
            const float facing = facing_of(model, each.corners);
            if (facing >= least_facing) continue;
            const auto length_of = [&](int edge) {
                return glm::distance(model.positions[each.corners[edge]],
                                     model.positions[each.corners[(edge + 1) % 3]]);
            };
            flips +=
                flip_edge(each.corners, std::ranges::max(std::array{0, 1, 2}, {}, length_of), facing) ? 1 : 0;
        }
    }
}

/// meshoptimizer's own figure is a mean, and knows nothing of textures, colours or normals.
class ErrorMeter {
public:
    ErrorMeter(const Model& model, const Material& material, std::span<const LodTriangle> before)
        : model_(model), is_lit_(!material.unlit) {
        const bool has_map =
            material.texture || material.normal_map || material.emission_map || material.roughness_metal_map;
        float area = 0;
        float uv_area = 0;
        for (const LodTriangle& each : before) {
            area += glm::length(shape_of(each).area_normal());
            if (!has_map || model.uvs.empty()) continue;
            const vec2 ab = model.uvs[each.corners[1]] - model.uvs[each.corners[0]];
            const vec2 ac = model.uvs[each.corners[2]] - model.uvs[each.corners[0]];
            uv_area += std::abs(ab.x * ac.y - ab.y * ac.x);
        }
        edge_ = std::sqrt(area / static_cast<float>(before.size()));
        length_per_uv_ = uv_area > 0 ? std::sqrt(area / uv_area) : 0;
    }

    /// Finds the triangle that fits each vertex best, and makes the worst fits its witnesses.
    LodError measure(std::span<const std::uint32_t> vertices, std::span<LodTriangle> triangles) const {
        Aabb spread;
        for (const std::uint32_t vertex : vertices) spread.add(model_.positions[vertex]);
        const vec3 size = spread.size();
        const int axis = size.x == max_component(size) ? 0 : size.y >= size.z ? 1 : 2;
        std::vector<Fit> fits;
        fits.reserve(vertices.size());
        for (const std::uint32_t vertex : vertices) fits.push_back({model_.positions[vertex], vertex});
        const auto along = [axis](const Fit& fit) { return fit.position[axis]; };
        std::ranges::sort(fits, {}, along);

        for (std::uint32_t i = 0; i < triangles.size(); ++i) {
            const Triangle shape = shape_of(triangles[i]);
            const Aabb reach = shape.bounds().grown(edge_ / 2);
            for (auto fit = std::ranges::lower_bound(fits, reach.min[axis], {}, along);
                 fit != fits.end() && along(*fit) <= reach.max[axis]; ++fit) {
                if (reach.contains(fit->position)) improve(*fit, triangles[i], shape, i);
            }
        }
        LodError error;
        for (Fit& fit : fits) {
            const bool is_far = fit.visible == unmatched;
            for (std::uint32_t i = 0; is_far && i < triangles.size(); ++i)
                improve(fit, triangles[i], shape_of(triangles[i]), i);
            error.distance = std::max(error.distance, fit.distance);
            error.visible = std::max(error.visible, fit.visible);
        }
        std::ranges::sort(fits, std::greater(), &Fit::visible);
        for (const Fit& fit : fits) {
            LodTriangle& best = triangles[fit.triangle];
            if (best.witness_count < best.witnesses.size()) best.witnesses[best.witness_count++] = fit.vertex;
        }
        return error;
    }

private:
    static constexpr float unmatched = std::numeric_limits<float>::max();

    struct Fit {
        vec3 position;
        std::uint32_t vertex = 0;
        std::uint32_t triangle = 0;
        float distance = unmatched;
        float visible = unmatched;
    };

    Triangle shape_of(const LodTriangle& triangle) const {
        const auto& at = model_.positions;
        return {at[triangle.corners[0]], at[triangle.corners[1]], at[triangle.corners[2]]};
    }

    void improve(Fit& fit, const LodTriangle& triangle, const Triangle& shape, std::uint32_t number) const {
        const vec3 point = closest_point(shape, fit.position);
        const float distance = glm::distance(point, fit.position);
        if (!(distance < fit.visible)) return;
        const vec3 a = shape.a - point;
        const vec3 b = shape.b - point;
        const vec3 c = shape.c - point;
        vec3 weights(glm::length(glm::cross(b, c)), glm::length(glm::cross(c, a)),
                     glm::length(glm::cross(a, b)));
        const float sum = weights.x + weights.y + weights.z;
        if (!(sum > 0)) return;
        weights /= sum;
        const auto blend = [&](const auto& values) {
            return values[triangle.corners[0]] * weights.x + values[triangle.corners[1]] * weights.y +
                   values[triangle.corners[2]] * weights.z;
        };
        float visible = distance;
        if (length_per_uv_ > 0)
            visible =
                std::max(visible, length_per_uv_ * glm::distance(blend(model_.uvs), model_.uvs[fit.vertex]));
        if (!model_.colors.empty()) {
            const float change = max_component(glm::abs(blend(model_.colors) - model_.colors[fit.vertex]));
            visible = std::max(visible, edge_ * color_sensitivity.edges(change));
        }
        if (is_lit_) {
            const vec3 normal = blend(model_.normals);
            const float turn =
                glm::distance(normal / (glm::length(normal) + 1e-9F), model_.normals[fit.vertex]);
            visible = std::max(visible, edge_ * normal_sensitivity.edges(turn));
        }
        if (visible < fit.visible) fit = {fit.position, fit.vertex, number, distance, visible};
    }

    const Model& model_;
    bool is_lit_;
    float edge_ = 0;  ///< Typical, before this step.
    float length_per_uv_ = 0;
};

std::optional<SimplifiedGroup> try_to_simplify(const Model& model, const Material& material,
                                               std::span<const LodTriangle> triangles, float allowance) {
    LocalMesh mesh = local_mesh_of(model, triangles);
    std::vector<std::uint32_t> removed = mesh.vertices;
    weld_soft_edges(model, mesh);
    std::vector<std::uint32_t> indices(mesh.indices.size());
    const float most_error =
        allowance / meshopt_simplifyScale(&mesh.positions[0].x, mesh.positions.size(), sizeof(vec3));
    indices.resize(meshopt_simplify(
        indices.data(), mesh.indices.data(), mesh.indices.size(), &mesh.positions[0].x, mesh.positions.size(),
        sizeof(vec3), triangles.size() / 4 * 3, most_error, meshopt_SimplifyLockBorder, nullptr));
    if (indices.empty() || indices.size() > mesh.indices.size() * 3 / 4) return std::nullopt;

    SimplifiedGroup group{std::vector<LodTriangle>(indices.size() / 3)};
    std::vector<bool> is_kept(mesh.vertices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        group.triangles[i / 3].corners[i % 3] = mesh.vertices[indices[i]];
        is_kept[indices[i]] = true;
    }
    unfold(model, group.triangles);
    // What is left lies over the border. The next level has other borders, and tries again.
    const auto is_deep_fold = [&](const LodTriangle& each) {
        if (facing_of(model, each.corners) >= 0) return false;
        const Triangle shape = MeshView{model.positions, each.corners}.triangle(0);
        return glm::length(shape.area_normal()) > allowance / 2 * glm::length(shape.bounds().size());
    };
    if (std::ranges::any_of(group.triangles, is_deep_fold)) return std::nullopt;
    // Welding keeps the order of the vertices.
    std::size_t next = 0;
    std::size_t count = 0;
    for (const std::uint32_t vertex : removed) {
        const bool was_given = next < mesh.vertices.size() && mesh.vertices[next] == vertex;
        if (!was_given || !is_kept[next]) removed[count++] = vertex;
        if (was_given) ++next;
    }
    removed.resize(count);
    for (const LodTriangle& each : triangles)
        removed.insert(removed.end(), each.witnesses.begin(), each.witnesses.begin() + each.witness_count);
    group.error = ErrorMeter(model, material, triangles).measure(removed, group.triangles);
    for (const vec3 position : mesh.positions) group.bounds.add(position);
    return group;
}

}  // namespace

float facing_of(const Model& model, const std::array<std::uint32_t, 3>& corners) {
    const auto& [a, b, c] = corners;
    const vec3 across = Triangle{model.positions[a], model.positions[b], model.positions[c]}.area_normal();
    const vec3 normal = model.normals[a] + model.normals[b] + model.normals[c];
    return glm::dot(across, normal) / (glm::length(across) * glm::length(normal) + 1e-30F);
}

std::optional<SimplifiedGroup> simplify_group(const Model& model, const Material& material,
                                              std::span<const LodTriangle> triangles, float allowance) {
    // One vertex far off would keep every view from using the whole step.
    const float most_distance = 2 * allowance;
    for (const float fraction : {1.0F, 0.35F}) {
        auto group = try_to_simplify(model, material, triangles, allowance * fraction);
        if (group && group->error.distance <= most_distance) return group;
    }
    return std::nullopt;
}

}  // namespace diorama
