// How the workbench keeps work: the question before any is dropped, the autosave, and its recovery.
#include "app/window/workbench.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

std::string name_for_people(const std::filesystem::path& file) {
    return file.empty() ? "an empty scene" : path_text(file.filename());
}

}  // namespace

void Workbench::declare_keeping_commands() {
    declare(Bearing::none, {"answer",
                            {arg::choice("CHOICE", {"save", "recover", "discard", "cancel"})},
                            "Answers the question about unsaved work.",
                            [this](const Arguments& args) { return answer(args.text("CHOICE")); }});
    declare(Bearing::plays, {"recover",
                             {},
                             "Opens the unsaved work that a crash or a kill has left behind.",
                             [this](const Arguments&) { return recover(); }});
}

std::filesystem::path Workbench::autosave_folder() const {
    return settings_file_.empty() ? std::filesystem::path() : settings_file_.parent_path() / "autosave";
}

void Workbench::ask(WindowState::Question question) {
    state_.question = std::move(question);
    state_.browsing.reset();
    state_.mouse_captured = false;
    ++interface_changes_;
}

bool Workbench::asks_first(const std::string& line) {
    const auto words = split_words(line);
    if (!words || words->empty()) return false;
    const std::string& verb = words->front().text;
    if (work_lies_ahead() && drops_future(verb) && !unsaved_.is_dropped_by(verb)) {
        held_back_ = line;
        ask({"Drop the work that lies ahead?",
             "You changed the scene after this moment, and have not saved that. Playing on from here drops "
             "it.",
             {{"Drop it", "answer discard"}, {"Cancel", "answer cancel"}}});
        return true;
    }
    if (!unsaved_.is_dropped_by(verb)) return false;
    if (verb == "tour" && (touring() || words->back().text == "off")) return false;
    const std::string_view deed = verb == "quit"                         ? "Quitting"
                                  : verb == "tour"                       ? "The tour"
                                  : verb == "reset" || verb == "restart" ? "A reset"
                                  : verb == "replay"                     ? "A replay"
                                  : verb == "clear"                      ? "Clearing the scene"
                                                                         : "Opening another scene";
    held_back_ = line;
    ask({"Save your work?",
         fmt::format("{} drops the changes that you have made to {}.", deed,
                     name_for_people(simulation_.scene().file)),
         {{"Save…", "answer save"}, {"Discard", "answer discard"}, {"Cancel", "answer cancel"}}});
    return true;
}

void Workbench::offer_recovery() {
    if (!left_behind_) left_behind_ = Autosave::left_behind(autosave_folder());
    if (!left_behind_) return;
    held_back_.clear();
    ask({"Recover your work?",
         fmt::format("Diorama ended before your changes to {} were saved.",
                     name_for_people(left_behind_->origin())),
         {{"Recover", "answer recover"}, {"Discard", "answer discard"}, {"Later", "answer cancel"}}});
}

Reply Workbench::answer(const std::string& choice) {
    if (!state_.question) return fail("there is no question to answer");
    const auto& answers = state_.question->answers;
    if (std::ranges::find(answers, "answer " + choice, &Report::Button::command) == answers.end())
        return fail("'{}' is no answer to this question", choice);
    state_.question.reset();
    if (choice == "save") {
        // The work is at the timeline's end.
        if (work_lies_ahead()) (void)execute("seek");
        return execute("browse save");
    }
    const std::string line = std::exchange(held_back_, {});
    if (choice == "recover") return recover();
    if (choice == "discard" && !line.empty()) return execute(line);
    if (choice == "discard" && left_behind_) left_behind_->remove();
    if (line.empty()) left_behind_.reset();
    return Json();
}

Reply Workbench::recover() {
    if (!left_behind_) left_behind_ = Autosave::left_behind(autosave_folder());
    if (!left_behind_) return fail("no unsaved work has been left behind");
    start_load(Load::recovery, left_behind_->origin(),
               [file = left_behind_->file(), assets = simulation_.stage().asset_folder](Progress* progress) {
                   return load_scene(file, {}, assets, progress);
               });
    return Json();
}

Status Workbench::finish_recovery(Scene scene) {
    if (!left_behind_) return {};
    scene.file = left_behind_->origin();
    if (Status opened = simulation_.open(std::move(scene)); !opened) return opened;
    if (autosave_) autosave_->remove();
    autosave_ = std::move(left_behind_);
    unsaved_.set();
    last_work_tick_ = simulation_.timeline().now();
    autosaved_ = unsaved_.mark();
    say("Recovered. Save the scene to keep it.", Report::Severity::good);
    return {};
}

void Workbench::go_on_after_saving() {
    if (held_back_.empty()) return;
    state_.question.reset();
    run({std::exchange(held_back_, {})});
}

void Workbench::keep_work() {
    constexpr double seconds_between_autosaves = 3;
    if (!state_.question && state_.browsing != FileAction::save) held_back_.clear();
    if (unsaved_.mark() == autosaved_ || (unsaved_.any() && now_ < next_autosave_)) return;
    next_autosave_ = now_ + seconds_between_autosaves;
    autosave();
}

void Workbench::autosave() {
    const bool nothing_to_keep = !unsaved_.any() || quitting_;
    // The past does not hold all of the work.
    if (!nothing_to_keep && (work_lies_ahead() || simulation_.timeline().seeking())) return;
    autosaved_ = unsaved_.mark();
    if (nothing_to_keep) {
        if (autosave_) autosave_->remove();
        return;
    }
    if (settings_file_.empty()) return;
    if (!autosave_) autosave_ = std::make_unique<Autosave>(autosave_folder());
    const Status written =
        autosave_->write(simulation_.capture(), simulation_.scene().file, simulation_.stage().asset_folder);
    if (!written) say("There is no autosave: " + written.error().message, Report::Severity::bad);
}

}  // namespace diorama
