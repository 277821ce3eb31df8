// Detects furniture that was imported at the wrong scale, from the usual size of what its name describes.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

struct SizeDoubt {
    std::string text;        ///< Such as "This sofa is 0.98 m long, and most are 1.3 to 4.5 m."
    float factor = 1;        ///< The scale factor that would give it a usual size.
    std::size_t models = 1;  ///< How many models this concerns. More than 1 for a folder.
};

/// Returns a doubt if the size is unusual. `name` is a file name or a label, such as `loungeSofa` or
/// `Dining_Table 02`. `size` is in metres, with Y up.
std::optional<SizeDoubt> doubt_size(std::string_view name, vec3 size);
/// Whether `doubt_size` knows a usual size for this name.
bool has_usual_size(std::string_view name);

struct NamedSize {
    std::string name;
    vec3 size{0};
};

/// If most of the models have the wrong size, the one factor that corrects most. Each must pass
/// `has_usual_size`.
std::optional<float> common_factor(std::span<const NamedSize> models);

}  // namespace diorama
