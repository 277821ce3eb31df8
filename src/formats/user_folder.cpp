#include "formats/user_folder.h"

#include <cstdlib>

namespace diorama {
namespace {

std::filesystem::path under_variable(const char* name, const char* rest) {
    const char* folder = std::getenv(name);
    return folder != nullptr && *folder != '\0' ? std::filesystem::path(folder) / rest
                                                : std::filesystem::path();
}

}  // namespace

std::filesystem::path user_folder() {
    if (std::filesystem::path chosen = under_variable("XDG_CONFIG_HOME", "diorama"); !chosen.empty())
        return chosen;
#if defined(_WIN32)
    return under_variable("APPDATA", "diorama");
#elif defined(__APPLE__)
    return under_variable("HOME", "Library/Application Support/diorama");
#else
    return under_variable("HOME", ".config/diorama");
#endif
}

}  // namespace diorama
