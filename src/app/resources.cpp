#include "app/resources.h"

#include <array>
#include <vector>

#include <diorama_resource_files.h>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include "app/output.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// With links resolved. Where the system does not say, the working directory stands in.
std::filesystem::path executable_folder() {
#if defined(_WIN32)
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    const std::filesystem::path executable = name;
#elif defined(__APPLE__)
    std::array<char, 4096> name{};
    auto size = static_cast<std::uint32_t>(name.size());
    _NSGetExecutablePath(name.data(), &size);
    const std::filesystem::path executable = name.data();
#else
    const std::filesystem::path executable = "/proc/self/exe";
#endif
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::canonical(executable, error);
    return error ? std::filesystem::current_path(error) : resolved.parent_path();
}

constexpr std::string_view remedy =
    "Install Diorama again, or in a checkout run 'git restore assets shaders'";

/// Only a warning, since a run may not need what is gone.
void warn_of_missing_files(const std::filesystem::path& root) {
    std::vector<std::string> missing;
    for (const char* file : {DIORAMA_RESOURCE_FILES}) {
        if (std::error_code ignored; !exists(root / file, ignored)) missing.push_back(path_text(root / file));
    }
    if (missing.empty()) return;
    const std::string more = missing.size() > 1 ? fmt::format(", with {} more", missing.size() - 1) : "";
    print_warnings(std::array{fmt::format("{} is missing{}. {}", missing.front(), more, remedy)});
}

}  // namespace

Result<Resources> find_resources() {
    const std::filesystem::path start = executable_folder();
    for (std::filesystem::path folder = start;; folder = folder.parent_path()) {
        for (const std::filesystem::path& root : {folder, folder / "share" / "diorama"}) {
            Resources found{root / "assets", root / "shaders"};
            std::error_code ignored;
            if (!is_directory(found.assets, ignored) || !is_directory(found.shaders, ignored)) continue;
            warn_of_missing_files(root);
            return found;
        }
        if (folder == folder.parent_path()) break;
    }
    return fail("diorama: the folders 'assets' and 'shaders' are not in {} or above it. {}", path_text(start),
                remedy);
}

}  // namespace diorama
