#include "core/submodel.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace diorama {

Model submodel(const Model& model, std::span<const std::uint32_t> triangles, const Pose& frame, float scale) {
    Model taken;
    std::unordered_map<std::uint32_t, std::uint32_t> vertices;
    std::map<std::uint32_t, std::uint32_t> materials;
    const auto add_corner = [&](std::uint32_t vertex) {
        const auto [place, is_new] =
            vertices.try_emplace(vertex, static_cast<std::uint32_t>(vertices.size()));
        if (is_new) {
            taken.positions.push_back(frame.local_point(model.positions[vertex]) / scale);
            taken.normals.push_back(frame.local_direction(model.normals[vertex]));
            if (!model.uvs.empty()) taken.uvs.push_back(model.uvs[vertex]);
            if (!model.colors.empty()) taken.colors.push_back(model.colors[vertex]);
        }
        taken.indices.push_back(place->second);
        return taken.positions[place->second];
    };
    const auto indices_so_far = [&] { return static_cast<std::uint32_t>(taken.indices.size()); };
    for (auto next = triangles.begin(); next != triangles.end();) {
        const Part& source = model.parts[part_with(model, *next)];
        Part part{source.name, indices_so_far()};
        for (const Surface& surface : source.surfaces) {
            const std::uint32_t first = indices_so_far();
            for (; next != triangles.end() && 3 * *next < surface.first_index + surface.index_count; ++next) {
                for (std::uint32_t corner = 0; corner < 3; ++corner)
                    part.bounds.add(add_corner(model.indices[3 * *next + corner]));
            }
            if (first == indices_so_far()) continue;
            const auto [material, is_new] =
                materials.try_emplace(surface.material, static_cast<std::uint32_t>(materials.size()));
            if (is_new) taken.materials.push_back(model.materials[surface.material]);
            part.surfaces.push_back({first, indices_so_far() - first, material->second});
        }
        part.index_count = indices_so_far() - part.first_index;
        taken.bounds.add(part.bounds);
        taken.parts.push_back(std::move(part));
    }
    return taken;
}

std::uint32_t part_with(const Model& model, std::uint32_t triangle) {
    const auto after = std::ranges::upper_bound(model.parts, 3 * triangle, {}, &Part::first_index);
    return static_cast<std::uint32_t>(after - model.parts.begin() - 1);
}

std::uint32_t part_around(const Model& model, vec3 point) {
    const auto nearest = std::ranges::min_element(model.parts, {}, [&](const Part& part) {
        const vec3 gap = glm::max(glm::max(part.bounds.min - point, point - part.bounds.max), 0.0F);
        // Of the parts around it, such as a lamp and its room, the smallest.
        return std::pair(glm::length(gap), glm::length(part.bounds.size()));
    });
    return static_cast<std::uint32_t>(nearest - model.parts.begin());
}

}  // namespace diorama
