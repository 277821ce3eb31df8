#include "app/resources.h"

#include <array>

#if defined(_WIN32)
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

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

}  // namespace

Result<Resources> find_resources() {
    const std::filesystem::path start = executable_folder();
    for (std::filesystem::path folder = start;; folder = folder.parent_path()) {
        for (const std::filesystem::path& root : {folder, folder / "share" / "diorama"}) {
            Resources found{root / "assets", root / "shaders"};
            std::error_code ignored;
            if (is_directory(found.assets, ignored) && is_directory(found.shaders, ignored)) return found;
        }
        if (folder == folder.parent_path()) break;
    }
    return fail(
        "diorama: the folders 'assets' and 'shaders' are not in {} or above it. Copy them beside the "
        "program, or run it where it was built.",
        path_text(start));
}

}  // namespace diorama
