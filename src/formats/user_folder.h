#pragma once

#include <filesystem>

namespace diorama {

/// Where Diorama keeps a user's settings and unpacked levels; empty where the environment names no such
/// place.
std::filesystem::path user_folder();

}  // namespace diorama
