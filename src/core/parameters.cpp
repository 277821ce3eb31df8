#include "core/parameters.h"

#include <algorithm>
#include <cassert>

#include "core/json.h"

namespace diorama {

std::string Parameter::text_of(vec3 value) const {
    switch (declared.type) {
        case Argument::Type::toggle:
            return value.x != 0 ? "on" : "off";
        case Argument::Type::choice:
            return std::string(declared.choices.at(static_cast<std::size_t>(value.x)));
        case Argument::Type::vector:
            return as_word(value);
        default:
            return fmt::format("{}", value.x);
    }
}

Json Parameter::to_json(vec3 value) const {
    switch (declared.type) {
        case Argument::Type::toggle:
            return value.x != 0;
        case Argument::Type::choice:
            return text_of(value);
        case Argument::Type::vector:
            return json_of(value);
        case Argument::Type::integer:
            return static_cast<int>(value.x);
        default:
            return json_of(value.x);
    }
}

Parameter& ParameterTable::add(Argument declared, Text unit, Text help, std::function<vec3()> get,
                               std::function<void(vec3)> set) {
    assert(std::ranges::find(parameters_, declared.name, &Parameter::key) == parameters_.end());
    const vec3 initial = get();
    assert(initial.x >= static_cast<float>(declared.min) && initial.x <= static_cast<float>(declared.max));
    return parameters_.emplace_back(Parameter{.declared = std::move(declared),
                                              .unit = unit,
                                              .help = help,
                                              .get = std::move(get),
                                              .set = std::move(set),
                                              .initial = initial,
                                              .group = group_});
}

Parameter& ParameterTable::number(Text key, const Field<float>& field, double min, double max, Text unit,
                                  Text help) {
    float& member = field.value;
    return owned(add(
                     arg::number(key, min, max), unit, help, [&member] { return vec3(member); },
                     [&member](vec3 value) { member = value.x; }),
                 field);
}

Parameter& ParameterTable::integer(Text key, const Field<int>& field, int min, int max, Text unit,
                                   Text help) {
    int& member = field.value;
    return owned(
        add(
            arg::integer(key, min, max), unit, help, [&member] { return vec3(static_cast<float>(member)); },
            [&member](vec3 value) { member = static_cast<int>(value.x); }),
        field);
}

Parameter& ParameterTable::toggle(Text key, const Field<bool>& field, Text help) {
    bool& member = field.value;
    return owned(add(
                     arg::toggle(key), "", help, [&member] { return vec3(member ? 1 : 0); },
                     [&member](vec3 value) { member = value.x != 0; }),
                 field);
}

Parameter& ParameterTable::color(Text key, vec3& member, Text help) {
    return add(
        arg::vector(key, 0, 1), "", help, [&member] { return member; },
        [&member](vec3 value) { member = value; });
}

Result<const Parameter*> ParameterTable::find(Text key) const {
    std::vector<Text> keys;
    for (const Parameter& parameter : parameters_) {
        if (parameter.key() == key) return &parameter;
        keys.push_back(parameter.key());
    }
    return fail("there is no parameter '{}'{}", key, suggestion(key, keys));
}

const Parameter& ParameterTable::at(Text key) const {
    const auto found = std::ranges::find(parameters_, key, &Parameter::key);
    assert(found != parameters_.end());
    return *found;
}

void ParameterTable::set_default(Text key, vec3 value) {
    Parameter& parameter = parameters_[static_cast<std::size_t>(&at(key) - parameters_.data())];
    parameter.set(parameter.initial = value);
}

std::vector<vec3> ParameterTable::values() const {
    std::vector<vec3> values;
    values.reserve(parameters_.size());
    for (const Parameter& parameter : parameters_) values.push_back(parameter.get());
    return values;
}

Status ParameterTable::set(Text key, Text value) const {
    const auto parameter = find(key);
    if (!parameter) return parameter.error();
    const auto numbers = parse_value((*parameter)->declared, value);
    if (!numbers) return fail("{}: {}", key, numbers.error().message);
    (*parameter)->set(vec3(*numbers));
    return {};
}

}  // namespace diorama
