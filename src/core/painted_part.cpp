#include "core/painted_part.h"

#include <algorithm>
#include <map>

#include "techniques/geometry/detail/disjoint_sets.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

constexpr std::size_t no_coat = SIZE_MAX;

/// White, with the texture's holes: painted leaves are still leaves.
TexturePtr stencil_of(const Texture& texture) {
    Image image = *texture.image.pixels();
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) std::fill_n(&image.rgba[i], 3, 255);
    return std::make_shared<const Texture>(
        Texture{.image = std::move(image), .has_alpha = true, .nearest = texture.nearest});
}

/// Glass stays clear, and a lamp stays lit.
Material coated(Material material, const Coat& coat) {
    material.name += "_painted";
    material.color = coat.color;
    material.metallic = 0;
    material.unlit = false;
    if (coat.image) {
        return {
            .name = material.name, .color = coat.color, .opacity = material.opacity, .texture = coat.image};
    }
    const bool has_holes =
        material.texture && material.texture->has_alpha && material.alpha_mode != AlphaMode::opaque;
    if (!material.emission_map && material.emission != vec3(0)) material.emission_map = material.texture;
    material.texture = has_holes ? stencil_of(*material.texture) : nullptr;
    return material;
}

/// Where a point lies in an image that is projected along `normal`: upright on a wall, and not mirrored.
vec2 projected(vec3 point, vec3 normal) {
    const vec3 right =
        std::abs(normal.y) > 0.9F ? vec3(1, 0, 0) : glm::normalize(glm::cross(world_up, normal));
    return {glm::dot(point, right), glm::dot(point, glm::cross(normal, right))};
}

vec3 nearest_axis(vec3 direction) {
    const vec3 size = glm::abs(direction);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
    return mat3(1)[axis] * std::copysign(1.0F, direction[axis]);
}

class PartPainter {
public:
    PartPainter(const Model& source, const Part& part, vec3 scale)
        : source_(source), mesh_(source.mesh(part)), scale_(scale) {
        model_.parts.push_back({.name = part.name, .bounds = part.bounds});
        model_.bounds = part.bounds;
    }

    void add_surface(std::span<const std::size_t> triangles, const Material& material, const Coat* coat) {
        const auto first = static_cast<std::uint32_t>(model_.indices.size());
        const std::size_t first_vertex = model_.positions.size();
        const bool projects = coat != nullptr && coat->image;
        // A vertex is split where its triangles take the image from different sides.
        std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> copies;
        for (const std::size_t triangle : triangles) {
            const vec3 side = !projects ? vec3(0) : coat->face ? coat->face->normal : side_of(triangle);
            for (const std::uint32_t vertex : mesh_.indices.subspan(3 * triangle, 3)) {
                const auto [copy, is_new] =
                    copies.try_emplace({vertex, side.x, side.y, side.z}, model_.positions.size());
                if (is_new) add_vertex(vertex, coat != nullptr);
                if (is_new && projects)
                    model_.uvs.back() = projected(source_.positions[vertex] * scale_, side);
                model_.indices.push_back(copy->second);
            }
        }
        if (projects) fit_image(std::span(model_.uvs).subspan(first_vertex), *coat);
        Part& part = model_.parts.front();
        part.index_count = static_cast<std::uint32_t>(model_.indices.size());
        part.surfaces.push_back(
            {first, part.index_count - first, static_cast<std::uint32_t>(model_.materials.size())});
        model_.materials.push_back(coat != nullptr ? coated(material, *coat) : material);
        is_paint_.push_back(coat != nullptr);
    }

    PaintedPart finish() { return {std::make_shared<const Model>(std::move(model_)), std::move(is_paint_)}; }

private:
    vec3 side_of(std::size_t triangle) const {
        const vec3 normal = mesh_.triangle(triangle).area_normal();
        return nearest_axis(glm::dot(normal, source_.normals[mesh_.indices[3 * triangle]]) < 0 ? -normal
                                                                                               : normal);
    }

    void add_vertex(std::uint32_t vertex, bool painted) {
        model_.positions.push_back(source_.positions[vertex]);
        model_.normals.push_back(source_.normals[vertex]);
        model_.uvs.push_back(source_.uvs.empty() ? vec2(0) : source_.uvs[vertex]);
        if (!source_.colors.empty()) model_.colors.push_back(painted ? vec3(1) : source_.colors[vertex]);
    }

    static void fit_image(std::span<vec2> uvs, const Coat& coat) {
        Aabb covered;
        for (const vec2 uv : uvs) covered.add(vec3(uv, 0));
        const StoredImage& image = coat.image->image;
        const vec2 tile =
            coat.tile * vec2(1, static_cast<float>(image.height) / static_cast<float>(image.width));
        for (vec2& uv : uvs)
            uv = coat.tile > 0 ? uv / tile : (uv - vec2(covered.min)) / glm::max(vec2(covered.size()), 1e-6F);
    }

    const Model& source_;
    MeshView mesh_;
    vec3 scale_;
    Model model_;
    std::vector<bool> is_paint_;
};

}  // namespace

std::vector<bool> triangles_in_face(const Model& model, const Part& part, const Face& face) {
    constexpr float most_off_plane = 0.02F;
    constexpr float least_cosine = 0.9F;
    constexpr float weld_grid = 0.001F;
    const MeshView mesh = model.mesh(part);
    const Plane plane = Plane::through(face.point, face.normal);
    DisjointSets patches(mesh.triangle_count());
    std::map<std::tuple<float, float, float>, std::size_t> corners;
    std::optional<std::pair<float, std::size_t>> nearest;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle triangle = mesh.triangle(i);
        const std::array points{triangle.a, triangle.b, triangle.c};
        const vec3 normal = triangle.area_normal();
        if (std::abs(glm::dot(normal, face.normal)) <= least_cosine * glm::length(normal) ||
            std::ranges::any_of(points,
                                [&](vec3 at) { return std::abs(plane.distance(at)) > most_off_plane; }))
            continue;
        for (const vec3 point : points) {
            const vec3 cell = glm::round(point / weld_grid);
            patches.join(i, corners.try_emplace({cell.x, cell.y, cell.z}, i).first->second);
        }
        const std::pair candidate(glm::distance(closest_point(triangle, face.point), face.point), i);
        nearest = std::min(nearest.value_or(candidate), candidate);
    }
    std::vector<bool> inside(mesh.triangle_count());
    for (std::size_t i = 0; nearest && i < inside.size(); ++i)
        inside[i] = patches.root(i) == patches.root(nearest->second);
    return inside;
}

PaintedPart painted_part(const Model& model, const Part& part, const Finish& finish, vec3 scale) {
    std::vector<std::vector<bool>> faces;
    faces.reserve(finish.coats.size());
    for (const Coat& coat : finish.coats)
        faces.push_back(coat.face ? triangles_in_face(model, part, *coat.face) : std::vector<bool>());

    std::map<std::pair<std::uint32_t, std::size_t>, std::vector<std::size_t>> by_material_and_coat;
    for (const Surface& surface : part.surfaces) {
        const std::size_t first = (surface.first_index - part.first_index) / 3;
        for (std::size_t triangle = first; triangle < first + surface.index_count / 3; ++triangle) {
            std::size_t top = no_coat;
            for (std::size_t i = 0; i < finish.coats.size(); ++i) {
                const Coat& coat = finish.coats[i];
                if ((!coat.face || faces[i][triangle]) &&
                    (coat.material.empty() || coat.material == model.materials[surface.material].name))
                    top = i;
            }
            by_material_and_coat[{surface.material, top}].push_back(triangle);
        }
    }
    PartPainter painter(model, part, scale);
    for (const auto& [key, triangles] : by_material_and_coat) {
        painter.add_surface(triangles, model.materials[key.first],
                            key.second == no_coat ? nullptr : &finish.coats[key.second]);
    }
    return painter.finish();
}

}  // namespace diorama
