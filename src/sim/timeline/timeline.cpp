// Keeping the past. Playing it is in timeline_playback.cpp, going to another tick in
// timeline_seeking.cpp, and branching in timeline_branches.cpp.
#include "sim/timeline/timeline.h"

#include <algorithm>
#include <cassert>

#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {

Timeline::Timeline(Simulation& simulation, const std::filesystem::path& asset_folder)
    : simulation_(simulation), asset_folder_(asset_folder), store_(asset_folder) {
    recording_.hashes.reserve(std::size_t{3600} * ticks_per_second);
}

void Timeline::note_command(std::string_view line, const Call& call,
                            std::span<const Parameter* const> tuned) {
    assert(!replaying_ && is_recorded(call.command->effect));
    if (call.scope() == Scope::player) return;
    count_work(call.command->effect);
    recorded::ConsoleLine change{std::string(line)};
    if (call.scope() == Scope::picture) {
        if (!has_future()) note(std::move(change), Future::kept);
        return;
    }
    if (acts_on_run(call.command->effect)) return note(std::move(change), Future::dropped);

    if (has_future() && !as_played_) {
        as_played_ = recording_;
        retuned_at_ = now_;
    }
    note(std::move(change), Future::retuned);
    for (const Parameter* parameter : level_at_end_ ? tuned : std::span<const Parameter* const>()) {
        ParameterValues& values = level_at_end_->setup.parameters;
        values.erase(std::string(parameter->key()));
        if (parameter->changed()) values.emplace(parameter->key(), parameter->text_of(parameter->get()));
    }
    const auto sets_it_again = [&](const Recording::Entry& entry) {
        const auto* command = std::get_if<recorded::ConsoleLine>(&entry.change);
        const auto later = simulation_.parse(command ? std::string_view(command->line) : "");
        return later && std::ranges::find(tuned, later->parameter) != tuned.end();
    };
    std::vector<Recording::Entry>& entries = recording_.entries;
    entries.erase(
        std::remove_if(entries.begin() + static_cast<std::ptrdiff_t>(next_), entries.end(), sets_it_again),
        entries.end());
}

void Timeline::note_scene() {
    count_work(Effect::replaces);
    note(store_.keep(simulation_.scene()), Future::dropped);
    ++loads_;
}

void Timeline::note_room() {
    count_work(Effect::replaces);
    note(store_.keep(simulation_.scene().room), Future::dropped);
}

void Timeline::note_size() {
    if (has_future() || target_ || size_ == simulation_.picture_size()) return;
    size_ = simulation_.picture_size();
    simulation_.set_aspect(size_);
    note(recorded::Size{size_}, Future::retuned);
}

void Timeline::note(recorded::Change change, Future future) {
    leave_recorded_course();
    std::vector<Recording::Entry>& entries = recording_.entries;
    if (future == Future::dropped) end_here();
    std::vector<recorded::Change> changes = sources_.take_news();
    changes.push_back(std::move(change));
    for (recorded::Change& each : changes) {
        sources_.learn(each);
        entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(next_++),
                       {.tick = now_, .change = std::move(each), .once = future == Future::kept});
    }
    true_entries_ = next_;
    write();
    note_size();
}

void Timeline::leave_recorded_course() {
    recording_.hashes.resize(static_cast<std::size_t>(now_));
    recording_.hash_lines.resize(std::min(recording_.hash_lines.size(), recording_.hashes.size()));
    recording_.last_hash.reset();
    snapshots_.drop_after(now_, next_);
    retuned_at_ = std::min(retuned_at_, now_);
    true_entries_ = next_;
    write();
}

Status Timeline::record(const std::filesystem::path& file) {
    if (writer_) return fail("{} is being recorded; end that with 'record off'", path_text(writer_->file()));
    if (Status safe = check_output(simulation_.stage().world, file, OutputKind::recording); !safe)
        return safe;
    std::error_code ignored;
    writer_.emplace(std::filesystem::absolute(file, ignored), asset_folder_);
    write();
    return written_ ? Status() : stop_recording();
}

void Timeline::write() {
    if (writer_ && written_) written_ = writer_->write(recording_, {true_entries_, recording_.hashes.size()});
}

Status Timeline::stop_recording() {
    if (writer_ && written_) {
        const bool at_its_end =
            !glancing() && next_ == true_entries_ && std::ssize(recording_.hashes) == now_;
        written_ = writer_->finish(at_its_end ? std::optional(simulation_.hash()) : std::nullopt);
    }
    writer_.reset();
    return std::exchange(written_, {});
}

}  // namespace diorama
