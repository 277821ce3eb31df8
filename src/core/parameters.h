// Live parameters. Each is declared once, on the member that holds it; the panel, `--set`, the
// console and the reference page all come from this table.
//
//     table.number("follow.distance", DIORAMA_FIELD(framing, distance), 0.5, 20, "m", "How far behind.");
#pragma once

#include "core/command.h"
#include "core/library_field.h"

namespace diorama {

enum class Scope {
    simulation,  ///< Hashed, recorded and rewound.
    picture,     ///< Recorded, but a rewind leaves it alone.
    player,      ///< A personal preference of the user. Not recorded.
};

struct Parameter {
    /// `declared.name` is the parameter's key. The type is number, integer, toggle, choice or, for a colour,
    /// vector.
    Argument declared;
    std::string_view unit;
    std::string_view help;
    /// A toggle is 0 or 1, and a choice is its index. Only a colour uses more than x.
    std::function<vec3()> get;
    std::function<void(vec3)> set;
    vec3 initial{0};
    Scope scope = Scope::simulation;
    bool saved = true;  ///< The window keeps it in the user's settings.
    /// Set for a choice whose first option means "depends on the device". Returns the index picked for the
    /// device.
    std::function<int()> device_choice;
    std::string_view group;                     ///< The collapsible panel group that shows it, if any.
    const LibraryStruct* owner = nullptr;       ///< The library struct that holds it. Null if sandbox-only.
    std::string member;                         ///< Its member path within `owner`.
    std::vector<std::string_view> enumerators;  ///< C++ names of the options, for a choice with an `owner`.

    std::string_view key() const { return declared.name; }
    bool changed() const { return get() != initial; }
    /// Formats a value as the `set` command accepts it.
    std::string text_of(vec3 value) const;
    Json to_json(vec3 value) const;
};

/// Keeps pointers to the declared members, and takes their current values as the defaults. Each declaration
/// returns the new parameter, so that you can set its scope. That reference is valid until the next
/// declaration.
class ParameterTable {
public:
    using Text = std::string_view;

    /// Puts the parameters declared next in this collapsible panel group. An empty name means no group.
    void set_group(Text name) { group_ = name; }
    Parameter& number(Text key, const Field<float>& field, double min, double max, Text unit, Text help);
    Parameter& integer(Text key, const Field<int>& field, int min, int max, Text unit, Text help);
    Parameter& toggle(Text key, const Field<bool>& field, Text help);
    Parameter& color(Text key, vec3& member, Text help);

    /// `names` are in the order of the enumerators.
    template <typename Enum>
    Parameter& choice(Text key, Enum& member, std::vector<Text> names, Text help) {
        return add(
            arg::choice(key, std::move(names)), "", help,
            [&member] { return vec3(static_cast<float>(member)); },
            [&member](vec3 value) { member = static_cast<Enum>(static_cast<int>(value.x)); });
    }
    template <typename Enum>
    Parameter& choice(Text key, const Field<Enum>& field, std::vector<Text> names,
                      std::vector<Text> enumerators, Text help) {
        Parameter& added = choice(key, field.value, std::move(names), help);
        added.enumerators = std::move(enumerators);
        return owned(added, field);
    }

    Result<const Parameter*> find(Text key) const;
    /// Like `find`, but the key must exist.
    const Parameter& at(Text key) const;
    Status set(Text key, Text value) const;
    /// Sets both the default and the current value. The key must exist.
    void set_default(Text key, vec3 value);
    const std::vector<Parameter>& all() const { return parameters_; }
    /// The current values, in the order of `all`.
    std::vector<vec3> values() const;

private:
    template <typename T>
    static Parameter& owned(Parameter& parameter, const Field<T>& field) {
        parameter.owner = field.owner;
        parameter.member = field.path;
        return parameter;
    }
    Parameter& add(Argument declared, Text unit, Text help, std::function<vec3()> get,
                   std::function<void(vec3)> set);

    std::vector<Parameter> parameters_;
    Text group_;
};

}  // namespace diorama
