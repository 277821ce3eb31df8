// Code that compiles on Debian 12, where CI runs, and stops other compilers or newer libraries.
#include <map>

#include "support/files.h"

namespace diorama::test {
namespace {

/// Every C++ file but this one, by its path in the checkout.
std::map<std::string, std::string> cpp_files() {
    std::map<std::string, std::string> files;
    for (const char* folder : {"src", "tests", "bench", "examples"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
            const std::filesystem::path file = entry.path().lexically_relative(source_folder());
            if ((file.extension() == ".cpp" || file.extension() == ".h") && file.stem() != "portability_test")
                files[file.generic_string()] = read_bytes(entry.path());
        }
    }
    return files;
}

bool mentions(std::string_view text, std::string_view name) {
    return text.find(name) != std::string_view::npos;
}

TEST(Layout, FmtIsIncludedAsItsNewestVersionNeeds) {
    int joins = 0;
    for (const auto& [file, text] : cpp_files()) {
        EXPECT_FALSE(mentions(text, "<fmt/core.h>")) << file << ": fmt::format is in <fmt/format.h>";
        if (!mentions(text, "fmt::join")) continue;
        EXPECT_TRUE(mentions(text, "<fmt/ranges.h>")) << file << ": fmt::join is in <fmt/ranges.h>";
        ++joins;
    }
    EXPECT_GT(joins, 5);
}

TEST(Layout, NothingIsUsedThatMacOsOrMsvcLacks) {
    const std::map<std::string, std::string> files = cpp_files();
    ASSERT_GT(files.size(), 500U);
    for (const auto& [file, text] : files) {
        for (const char* name : {"std::jthread", "std::stop_token", "std::atomic_ref", "std::execution",
                                 "std::osyncstream", "clock_cast", "M_PI", "__int128", "__attribute__"})
            EXPECT_FALSE(mentions(text, name)) << file << " uses " << name;
    }
}

}  // namespace
}  // namespace diorama::test
