#include "formats/model_file.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/tasks.h"
#include "formats/assimp/assimp_reader.h"
#include "formats/character_model.h"
#include "formats/gltf/gltf_reader.h"
#include "formats/model_formats.h"
#include "formats/obj/obj_reader.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr double max_origin_distance_m = 1000;
constexpr double max_size_m = 1e6;
constexpr double min_size_m = 1e-5;

Result<RoomGuess> settle_units(RawModel& raw, const RoomUnits& given, const std::string& file) {
    if (given.unit && given.up) return RoomGuess{*given.unit, *given.up};
    if (!given.unit && !given.up && raw.known_units) return *raw.known_units;
    // The guess multiplies lengths together, in floats.
    const double size = max_component(raw.high - raw.low);
    if (size > 1e9 || size < 1e-7) {
        return fail("{}: the model is {:.3g} units across, too {} to detect its unit and up axis; give both",
                    file, size, size > 1 ? "large" : "small");
    }
    const dvec3 center = (raw.low + raw.high) / 2.0;
    for (std::size_t i = 0; i < raw.positions.size(); ++i) raw.model.positions[i] = raw.positions[i] - center;
    RoomGuess guess = guess_room(raw.model.mesh(), given, raw.hint, parallel_for, raw.stated);
    if (const auto other = guess.other) {
        raw.warnings.push_back(fmt::format(
            "{}: read as {:.3g} m across with {} up, but may be {:.3g} m across with {} up; for that, give "
            "--unit {:g} --up {}",
            file, size * guess.unit, name_of(guess.up), size * other->unit, name_of(other->up), other->unit,
            name_of(other->up)));
    }
    return guess;
}

double area_of(const RawModel& raw) {
    const std::vector<std::uint32_t>& indices = raw.model.indices;
    double twice = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const dvec3 a = raw.positions[indices[i]];
        twice +=
            glm::length(glm::cross(raw.positions[indices[i + 1]] - a, raw.positions[indices[i + 2]] - a));
    }
    return twice / 2;
}

Status check_size(double size_m, double reach_m, double unit, const std::string& file,
                  std::vector<std::string>& warnings) {
    const std::string is = fmt::format("the model is {:.4g} m across at {:g} m a unit", size_m, unit);
    if (!(size_m <= max_size_m)) {
        return fail("{}: {}, over the limit of 1,000 km; check the unit, and look for stray faces", file, is);
    }
    if (size_m < min_size_m) return fail("{}: {}, under the limit of 0.01 mm; check the unit", file, is);
    const double step_m = reach_m * std::numeric_limits<float>::epsilon();
    if (step_m * 100 > size_m) {
        return fail("{}: {}, too small to keep its shape {:.4g} m from the origin", file, is, reach_m);
    }
    if (step_m > 0.001) {
        warnings.push_back(
            fmt::format("{}: {}, so positions are rounded by up to {:.0f} mm", file, is, step_m * 1000));
    }
    return {};
}

/// A file of any other ending may still be an OBJ file, and that reader names what else it is.
Result<RawModel> read_by_format(const std::filesystem::path& file, Progress& progress) {
    const ModelFormat format = model_format_of(file).value_or(ModelFormat::obj);
    if (format == ModelFormat::obj) return obj::read_obj(file, progress);
    const DraftReader reader = format == ModelFormat::gltf      ? gltf::read_gltf
                               : format == ModelFormat::fbx     ? assimp::read_fbx
                               : format == ModelFormat::collada ? assimp::read_collada
                               : format == ModelFormat::ply     ? assimp::read_ply
                                                                : assimp::read_stl;
    auto draft = read_isolated(reader, file, progress);
    if (!draft) return draft.error();
    return flatten_draft(std::move(*draft), file, progress);
}

/// Exporters write black for a shader that they cannot express.
void show_black_as_clay(RawModel& raw) {
    const auto is_black = [](const Material& material) {
        const vec3 seen = material.color * (material.texture ? material.texture->mean_color : vec3(1));
        return max_component(seen + material.emission) < 0.004F;
    };
    if (!std::ranges::all_of(raw.model.materials, is_black)) return;
    for (Material& material : raw.model.materials)
        material = {.name = material.name, .opacity = material.opacity};
    raw.warnings.push_back(path_text(raw.sources.front()) +
                           ": every material is black, so the model is shown as clay");
}

}  // namespace

void fit_bounds(Model& model) {
    model.bounds = {};
    for (Part& part : model.parts) {
        part.bounds = {};
        for (const std::uint32_t index : model.mesh(part).indices) part.bounds.add(model.positions[index]);
        model.bounds.add(part.bounds);
    }
}

Result<LoadedModel> apply_units(RawModel raw, const RoomUnits& given) {
    const std::string file = path_text(raw.sources.front());
    if (given.unit && !(std::isfinite(*given.unit) && *given.unit > 0))
        return fail("{}: the unit must be a positive number of metres, not {}", file, *given.unit);
    const double area = area_of(raw);
    if (area == 0) return fail("{}: no face has any area", file);
    Model& model = raw.model;
    model.positions.resize(raw.positions.size());
    auto guess = settle_units(raw, given, file);
    if (!guess) return guess.error();
    const double unit = guess->unit;

    const dvec3 center = (raw.low + raw.high) / 2.0;
    const dvec3 origin = glm::length(center) * unit > max_origin_distance_m ? center : dvec3(0);
    const double reach = max_component(glm::max(raw.high - origin, origin - raw.low));
    if (const auto fits =
            check_size(max_component(raw.high - raw.low) * unit, reach * unit, unit, file, raw.warnings);
        !fits) {
        return fits.error();
    }

    for (std::size_t i = 0; i < raw.positions.size(); ++i) {
        model.positions[i] = with_y_up((raw.positions[i] - origin) * unit, guess->up);
        model.normals[i] = with_y_up(model.normals[i], guess->up);
    }
    for (Light& light : model.lights) {
        light.position = with_y_up((dvec3(light.position) - origin) * unit, guess->up);
        light.direction = with_y_up(light.direction, guess->up);
    }
    fit_bounds(model);
    return LoadedModel{std::move(model),        std::move(*guess),      area * unit * unit,
                       std::move(raw.warnings), std::move(raw.sources), raw.rig && is_character(*raw.rig)};
}

Result<RawModel> read_model(const std::filesystem::path& file, Progress* progress) {
    try {
        Progress unwatched;
        if (const Status readable = check_model_format(file); !readable) return readable.error();
        auto raw = read_by_format(file, progress != nullptr ? *progress : unwatched);
        if (raw) show_black_as_clay(*raw);
        return raw;
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

Result<LoadedModel> load_model(const std::filesystem::path& file, const RoomUnits& given,
                               Progress* progress) {
    auto raw = read_model(file, progress);
    if (!raw) return raw.error();
    Progress unwatched;
    if (progress == nullptr) progress = &unwatched;
    progress->stage = "Measuring";
    progress->fraction = 0;
    try {
        auto loaded = apply_units(std::move(*raw), given);
        if (progress->cancelled) return fail("{}: loading was cancelled", path_text(file));
        progress->fraction = 1;
        return loaded;
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

}  // namespace diorama
