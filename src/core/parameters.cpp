#include "core/parameters.h"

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

void ParameterTable::add(Argument declared, Text unit, Text help, std::function<vec3()> get,
                         std::function<void(vec3)> set) {
    const vec3 initial = get();
    parameters_.push_back({std::move(declared), unit, help, std::move(get), std::move(set), initial});
}

void ParameterTable::number(Text key, float& member, double min, double max, Text unit, Text help) {
    add(
        arg::number(key, min, max), unit, help, [&member] { return vec3(member); },
        [&member](vec3 value) { member = value.x; });
}

void ParameterTable::integer(Text key, int& member, int min, int max, Text unit, Text help) {
    add(
        arg::integer(key, min, max), unit, help, [&member] { return vec3(static_cast<float>(member)); },
        [&member](vec3 value) { member = static_cast<int>(value.x); });
}

void ParameterTable::toggle(Text key, bool& member, Text help) {
    add(
        arg::toggle(key), "", help, [&member] { return vec3(member ? 1 : 0); },
        [&member](vec3 value) { member = value.x != 0; });
}

void ParameterTable::color(Text key, vec3& member, Text help) {
    add(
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
