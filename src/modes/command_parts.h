// Helpers for the arguments and replies that the commands of several modes share.
#pragma once

#include "core/command.h"
#include "world/world.h"

namespace diorama {

/// One value of a choice, with the label and the tooltip of its button.
struct LabelledChoice {
    std::string_view name;
    std::string_view label;
    std::string_view help;
};

/// `value`, if the argument of that name was given.
template <typename Value>
std::optional<Value> if_given(const Arguments& args, std::string_view name, Value value) {
    return args.has(name) ? std::optional(std::move(value)) : std::nullopt;
}

/// The ray given by the optional arguments `from=` and `dir=`, if present.
Result<std::optional<Ray>> optional_ray(const Arguments& args);
/// Like `optional_ray`, but a missing ray is an error. The error names `step`, such as "drag to".
Result<Ray> required_ray(const Arguments& args, std::string_view step);

Json names_of(const World& world, std::span<const ObjectId> ids);

}  // namespace diorama
