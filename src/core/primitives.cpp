#include "core/primitives.h"

#include <cmath>

namespace diorama {
namespace {

ModelPtr as_one_part(Model model, const std::string& name) {
    const auto count = static_cast<std::uint32_t>(model.indices.size());
    model.bounds = Aabb::around(vec3(0), vec3(0.5F));
    model.materials.push_back({.name = name, .color = vec3(1)});
    model.parts.push_back({name, 0, count, {{0, count, 0}}, model.bounds});
    return std::make_shared<const Model>(std::move(model));
}

Model make_box() {
    Model model;
    for (const Triangle& triangle : triangles_of({{}, vec3(0.5F)})) {
        for (const vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            model.indices.push_back(static_cast<std::uint32_t>(model.positions.size()));
            model.positions.push_back(corner);
            model.normals.push_back(glm::normalize(triangle.area_normal()));
        }
    }
    return model;
}

Model make_sphere() {
    constexpr std::uint32_t rings = 16;
    constexpr std::uint32_t sectors = 32;
    Model model;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const float polar = glm::pi<float>() * static_cast<float>(ring) / rings;
        for (std::uint32_t sector = 0; sector < sectors; ++sector) {
            const float around = glm::two_pi<float>() * static_cast<float>(sector) / sectors;
            const vec3 normal(std::sin(polar) * std::cos(around), std::cos(polar),
                              std::sin(polar) * std::sin(around));
            model.positions.push_back(normal * 0.5F);
            model.normals.push_back(normal);
            if (ring == rings) continue;
            const std::uint32_t here = ring * sectors + sector;
            const std::uint32_t next = ring * sectors + (sector + 1) % sectors;
            if (ring > 0) model.indices.insert(model.indices.end(), {here, next, here + sectors});
            if (ring < rings - 1)
                model.indices.insert(model.indices.end(), {next, next + sectors, here + sectors});
        }
    }
    return model;
}

}  // namespace

const ModelPtr& unit_box() {
    static const ModelPtr model = as_one_part(make_box(), "box");
    return model;
}

const ModelPtr& unlit_box() {
    static const ModelPtr model = [] {
        Model box = *unit_box();
        box.materials.front().unlit = true;
        return std::make_shared<const Model>(std::move(box));
    }();
    return model;
}

const ModelPtr& unit_sphere() {
    static const ModelPtr model = as_one_part(make_sphere(), "sphere");
    return model;
}

}  // namespace diorama
