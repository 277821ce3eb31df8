#include "editor/undo/history_snapshot.h"

#include "world/world_snapshot.h"

namespace diorama {
namespace {

std::size_t bytes_of_settings(const LevelSettings& settings) {
    std::size_t bytes = heap_bytes_of_all(settings.modes, settings.character.file);
    for (const auto& [mode, saved] : settings.modes) bytes += heap_bytes(saved);
    return bytes;
}

std::size_t bytes_of_entry(const std::string& name, const Level::Entry& entry) {
    return heap_bytes_of_all(name, entry.object.spec, entry.object.parent);
}

std::size_t bytes_of_step(const std::shared_ptr<const Step>& step,
                          const std::shared_ptr<const Step>* before) {
    if (before && *before == step) return 0;
    std::size_t bytes = sizeof(Step) + block_overhead +
                        heap_bytes_of_all(step->name, step->label, step->edits) +
                        bytes_of_settings(step->settings_before) + bytes_of_settings(step->settings_after);
    for (const auto& [name, edit] : step->edits) {
        if (edit.before) bytes += bytes_of_entry(name, *edit.before);
        if (edit.after) bytes += bytes_of_entry(name, *edit.after);
    }
    return bytes;
}

}  // namespace

HistorySnapshot::HistorySnapshot(const History& history, const HistorySnapshot* before)
    : rest_(history),
      undo_(std::exchange(rest_.undo_, {}), member_of(before, &HistorySnapshot::undo_)),
      redo_(std::exchange(rest_.redo_, {}), member_of(before, &HistorySnapshot::redo_)),
      left_behind_(std::exchange(rest_.left_behind_, {}), member_of(before, &HistorySnapshot::left_behind_)) {
    // These are of the last command alone.
    rest_.made_starts_.clear();
}

void HistorySnapshot::copy_to(History& history) const {
    history = rest_;
    undo_.copy_to(history.undo_);
    redo_.copy_to(history.redo_);
    left_behind_.copy_to(history.left_behind_);
}

std::size_t HistorySnapshot::bytes_beyond(const HistorySnapshot* before) const {
    std::size_t bytes = bytes_of_settings(rest_.level.settings) + heap_bytes(rest_.level.walls()) +
                        rest_.level.objects().bytes_beyond(
                            before ? &before->rest_.level.objects() : nullptr,
                            [](const auto& item) { return bytes_of_entry(item.first, item.second); });
    for (const auto steps :
         {&HistorySnapshot::undo_, &HistorySnapshot::redo_, &HistorySnapshot::left_behind_})
        bytes += (this->*steps).bytes_beyond(member_of(before, steps), bytes_of_step);
    return bytes;
}

}  // namespace diorama
