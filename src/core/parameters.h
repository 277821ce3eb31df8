// Live parameters. Each is declared once, on the member that holds it; the panel, `--set`, the
// console and the reference page all come from this table.
//
//     table.number("follow.distance", settings.distance, 0.5, 20, "m", "How far behind the feet.");
#pragma once

#include "core/command.h"

namespace diorama {

struct Parameter {
    /// Its name is the key. The type is number, integer, toggle, choice or, for a colour, vector.
    Argument declared;
    std::string_view unit;
    std::string_view help;
    /// A toggle is 0 or 1, and a choice is its index. Only a colour uses more than x.
    std::function<vec3()> get;
    std::function<void(vec3)> set;
    vec3 initial{0};

    std::string_view key() const { return declared.name; }
    bool changed() const { return get() != initial; }
    /// A value as `set` takes it.
    std::string text_of(vec3 value) const;
    Json to_json(vec3 value) const;
};

/// It points at the members that it is given, and takes their values at that moment as the defaults.
class ParameterTable {
public:
    using Text = std::string_view;

    void number(Text key, float& member, double min, double max, Text unit, Text help);
    void integer(Text key, int& member, int min, int max, Text unit, Text help);
    void toggle(Text key, bool& member, Text help);
    void color(Text key, vec3& member, Text help);

    /// `names` are in the order of the enumerators.
    template <typename Enum>
    void choice(Text key, Enum& member, std::vector<Text> names, Text help) {
        add(
            arg::choice(key, std::move(names)), "", help,
            [&member] { return vec3(static_cast<float>(member)); },
            [&member](vec3 value) { member = static_cast<Enum>(static_cast<int>(value.x)); });
    }

    Result<const Parameter*> find(Text key) const;
    Status set(Text key, Text value) const;
    const std::vector<Parameter>& all() const { return parameters_; }
    /// In the order of `all`.
    std::vector<vec3> values() const;

private:
    void add(Argument declared, Text unit, Text help, std::function<vec3()> get,
             std::function<void(vec3)> set);

    std::vector<Parameter> parameters_;
};

}  // namespace diorama
