// Playing what was recorded.
#include <algorithm>
#include <cassert>

#include "core/json.h"
#include "formats/text_file.h"
#include "sim/timeline/timeline.h"

namespace diorama {

Status Timeline::open(const std::filesystem::path& file, const std::filesystem::path& spare_room) {
    if (writer_) return fail("{} is being recorded; end that with 'record off'", path_text(writer_->file()));
    auto recording = read_recording(file, asset_folder_, spare_room);
    if (!recording) return recording.error();
    for (const Recording::Entry& entry : recording->entries) {
        const auto* first = std::get_if<recorded::NewScene>(&entry.change);
        if (!first) continue;
        const auto scene = store_.restore(*first);
        if (!scene) return fail("{}:{}: {}", path_text(file), entry.line, scene.error().message);
        room_while_seeking_ = scene->room;
        break;
    }
    const std::int64_t length = std::ssize(recording->hashes);
    begin(std::move(*recording), length);
    follows_file_ = true;
    return {};
}

void Timeline::copy(const Timeline& other) {
    store_ = other.store_;
    begin(other.as_played_ ? *other.as_played_ : other.recording_, other.length_);
    if (!other.as_played_) true_entries_ = other.true_entries_;
    snapshots_ = other.snapshots_;
    if (other.as_played_) snapshots_.drop_after(other.retuned_at_ - 1, SIZE_MAX);
}

void Timeline::begin(Recording recording, std::int64_t length) {
    recording_ = std::move(recording);
    length_ = length;
    true_entries_ = recording_.entries.size();
    snapshots_.drop_after(-1, 0);
    difference_.clear();
    as_played_.reset();
    level_at_end_.reset();
    loads_ = static_cast<std::size_t>(std::ranges::count_if(recording_.entries, &Recording::Entry::is_load));
    is_off_course_ = is_new_run_ = true;
    target_ = 0;
}

/// Sets `once` for a change to the picture alone, which a later rewind does not repeat.
Status Timeline::run_recorded(std::string_view line, bool& once) {
    const auto call = simulation_.parse(line);
    if (!call) return call.error();
    if (!call->command) return {};
    if (!is_recorded(call->command->effect)) return fail("a recording cannot hold this command");
    if (const Reply reply = simulation_.run(*call); !reply) return reply.error();
    count_work(call->command->effect);
    once = call->scope() == Scope::picture;
    return {};
}

Status Timeline::apply(Recording::Entry& entry) {
    replaying_ = true;
    if (entry.is_load() || std::holds_alternative<recorded::NewRoom>(entry.change))
        count_work(Effect::replaces);
    Status status;
    if (const auto* command = std::get_if<recorded::ConsoleLine>(&entry.change)) {
        if (!entry.once) status = run_recorded(command->line, entry.once);
        if (!status) status = fail("{:.200}: {}", command->line, status.error().message);
    } else if (const auto* size = std::get_if<recorded::Size>(&entry.change)) {
        simulation_.set_aspect(size_ = size->pixels);
    } else if (const auto* kept = std::get_if<recorded::NewScene>(&entry.change)) {
        auto scene = store_.restore(*kept);
        if (scene) scene->from_recording = true;
        status = scene ? simulation_.open(std::move(*scene)) : scene.error();
    } else if (const auto* other = std::get_if<recorded::NewRoom>(&entry.change)) {
        auto room = store_.restore(*other);
        status = room ? simulation_.replace_room(*room) : room.error();
    } else if (const auto* later = std::get_if<recorded::LaterEdits>(&entry.change)) {
        auto edits = store_.restore(*later);
        if (edits) simulation_.stage().history.set_left_behind(std::move(*edits));
        status = edits ? Status() : edits.error();
    } else {
        sources_.learn(entry.change);
    }
    replaying_ = false;
    return status;
}

void Timeline::play_due_entries() {
    std::vector<Recording::Entry>& entries = recording_.entries;
    while (next_ < entries.size() && entries[next_].tick <= now_) {
        // What had been read but not yet noted when a snapshot was taken is among these entries.
        (void)sources_.take_news();
        if (const Status status = apply(entries[next_]); !status) {
            // Under other parameters a command may well fail, such as one to carry what is now out of reach.
            if (next_ < true_entries_)
                differ(entries[next_].line, fmt::format("after tick {}: {}", now_, status.error().message));
            entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(next_));
            continue;
        }
        true_entries_ = std::max(true_entries_, ++next_);
    }
    if (has_future()) return;
    if (const auto last = std::exchange(recording_.last_hash, std::nullopt);
        last && *last != simulation_.hash())
        differ(entries.empty() ? 1 : entries.back().line,
               fmt::format("the commands after tick {} end in another state", now_));
}

void Timeline::tick() {
    assert(!glancing());
    ready_to_branch_ = false;
    keep_snapshot_if_due();
    simulation_.tick();
    const std::uint64_t hash = simulation_.hash();
    const auto index = static_cast<std::size_t>(now_);
    if (index < recording_.hashes.size() && recording_.hashes[index] != hash) {
        const std::int64_t own_tick = simulation_.stage().tick;
        differ(index < recording_.hash_lines.size() ? recording_.hash_lines[index] : 0,
               fmt::format("tick {}{} is the first that differs from the recording", now_ + 1,
                           own_tick == now_ + 1 ? "" : fmt::format(" (tick {} of its scene)", own_tick)));
    }
    if (index == recording_.hashes.size()) recording_.hashes.push_back(hash);
    if (++now_ > length_) {
        length_ = now_;
        as_played_.reset();
    }
    if (on_tick) on_tick();
    play_due_entries();
    if (!has_future()) arrive_at_end();
    write();
    note_size();
}

void Timeline::differ(std::size_t line, const std::string& cause) {
    if (difference_.empty()) {
        difference_ = line == 0 ? cause : fmt::format("{}:{}: {}", path_text(recording_.file), line, cause);
        if (!store_.changed_room().empty())
            difference_ += fmt::format(", since {} has changed", path_text(store_.changed_room().filename()));
    }
    leave_recorded_course();
}

}  // namespace diorama
