// Going back costs no edit. Looking around leaves the future alone: such glances are taken back before time
// passes, and recorded only if a branch follows. A branch keeps the edits that were ahead, to be redone.
#include <algorithm>

#include "sim/timeline/timeline.h"

namespace diorama {

bool Timeline::note_glance(std::string_view line) {
    if (sources_.has_new_catalogue()) return false;
    for (recorded::Change& read : sources_.take_news()) {
        sources_.learn(read);
        glances_.push_back({next_, std::move(read)});
    }
    glances_.push_back({next_, recorded::ConsoleLine{std::string(line)}});
    return true;
}

void Timeline::take_back_glances() {
    if (glancing() && !target_) seek(now_);
}

bool Timeline::has_load_ahead() const {
    return std::ranges::any_of(
        std::span(recording_.entries).subspan(std::min(next_, recording_.entries.size())),
        &Recording::Entry::is_load);
}

bool Timeline::has_room_ahead() const {
    if (level_at_end_ && level_at_end_->history.level.settings.room_units !=
                             simulation_.stage().history.level.settings.room_units)
        return true;
    return std::ranges::any_of(
        std::span(recording_.entries).subspan(next_), [](const Recording::Entry& entry) {
            return entry.is_load() || std::holds_alternative<recorded::NewRoom>(entry.change);
        });
}

std::size_t Timeline::entries_to_last_edit() const {
    const auto may_edit = [&](const recorded::Change& change) {
        const auto* command = std::get_if<recorded::ConsoleLine>(&change);
        if (!command)
            return std::holds_alternative<recorded::NewRoom>(change) ||
                   std::holds_alternative<recorded::LaterEdits>(change);
        const auto call = simulation_.parse(command->line);
        return call && call->command && call->command->effect == Effect::edits;
    };
    const std::span ahead = std::span(recording_.entries).subspan(next_);
    auto count =
        static_cast<std::size_t>(std::ranges::find_if(ahead, &Recording::Entry::is_load) - ahead.begin());
    while (count > 0 && !may_edit(ahead[count - 1].change)) --count;
    return count > 0 ? next_ + count : 0;
}

void Timeline::run_start_of(const Timeline& other, std::size_t entries) {
    const std::span start =
        std::span(other.recording_.entries).first(std::min(entries, other.recording_.entries.size()));
    store_ = other.store_;
    begin({.entries = {start.begin(), start.end()}}, start.empty() ? 0 : start.back().tick);
    snapshots_ = other.snapshots_;
    snapshots_.drop_after(length_, start.size());
    seek(length_);
    continue_seek();
}

void Timeline::leave_behind(const History::Steps& edits) {
    ready_to_branch_ = true;
    if (edits.empty()) return;
    Recording::Entry entry{.change = store_.keep(edits)};
    if (apply(entry)) glances_.push_back({next_, std::move(entry.change)});
}

void Timeline::drop_future() {
    if (!has_future()) return;
    leave_recorded_course();
    end_here();
    write();
    note_size();
}

void Timeline::end_here() {
    std::vector<Recording::Entry>& entries = recording_.entries;
    loads_ -= static_cast<std::size_t>(
        std::ranges::count_if(std::span(entries).subspan(next_), &Recording::Entry::is_load));
    entries.resize(next_);
    if (glancing()) {
        // A parameter may have been set since the first glance, and written to the file already.
        true_entries_ = glances_.front().position;
        write();
    }
    for (; glancing(); glances_.pop_back()) {
        entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(glances_.back().position),
                       {now_, std::move(glances_.back().change)});
    }
    true_entries_ = next_ = entries.size();
    length_ = now_;
    target_.reset();
    as_played_.reset();
    level_at_end_.reset();
    ready_to_branch_ = follows_file_ = false;
}

/// Under other parameters an edit may have failed on the way, such as one to place an item where a body now
/// lies.
void Timeline::arrive_at_end() {
    const std::optional<LevelState> before = std::exchange(level_at_end_, std::nullopt);
    if (!before) return;
    const History::Steps missing = simulation_.stage().history.missing_from(before->history);
    if (missing.size() == before->history.left_behind().size()) return;
    Recording::Entry entry{.change = store_.keep(missing)};
    if (apply(entry)) note(std::move(entry.change), Future::retuned);
}

}  // namespace diorama
