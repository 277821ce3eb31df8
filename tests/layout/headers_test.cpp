// What the headers of src/ define, and what those that are installed owe to their readers.
#include <algorithm>
#include <map>
#include <regex>
#include <sstream>

#include "support/files.h"

namespace diorama::test {
namespace {

using LinesByFile = std::map<std::filesystem::path, std::vector<std::string>>;

LinesByFile lines_below(const char* folder, const char* extension) {
    LinesByFile files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
        if (entry.path().extension() != extension) continue;
        std::vector<std::string>& lines = files[entry.path()];
        std::istringstream text(read_bytes(entry.path()));
        for (std::string line; std::getline(text, line);) lines.push_back(line);
    }
    return files;
}

// All layers share one namespace, and no compiler sees two types of one name unless a file includes both.
TEST(Layout, NoTwoHeadersDefineATypeOfOneName) {
    const std::regex definition(R"(^(?:struct|class|enum class) (\w+) [:{])");
    std::map<std::string, std::filesystem::path> homes;
    for (const auto& [file, lines] : lines_below("src", ".h")) {
        for (const std::string& line : lines) {
            std::smatch match;
            if (!std::regex_search(line, match, definition)) continue;
            EXPECT_EQ(homes.try_emplace(match[1], file).first->second, file) << match[1];
        }
    }
    EXPECT_GT(homes.size(), 100U);
}

TEST(Layout, EachTechniqueOpensWithWhatItDoesAndSomeLinesOfUse) {
    const auto is_comment = [](const std::string& line) { return line.starts_with("//"); };
    const auto is_use = [](const std::string& line) { return line.starts_with("//     "); };
    const LinesByFile headers = lines_below("src/techniques", ".h");
    ASSERT_GT(headers.size(), 50U);
    for (const auto& [file, lines] : headers) {
        const auto code = std::ranges::find_if_not(lines, is_comment);
        const auto use = std::find_if(lines.begin(), code, is_use);
        EXPECT_TRUE(use != lines.begin()) << file << " does not say what it does";
        EXPECT_TRUE(use != code) << file << " has no indented lines of use";
    }
}

TEST(Layout, TheGameIsSmall) {
    std::size_t count = 0;
    for (const char* extension : {".h", ".cpp"}) {
        for (const auto& [file, lines] : lines_below("examples/game", extension)) count += lines.size();
    }
    EXPECT_GT(count, 100U);
    EXPECT_LT(count, 400U);
}

// Sources too, since a game that copies them may put <windows.h> before every file.
TEST(Layout, NoTechniqueUsesANameThatIsAMacroOnWindows) {
    const std::regex text(R"(//.*|"[^"]*")");
    const std::regex macro(
        R"(\b(near|far|small|hyper|interface|pascal|ERROR|OPAQUE|TRANSPARENT|ABSOLUTE)\b)");
    for (const char* extension : {".h", ".cpp"}) {
        for (const auto& [file, lines] : lines_below("src/techniques", extension)) {
            for (const std::string& line : lines)
                EXPECT_FALSE(std::regex_search(std::regex_replace(line, text, ""), macro)) << file << line;
        }
    }
}

}  // namespace
}  // namespace diorama::test
