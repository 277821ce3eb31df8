#include "app/window/questions.h"

#include <algorithm>

#include "formats/text_file.h"

namespace diorama {
namespace {

std::string name_for_people(const std::filesystem::path& file) {
    return file.empty() ? "an empty scene" : path_text(file.filename());
}

std::string_view name_of_answer(Answer answer) {
    return answer_names.at(static_cast<std::size_t>(answer));
}

/// As `Command::discards`. A line with bad arguments discards nothing, since it fails.
std::string_view discarding_subject(const Command& command, std::string_view line) {
    if (!command.discards) return {};
    const auto words = split_command(line);
    const auto arguments = Arguments::parse(command.arguments, std::span(*words).subspan(1));
    return arguments ? command.discards(*arguments) : "";
}

}  // namespace

void Questions::ask(std::string title, std::string text, std::vector<Choice> choices) {
    choices_ = std::move(choices);
    std::vector<Report::Button> buttons;
    buttons.reserve(choices_.size());
    for (const Choice& choice : choices_)
        buttons.push_back({choice.label, fmt::format("answer {}", name_of_answer(choice.answer))});
    state_.question = {std::move(title), std::move(text), std::move(buttons)};
    state_.browse(std::nullopt);
    ++state_.interface_changes;
}

bool Questions::ask_before(const Command& command, const std::string& line) {
    if (!unsaved_.any()) return false;
    if (const std::string_view subject = discarding_subject(command, line); !subject.empty()) {
        ask("Save your work?",
            fmt::format("{} drops the changes that you have made to {}.", subject,
                        name_for_people(simulation_.scene().file)),
            {{"Save…", Answer::save}, {"Discard", Answer::discard}, {"Cancel", Answer::cancel}});
    } else if (unsaved_.lies_ahead() && drops_future(command.effect)) {
        ask("Drop the work that lies ahead?",
            "You changed the scene after this moment, and have not saved that. Playing on from here drops "
            "it.",
            {{"Drop it", Answer::discard}, {"Cancel", Answer::cancel}});
    } else {
        return false;
    }
    held_back_ = line;
    return true;
}

void Questions::offer_recovery() {
    const Autosave* left_behind = unsaved_.find_left_behind();
    if (left_behind == nullptr) return;
    held_back_.clear();
    ask("Recover your work?",
        fmt::format("Diorama ended before your changes to {} were saved.",
                    name_for_people(left_behind->origin())),
        {{"Recover", Answer::recover}, {"Discard", Answer::discard}, {"Later", Answer::cancel}});
}

Status Questions::close(Answer answer) {
    if (!state_.question) return fail("there is no question to answer");
    if (std::ranges::find(choices_, answer, &Choice::answer) == choices_.end())
        return fail("'{}' is no answer to this question", name_of_answer(answer));
    state_.question.reset();
    return {};
}

void Questions::update() {
    if (!state_.question && state_.browsing != FileAction::save) held_back_.clear();
}

}  // namespace diorama
