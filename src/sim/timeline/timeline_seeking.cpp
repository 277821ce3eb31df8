// Taking snapshots, and going to another tick by way of them.
#include <algorithm>
#include <cassert>

#include "formats/text_file.h"
#include "sim/timeline/timeline.h"

namespace diorama {
namespace {

/// Commands that may take as long as so many ticks bring the next snapshot forward.
constexpr std::int64_t most_work = snapshot_interval / 2;

std::uint64_t shape_of(const Room* room) {
    if (!room) return 0;
    Hasher hasher;
    for (const Part& part : room->model->parts)
        hasher.add(part.index_count, part.bounds.min, part.bounds.max);
    return hasher.value();
}

bool in_same_room(const TimelineSnapshot& a, const TimelineSnapshot& b) {
    return a.room_shape == b.room_shape && a.room.has_value() == b.room.has_value() &&
           (!a.room || (a.room->stamp == b.room->stamp && a.room->file == b.room->file));
}

}  // namespace

void Timeline::count_work(Effect effect) {
    constexpr std::int64_t ticks_an_edit = 5;
    const bool builds_world = effect == Effect::restarts || effect == Effect::replaces;
    work_ += builds_world ? most_work : effect == Effect::edits ? ticks_an_edit : 1;
}

void Timeline::keep_snapshot_if_due() {
    if (now_ % snapshot_interval != 0 && work_ < most_work) return;
    work_ = 0;
    const TimelineSnapshot* last = snapshots_.latest(now_);
    if (last && last->tick == now_ && last->entries == next_) return;
    const std::shared_ptr<const Room>& room = simulation_.scene().room;
    snapshots_.add({.tick = now_,
                    .entries = next_,
                    .size = size_,
                    .room = room ? std::optional(store_.keep(room)) : std::nullopt,
                    .room_shape = shape_of(room.get()),
                    .sources = sources_.state(),
                    .simulation = simulation_.snapshot(last ? last->simulation.get() : nullptr)});
}

bool Timeline::has_room_of(const TimelineSnapshot& snapshot) const {
    return !snapshot.room || store_.holds(*snapshot.room) ||
           state_on_disk(*snapshot.room) == RoomState::unchanged;
}

Status Timeline::check_seek(std::int64_t tick) const {
    std::vector<recorded::NewRoom> rooms;
    std::size_t first = next_;
    if (must_go_back(tick)) {
        const TimelineSnapshot* start = snapshots_.latest(tick);
        while (start && !has_room_of(*start)) start = snapshots_.latest(start->tick - 1);
        first = start ? start->entries : 0;
        if (start && start->room && !store_.holds(*start->room)) rooms.push_back(*start->room);
    }
    for (const Recording::Entry& entry : std::span(recording_.entries).subspan(first)) {
        if (std::holds_alternative<recorded::ConsoleLine>(entry.change)) continue;
        if (auto room = room_of(entry.change)) rooms.push_back(std::move(*room));
    }
    // Only one is in memory at a time, so with several each is read again.
    const auto in_memory = [&](const recorded::NewRoom& room) { return store_.holds(room); };
    if (std::ranges::all_of(rooms, in_memory)) return {};
    for (const recorded::NewRoom& room : rooms) {
        const RoomState state = state_on_disk(room);
        if (state == RoomState::missing)
            return fail("{} is no longer there, and the run cannot be done again without it",
                        path_text(room.file));
        if (state == RoomState::changed && writer_)
            return fail("{} has changed, so going back would spoil the recording; end that first",
                        path_text(room.file));
    }
    return {};
}

void Timeline::seek(std::int64_t tick) {
    tick = std::clamp<std::int64_t>(tick, 0, length_);
    is_off_course_ |= glancing();
    if (tick < length_ && !has_future() && !is_off_course_) {
        if (!level_at_end_) level_at_end_ = {simulation_.stage().history, simulation_.setup()};
        keep_snapshot_if_due();
    }
    target_ = tick;
}

bool Timeline::restore(const TimelineSnapshot* snapshot) {
    if (snapshot && !has_room_of(*snapshot)) return false;
    Result<std::shared_ptr<const Room>> room = std::shared_ptr<const Room>();
    if (snapshot && snapshot->room) room = store_.restore(*snapshot->room);
    if (!room || (snapshot && shape_of(room->get()) != snapshot->room_shape)) return false;

    // A load on the way may need this one again.
    if (!room_while_seeking_) room_while_seeking_ = simulation_.scene().room;
    store_.forget_changed_room();
    ++restarts_;
    glances_.clear();
    if (is_new_run_ || !snapshot) {
        simulation_.start_over();
        if (recording_.is_version_1) simulation_.use_defaults_of_version_1();
    }
    is_off_course_ = is_new_run_ = ready_to_branch_ = false;
    sources_.restore(snapshot ? snapshot->sources : RecordedSources::State());
    now_ = snapshot ? snapshot->tick : 0;
    next_ = snapshot ? snapshot->entries : 0;
    work_ = 0;
    if (snapshot) {
        size_ = snapshot->size;
        simulation_.restore(*snapshot->simulation, std::move(*room));
    }
    play_due_entries();
    return true;
}

void Timeline::jump_toward(std::int64_t tick) {
    // A restore takes about as long as these.
    constexpr std::int64_t least_ticks_skipped = snapshot_interval / 4;
    const bool goes_back = must_go_back(tick);
    if (goes_back) simulation_.stage().events_taken = 0;
    while (true) {
        const TimelineSnapshot* start = snapshots_.latest(tick);
        if (!goes_back && (!start || start->tick < now_ + least_ticks_skipped)) return;
        if (restore(start)) return;
        const TimelineSnapshot spoilt = *start;
        snapshots_.drop_if([&](const TimelineSnapshot& other) { return in_same_room(other, spoilt); });
    }
}

void Timeline::continue_seek(std::optional<Deadline> deadline) {
    assert(!replaying_);
    if (!target_) return;
    jump_toward(*target_);
    while (now_ < *target_) {
        tick();
        if (deadline && now_ < *target_ && std::chrono::steady_clock::now() > *deadline) return;
    }
    target_.reset();
    if (!has_future()) arrive_at_end();
    room_while_seeking_.reset();
    note_size();
}

}  // namespace diorama
