// The pieces of arguments and replies that the commands of several modes have in common.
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

/// `from=` and `dir=`, where a command can do without them.
Result<std::optional<Ray>> optional_ray(const Arguments& args);
/// The same, for one of a command's steps that cannot. The error names that step, such as "drag to".
Result<Ray> required_ray(const Arguments& args, std::string_view step);

Json names_of(const World& world, std::span<const ObjectId> ids);

}  // namespace diorama
