#include "app/start_commands.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/json.h"

namespace diorama {
namespace {

Result<std::vector<std::string>> modes_meant(std::span<const std::string> asked,
                                             const Simulation& simulation) {
    std::vector<std::string_view> names = simulation.mode_names();
    std::vector<std::string> meant;
    for (const std::string_view name : names) {
        const auto includes = [&](std::string_view word) { return word == name || word == "all"; };
        if (std::any_of(asked.begin(), asked.end(), includes)) meant.emplace_back(name);
    }
    names.insert(names.end(), {"all", "none"});
    for (const std::string& word : asked) {
        if (std::find(names.begin(), names.end(), word) == names.end()) {
            return fail("--mode: '{}' is not one of {}{}", word, fmt::join(names, ", "),
                        suggestion(word, names));
        }
    }
    return meant;
}

Result<std::pair<std::string, std::string>> checked_setting(std::string_view setting,
                                                            const ParameterTable& parameters) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) return fail("--set: '{}' is not KEY=VALUE", setting);
    const std::string_view key = setting.substr(0, equals);
    const std::string_view value = setting.substr(equals + 1);
    const auto parameter = parameters.find(key);
    if (!parameter) return fail("--set: {}", parameter.error().message);
    const Argument& declared = (*parameter)->declared;
    if (const auto numbers = parse_value(declared, value); !numbers) {
        return fail("--set {}: {}{}", key, numbers.error().message, suggestion(value, declared.choices));
    }
    return std::pair(std::string(key), std::string(value));
}

}  // namespace

Result<std::vector<std::string>> start_commands(const RunOptions& options, Session& session) {
    const auto modes = modes_meant(options.modes, session.simulation());
    if (!modes) return modes.error();
    if (!options.modes.empty()) session.given.modes = *modes;
    // Parameters go first, so that a mode starts as they say.
    std::vector<std::string> commands;
    for (const std::string& word : options.settings) {
        const auto setting = checked_setting(word, session.simulation().parameters());
        if (!setting) return setting.error();
        session.given.parameters[setting->first] = setting->second;
        commands.push_back(fmt::format("set {} {}", setting->first, as_word(setting->second)));
    }
    for (const std::string& mode : *modes) commands.push_back(fmt::format("mode {} on", mode));
    return commands;
}

Status execute_all(const Execute& execute, std::span<const std::string> commands) {
    for (const std::string& command : commands) {
        const Reply reply = execute(command);
        if (!reply) return fail("diorama: {}: {}", command, reply.error().message);
    }
    return {};
}

}  // namespace diorama
