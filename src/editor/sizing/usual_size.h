// Notices furniture that has come in at the wrong size, by what its name says that it is.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

struct SizeDoubt {
    std::string text;        ///< Such as "This sofa is 0.98 m long, and most are 1.3 to 4.5 m."
    float factor = 1;        ///< That would make it usual.
    std::size_t models = 1;  ///< That it is about. More for a folder.
};

/// `name` is a file's or a label, such as `loungeSofa` or `Dining_Table 02`. `size` is in metres, with Y up.
std::optional<SizeDoubt> doubt_size(std::string_view name, vec3 size);
/// Whether `doubt_size` knows the kind that the name says.
bool has_usual_size(std::string_view name);

struct NamedSize {
    std::string name;
    vec3 size{0};
};

/// The one factor that puts most of these right, if most are wrong. Each `has_usual_size`.
std::optional<float> common_factor(std::span<const NamedSize> models);

}  // namespace diorama
