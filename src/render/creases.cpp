#include "render/creases.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

// Shorter edges are the grain of a scan or of an ornament, and would only darken it.
constexpr float shortest_crease = 0.2F;
constexpr float flattest_crease_cosine = 0.87F;
constexpr float weld_step = 0.001F;
constexpr std::size_t max_creased_triangles = 300'000;

using WeldedPoint = std::array<std::int64_t, 3>;

/// An edge, as one of its triangles has it.
struct Wing {
    std::array<WeldedPoint, 2> ends;
    std::array<std::uint32_t, 2> indices;
    std::size_t part = 0;
    vec3 inward;  ///< From the edge into the triangle.
};

bool is_plain(const Model& model) {
    const Material* first = nullptr;
    for (const Material& material : model.materials) {
        if (material.opacity < 1 || material.emission != vec3(0)) continue;
        if (!first) first = &material;
        if (material.texture || glm::distance(material.color, first->color) > 0.2F) return false;
    }
    return first != nullptr && model.colors.empty();
}

void add_wings(const Model& model, std::size_t part, std::vector<Wing>& wings) {
    const auto welded = [](vec3 point) {
        point /= weld_step;
        return WeldedPoint{std::llround(point.x), std::llround(point.y), std::llround(point.z)};
    };
    const auto indices = model.mesh(model.parts[part]).indices;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto corner = [&](std::size_t ahead) { return indices[i - i % 3 + (i + ahead) % 3]; };
        const vec3 from = model.positions[corner(0)];
        const vec3 to = model.positions[corner(1)];
        const vec3 along = to - from;
        const vec3 inward = glm::cross(glm::cross(along, model.positions[corner(2)] - from), along);
        if (glm::length(along) < shortest_crease || !(glm::length(inward) > 1e-7F)) continue;
        Wing wing{{welded(from), welded(to)}, {corner(0), corner(1)}, part, glm::normalize(inward)};
        if (wing.ends[1] < wing.ends[0]) std::swap(wing.ends[0], wing.ends[1]);
        wings.push_back(wing);
    }
}

// Where two of them lie flat against each other, the surface simply goes on.
bool is_crease(std::span<const Wing> wings) {
    wings = wings.first(std::min<std::size_t>(wings.size(), 16));
    return std::none_of(wings.begin(), wings.end(), [&](const Wing& a) {
        return std::any_of(wings.begin(), wings.end(), [&](const Wing& b) {
            return glm::dot(a.inward, b.inward) < -flattest_crease_cosine;
        });
    });
}

}  // namespace

bool is_building(const Model& model) {
    return glm::all(glm::greaterThan(model.bounds.size(), vec3(1.8F)));
}

std::vector<std::vector<std::uint32_t>> find_creases(const Model& model) {
    std::vector<std::vector<std::uint32_t>> creases(model.parts.size());
    if (!is_building(model) || !is_plain(model) || model.mesh().triangle_count() > max_creased_triangles)
        return creases;
    std::vector<Wing> wings;
    for (std::size_t part = 0; part < model.parts.size(); ++part) add_wings(model, part, wings);
    std::stable_sort(wings.begin(), wings.end(),
                     [](const Wing& a, const Wing& b) { return a.ends < b.ends; });
    for (auto first = wings.begin(); first != wings.end();) {
        const auto last =
            std::find_if(first, wings.end(), [&](const Wing& wing) { return wing.ends != first->ends; });
        if (is_crease({first, last})) {
            creases[first->part].insert(creases[first->part].end(), first->indices.begin(),
                                        first->indices.end());
        }
        first = last;
    }
    return creases;
}

}  // namespace diorama
