#include "editor/undo/history.h"

#include <algorithm>
#include <cassert>

#include "editor/undo/apply_step.h"

namespace diorama {

void History::begin_command() {
    changes.begin();
    name_step({});
    made_starts_.clear();
}

void History::name_step(std::string name, std::string label) {
    step_name_ = std::move(name);
    step_label_ = std::move(label);
}

void History::record(const World& world, const LevelSettings& settings, std::int64_t tick) {
    Step step{.name = step_name_, .edits = changes.edits(world, level)};
    for (const auto& [name, pose] : made_starts_) {
        const auto edit = step.edits.find(name);
        if (edit != step.edits.end() && edit->second.after) edit->second.after->object.spec.pose = pose;
    }
    step.set_settings(level.settings, settings);
    apply_to_level(step, level);
    step.label = step_label_;
    push(std::move(step), tick);
}

void History::push(Step step, std::int64_t tick) {
    step.tidy();
    if (step.empty()) return;
    ++revision_;
    redo_.clear();
    if (steps_before_gesture_ && undo_.size() > *steps_before_gesture_) merge_into_gesture(step);
    step.made = {play_, tick};
    step.played_in = play_;
    if (!step.empty()) undo_.push_back(std::make_shared<const Step>(std::move(step)));
}

void History::merge_into_gesture(Step& step) {
    Step whole = *undo_.back();
    undo_.pop_back();
    for (auto& [name, edit] : step.edits)
        whole.edits.try_emplace(name, edit).first->second.after = edit.after;
    const auto merge = [&](auto member) {
        if (step.settings_before.*member == step.settings_after.*member) return;
        if (whole.settings_before.*member == whole.settings_after.*member)
            whole.settings_before.*member = step.settings_before.*member;
        whole.settings_after.*member = step.settings_after.*member;
    };
    merge(&LevelSettings::room_units);
    merge(&LevelSettings::spawn);
    merge(&LevelSettings::camera);
    merge(&LevelSettings::character);
    for (const std::string& mode : step.changed_modes()) {
        const auto take = [&](LevelSettings& into, const LevelSettings& from) {
            into.modes.erase(mode);
            if (from.modes.contains(mode)) into.modes.emplace(mode, from.modes.at(mode));
        };
        if (!whole.settings_before.modes.contains(mode) && !whole.settings_after.modes.contains(mode))
            take(whole.settings_before, step.settings_before);
        take(whole.settings_after, step.settings_after);
    }
    whole.label.clear();
    whole.tidy();
    step = std::move(whole);
}

void History::cancel_gesture(World& world) {
    if (!steps_before_gesture_ || undo_.size() <= *steps_before_gesture_) return end_gesture();
    take(Way::undo, world);
    redo_.pop_back();
}

std::optional<Step> History::next(Way way) const {
    const Steps& steps = way == Way::undo ? undo_ : redo_;
    return steps.empty() ? std::nullopt : std::optional(reversed(*steps.back()));
}

void History::take(Way way, World& world) {
    Steps& from = way == Way::undo ? undo_ : redo_;
    assert(!from.empty());
    const std::shared_ptr<const Step> last = std::move(from.back());
    from.pop_back();
    end_gesture();
    std::map<std::string, PlayedState> played;
    Step step = reversed(*last);
    for (auto& [name, edit] : step.edits) {
        const auto& then = last->edits.at(name).played;
        if (then && last->played_in == play_) played.emplace(name, *then);
        const Object* now = edit.before ? world.find(name) : nullptr;
        if (!now) continue;
        edit.played = {now->pose, now->velocity, now->spin, now->scale};
        if (!edit.after) edit.played->rank = world.rank_of(now->id);
    }
    step.played_in = play_;
    changes.end();
    // At another scale the world is built anew.
    if (!step.rescales_room()) apply_to_world(step, played, level, world);
    apply_to_level(step, level);
    last_jump_ = (way == Way::undo ? "Undone: " : "Redone: ") + step.label;
    ++revision_;
    (way == Way::undo ? redo_ : undo_).push_back(std::make_shared<const Step>(std::move(step)));
    ++jumps_;
}

void History::make(const Step& step, World& world) {
    end_gesture();
    name_step(step.name, step.label);
    apply_to_world(step, {}, level, world);
    for (const auto& [name, edit] : step.edits) {
        const Level::Entry* now = level.find(name);
        if (!edit.after) continue;
        const bool stays =
            now && edit.before && edit.before->object.spec.pose == edit.after->object.spec.pose;
        made_starts_[name] = (stays ? *now : *edit.after).object.spec.pose;
    }
    last_jump_ = "Done: " + step.label;
    ++jumps_;
}

void History::set_left_behind(Steps steps) {
    left_behind_ = std::move(steps);
    // One that was redone later is among those.
    redo_.clear();
}

Step History::take_left_behind(const World& world) {
    assert(!left_behind_.empty());
    const auto is_in_a_step = [&](const std::string& name) {
        return std::ranges::any_of(left_behind_,
                                   [&](const auto& step) { return step->edits.contains(name); });
    };
    const std::shared_ptr<const Step> first = left_behind_.front();
    for (const auto& [name, edit] : first->edits) {
        if (edit.before || !world.find(name) || edit.after->object.spec.kind == Kind::part) continue;
        // `stool_1` becomes `stool_2`.
        std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        stem = stem.ends_with('_') && stem != name ? stem.substr(0, stem.size() - 1) : name;
        std::string free = name;
        for (int number = 2; world.find(free) || is_in_a_step(free); ++number)
            free = fmt::format("{}_{}", stem, number);
        for (std::shared_ptr<const Step>& later : left_behind_) {
            Step renamed = *later;
            rename_in(renamed, name, free);
            later = std::make_shared<const Step>(std::move(renamed));
        }
    }
    Step step = *left_behind_.front();
    left_behind_.erase(left_behind_.begin());
    std::erase_if(step.edits, [&](const auto& named) {
        // A part that has been put back meanwhile is there already, and a name may be another object's by
        // now.
        const Level::Entry* now = level.find(named.first);
        const auto& before = named.second.before;
        return before ? !now || !same_substance(now->object.spec, before->object.spec)
                      : world.find(named.first) != nullptr;
    });
    if (step.empty()) step.label = "pass over: " + step.label;
    return step;
}

History::Steps History::missing_from(const History& later) const {
    // A step is known by when it was made and what it is called, since a replay makes it anew.
    std::multimap<std::tuple<int, std::int64_t, std::string_view>, std::size_t> unmatched;
    const auto key_of = [](const Step& step) {
        return std::tuple(step.made.play, step.made.tick, std::string_view(step.label));
    };
    for (std::size_t i = 0; i < undo_.size(); ++i) unmatched.emplace(key_of(*undo_[i]), i);
    Steps missing;
    for (const std::shared_ptr<const Step>& step : later.undo_) {
        const auto match = unmatched.lower_bound(key_of(*step));
        if (match != unmatched.end() && match->first == key_of(*step)) {
            unmatched.erase(match);
        } else {
            missing.push_back(step);
        }
    }
    // What `later` has undone comes first, the newest at the front.
    std::map<std::size_t, std::shared_ptr<const Step>> undone;
    for (const auto& [key, index] : unmatched) undone.emplace(index, undo_[index]);
    for (const auto& [index, step] : undone) {
        Step back = reversed(*step);
        back.label = "take back: " + back.label;
        missing.insert(missing.begin(), std::make_shared<const Step>(std::move(back)));
    }
    missing.insert(missing.end(), later.left_behind_.begin(), later.left_behind_.end());
    return missing;
}

}  // namespace diorama
