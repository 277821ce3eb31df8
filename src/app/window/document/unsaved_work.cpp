#include "app/window/document/unsaved_work.h"

#include <cassert>

namespace diorama {

const History& UnsavedWork::last_history() const {
    const LevelState* end = session_.timeline().level_at_end();
    return end ? end->history : session_.simulation().stage().history;
}

UnsavedWork::Mark UnsavedWork::mark() const {
    const LevelState* end = session_.timeline().level_at_end();
    Mark now{last_history().level.fingerprint()};
    if (!state_.document.file.empty()) now.setup = end ? end->setup : session_.simulation().setup();
    return now;
}

void UnsavedWork::clear() {
    note_save();
    edits_kept_elsewhere_ = last_history().left_behind().size();
}

void UnsavedWork::resynchronise() {
    const bool follows_file = session_.timeline().follows_file();
    if (follows_file) note_save();
    if (std::exchange(followed_file_, follows_file))
        edits_kept_elsewhere_ = last_history().left_behind().size();
}

bool UnsavedWork::has_edits_to_redo() const {
    return !session_.timeline().follows_file() && last_history().left_behind().size() > edits_kept_elsewhere_;
}

void UnsavedWork::update(double now) {
    constexpr double seconds_between_autosaves = 3;
    if (any() ? now < next_autosave_ || autosaved_ == mark() : !autosaved_) return;
    next_autosave_ = now + seconds_between_autosaves;
    autosave();
}

void UnsavedWork::autosave() {
    autosaved_ = any() ? std::optional(mark()) : std::nullopt;
    if (!autosaved_ && autosave_) autosave_->remove();
    if (!autosaved_ || folder_.empty()) return;
    if (!autosave_) autosave_ = std::make_unique<Autosave>(folder_);
    const Status written = autosave_->write(session_.whole_level(), state_.document.shown_file(),
                                            session_.simulation().stage().asset_folder);
    if (!written) messages_.say("There is no autosave: " + written.error().message, Report::Severity::bad);
}

const Autosave* UnsavedWork::find_left_behind() {
    if (!left_behind_) left_behind_ = Autosave::left_behind(folder_);
    return left_behind_.get();
}

void UnsavedWork::adopt_left_behind() {
    assert(left_behind_);
    if (autosave_) autosave_->remove();
    autosave_ = std::move(left_behind_);
    autosaved_ = mark();
    note_difference();
}

void UnsavedWork::dismiss_left_behind(bool remove) {
    if (remove && left_behind_) left_behind_->remove();
    left_behind_.reset();
}

}  // namespace diorama
