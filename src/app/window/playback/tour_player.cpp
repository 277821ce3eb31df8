#include "app/window/playback/tour_player.h"

#include <cassert>

#include "core/json.h"

namespace diorama {

Status TourPlayer::start(const Simulation& simulation, const Execute& execute) {
    auto script = read_tour(tour_file(simulation.stage().asset_folder));
    if (!script) return script.error();
    end();
    auto tour =
        std::make_shared<Tour>(std::move(*script), simulation, execute,
                               [this, execute](const TourCue& cue) { return show_cue(cue, execute); });
    if (Status begun = tour->begin(); !begun) {
        tour->end();
        return begun;
    }
    tour_ = std::move(tour);
    state_.tour = WindowState::Touring();
    panel_was_open_ = std::exchange(state_.panel_open, false);
    was_split_ = std::exchange(state_.split, false);
    state_.console_open = state_.help_open = state_.welcome_open = state_.pointing = false;
    state_.browse(std::nullopt);
    state_.selected.clear();
    state_.message.reset();
    state_.question.reset();
    view_.set_observing(false);
    return {};
}

Status TourPlayer::show_cue(const TourCue& cue, const Execute& execute) {
    if (cue.kind == TourCue::Kind::caption && state_.tour) {
        state_.tour->title = cue.title;
        state_.tour->caption = cue.text;
    }
    if (cue.kind != TourCue::Kind::onscreen) return {};
    const Reply reply = execute(cue.text);
    return reply ? Status() : reply.error();
}

bool TourPlayer::play_tick() {
    assert(running());
    // The script may itself say `tour off`, so the tour is kept alive until it has returned.
    const std::shared_ptr<Tour> tour = tour_;
    const Status played = tour->play_tick();
    unsaved_.clear();
    if (state_.tour) state_.tour->progress = tour->progress();
    ++state_.interface_changes;
    if (played && !tour->finished()) return true;
    end();
    if (!played) messages_.say(played.error().message, Report::Severity::bad);
    return false;
}

void TourPlayer::end() {
    if (!tour_) return;
    state_.panel_open = panel_was_open_;
    state_.split = was_split_;
    state_.tour.reset();
    std::exchange(tour_, nullptr)->end();
    view_.set_observing(false);
    unsaved_.clear();
    messages_.say("Your turn. F1 to F4 switch the modes, and H lists the keys.", Report::Severity::good);
}

}  // namespace diorama
