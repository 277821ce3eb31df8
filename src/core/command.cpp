#include "core/command.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace diorama {
namespace {

using Type = Argument::Type;

bool is_positional(const Argument& argument) {
    assert(!argument.name.empty());
    return argument.name.front() >= 'A' && argument.name.front() <= 'Z';
}

int number_count(Type type) {
    if (type == Type::vector || type == Type::direction) return 3;
    return type == Type::pair || type == Type::plan_point ? 2 : 1;
}

std::string spelling(const Argument& argument) {
    std::string value(argument.name);
    if (argument.type == Type::choice) {
        value = fmt::format("{}", fmt::join(argument.choices, "|"));
    } else if (argument.type == Type::toggle) {
        value = is_positional(argument) ? "on|off" : "0|1";
    } else if (argument.type == Type::plan_point && !is_positional(argument)) {
        value = "X,Z";
    } else if (!is_positional(argument)) {
        constexpr std::array<std::string_view, 3> numbers{"N", "X,Y", "X,Y,Z"};
        value = argument.type == Type::text ? "TEXT" : numbers[number_count(argument.type) - 1];
    }
    if (argument.repeats) value += "...";
    return is_positional(argument) ? value : fmt::format("{}={}", argument.name, value);
}

Result<dvec3> parse_ranged(const Argument& declared, std::string_view text) {
    const int count = number_count(declared.type);
    auto numbers = parse_numbers(text, count);
    if (!numbers) return numbers;
    for (int i = 0; i < count; ++i) {
        // As floats, so that a limit written as 0.1F admits the text "0.1".
        const auto value = static_cast<float>((*numbers)[i]);
        if (value < static_cast<float>(declared.min) || value > static_cast<float>(declared.max)) {
            return fail("{} is outside {:.7g} to {:.7g}", value, declared.min, declared.max);
        }
    }
    if (declared.type == Type::integer && numbers->x != std::floor(numbers->x)) {
        return fail("{} is not a whole number", text);
    }
    if (declared.type != Type::direction) return numbers;
    if (glm::length(*numbers) < 1e-30) return fail("a direction cannot be zero");
    return glm::normalize(*numbers);
}

/// A choice that is a number can be written in any way that a number can: 90.0 is 90.
bool means_choice(std::string_view text, std::string_view choice) {
    if (text == choice) return true;
    const auto typed = parse_numbers(text, 1);
    if (!typed) return false;
    const auto offered = parse_numbers(choice, 1);
    return offered && *typed == *offered;
}

}  // namespace

namespace arg {
Argument text(std::string_view name) {
    return {name};
}
Argument texts(std::string_view name) {
    return {.name = name, .repeats = true};
}
Argument parameter(std::string_view name) {
    return {.name = name, .names_parameter = true};
}
Argument choice(std::string_view name, std::vector<std::string_view> choices) {
    return {.name = name, .type = Type::choice, .choices = std::move(choices)};
}
Argument toggle(std::string_view name) {
    return {name, Type::toggle};
}
Argument integer(std::string_view name, double min, double max) {
    return {name, Type::integer, min, max};
}
Argument number(std::string_view name, double min, double max) {
    return {name, Type::number, min, max};
}
Argument pair(std::string_view name) {
    return {name, Type::pair};
}
Argument plan_point(std::string_view name) {
    return {name, Type::plan_point};
}
Argument vector(std::string_view name, double min, double max) {
    return {name, Type::vector, min, max};
}
Argument direction(std::string_view name) {
    return {name, Type::direction};
}
}  // namespace arg

Argument maybe(Argument argument) {
    argument.required = false;
    return argument;
}

Result<dvec3> parse_value(const Argument& declared, std::string_view text) {
    if (declared.type == Type::text) return dvec3(0);
    if (declared.type == Type::toggle) {
        const auto on = parse_switch(text);
        if (!on) return on.error();
        return dvec3(*on ? 1 : 0);
    }
    if (declared.type != Type::choice) return parse_ranged(declared, text);
    const auto found = std::find_if(declared.choices.begin(), declared.choices.end(),
                                    [&](std::string_view choice) { return means_choice(text, choice); });
    if (found == declared.choices.end()) {
        return fail("'{}' is not one of {}", text, fmt::join(declared.choices, ", "));
    }
    return dvec3(static_cast<double>(found - declared.choices.begin()));
}

Result<Arguments> Arguments::parse(std::span<const Argument> declared, std::span<const Word> words) {
    Arguments result;
    for (const Word& word : words) {
        const auto match = std::find_if(declared.begin(), declared.end(), [&](const Argument& argument) {
            if (!word.key.empty()) return argument.name == word.key;
            return is_positional(argument) && (argument.repeats || !result.has(argument.name));
        });
        if (match == declared.end()) {
            if (word.key.empty()) return fail("'{}' is one word too many", word.text);
            std::vector<std::string_view> keys;
            for (const Argument& argument : declared) {
                if (!is_positional(argument)) keys.push_back(argument.name);
            }
            return fail("there is no option {}={}", word.key, suggestion(word.key, keys));
        }
        if (!word.key.empty() && result.has(word.key)) return fail("{}= is given twice", word.key);
        const auto numbers = parse_value(*match, word.text);
        if (!numbers) return fail("{}: {}", match->name, numbers.error().message);
        result.values_.push_back({match->name, word.text, *numbers});
    }
    for (const Argument& argument : declared) {
        if (argument.required && !result.has(argument.name)) return fail("{} is missing", spelling(argument));
    }
    return result;
}

const Arguments::Value* Arguments::find(std::string_view name) const {
    const auto found =
        std::find_if(values_.begin(), values_.end(), [&](const Value& value) { return value.name == name; });
    return found == values_.end() ? nullptr : &*found;
}

std::string Arguments::text(std::string_view name) const {
    const Value* value = find(name);
    return value ? value->text : std::string();
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    std::vector<std::string> result;
    for (const Value& value : values_) {
        if (value.name == name) result.push_back(value.text);
    }
    return result;
}

int Arguments::integer(std::string_view name, int fallback) const {
    const Value* value = find(name);
    return value ? static_cast<int>(value->numbers.x) : fallback;
}

vec3 Arguments::vector(std::string_view name, vec3 fallback) const {
    const Value* value = find(name);
    return value ? vec3(value->numbers) : fallback;
}

const Command* find_verb(std::span<const Command> commands, std::string_view verb) {
    const auto found = std::ranges::find(commands, verb, &Command::verb);
    return found == commands.end() ? nullptr : &*found;
}

Error unknown_verb(std::string_view verb, std::span<const Command* const> known) {
    std::vector<std::string_view> verbs(known.size());
    std::ranges::transform(known, verbs.begin(), &Command::verb);
    return fail("there is no command '{}'{}", verb, suggestion(verb, verbs));
}

Result<std::vector<Word>> split_command(std::string_view line) {
    constexpr std::size_t longest_line = 1U << 20U;
    if (line.size() > longest_line) return fail("a line can have at most {} bytes", longest_line);
    auto words = split_words(line);
    if (words && !words->empty() && !words->front().key.empty())
        return fail("a line begins with a command, not with {}=", words->front().key);
    return words;
}

Reply run_command(const Command& command, std::span<const Word> words) {
    assert(command.run);
    const auto arguments = Arguments::parse(command.arguments, words);
    if (!arguments) return fail("{} (usage: {})", arguments.error().message, usage(command));
    Reply reply = command.run(*arguments);
    if (reply && reply->is_null()) return Json::object();
    return reply;
}

std::string usage(const Command& command) {
    std::string line(command.verb);
    for (const Argument& argument : command.arguments) {
        line += argument.required ? " " + spelling(argument) : " [" + spelling(argument) + "]";
    }
    return line;
}

}  // namespace diorama
