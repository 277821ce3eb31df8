// docs/reference.md is made from the tables of keys, commands and parameters, so it cannot go stale.
#include <cstdlib>
#include <fstream>

#include <fmt/ranges.h>

#include "app/window/application.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

std::string table_cell(std::string_view text) {
    std::string cell;
    for (const char letter : text) cell += letter == '|' ? "\\|" : std::string(1, letter);
    return cell;
}

std::string range_of(const Parameter& parameter) {
    const Argument& declared = parameter.declared;
    if (declared.type == Argument::Type::choice)
        return fmt::format("`{}`", fmt::join(declared.choices, "`, `"));
    if (declared.type == Argument::Type::toggle) return "`on`, `off`";
    return fmt::format("{:g} to {:g}{}{}", declared.min, declared.max, parameter.unit.empty() ? "" : " ",
                       parameter.unit);
}

std::string key_table(std::span<const KeyBinding> keys) {
    if (keys.empty()) return "";
    std::string table = "\n| Key | Does | Runs |\n| --- | --- | --- |\n";
    for (const KeyBinding& key : keys) {
        table += fmt::format("| <kbd>{}</kbd> | {} | `{}`{} |\n", key.key, table_cell(key.help), key.command,
                             key.release.empty() ? "" : fmt::format(", and on release `{}`", key.release));
    }
    return table;
}

std::string command_table(std::span<const Command> commands) {
    std::string table = "\n| Command | Does |\n| --- | --- |\n";
    for (const Command& command : commands)
        table += fmt::format("| `{}` | {} |\n", table_cell(usage(command)), table_cell(command.help));
    return table;
}

std::string parameter_table(std::span<const Parameter> parameters) {
    std::string table = "\n| Parameter | Default | Range | Meaning |\n| --- | --- | --- | --- |\n";
    std::string last_range;
    for (const Parameter& parameter : parameters) {
        const std::string range = range_of(parameter);
        const bool long_and_repeated = range.size() > 80 && range == last_range;
        table += fmt::format("| `{}` | {} | {} | {} |\n", parameter.key(),
                             table_cell(parameter.text_of(parameter.initial)),
                             long_and_repeated ? "The same" : table_cell(range), table_cell(parameter.help));
        last_range = range;
    }
    return table;
}

std::string reference_page(const Simulation& simulation, const WindowState& window) {
    std::string page =
        "# Keys, commands and parameters\n\n"
        "Made from the program's own tables by `DIORAMA_WRITE_REFERENCE=1 scripts/test -R Reference`.\n"
        "[The console](console.md) describes the language and the answers, and [Controls](controls.md) the "
        "window.\n\n"
        "A key runs a command. Where it is listed more than once, the first row that applies at that moment "
        "has it.\n"
        "`{ray}` stands for the ray under the pointer or crosshair, and `{view}` for the direction of the "
        "camera.\n"
        "\n## Moving\n\n| Input | Does |\n| --- | --- |\n";
    for (const KeyBinding& gesture : window.gestures)
        page += fmt::format("| <kbd>{}</kbd> | {} |\n", gesture.key, table_cell(gesture.help));
    page +=
        "\n## Window\n\nA headless run has none of these commands. Without `on` or `off`, a switch flips.\n";
    page += key_table(window.keys) + command_table(window.commands);
    for (const Section& section : simulation.sections()) {
        page += fmt::format("\n## {}\n{}{}{}", section.title, key_table(section.keys),
                            command_table(section.commands), parameter_table(section.parameters));
    }
    return page;
}

TEST(Reference, ThePageIsCurrent) {
    const std::filesystem::path file = source_folder() / "docs/reference.md";
    Sandbox sandbox;
    const std::string page = reference_page(sandbox.simulation, Application(sandbox.session, {}).state);
    if (std::getenv("DIORAMA_WRITE_REFERENCE")) std::ofstream(file, std::ios::binary) << page;
    EXPECT_EQ(read_bytes(file), page) << "Run: DIORAMA_WRITE_REFERENCE=1 scripts/test -R Reference";
}

}  // namespace
}  // namespace diorama::test
