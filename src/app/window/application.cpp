#include "app/window/application.h"

#include "app/window/pictures/wall_tool_view.h"
#include "app/window/window_commands.h"
#include "core/json.h"
#include "editor/catalogue/catalogue.h"
#include "formats/furniture_library.h"
#include "formats/level_pack.h"
#include "formats/model_formats.h"
#include "formats/recording/recording_file.h"
#include "formats/text_file.h"
#include "modes/visibility/visibility_mode.h"

namespace diorama {

Application::Application(Session& run, std::filesystem::path settings_file)
    : session(run), settings(session, state, messages, std::move(settings_file)) {
    declare_window_commands(*this);
    declare_window_keys(simulation, state);
    session.window_commands = state.commands;
    view.resize(simulation.picture_size(), 1);
    settings.load();
    catalogue.open_when_needed();
    tools.update();
}

Application::~Application() {
    session.window_commands = {};
}

const Command* Application::command_of(std::string_view line) const {
    const auto words = split_command(line);
    if (!words || words->empty()) return nullptr;
    const Command* own = find_verb(state.commands, words->front().text);
    return own ? own : simulation.find_command(words->front().text);
}

Reply Application::execute(std::string_view line) {
    const auto words = split_command(line);
    if (!words) return words.error();
    if (words->empty()) return Json();
    const std::string& verb = words->front().text;
    const Command* own = find_verb(state.commands, verb);
    const Command* command = own ? own : simulation.find_command(verb);
    if (command == nullptr) return unknown_verb(verb, all_commands(simulation, state));

    const Effect effect = command->effect;  // A seek may replace the command.
    // The window stays usable during a seek: its own commands wait only if they change the run.
    if (own ? effect >= Effect::tunes : effect != Effect::views) continue_seek();
    session.event.reset();
    unsaved.resynchronise();
    Reply reply = own ? run_command(*own, std::span(*words).subspan(1)) : session.execute(line);
    if (!reply) return reply;
    if (acts_on_run(effect) || (!own && effect == Effect::seeks)) playback.end_comparison();
    // The next tick would take a glance back.
    if (acts_on_run(effect) && session.timeline().glancing()) simulation.time().paused = true;
    if (const auto event = std::exchange(session.event, std::nullopt)) follow_up(*event);
    if (effect != Effect::asks) refresh();
    return reply;
}

void Application::follow_up(const SessionEvent& event) {
    using What = SessionEvent::Kind;
    const std::string name = path_text(event.file.filename());
    // What was asked of the last scene is given up.
    if (event.kind == What::opened || event.kind == What::reset) state.preparing.reset();
    switch (event.kind) {
        case What::opened:
            return document.note_opened();
        case What::reset:
            return document.note_reset();
        case What::replay_started:
            return playback.note_replay();
        case What::sought:
            state.timeline_open = true;
            return;
        case What::recording_started:
            state.timeline_open = true;
            return messages.say(fmt::format("Recording to {}, from the start of this run", name),
                                Report::Severity::good);
        case What::recording_stopped:
            state.timeline_open = true;
            return messages.say(name.empty() ? "The recording has ended" : "Wrote " + name,
                                Report::Severity::good);
        case What::pictured:
            return messages.say("Wrote " + name, Report::Severity::good);
        case What::saved_level:
        case What::saved_moment:
        case What::packed:
        case What::exported:
            settings.note_recent(event.file);
    }
    std::error_code ignored;
    const bool is_own_file = std::filesystem::equivalent(event.file, state.document.file, ignored);
    const bool is_whole = event.kind == What::saved_level || (event.kind == What::packed && is_own_file);
    // A script's plain save holds the edits too, where none lies ahead.
    const bool holds_work = event.kind == What::saved_moment && !session.timeline().in_the_past() &&
                            (is_own_file || state.document.file.empty());
    if (is_whole) document.note_saved(event.file);
    if (holds_work) unsaved.note_save();
    if (is_own_file && !is_whole && !holds_work) unsaved.note_difference();
    document.survey_play();
    std::string text = "Wrote " + name;
    if (unsaved.has_edits_to_redo()) {
        text += ", without the edits that a branch left behind. Ctrl+Y redoes them";
    } else if ((is_whole || event.kind == What::packed) && !state.played.empty()) {
        text +=
            ". It has your edits, but not the changes from play. To keep those, press Adopt in the Level tab";
    }
    messages.say(std::move(text), Report::Severity::good);
    if (!is_whole && !holds_work) return;
    if (std::string line = questions.take_held_back(); !line.empty()) {
        state.question.reset();
        run({std::move(line)});
    }
}

void Application::run(const Request& request) {
    if (request.typed) messages.log({"> " + request.command});
    const Command* command = command_of(request.command);
    if (command && questions.ask_before(*command, request.command)) return;
    if (prepare(request.command)) return carry_out(request);
    slow_request_ = request;
}

bool Application::prepare(std::string_view line) {
    const Command* command = command_of(line);
    if (!command || !command->prepare) return true;
    if (const auto words = split_command(line);
        !Arguments::parse(command->arguments, std::span(*words).subspan(1)))
        return true;
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(40);
    std::optional<Preparation> left = command->prepare();
    while (left && Clock::now() < end) left = command->prepare();
    ++state.interface_changes;
    state.preparing.reset();
    if (left) state.preparing = {std::string(command->verb), left->stage, left->fraction};
    return !left;
}

void Application::continue_slow_request() {
    if (!slow_request_ || session.timeline().seeking()) return;
    if (!state.preparing) {
        messages.say("Given up: " + slow_request_->command, Report::Severity::plain);
        slow_request_.reset();
    } else if (prepare(slow_request_->command)) {
        const Request request = *slow_request_;
        carry_out(request);
    }
}

void Application::carry_out(const Request& request) {
    const Command* command = command_of(request.command);
    if (command && command->prepare) slow_request_.reset();
    const bool holds_controls = command && command->holds_controls;
    const Effect effect = command ? command->effect : Effect::asks;
    if (effect >= Effect::tunes) continue_seek();

    const Timeline& timeline = session.timeline();
    const std::vector<vec3> values_before = simulation.parameters().values();
    const std::pair moment_before(timeline.restarts(), timeline.now());
    const bool was_touring = tour.running();
    const bool was_in_the_past = timeline.in_the_past();
    const int jumps_before = simulation.stage().history.jumps();
    const WallToolView drawing(simulation);
    const std::string_view tool_before = state.tool;
    const Reply reply = execute(request.command);
    if (reply) drawing.follow(session, view);
    if (state.tool != tool_before && effect != Effect::seeks) {
        tools.put_down(tool_before);
        refresh();
    }
    // What a recording or the tour sets is not the user's tuning.
    if (!was_touring && !tour.running() && std::pair(timeline.restarts(), timeline.now()) == moment_before)
        settings.note_tuned(values_before, effect == Effect::tunes && state.document.file.empty());
    const bool has_left_the_past = was_in_the_past && !timeline.in_the_past();
    if (reply && drops_future(effect)) tell_of_history(jumps_before, has_left_the_past);
    if (has_left_the_past && !holds_controls) release_controls();
    if (request.typed) {
        messages.log_reply(reply);
    } else if (!reply) {
        messages.say(reply.error().message, Report::Severity::bad);
    }
}

void Application::tell_of_history(int jumps_before, bool has_branched) {
    const History& history = simulation.stage().history;
    const std::size_t count = history.left_behind().size();
    if (history.jumps() > jumps_before) {
        messages.say(history.last_jump(), Report::Severity::plain);
    } else if (has_branched && count > 0) {
        messages.say(fmt::format("{} ahead. Ctrl+Y redoes {}",
                                 count == 1 ? "An edit was" : fmt::format("{} edits were", count),
                                 count == 1 ? "it" : "them"),
                     Report::Severity::plain);
    }
}

void Application::take_dropped(const std::string& file) {
    const std::filesystem::path path = path_from_text(file);
    const bool on_catalogue = state.browsing == FileAction::import_items ||
                              (catalogue.available() && state.layout.panel.contains(state.pointer));
    std::error_code unused;
    const bool is_furniture =
        is_furniture_library(path) || std::filesystem::is_directory(path, unused) ||
        (on_catalogue && path.extension() != ".json" && !is_recording_file(path) && !is_level_pack(path));
    if (state.browsing == FileAction::character) {
        state.browsing.reset();
        run({"play_as " + as_word(file)});
        return;
    }
    if (is_furniture) state.browsing.reset();
    // Only its content tells a character from a room, so the question of unsaved work has to wait.
    if (const auto format = model_format_of(path); !is_furniture && format && format != ModelFormat::obj) {
        dropped_ = whole_path(path);
        return document.open(path);
    }
    run({(is_furniture ? "add_items " : "open ") + as_word(file)});
}

void Application::use_loaded(Result<Scene> scene) {
    const std::shared_ptr<const Room> room = scene ? scene->room : nullptr;
    if (const auto dropped = std::exchange(dropped_, {}); room && room->file == dropped) {
        const std::string file = as_word(path_text(dropped));
        if (room->is_character || unsaved.any() || unsaved.has_edits_to_redo() || unsaved.lost_by_branch()) {
            run({(room->is_character ? "play_as " : "open ") + file});
            return;
        }
    }
    continue_seek();
    if (scene) playback.end_comparison();
    if (document.finish_load(std::move(scene))) questions.offer_relink();
    if (room && room->guess.other && room.get() == simulation.stage().world.room() && !state.question)
        questions.offer_readings(*room);
    refresh();
}

void Application::update(double seconds) {
    messages.update(seconds - std::exchange(now_, seconds));
    settings.update(now_);
    resynchronise();
    questions.update();
    continue_slow_request();
    unsaved.update(now_);
    if (!session.timeline().seeking() && audit.update(simulation)) ++state.interface_changes;
    state.audit = audit.report();
    if (auto scene = document.take_loaded()) use_loaded(std::move(*scene));
    // Reading the room again would drop the recorded future.
    document.update(now_, !playback.watching());
}

void Application::tick() {
    if (tour.running() && !tour.play_tick()) return refresh();
    const bool was_in_the_past = session.timeline().in_the_past();
    playback.tick();
    if (!was_in_the_past) return;
    document.notice_new_scene();
    if (!session.timeline().in_the_past()) release_controls();
}

void Application::continue_seek(std::optional<Timeline::Deadline> deadline) {
    if (!session.timeline().seeking()) return;
    session.timeline().continue_seek(deadline);
    if (!session.timeline().in_the_past()) release_controls();
    refresh();
    ++state.interface_changes;
}

void Application::release_controls() {
    std::vector<std::string> commands;
    for (const KeyBinding* binding : simulation.active_keys()) {
        if (!binding->release.empty()) commands.push_back(binding->release);
    }
    // A needless `input` would take the picture from a `camera` command.
    const Hero& hero = simulation.hero();
    if (hero.present() &&
        (hero.stick() != vec2(0) || simulation.stage().camera.driver != GameCamera::Driver::command))
        commands.emplace_back("input move=0,0 run=0 jump=0 look=0,0");
    for (const std::string& command : commands) (void)execute(command);
    refresh();
}

void Application::resynchronise() {
    playback.resynchronise();
    document.notice_new_scene();
    unsaved.resynchronise();
    tools.update();
    follow_chosen_object();
}

void Application::follow_chosen_object() {
    if (session.timeline().seeking()) return;
    const auto* visibility = simulation.mode<VisibilityMode>();
    const Object* object = visibility ? simulation.stage().world.find(visibility->state().chosen) : nullptr;
    const std::string chosen = object ? object->name : "";
    if (std::exchange(known_chosen_, chosen) != chosen && chosen != state.selected) state.selected.clear();
}

void Application::offer_welcome() {
    if (state.question || !settings.note_start()) return;
    state.welcome_open = true;
    ++state.interface_changes;
}

void Application::shut_down() {
    settings.save_tuned();
    if (state.quitting) unsaved.clear();
    unsaved.autosave();
}

void Application::refresh() {
    ++state.scene_changes;
    resynchronise();
    catalogue.open_when_needed();
    view.update_layout();
}

}  // namespace diorama
