#include "ui/completion.h"

#include <algorithm>

namespace diorama {
namespace {

std::size_t start_of_last_word(std::string_view line) {
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if (line[i] == ' ' && !quoted) start = i + 1;
    }
    return start;
}

bool is_bare(const Argument& argument) {
    return argument.name.front() >= 'A' && argument.name.front() <= 'Z';
}

void add_choices(const Argument& argument, std::vector<std::string>& words) {
    words.insert(words.end(), argument.choices.begin(), argument.choices.end());
    if (argument.type == Argument::Type::toggle) words.insert(words.end(), {"on", "off"});
}

/// For a bare word, going by the name that its command gives it.
void add_values(const Argument& argument, std::span<const Word> before, const Simulation& simulation,
                std::vector<std::string>& words) {
    add_choices(argument, words);
    if (argument.type != Argument::Type::text) return;
    if (argument.names_parameter) {
        for (const Parameter& parameter : simulation.parameters().all()) words.emplace_back(parameter.key());
    } else if (argument.name == "VALUE") {
        if (const auto parameter = simulation.parameters().find(before.back().text)) {
            add_choices((*parameter)->declared, words);
        }
    } else if (argument.name == "NAME" || argument.name == "MEMBER") {
        for (const Object* object : simulation.stage().world.objects())
            words.push_back(as_word(object->name));
    }
}

std::vector<std::string> next_words(const Command& command, std::span<const Word> before,
                                    std::string_view typed, const Simulation& simulation) {
    std::vector<std::string> words;
    auto bare_given =
        std::count_if(before.begin() + 1, before.end(), [](const Word& word) { return word.key.empty(); });
    for (const Argument& argument : command.arguments) {
        if (is_bare(argument)) {
            if (bare_given == 0 || (bare_given > 0 && argument.repeats))
                add_values(argument, before, simulation, words);
            if (bare_given-- == 0 && argument.required) break;
            continue;
        }
        const std::string key = fmt::format("{}=", argument.name);
        if (typed.starts_with(key)) {
            for (const std::string_view choice : argument.choices) words.push_back(key + std::string(choice));
        } else if (std::none_of(before.begin(), before.end(),
                                [&](const Word& word) { return word.key == argument.name; })) {
            words.push_back(key);
        }
    }
    return words;
}

}  // namespace

std::string Completion::common_text() const {
    if (candidates.empty()) return {};
    std::string common = candidates.front();
    if (candidates.size() == 1) return common.ends_with('=') ? common : common + ' ';
    for (const std::string& candidate : candidates) {
        auto length = static_cast<std::size_t>(
            std::mismatch(common.begin(), common.end(), candidate.begin(), candidate.end()).first -
            common.begin());
        while (length > 0 && (static_cast<unsigned char>(common[length]) & 0xC0U) == 0x80U)
            --length;  // Whole letters.
        common.resize(length);
    }
    return common;
}

Completion complete(std::string_view line, const Simulation& simulation, const WindowState& window) {
    Completion result{start_of_last_word(line)};
    const std::string_view typed = line.substr(result.start);
    const auto before = split_words(line.substr(0, result.start));
    if (!before) return result;

    const bool wants_verb = before->empty() || (before->size() == 1 && before->front().text == "help");
    for (const Command* command : all_commands(simulation, window)) {
        if (wants_verb) result.candidates.emplace_back(command->verb);
        if (!before->empty() && command->verb == before->front().text) result.command = command;
    }
    if (result.command != nullptr && !wants_verb) {
        result.candidates = next_words(*result.command, *before, typed, simulation);
    }
    std::erase_if(result.candidates, [&](std::string_view word) {
        return !word.starts_with(typed) && !(word.starts_with('"') && word.substr(1).starts_with(typed));
    });
    return result;
}

}  // namespace diorama
