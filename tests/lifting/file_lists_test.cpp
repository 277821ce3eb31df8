// The manual's lists of files to copy: each builds alone, and holds nothing that is not needed.
#ifdef __linux__

#include <cstdlib>
#include <map>
#include <set>
#include <sstream>

#include "support/files.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// The list is the first table of `page` whose head is "| For `name`, in `src/` |". Each row has a folder,
/// and then its files.
struct FileList {
    std::string page;
    std::string name;  ///< A file of examples/, unless there is a `program`.
    std::string program;
    std::string flags;  ///< For the compiler and the linker.
};

/// A program that needs these functions of these headers.
std::string program_with(const std::vector<std::string>& headers, const std::vector<std::string>& functions) {
    std::string text;
    for (const std::string& header : headers) text += "#include \"techniques/" + header + "\"\n";
    text += "int main() {\n";
    for (const std::string& name : functions)
        text.append("volatile auto ").append(name).append(" = &diorama::").append(name).append(";\n");
    return text + "}\n";
}

std::vector<FileList> file_lists() {
    return {{"visibility.md", "visibility.cpp"},
            {"lifting-character-and-camera.md", "character.cpp"},
            {"lifting-character-and-camera.md", "camera.cpp"},
            {"lifting-character-and-camera.md", "third_person.cpp"},
            {"lifting.md", "bullet.cpp", "", DIORAMA_BULLET_FLAGS},
            {"placement.md", "placement.cpp"},
            {"portals.md", "portals.cpp"},
            {"drawing-in-your-game.md", "drawing.cpp"},
            {"room-survey.md", "survey.h", program_with({"room/survey.h"}, {"guess_room", "survey_room"})},
            {"room-furniture.md", "pieces.h",
             program_with({"furniture/pieces.h", "furniture/door_leaves.h"},
                          {"find_furniture", "find_door_leaves", "stance_of", "survey_room"}) +
                 "diorama::RoomShells* shells() { return new diorama::RoomShells({}, {}, {}); }\n"},
            {"plan.md", "plan.h", program_with({"plan/drawing.h"}, {"make_plan", "draw_plan"})}};
}

std::vector<std::string> listed_files(const FileList& list) {
    const std::string page = read_bytes(source_folder() / "docs" / list.page);
    const std::size_t head = page.find("| For `" + list.name + "`, in `src/` |");
    if (head == std::string::npos) return {};
    std::istringstream rows(page.substr(page.find('\n', head) + 1));
    std::vector<std::string> files;
    for (std::string row; std::getline(rows, row) && row.starts_with('|');) {
        std::istringstream pieces(row);
        std::string folder;
        for (std::string plain, code; std::getline(pieces, plain, '`') && std::getline(pieces, code, '`');) {
            if (folder.empty()) {
                folder = code;
            } else {
                files.push_back(folder + code);
            }
        }
    }
    return files;
}

constexpr std::string_view file_marker = "begins_file_";

/// What a linker would take, had the sources been compiled apart. In the assembly of their unity build, a
/// marker function stands before each. The last is the program.
std::set<int> sources_reached(const std::string& assembly) {
    std::map<std::string, std::vector<std::string>> needs;
    std::istringstream lines(assembly);
    std::string source;
    std::vector<std::string>* current = &needs[source];
    for (std::string line; std::getline(lines, line);) {
        std::vector<std::string> symbols;
        for (std::size_t at = line.find("_Z"); at != std::string::npos; at = line.find("_Z", at)) {
            const std::size_t end = line.find_first_of("@(+,: \t", at);
            symbols.push_back(line.substr(at, end - at));
            at = end;
        }
        if (line.starts_with(file_marker)) {
            source = line.substr(0, line.find(':'));
        } else if (line.starts_with("main:") || line.starts_with("_Z")) {
            current = &needs[symbols.empty() ? source : symbols[0]];
        } else if (line.starts_with("\t.globl") && !symbols.empty()) {
            needs[source].push_back(symbols[0]);
            needs[symbols[0]].push_back(source);
        } else if (symbols.size() == 2 && line.find(".set") != std::string::npos) {
            needs[symbols[0]].push_back(symbols[1]);
        } else if (!line.starts_with("\t.") || line.starts_with("\t.quad")) {
            current->insert(current->end(), symbols.begin(), symbols.end());
        }
    }
    std::set<std::string> seen{source};
    std::set<int> reached;
    for (std::vector<std::string> open{source}; !open.empty();) {
        const std::string symbol = std::move(open.back());
        open.pop_back();
        if (symbol.starts_with(file_marker)) reached.insert(std::stoi(symbol.substr(file_marker.size())));
        for (const std::string& next : needs[symbol]) {
            if (seen.insert(next).second) open.push_back(next);
        }
    }
    return reached;
}

class FilesToCopy : public testing::TestWithParam<std::size_t> {};

TEST_P(FilesToCopy, BuildAloneAndAreAllNeeded) {
    const FileList list = file_lists()[GetParam()];
    const std::vector<std::string> files = listed_files(list);
    ASSERT_FALSE(files.empty()) << list.page << " has no list for " << list.name;
    const ScratchFolder folder;
    std::vector<std::string> sources;
    for (const std::string& file : files) {
        ASSERT_TRUE(exists(source_folder() / "src" / file)) << file;
        folder.write(file, read_bytes(source_folder() / "src" / file));
        if (file.ends_with(".cpp")) sources.push_back(file);
    }
    sources.push_back(list.program.empty() ? source_folder() / "examples" / list.name
                                           : folder.write("program.cpp", list.program));
    std::string unity;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        unity += "extern \"C\" void " + std::string(file_marker) + std::to_string(i) + "() {}\n";
        unity += "#include \"" + sources[i] + "\"\n";
    }
    folder.write("all.cpp", unity);

    const std::string compiler = "'" DIORAMA_COMPILER "' ";
    const std::string build = "cd '" + folder.path().string() + "' && { " + compiler +
                              "-std=c++20 -O0 -w -S -MMD -I. " DIORAMA_GLM_FLAGS " all.cpp " + list.flags +
                              " && " + compiler + "all.s -o all " + list.flags + " && ./all; } > log 2>&1";
    ASSERT_EQ(std::system(build.c_str()), 0) << read_bytes(folder.path() / "log").substr(0, 4000);

    const std::set<int> reached = sources_reached(read_bytes(folder.path() / "all.s"));
    for (std::size_t i = 0; i < sources.size(); ++i)
        EXPECT_TRUE(reached.contains(static_cast<int>(i))) << sources[i] << " is not needed";
    const std::string included = read_bytes(folder.path() / "all.d");
    for (const std::string& file : files)
        EXPECT_NE(included.find(file), std::string::npos) << file << " is not needed";
}

INSTANTIATE_TEST_SUITE_P(Manual, FilesToCopy, testing::Range<std::size_t>(0, file_lists().size()),
                         [](const auto& each) {
                             return fs::path(file_lists()[each.param].name).stem().string();
                         });

}  // namespace
}  // namespace diorama::test

#endif
