#include "formats/recording/model_json.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include <fmt/format.h>

#include "formats/image_file.h"
#include "formats/image_store.h"
#include "formats/model/shading.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::array<std::string_view, 3> alpha_mode_names{"blend", "mask", "opaque"};
constexpr std::array<std::string_view, 3> light_kind_names{"point", "spot", "sun"};
constexpr std::pair<const char*, TexturePtr Material::*> recorded_maps[] = {
    {"texture", &Material::texture},
    {"roughness_metal_map", &Material::roughness_metal_map},
    {"normal_map", &Material::normal_map},
    {"emission_map", &Material::emission_map}};

template <typename Vector>
Json flat_list(std::span<const Vector> vectors) {
    Json list = Json::array();
    for (const Vector& vector : vectors) {
        for (int axis = 0; axis < Vector::length(); ++axis) list.push_back(json_of(vector[axis]));
    }
    return list;
}

template <typename Vector>
std::vector<Vector> read_flat_list(const JsonField& field) {
    const Json& list = field.json();
    constexpr auto width = static_cast<std::size_t>(Vector::length());
    const auto is_fit = [](const Json& value) {
        return value.is_number() && std::abs(value.get<double>()) <= farthest_saved;
    };
    if (!list.is_array() || list.size() % width != 0 || !std::all_of(list.begin(), list.end(), is_fit))
        field.refuse(fmt::format("must be a list of numbers, {} for each vertex", width));
    std::vector<Vector> vectors(list.size() / width);
    for (std::size_t i = 0; i < list.size(); ++i)
        vectors[i / width][static_cast<int>(i % width)] = static_cast<float>(list[i].get<double>());
    return vectors;
}

std::string bytes_from_hex(const JsonField& field) {
    const std::string hex = field.text();
    std::string bytes;
    for (std::size_t i = 0; i + 1 < hex.size(); i += 2) {
        unsigned char byte = 0;
        if (std::from_chars(&hex[i], &hex[i + 2], byte, 16).ptr != &hex[i + 2])
            field.refuse("is not hexadecimal");
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

Json texture_entry(const Texture& texture) {
    const auto png = encode_png(*texture.image.pixels());
    std::string hex;
    for (const char byte : png ? *png : "")
        fmt::format_to(std::back_inserter(hex), "{:02x}", static_cast<unsigned char>(byte));
    return {{"name", path_text(texture.file.filename())},
            {"alpha", texture.has_alpha},
            {"mean", json_of(texture.mean_color)},
            {"nearest", texture.nearest},
            {"png", std::move(hex)}};
}

std::shared_ptr<const Texture> read_texture(const JsonField& field, PixelBudget& budget) {
    const std::filesystem::path name = path_from_text(field["name"].text()).filename();
    const std::string bytes = bytes_from_hex(field["png"]);
    field["png"].require(budget.take(declared_pixels(bytes)));
    auto image = decode_image(bytes, name);
    if (!image) field["png"].refuse(image.error().message);
    return std::make_shared<const Texture>(Texture{name, store_image(std::move(*image), bytes),
                                                   field["alpha"].toggle(), field["mean"].vector(),
                                                   field.find("nearest") && field["nearest"].toggle()});
}

Material read_material(const JsonField& field, std::span<const std::shared_ptr<const Texture>> textures) {
    Material material{.name = field["name"].text(),
                      .color = field["color"].vector(),
                      .opacity = field["opacity"].number(0, 1),
                      .emission = field["emission"].vector()};
    for (const auto& [key, member] : recorded_maps) {
        const auto texture = field.find(key);
        if (!texture) continue;
        material.*member = textures[static_cast<std::size_t>(
            texture->precise_number(0, static_cast<double>(textures.size()) - 1))];
        material.texture_scale = field["texture_scale"].vector();
        material.texture_offset = field["texture_offset"].vector();
    }
    if (!field.find("roughness")) {
        // Version 1 holds the numbers of an MTL file as they were written.
        material.roughness = roughness_from_phong(field["specular"].vector(), field["shininess"].number());
        if (material.texture) material.color = tint_of_texture(material.color, *material.texture);
        return material;
    }
    material.alpha_mode = static_cast<AlphaMode>(field["alpha_mode"].choice(alpha_mode_names));
    material.alpha_cutoff = field["alpha_cutoff"].number(0, 1);
    material.unlit = field["unlit"].toggle();
    material.roughness = field["roughness"].number(0, 1);
    material.metallic = field["metallic"].number(0, 1);
    material.normal_strength = field["normal_strength"].number(0);
    return material;
}

void read_vertices(const JsonField& field, Model& model) {
    model.positions = read_flat_list<vec3>(field["positions"]);
    model.normals = read_flat_list<vec3>(field["normals"]);
    model.uvs = read_flat_list<vec2>(field["uvs"]);
    model.colors = read_flat_list<vec3>(field["colors"]);
    const std::size_t count = model.positions.size();
    const auto is_all_or_none = [&](std::size_t size) { return size == 0 || size == count; };
    if (model.normals.size() != count || !is_all_or_none(model.uvs.size()) ||
        !is_all_or_none(model.colors.size()))
        field.refuse("its lists are of different lengths");
}

/// Appends its triangles to the model's.
Part read_part(const JsonField& field, Model& model) {
    const auto end = [&] { return static_cast<std::uint32_t>(model.indices.size()); };
    Part part{.name = field["name"].text(), .first_index = end()};
    for (const JsonField& surface : field["surfaces"].elements()) {
        const std::uint32_t first = end();
        const JsonField list = surface["indices"];
        if (!list.json().is_array() || list.json().empty() || list.json().size() % 3 != 0)
            list.refuse("must be a list of three vertices for each triangle");
        for (const Json& index : list.json()) {
            const double vertex = index.is_number() ? index.get<double>() : -1;
            if (vertex < 0 || vertex != std::floor(vertex)) list.refuse("must be whole numbers from 0");
            if (vertex >= static_cast<double>(model.positions.size()))
                list.refuse(fmt::format("names vertex {}, of only {}", vertex, model.positions.size()));
            part.bounds.add(model.positions[model.indices.emplace_back(index.get<std::uint32_t>())]);
        }
        const double material =
            surface["material"].precise_number(0, static_cast<double>(model.materials.size()) - 1);
        part.surfaces.push_back({first, end() - first, static_cast<std::uint32_t>(material)});
    }
    if (part.surfaces.empty()) field.refuse("has no triangles");
    part.index_count = end() - part.first_index;
    return part;
}

}  // namespace

Json model_to_json(const Model& model) {
    Json fields{{"positions", flat_list<vec3>(model.positions)},
                {"normals", flat_list<vec3>(model.normals)},
                {"uvs", flat_list<vec2>(model.uvs)},
                {"colors", flat_list<vec3>(model.colors)},
                {"textures", Json::array()}};
    std::vector<const Texture*> textures;
    for (const Material& material : model.materials) {
        Json entry{{"name", material.name},
                   {"color", json_of(material.color)},
                   {"opacity", json_of(material.opacity)},
                   {"emission", json_of(material.emission)},
                   {"alpha_mode", alpha_mode_names.at(static_cast<std::size_t>(material.alpha_mode))},
                   {"alpha_cutoff", json_of(material.alpha_cutoff)},
                   {"unlit", material.unlit},
                   {"roughness", json_of(material.roughness)},
                   {"metallic", json_of(material.metallic)},
                   {"normal_strength", json_of(material.normal_strength)}};
        for (const auto& [key, member] : recorded_maps) {
            const Texture* texture = (material.*member).get();
            if (texture == nullptr) continue;
            const auto index =
                static_cast<std::size_t>(std::ranges::find(textures, texture) - textures.begin());
            if (index == textures.size())
                fields["textures"].push_back(texture_entry(*textures.emplace_back(texture)));
            entry[key] = index;
            entry["texture_scale"] = json_of(vec3(material.texture_scale, 1));
            entry["texture_offset"] = json_of(vec3(material.texture_offset, 0));
        }
        fields["materials"].push_back(std::move(entry));
    }
    for (const Light& light : model.lights) {
        fields["lights"].push_back({{"kind", light_kind_names.at(static_cast<std::size_t>(light.kind))},
                                    {"at", json_of(light.position)},
                                    {"direction", json_of(light.direction)},
                                    {"color", json_of(light.color)},
                                    {"intensity", json_of(light.intensity)},
                                    {"cone", json_of(light.cone)}});
    }
    if (model.stated_unit) fields["unit"] = *model.stated_unit;
    for (const Part& part : model.parts) {
        Json& entry = fields["parts"].emplace_back(Json{{"name", part.name}});
        for (const Surface& surface : part.surfaces) {
            const auto first = model.indices.begin() + surface.first_index;
            entry["surfaces"].push_back({{"material", surface.material},
                                         {"indices", std::vector(first, first + surface.index_count)}});
        }
    }
    return fields;
}

ModelPtr model_from_json(const JsonField& field) {
    Model model;
    read_vertices(field, model);
    std::vector<std::shared_ptr<const Texture>> textures;
    PixelBudget budget;
    for (const JsonField& texture : field["textures"].elements())
        textures.push_back(read_texture(texture, budget));
    for (const JsonField& material : field["materials"].elements())
        model.materials.push_back(read_material(material, textures));
    for (const JsonField& entry : field["parts"].elements()) {
        Part part = read_part(entry, model);
        model.bounds.add(part.bounds);
        model.parts.push_back(std::move(part));
    }
    for (const JsonField& light : field.list("lights")) {
        model.lights.push_back({static_cast<Light::Kind>(light["kind"].choice(light_kind_names)),
                                light["at"].vector(-farthest_saved, farthest_saved),
                                light["direction"].vector(), light["color"].vector(),
                                light["intensity"].number(0, farthest_saved), light["cone"].number(0, 2)});
    }
    if (const auto unit = field.find("unit")) model.stated_unit = unit->precise_number(1e-9, 1e9);
    if (model.parts.empty()) field.refuse("has no parts");
    return std::make_shared<const Model>(std::move(model));
}

}  // namespace diorama
