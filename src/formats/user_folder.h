#pragma once

#include <filesystem>

namespace diorama {

/// The folder for the user's settings and unpacked levels. Empty if the environment defines none.
std::filesystem::path user_folder();

}  // namespace diorama
