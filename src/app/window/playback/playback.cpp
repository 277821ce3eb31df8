#include "app/window/playback/playback.h"

#include "app/output.h"
#include "formats/text_file.h"
#include "ui/thumbnails.h"

namespace diorama {

void Playback::tick() {
    const Timeline& timeline = session_.timeline();
    if (timeline.seeking()) return;
    if (comparison_) {
        comparison_->tick();
        ++state_.scene_changes;
        return;
    }
    if (timeline.glancing()) return session_.timeline().take_back_glances();
    const bool was_in_the_past = timeline.in_the_past();
    session_.tick();
    const bool matched = verifies_replay_ && timeline.difference().empty();
    resynchronise();
    // The bar shows tenths of a second in the past, and whole seconds while live.
    const int ticks_per_figure = was_in_the_past ? ticks_per_second / 10 : ticks_per_second;
    if (state_.timeline_open && timeline.now() % ticks_per_figure == 0) ++state_.interface_changes;
    if (!was_in_the_past || timeline.in_the_past()) return;
    messages_.say(matched ? "The recording has ended, with no tick that differs. Your turn."
                          : "The timeline ends here. Your turn.",
                  Report::Severity::good);
}

void Playback::resynchronise() {
    Timeline& timeline = session_.timeline();
    if (std::exchange(known_restarts_, timeline.restarts()) != timeline.restarts()) {
        if (state_.thumbnails != nullptr) state_.thumbnails->forget_wishes();
        ++state_.scene_changes;
    }
    if (timeline.seeking()) return;
    walk_log_.trim();
    state_.recorded_aspect.reset();
    if (timeline.has_future()) state_.recorded_aspect = session_.simulation().stage().camera.now.lens.aspect;
    verifies_replay_ &= timeline.has_future() && !timeline.retuned();
    const std::string& difference = timeline.difference();
    if (known_difference_ != difference && !(known_difference_ = difference).empty()) {
        print_warnings({&difference, 1});
        messages_.log({difference, Report::Severity::bad});
        state_.timeline_open = true;
    }
    if (timeline.recording_status()) return;
    if (const Status stopped = timeline.stop_recording(); !stopped)
        messages_.say("The recording has stopped: " + stopped.error().message, Report::Severity::bad);
}

void Playback::scrub(std::int64_t tick) {
    end_comparison();
    session_.timeline().seek(tick);
    session_.simulation().time().paused = true;
    state_.timeline_open = true;
    // A captured mouse would look around at its least movement.
    state_.mouse_captured = false;
}

void Playback::note_replay() {
    const Timeline& timeline = session_.timeline();
    state_.walks.clear();
    state_.mouse_captured = false;
    state_.timeline_open = true;
    session_.simulation().time().paused = false;
    verifies_replay_ = timeline.has_future();
    messages_.say(fmt::format("Playing {}{}", path_text(timeline.replayed_file().filename()),
                              timeline.was_cut_short()
                                  ? fmt::format(", which was cut short at tick {}", timeline.length())
                                  : ""),
                  Report::Severity::plain);
}

Status Playback::compare(std::optional<CameraTrial::Span> span, const std::optional<std::string>& pinned) {
    std::shared_ptr<CameraComparison> comparison = comparison_;
    if (!comparison || span) {
        const Timeline& timeline = session_.timeline();
        if (!span) span = walk_log_.span_to_compare();
        if (!span) return fail("walk somewhere first: the two cameras follow that path");
        if (span->to > timeline.length()) return fail("the timeline ends at tick {}", timeline.length());
        if (span->from >= span->to) return fail("there is no tick from {} to {}", span->from, span->to);
        if (Status possible = timeline.check_seek(span->from); !possible) return possible;
        comparison = std::make_shared<CameraComparison>(session_, *span);
    }
    if (Status status = pinned ? comparison->pin(*pinned) : Status(); !status) return status;
    if (!comparison_) {
        paused_before_comparing_ = std::exchange(session_.simulation().time().paused, false);
        timeline_was_open_ = state_.timeline_open;
    }
    comparison_ = std::move(comparison);
    state_.comparing = comparison_->view();
    state_.timeline_open = true;
    state_.observing = state_.plan = state_.mouse_captured = state_.pointing = false;
    return {};
}

void Playback::end_comparison() {
    if (!comparison_) return;
    comparison_.reset();
    state_.comparing.reset();
    session_.simulation().time().paused = paused_before_comparing_;
    state_.timeline_open &= timeline_was_open_ || session_.timeline().in_the_past();
}

void Playback::update_comparison(std::optional<Timeline::Deadline> deadline) {
    if (!comparison_) return;
    comparison_->update(state_.layout.game.aspect(), deadline);
    if (state_.comparing == comparison_->view()) return;
    state_.comparing = comparison_->view();
    ++state_.scene_changes;
    ++state_.interface_changes;
}

}  // namespace diorama
