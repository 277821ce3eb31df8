// The tour in the window. Nothing that it does counts as work, or is remembered as a setting.
#include "app/tour/tour.h"
#include "app/window/workbench.h"
#include "core/json.h"

namespace diorama {

Reply Workbench::start_tour() {
    auto script = read_tour(tour_file(simulation_.stage().asset_folder));
    if (!script) return script.error();
    end_tour();
    auto tour = std::make_shared<Tour>(
        std::move(*script), simulation_, [this](std::string_view line) { return execute(line); },
        [this](const TourCue& cue) { return show_cue(cue); });
    if (const Status begun = tour->begin(); !begun) {
        tour->end();
        return begun.error();
    }
    tour_ = std::move(tour);
    for (const char* command :
         {"cancel", "compare_cameras off", "audit off", "browse off", "observer off", "highlight"})
        (void)execute(command);
    state_.tour = {.panel_was_open = state_.panel_open, .was_split = state_.split};
    state_.panel_open = state_.console_open = state_.help_open = state_.split = false;
    state_.message.reset();
    state_.question.reset();
    resize(state_.layout.window, state_.layout.scale);
    return Json{{"on", true}};
}

Status Workbench::show_cue(const TourCue& cue) {
    if (cue.kind == TourCue::Kind::caption && state_.tour) {
        state_.tour->title = cue.title;
        state_.tour->caption = cue.text;
    }
    if (cue.kind != TourCue::Kind::onscreen) return {};
    const Reply reply = execute(cue.text);
    return reply ? Status() : reply.error();
}

void Workbench::tick() {
    // The script may itself say `tour off`, so the tour is kept alive until it has returned.
    if (const std::shared_ptr<Tour> tour = tour_) {
        const Status played = tour->play_tick();
        unsaved_.clear();
        if (state_.tour) state_.tour->progress = tour->progress();
        ++interface_changes_;
        if (!played || tour->finished()) {
            end_tour();
            if (!played) say(played.error().message, Report::Severity::bad);
            return;
        }
    }
    tick_simulation();
}

void Workbench::end_tour() {
    if (!tour_ || !state_.tour) return;
    state_.panel_open = state_.tour->panel_was_open;
    state_.split = state_.tour->was_split;
    state_.tour.reset();
    std::exchange(tour_, nullptr)->end();
    (void)execute("observer off");
    unsaved_.clear();
    say("Your turn. F1 to F4 switch the modes, and H lists the keys.", Report::Severity::good);
}

Reply Workbench::switch_tour(const Arguments& args) {
    if (args.toggle("STATE", !touring())) return start_tour();
    end_tour();
    return Json{{"on", false}};
}

}  // namespace diorama
