// The layers of src/, as docs/architecture.md gives them.
#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "support/files.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

struct Include {
    fs::path from;  ///< Below src/.
    fs::path header;
    bool ours = false;
};

std::vector<Include> all_includes() {
    std::vector<Include> includes;
    const fs::path root = source_folder() / "src";
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
        if (!entry.is_regular_file()) continue;
        std::istringstream lines(read_bytes(entry.path()));
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("#include ")) continue;
            const std::size_t end = line.find_first_of("\">", 10);
            includes.push_back(
                {entry.path().lexically_relative(root), line.substr(10, end - 10), line[9] == '"'});
        }
    }
    return includes;
}

std::string folder_of(const fs::path& path, int level = 0) {
    return std::next(path.begin(), level)->string();
}

bool is_installed(const fs::path& header) {
    return (folder_of(header) == "techniques" || folder_of(header) == "physics") &&
           std::ranges::find(header, "detail") == header.end();
}

TEST(Layout, ALayerIncludesOnlyThoseAboveIt) {
    const std::vector<std::string> order{"techniques", "physics", "core",   "formats", "world", "editor",
                                         "modes",      "sim",     "render", "ui",      "app"};
    const std::set<std::string> hidden_from_render{"world", "editor", "modes", "sim"};
    const std::vector<Include> includes = all_includes();
    ASSERT_GT(includes.size(), 500U);
    for (const Include& include : includes) {
        if (!include.ours) continue;
        const std::string layer = folder_of(include.from);
        const std::string used = folder_of(include.header);
        EXPECT_LE(std::ranges::find(order, used), std::ranges::find(order, layer))
            << include.from << include.header;
        EXPECT_FALSE(layer == "render" && hidden_from_render.contains(used))
            << include.from << include.header;
        EXPECT_FALSE(layer == "world" && used == "formats") << include.from << include.header;
    }
}

TEST(Layout, NoModeIncludesAnother) {
    const std::set<std::string> modes{"visibility", "follow", "placement", "portals"};
    for (const Include& include : all_includes()) {
        if (folder_of(include.header) != "modes" || !modes.contains(folder_of(include.header, 1))) continue;
        // Later layers read a mode's state and status, and the list of modes makes each.
        if (folder_of(include.from) != "modes" || include.from.stem() == "all_modes") continue;
        EXPECT_EQ(include.from.parent_path(), include.header.parent_path()) << include.from;
    }
}

TEST(Layout, TheManualNamesEveryPublicHeader) {
    const std::string manual = read_bytes(source_folder() / "docs/lifting.md") +
                               read_bytes(source_folder() / "docs/installing.md") +
                               read_bytes(source_folder() / "docs/lifting-character-and-camera.md");
    int headers = 0;
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / "src")) {
        const fs::path file = entry.path().lexically_relative(source_folder() / "src");
        if (file.extension() != ".h" || !is_installed(file)) continue;
        const std::string name = file.filename().string() + '`';
        EXPECT_TRUE(manual.find('`' + name) != std::string::npos ||
                    manual.find('/' + name) != std::string::npos)
            << file;
        ++headers;
    }
    EXPECT_GT(headers, 30);
}

TEST(Layout, TheModesUseOnlyPublicHeaders) {
    for (const Include& include : all_includes()) {
        EXPECT_FALSE(folder_of(include.from) == "modes" &&
                     include.header.parent_path().filename() == "detail")
            << include.from << include.header;
    }
}

TEST(Layout, TheSandboxUsesOnlyTheInstalledPhysics) {
    int uses = 0;
    for (const Include& include : all_includes()) {
        if (folder_of(include.header) != "physics" || folder_of(include.from) == "physics") continue;
        EXPECT_TRUE(is_installed(include.header)) << include.from << include.header;
        ++uses;
    }
    EXPECT_GT(uses, 5);
}

TEST(Layout, OnlyTasksStartsThreads) {
    int files = 0;
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / "src")) {
        if (!entry.is_regular_file()) continue;
        const std::string text = read_bytes(entry.path());
        const auto has = [&](const char* name) { return text.find(name) != std::string::npos; };
        if (!has("std::async") && !has("std::thread")) continue;
        EXPECT_EQ(entry.path().stem(), "tasks") << entry.path();
        ++files;
    }
    EXPECT_EQ(files, 2);
}

TEST(Layout, EachLibraryStaysInItsLayer) {
    const std::map<std::string, std::set<std::string>> homes{{"bt", {"physics", "world"}},
                                                             {"Bullet", {"physics", "world"}},
                                                             {"LinearMath", {"physics", "world"}},
                                                             {"tiny_obj", {"formats"}},
                                                             {"tiny_gltf", {"formats"}},
                                                             {"draco", {"formats"}},
                                                             {"meshoptimizer", {"formats", "render"}},
                                                             {"assimp", {"formats"}},
                                                             {"webp", {"formats"}},
                                                             {"zlib", {"formats"}},
                                                             {"stb", {"formats"}},
                                                             {"fast_float", {"core"}},
                                                             {"imgui", {"ui"}},
                                                             {"glad", {"render", "app"}},
                                                             {"GLFW", {"app"}},
                                                             {"EGL", {"app"}},
                                                             {"CLI", {"app"}},
                                                             {"zip", {"formats"}},
                                                             {"spng", {"formats"}},
                                                             {"iconv", {"formats"}},
                                                             {"uchardet", {"formats"}},
                                                             {"utf8proc", {"formats"}},
                                                             {"fontconfig", {"ui"}}};
    for (const Include& include : all_includes()) {
        if (include.ours) continue;
        const std::string layer = folder_of(include.from);
        const std::string header = include.header.generic_string();
        for (const auto& [prefix, layers] : homes)
            EXPECT_TRUE(!header.starts_with(prefix) || layers.contains(layer)) << include.from << header;
        const bool standard = header.find_first_of("./") == std::string::npos || header == "immintrin.h";
        EXPECT_TRUE(layer != "techniques" || standard || header.starts_with("glm/"))
            << include.from << header;
    }
}

}  // namespace
}  // namespace diorama::test
