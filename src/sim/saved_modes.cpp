#include "sim/saved_modes.h"

#include <algorithm>

#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {

Json saved_by(const Mode& mode) {
    Json saved = Json::object();
    mode.save(saved);
    return saved;
}

std::string saved_by(std::span<const std::unique_ptr<Mode>> modes) {
    Json all = Json::object();
    for (const auto& mode : modes) {
        if (Json saved = saved_by(*mode); !saved.empty())
            all[std::string(mode->info().name)] = std::move(saved);
    }
    return to_line(all);
}

Result<std::function<void()>> read_saved_mode(Mode& mode, const Json& saved, const Scene& scene) {
    JsonField::Fault fault;
    try {
        auto restore = mode.read_saved(saved);
        if (restore) return restore;
        fault.cause = restore.error().message;
    } catch (const JsonField::Fault& thrown) {
        fault = thrown;
    } catch (const Json::exception& error) {
        fault.cause = error.what();
    }
    fault.place = fmt::format("modes.{}{}{}", mode.info().name, fault.place.empty() ? "" : ".", fault.place);
    return fault_in(scene, fault);
}

Result<std::vector<vec3>> parameter_values(const Scene& scene, const ParameterTable& parameters) {
    std::vector<vec3> values = parameters.values();
    if (!scene.content.setup) return values;
    const ParameterValues& given = scene.content.setup->parameters;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Parameter& parameter = parameters.all()[i];
        if (parameter.scope != Scope::simulation) continue;
        values[i] = parameter.initial;
        const auto text = given.find(std::string(parameter.key()));
        if (text == given.end()) continue;
        const auto value = parse_value(parameter.declared, text->second);
        if (!value) return fault_in(scene, {"parameters." + text->first, value.error().message});
        values[i] = *value;
    }
    return values;
}

void warn_of_unknown_names(Scene& scene, std::span<const std::string_view> mode_names,
                           const ParameterTable& parameters) {
    const auto warn = [&](const std::string& subject, const std::string& cause) {
        std::string warning = fmt::format("{}: {} is left out: {}", path_text(scene.file), subject, cause);
        // A reset opens the same scene again.
        if (std::ranges::find(scene.warnings, warning) == scene.warnings.end())
            scene.warnings.push_back(std::move(warning));
    };
    const auto check_mode = [&](const std::string& subject, const std::string& name) {
        if (std::ranges::find(mode_names, name) == mode_names.end())
            warn(fmt::format("{}'{:.200}'", subject, name),
                 "there is no such mode" + suggestion(name, mode_names));
    };
    const Json saved = Json::parse(scene.content.modes);
    for (const auto& entry : saved.items()) check_mode("what it keeps for ", entry.key());
    if (!scene.content.setup) return;
    for (const std::string& name : scene.content.setup->modes) check_mode("", name);
    for (const auto& [key, value] : scene.content.setup->parameters) {
        const auto parameter = parameters.find(key);
        if (parameter && (*parameter)->scope == Scope::simulation) continue;
        warn(fmt::format("'{:.200}'", key),
             parameter ? "it is a personal setting" : parameter.error().message);
    }
}

}  // namespace diorama
