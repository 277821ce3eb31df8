#include "app/window/document/questions.h"

#include <algorithm>
#include <cassert>

#include "formats/text_file.h"

namespace diorama {
namespace {

std::string name_for_people(const std::filesystem::path& file) {
    return file.empty() ? "a new level" : path_text(file.filename());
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
    const std::string_view subject = discarding_subject(command, line);
    if (!subject.empty() && unsaved_.any()) {
        ask("Save your work?",
            fmt::format("{} drops the changes that you have made to {}.", subject,
                        name_for_people(state_.document.shown_file())),
            {{state_.document.file.empty() ? "Save…" : "Save", Answer::save},
             {"Discard", Answer::discard},
             {"Cancel", Answer::cancel}});
    } else if (!subject.empty() && unsaved_.has_edits_to_redo()) {
        ask("Drop the edits that were left behind?",
            fmt::format(
                "{} drops the edits that lay ahead when you played on from the past. Ctrl+Y would redo them.",
                subject),
            {{"Cancel", Answer::cancel}, {"Drop them", Answer::discard}});
    } else if (drops_future(command.effect) && unsaved_.lost_by_branch()) {
        ask("Drop the work that lies ahead?",
            "After this moment you opened another level, and have not saved your changes to it. Playing on "
            "from here drops them.",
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

void Questions::offer_relink() {
    held_back_.clear();
    ask("The level's room is missing",
        fmt::format("It was {}. If you have it elsewhere, the level opens with that file.",
                    path_text(state_.relinking.missing)),
        {{"Find it…", Answer::relink}, {"Close", Answer::cancel}});
}

void Questions::offer_readings(const Room& room) {
    const RoomGuess& guess = room.guess;
    assert(guess.other);
    const auto label = [&](std::string_view verb, double unit, UpAxis up) {
        return fmt::format("{} {:.3g} m across, {} up", verb,
                           max_component(room.model->bounds.size()) * unit / guess.unit, name_of(up));
    };
    held_back_.clear();
    ask("Which one is right?",
        fmt::format(
            "{} can be read in two ways. The figure is 1.75 m tall in both. The Room tab has more choices.",
            name_for_people(room.file)),
        {{label("Keep", guess.unit, guess.up), Answer::cancel},
         {label("Use", guess.other->unit, guess.other->up), Answer::other}});
    state_.question->pictures.resize(choices_.size());
}

void Questions::drop_readings() {
    if (state_.question && !state_.question->pictures.empty()) state_.question.reset();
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
