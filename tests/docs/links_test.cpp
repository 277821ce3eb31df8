// What the manual points to is there.
#include <algorithm>
#include <regex>

#include "docs/manual.h"
#include "support/files.h"

namespace diorama::test {
namespace {

TEST(ManualLinks, EachLeadsToAFileAndAHeading) {
    for (const ManualPage& page : manual()) {
        for (const Excerpt& link : page.links) {
            if (link.text.find("://") != std::string::npos) continue;
            const std::size_t hash = link.text.find('#');
            std::filesystem::path file = page.file;
            if (hash != 0) file = (file.parent_path() / link.text.substr(0, hash)).lexically_normal();
            EXPECT_TRUE(exists(source_folder() / file)) << link.place << ": " << link.text;
            if (hash == std::string::npos) continue;
            const auto target = std::ranges::find(manual(), file.string(), &ManualPage::file);
            EXPECT_TRUE(target != manual().end() && target->anchors.contains(link.text.substr(hash + 1)))
                << link.place << ": " << link.text;
        }
    }
}

/// A path may leave out its first folders, and the ending that a header and its source differ in.
TEST(ManualLinks, EachSourcePathExists) {
    std::set<std::string> tails;
    std::set<std::string> first_folders;
    for (const char* top : {"assets", "bench", "cmake", "docs", "examples", "packaging", "scripts", "shaders",
                            "src", "tests", "third_party"}) {
        first_folders.insert(top);
        tails.insert(top);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / top)) {
            if (entry.path().parent_path() == source_folder() / "src")
                first_folders.insert(entry.path().filename());
            std::string tail = "/" + entry.path().lexically_relative(source_folder()).string();
            for (std::size_t slash = 0; slash != std::string::npos; slash = tail.find('/')) {
                tail.erase(0, slash + 1);
                tails.insert({tail, std::filesystem::path(tail).replace_extension().string()});
            }
        }
    }
    const std::regex source_file(R"([\w/]+\.(h|cpp|py|glsl))");
    const std::regex in_folder(R"((\w+)/[\w/.-]*)");
    for (const ManualPage& page : manual()) {
        for (const Excerpt& span : page.spans) {
            std::smatch folder;
            const bool is_path =
                std::regex_match(span.text, source_file) ||
                (std::regex_match(span.text, folder, in_folder) && first_folders.contains(folder[1]));
            const std::string path = span.text.substr(0, span.text.find_last_not_of('/') + 1);
            EXPECT_TRUE(!is_path || tails.contains(path)) << span.place << ": " << span.text;
        }
    }
}

}  // namespace
}  // namespace diorama::test
