#include "sim/tuning_export.h"

#include <set>

#include "formats/text_file.h"
#include "modes/follow/follow_mode.h"

namespace diorama {
namespace {

constexpr std::string_view tuning_mark = "// Tuning, exported by Diorama.";

// The shortest digits that give the same bits.
std::string cpp_literal(float value) {
    const std::string digits = fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

std::string cpp_literal(vec3 value) {
    return fmt::format("{{{}, {}, {}}}", cpp_literal(value.x), cpp_literal(value.y), cpp_literal(value.z));
}

// In ASCII, so that the bytes do not depend on a compiler's character set. Two `?` could begin a trigraph.
std::string cpp_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
        literal += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte) : std::string(1, letter);
    }
    literal += '"';
    return text.find('\0') == std::string_view::npos ? literal
                                                     : fmt::format("{{{}, {}}}", literal, text.size());
}

std::string cpp_literal(const Parameter& parameter, vec3 value) {
    switch (parameter.declared.type) {
        case Argument::Type::toggle:
            return value.x != 0 ? "true" : "false";
        case Argument::Type::choice:
            return fmt::format("diorama::{}", parameter.enumerators.at(static_cast<std::size_t>(value.x)));
        case Argument::Type::integer:
            return fmt::format("{}", static_cast<int>(value.x));
        case Argument::Type::vector:
            return cpp_literal(value);
        default:
            return cpp_literal(value.x);
    }
}

std::string cpp_assignment(const Parameter& parameter, vec3 value) {
    return fmt::format("it.{} = {};  // {}\n", parameter.member, cpp_literal(parameter, value),
                       parameter.key());
}

// By assignments, which unlike designated initialisers outlast a change in the order of the members.
std::string cpp_constant(const LibraryStruct& owner, const ParameterTable& table) {
    std::string code = fmt::format("inline const diorama::{0} {1} = [] {{\n    diorama::{0} it;\n",
                                   owner.type, owner.constant);
    for (const Parameter& parameter : table.all()) {
        if (parameter.owner == &owner) code += "    " + cpp_assignment(parameter, parameter.get());
    }
    return code + "    return it;\n}();\n\n";
}

std::string cpp_zone(const Zone& zone, const ParameterTable& follow_table) {
    std::string code = "    {\n        diorama::Zone zone;\n";
    const auto set = [&](std::string_view member, const std::string& literal) {
        code += fmt::format("        zone.{} = {};\n", member, literal);
    };
    set("name", cpp_literal(zone.name));
    set("center", cpp_literal(zone.center));
    set("size", cpp_literal(zone.size));
    set("preset", cpp_literal(zone.preset));
    set("yaw", cpp_literal(zone.yaw));
    set("priority", std::to_string(zone.priority));
    if (zone.blend_seconds) set("blend_seconds", cpp_literal(*zone.blend_seconds));
    if (zone.rail)
        set("rail",
            fmt::format("diorama::Rail{{{}, {}}}", cpp_literal(zone.rail->from), cpp_literal(zone.rail->to)));
    code += "        diorama::CameraSettings it = camera;\n";
    if (const auto overrides = parse_overrides(zone.preset)) {
        for (const auto& [index, value] : *overrides) {
            const Parameter& parameter = follow_table.all()[index];
            if (parameter.owner) code += "        " + cpp_assignment(parameter, value);
        }
    }
    return code + "        all.push_back({zone, it});\n    }\n";
}

std::string tuning_header(const Simulation& simulation) {
    std::string code = fmt::format(
        "{} The next export replaces this file.\n#pragma once\n\n#include <vector>\n\n", tuning_mark);
    std::set<std::string_view> headers;
    for (const LibraryStruct* owner : library::all) headers.insert(owner->header);
    for (const std::string_view header : headers) code += fmt::format("#include \"{}\"\n", header);
    code += "\nnamespace tuning {\n\n";
    for (const LibraryStruct* owner : library::all) code += cpp_constant(*owner, simulation.parameters());

    FollowModeSettings unused;
    ParameterTable follow_table;
    declare_follow_parameters(follow_table, unused);
    code +=
        "inline const std::vector<diorama::CameraZone> zones = [] {\n    std::vector<diorama::CameraZone> "
        "all;\n";
    for (const Zone& zone : simulation.mode_on_or_off<FollowMode>().state().zones)
        code += cpp_zone(zone, follow_table);
    return code + "    return all;\n}();\n\n}  // namespace tuning\n";
}

}  // namespace

Reply export_tuning(Session& session, const std::filesystem::path& file) {
    if (std::error_code error; std::filesystem::file_size(file, error) > 0 && !error) {
        const auto start = read_start_of_text_file(file, 256);
        if (!start || !start->starts_with(tuning_mark))
            return fail("{}: this would write over a file that is no exported tuning; choose another name",
                        path_text(file));
    }
    const Status written = write_file(file, tuning_header(session.simulation()));
    if (written) session.event = {SessionEvent::Kind::pictured, file};
    return reply_of(written);
}

}  // namespace diorama
