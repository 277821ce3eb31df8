// docs/reference.md is made from the tables of commands and parameters, so it cannot go stale.
#include <cstdlib>
#include <fstream>

#include <fmt/ranges.h>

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

std::string reference_page(const Simulation& simulation) {
    std::string page =
        "# Commands and parameters\n\n"
        "Made from the program's own tables by `DIORAMA_WRITE_REFERENCE=1 scripts/test -R Reference`.\n"
        "[The console](console.md) describes the language and the answers.\n";
    for (const Section& section : simulation.sections()) {
        page += fmt::format("\n## {}\n\n| Command | Does |\n| --- | --- |\n", section.title);
        for (const Command& command : section.commands)
            page += fmt::format("| `{}` | {} |\n", table_cell(usage(command)), table_cell(command.help));
        page += "\n| Parameter | Default | Range | Meaning |\n| --- | --- | --- | --- |\n";
        for (const Parameter& parameter : section.parameters) {
            page += fmt::format("| `{}` | {} | {} | {} |\n", parameter.key(),
                                table_cell(parameter.text_of(parameter.initial)),
                                table_cell(range_of(parameter)), table_cell(parameter.help));
        }
    }
    return page;
}

TEST(Reference, ThePageIsCurrent) {
    const std::filesystem::path file = source_folder() / "docs/reference.md";
    const std::string page = reference_page(Sandbox().simulation);
    if (std::getenv("DIORAMA_WRITE_REFERENCE")) std::ofstream(file, std::ios::binary) << page;
    EXPECT_EQ(read_bytes(file), page) << "Run: DIORAMA_WRITE_REFERENCE=1 scripts/test -R Reference";
}

}  // namespace
}  // namespace diorama::test
