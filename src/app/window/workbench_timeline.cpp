// The timeline in the window: going back without a stall, handing control over, and comparing cameras.
#include <algorithm>

#include "app/output.h"
#include "app/window/comparison.h"
#include "app/window/workbench.h"
#include "core/json.h"
#include "formats/text_file.h"
#include "sim/parameter_scope.h"
#include "ui/thumbnails.h"

namespace diorama {
namespace {

bool is_one_of(std::string_view verb, std::initializer_list<std::string_view> verbs) {
    return std::ranges::find(verbs, verb) != verbs.end();
}

/// Null for one of the window's own.
const Command* simulation_command(const Simulation& simulation, std::string_view verb) {
    for (const Section& section : simulation.sections()) {
        if (const Command* command = find_verb(section.commands, verb)) return command;
    }
    return nullptr;
}

bool tunes(const Command* command) {
    return command != nullptr && (command->tunes || command->verb == "set");
}

constexpr double most_timeline_ticks = std::numeric_limits<int>::max();

}  // namespace

void Workbench::declare_timeline_commands() {
    declare(Bearing::none, {"scrub",
                            {maybe(arg::integer("TICK", 0, most_timeline_ticks)),
                             maybe(arg::integer("by", -most_timeline_ticks, most_timeline_ticks))},
                            "Pauses, and seeks in the background: to a tick, or by so many.",
                            [this](const Arguments& args) { return scrub(args); }});
    declare(Bearing::reads,
            {"compare_cameras",
             {maybe(arg::toggle("STATE")), maybe(arg::text("a")),
              maybe(arg::integer("from", 0, most_timeline_ticks)),
              maybe(arg::integer("to", 0, most_timeline_ticks))},
             "Loops the last walk under two follow cameras: a= as in versus, and the live one.",
             [this](const Arguments& args) { return compare(args); }});
}

bool Workbench::in_the_past() const {
    return simulation_.timeline().has_future() || simulation_.timeline().seeking();
}

bool Workbench::drops_future(std::string_view line) const {
    const std::string_view verb = line.substr(0, line.find(' '));
    if (const auto bearing = bearing_of(verb)) return bearing == Bearing::plays || bearing == Bearing::works;
    if (is_one_of(verb, {"step", "pause", "seek"})) return false;
    const Command* command = simulation_command(simulation_, verb);
    return command != nullptr && !command->query && !tunes(command);
}

bool Workbench::work_lies_ahead() const {
    const Timeline& timeline = simulation_.timeline();
    return unsaved_.any() && timeline.seeking().value_or(timeline.now()) < last_work_tick_;
}

void Workbench::finish_seeking_for(std::string_view verb) {
    const auto bearing = bearing_of(verb);
    const bool can_go_ahead = bearing == Bearing::none || bearing == Bearing::view || verb == "pause";
    if (!can_go_ahead && simulation_.timeline().seeking()) catch_up(std::nullopt);
}

void Workbench::note_command(std::string_view verb, std::string_view first_word) {
    if (drops_future(verb) || bearing_of(verb) == Bearing::view || verb == "seek" || verb == "step")
        end_comparison();
    // Under other parameters no tick is compared.
    if (verb == "tuning" ||
        (tunes(simulation_command(simulation_, verb)) && scope_of(first_word) == ParameterScope::simulation))
        watches_replay_ = false;
    if (verb == "replay") note_replay();
    if (verb == "seek") state_.timeline_open = true;
    if (verb != "record") return;
    state_.timeline_open = true;
    const std::filesystem::path last = std::exchange(recorded_file_, path_from_text(first_word));
    say(first_word != "off"
            ? fmt::format("Recording to {}, from the start of this run", path_text(recorded_file_.filename()))
        : last.empty() ? "The recording has ended"
                       : fmt::format("Wrote {}", path_text(last.filename())),
        Report::Severity::good);
    if (first_word == "off") recorded_file_.clear();
}

void Workbench::note_replay() {
    const Timeline& timeline = simulation_.timeline();
    unsaved_.clear();
    state_.walks.clear();
    state_.timeline_open = true;
    simulation_.time().paused = false;
    watches_replay_ = timeline.has_future();
    say(fmt::format("Playing {}{}", path_text(timeline.replayed_file().filename()),
                    timeline.was_cut_short()
                        ? fmt::format(", which was cut short at tick {}", timeline.length())
                        : ""),
        Report::Severity::plain);
    follow_timeline();
}

void Workbench::follow_timeline() {
    const Timeline& timeline = simulation_.timeline();
    if (std::exchange(known_restarts_, timeline.restarts()) != timeline.restarts()) {
        if (state_.thumbnails != nullptr) state_.thumbnails->forget_wishes();
        own_items_opened_ = false;
        ++scene_changes_;
    }
    if (timeline.seeking()) return;
    walk_log_.trim();
    last_work_tick_ = std::min(last_work_tick_, timeline.length());
    if (in_the_past()) {
        state_.recorded_aspect = simulation_.stage().camera.now.lens.aspect;
        notice_new_scene();
    } else {
        state_.recorded_aspect.reset();
        watches_replay_ = false;
    }
    const std::string& difference = timeline.difference();
    if (known_difference_ != difference && !(known_difference_ = difference).empty()) {
        print_warnings({&difference, 1});
        log({difference, Report::Severity::bad});
        state_.timeline_open = true;
    }
    if (!timeline.recording_status()) {
        const Status stopped = simulation_.timeline().stop_recording();
        if (!stopped) say("The recording has stopped: " + stopped.error().message, Report::Severity::bad);
    }
}

void Workbench::let_go() {
    std::vector<std::string> commands;
    for (const KeyBinding* binding : simulation_.active_keys()) {
        if (!binding->release.empty()) commands.push_back(binding->release);
    }
    // `input` would also take the picture from a `camera` command.
    const Hero& hero = simulation_.hero();
    if (hero.present() &&
        (hero.stick() != vec2(0) || simulation_.stage().camera.driver != GameCamera::Driver::command))
        commands.emplace_back("input move=0,0 run=0 jump=0 look=0,0");
    for (const std::string& command : commands) (void)execute(command);
    open_own_items();
    notice_new_scene();
    ++scene_changes_;
}

void Workbench::tick_simulation() {
    const Timeline& timeline = simulation_.timeline();
    if (timeline.seeking()) return;
    if (comparison_) {
        comparison_->tick();
        ++scene_changes_;
        return;
    }
    const bool was_in_the_past = in_the_past();
    simulation_.tick();
    const bool matched = watches_replay_ && timeline.difference().empty();
    follow_timeline();
    // The bar shows tenths of a second, but only whole ones while it merely counts along.
    const int ticks_per_figure = was_in_the_past ? ticks_per_second / 10 : ticks_per_second;
    if (state_.timeline_open && timeline.now() % ticks_per_figure == 0) ++interface_changes_;
    if (!was_in_the_past || in_the_past()) return;
    say(matched ? "The recording has ended, with no tick that differs. Your turn."
                : "The timeline ends here. Your turn.",
        Report::Severity::good);
    let_go();
}

void Workbench::catch_up(std::optional<Timeline::Deadline> deadline) {
    if (simulation_.timeline().seeking()) {
        simulation_.timeline().catch_up(deadline);
        follow_timeline();
        if (!in_the_past()) let_go();
        resize(state_.layout.window, state_.layout.scale);
        ++scene_changes_;
        ++interface_changes_;
    }
    if (!comparison_) return;
    comparison_->update(state_.layout.game.aspect(), deadline);
    if (state_.comparing == comparison_->view()) return;
    state_.comparing = comparison_->view();
    ++scene_changes_;
    ++interface_changes_;
}

bool Workbench::catching_up() const {
    return simulation_.timeline().seeking() || (comparison_ && comparison_->busy());
}

bool Workbench::take_over() {
    if (in_the_past() && !comparison_) run({"take_over"});
    return !in_the_past() && !comparison_;
}

Reply Workbench::scrub(const Arguments& args) {
    if (args.has("TICK") == args.has("by")) return fail("give a tick, or by=");
    if (state_.loading) return fail("wait for {} to open", state_.loading->file);
    Timeline& timeline = simulation_.timeline();
    const std::int64_t from = timeline.seeking().value_or(timeline.now());
    const std::int64_t to =
        std::max<std::int64_t>(args.has("TICK") ? args.integer("TICK") : from + args.integer("by"), 0);
    if (const Status possible = timeline.check_seek(to); !possible) return possible.error();
    end_tour();
    end_comparison();
    if (unsaved_.mark() != autosaved_) autosave();
    timeline.seek(to);
    simulation_.time().paused = true;
    state_.timeline_open = true;
    // Or the least move of the mouse would take over.
    state_.mouse_captured = false;
    return Json{{"to", timeline.seeking().value_or(from)}};
}

Reply Workbench::compare(const Arguments& args) {
    const bool has_span = args.has("from") || args.has("to");
    if (!args.toggle("STATE", !comparison_ || args.has("a") || has_span)) {
        end_comparison();
        return Json{{"on", false}};
    }
    std::shared_ptr<CameraComparison> comparison = comparison_;
    if (!comparison || has_span) {
        const std::int64_t length = simulation_.timeline().length();
        std::optional<CameraTrial::Span> span = walk_log_.span_to_compare();
        if (has_span) span = {args.integer("from"), args.has("to") ? args.integer("to") : length};
        if (!span) return fail("walk somewhere first: the two cameras follow that path");
        if (span->to > length) return fail("the timeline ends at tick {}", length);
        if (span->from >= span->to) return fail("there is no tick from {} to {}", span->from, span->to);
        if (const Status possible = simulation_.timeline().check_seek(span->from); !possible)
            return possible.error();
        comparison = std::make_shared<CameraComparison>(simulation_, *span);
    }
    if (const Status pinned = args.has("a") ? comparison->pin(args.text("a")) : Status(); !pinned)
        return pinned.error();
    if (!comparison_) paused_before_comparing_ = std::exchange(simulation_.time().paused, false);
    comparison_ = std::move(comparison);
    state_.comparing = comparison_->view();
    state_.timeline_open = true;
    state_.observing = state_.plan = state_.mouse_captured = state_.pointing = false;
    return Json{{"on", true}, {"from", state_.comparing->span.from}, {"to", state_.comparing->span.to}};
}

void Workbench::end_comparison() {
    if (!comparison_) return;
    comparison_.reset();
    state_.comparing.reset();
    simulation_.time().paused = paused_before_comparing_;
}

}  // namespace diorama
