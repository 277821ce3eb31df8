#include "app/output.h"
#include "app/runs.h"
#include "core/json.h"
#include "formats/model_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

std::string texture_path(const Material& material) {
    if (!material.texture) return "";
    return material.texture->file.empty() ? "embedded" : path_text(material.texture->file);
}

Json description(const LoadedModel& obj) {
    Json materials = Json::array();
    for (const Material& material : obj.model.materials) {
        materials.push_back({{"name", material.name},
                             {"color", json_of(material.color)},
                             {"opacity", json_of(material.opacity)},
                             {"roughness", json_of(material.roughness)},
                             {"metallic", json_of(material.metallic)},
                             {"texture", text_or_null(texture_path(material))}});
    }
    const auto& other = obj.guess.other;
    return {{"triangles", obj.model.mesh().triangle_count()},
            {"area", obj.area},
            {"size", json_of(obj.model.bounds.size())},
            {"unit", obj.guess.unit},
            {"up", name_of(obj.guess.up)},
            {"guess", text_or_null(obj.guess.reason)},
            {"other_reading", other ? Json{{"unit", other->unit}, {"up", name_of(other->up)}} : Json()},
            {"parts", obj.model.parts.size()},
            {"lights", obj.model.lights.size()},
            {"materials", std::move(materials)},
            {"warnings", obj.warnings}};
}

void print_for_people(const LoadedModel& obj) {
    const auto row = [](std::string_view label, const auto& value) {
        print_line(fmt::format("{:<11}{}", label, value));
    };
    const vec3 size = obj.model.bounds.size();
    row("triangles", obj.model.mesh().triangle_count());
    row("area", fmt::format("{:.2f} m2", obj.area));
    row("size", fmt::format("{:.2f} x {:.2f} m, {:.2f} m high", size.x, size.z, size.y));
    row("unit", fmt::format("{:g} m", obj.guess.unit));
    row("up", name_of(obj.guess.up));
    if (!obj.guess.reason.empty()) row("guess", obj.guess.reason);
    if (const auto other = obj.guess.other)
        row("or else", fmt::format("--unit {:g} --up {}", other->unit, name_of(other->up)));
    row("parts", obj.model.parts.size());
    if (!obj.model.lights.empty()) row("lights", obj.model.lights.size());
    row("materials", obj.model.materials.size());
    for (const Material& material : obj.model.materials) {
        std::string line = fmt::format("  {}: colour {:.3g},{:.3g},{:.3g}", material.name, material.color.r,
                                       material.color.g, material.color.b);
        if (material.opacity < 1) line += fmt::format(", opacity {:.3g}", material.opacity);
        if (material.texture) line += ", texture " + texture_path(material);
        print_line(line);
    }
}

}  // namespace

ExitStatus inspect(const InspectOptions& options) {
    const auto obj = load_model(options.file, options.units);
    if (!obj) return report_failure(obj.error());
    print_warnings(obj->warnings);
    if (options.json) {
        print_line(to_line(description(*obj)));
    } else {
        print_for_people(*obj);
    }
    return ExitStatus::done;
}

}  // namespace diorama
